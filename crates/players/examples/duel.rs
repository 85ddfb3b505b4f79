//! The arena without the rest of the program: `duel A B high|low|free|PRESET|matches COUNT SEED`.

use whist_players::arena::{Arena, Length};
use whist_rules::{Play, Preset};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [a, b, modes, count, seed] = &args[..] else {
        return Err("usage: duel A B MODE,MODE COUNT SEED".into());
    };
    for mode in modes.split(',') {
        let length = if mode == "matches" { Length::Matches } else { Length::Deals }(count.parse()?);
        let mut arena = Arena::new(mode.parse::<Preset>().unwrap_or_default().into(), length, seed.parse()?);
        arena.threads = std::num::NonZeroUsize::MIN;
        arena.play = [("high", Play::High), ("low", Play::Low)]
            .iter()
            .find(|(name, _)| *name == mode)
            .map(|pair| pair.1);
        let report = arena.run(&a.parse()?, &b.parse()?).map_err(|error| error.to_string())?;
        print!("{a} v {b} {mode:8}");
        for (name, estimate) in
            [("tricks", Some(report.tricks)), ("points", Some(report.points)), ("wins", report.match_wins)]
        {
            if let Some((mean, Some([_, high]))) = estimate.map(|estimate| (estimate.mean, estimate.ci95)) {
                print!("  {name} {mean:+.3} ±{:.3}", high - mean);
            }
        }
        println!("  ms {:.3} p99 {:.3}", report.move_ms.a.mean, report.move_ms.a.p99);
    }
    Ok(())
}
