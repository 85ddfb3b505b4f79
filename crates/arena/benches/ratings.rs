//! The cast's ratings, from Minnesota matches in the arena. Each also plays the one below it.

use clap::Parser;
use whist_arena::{Arena, Estimate, Length, Report};
use whist_players::CAST;
use whist_rules::Rules;

const BASELINE: f64 = 1500.0;

#[derive(Parser)]
struct Args {
    /// Pairs of matches for a player who answers at once
    #[arg(long, default_value_t = 1000)]
    matches: u32,
    /// Pairs of matches for one who searches
    #[arg(long, default_value_t = 100)]
    searched_matches: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut below: Option<(&str, f64)> = None;
    for character in CAST.iter().filter(|_| args.bench) {
        let pairs = if character.searches() { args.searched_matches } else { args.matches };
        let against = |opponent: &str| -> anyhow::Result<f64> {
            let arena = Arena::new(Rules::default(), Length::Matches(pairs), args.seed);
            let Report { points, match_wins, .. } = arena.run(&character.id.parse()?, &opponent.parse()?)?;
            let wins = match_wins.expect("matches were played");
            println!("{:7} against {opponent:8}  wins {}  points {}", character.id, show(wins), show(points));
            // The server's scale: a pair that is rated 400 higher wins ten matches to one.
            Ok(400.0 * (wins.mean / (1.0 - wins.mean)).log10())
        };
        let by_ladder = below.map(|(id, rating)| against(id).map(|lead| rating + lead)).transpose()?;
        // Few matches measure a close opponent much better than a distant one.
        let rating = match by_ladder.filter(|_| character.searches()) {
            Some(rating) => rating,
            None => BASELINE + against("baseline")?,
        };
        println!(
            "{:7} level {}, measured {rating:.0}, listed {:.0}\n",
            character.id, character.level, character.rating
        );
        below = Some((character.id, rating));
    }
    Ok(())
}

fn show(Estimate { mean, ci95 }: Estimate) -> String {
    format!("{mean:6.3} ±{:.3}", ci95.map_or(f64::NAN, |[_, high]| high - mean))
}
