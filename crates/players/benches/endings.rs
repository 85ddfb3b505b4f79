//! How often a player ends a hand with a card that another equals on every layout and beats on some.
//!
//! The oracle shares nothing with the players: the rules say which layouts fit, and the solver values them.

#[path = "../tests/oracle/mod.rs"]
mod oracle;

use std::time::Duration;

use clap::Parser;
use cpu_time::ThreadTime;
use rayon::prelude::*;
use whist_players::{builtin, protocol};

#[derive(Parser)]
struct Args {
    /// Endings with a real choice, from high, low and classic hands in turn
    #[arg(long, default_value_t = 5000)]
    endings: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, value_delimiter = ',', default_value = "otto,saga,aurora")]
    players: Vec<String>,
    /// Print each ending that a player gets wrong, as a request of the bot protocol
    #[arg(long)]
    show: bool,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    if !args.bench {
        return Ok(());
    }
    let endings: Vec<_> = (0..args.endings).map(|number| oracle::ending(args.seed, number)).collect();
    println!("Unsound cards in {} endings, and ms of CPU for a choice", endings.len());
    println!("{:8}{:>8}{:>8}{:>8}{:>8}{:>8}{:>8}", "", "high", "low", "classic", "mean", "99%", "most");
    for name in &args.players {
        let player = builtin(name).ok_or_else(|| whist_players::UnknownPlayer(name.clone()))?;
        let answer = |view| {
            let started = ThreadTime::now();
            let card = player.play(view, args.seed);
            (started.elapsed(), card, oracle::never_worse_than(view, card))
        };
        let answers: Vec<_> = endings.par_iter().map(answer).collect();
        let mut unsound = [0; oracle::GAMES];
        for (number, &(_, card, better)) in answers.iter().enumerate().filter(|(_, it)| !it.2.is_empty()) {
            unsound[number % oracle::GAMES] += 1;
            if args.show {
                println!("{card}, not {better}: {}", protocol::write_request(&endings[number]));
            }
        }
        let mut times: Vec<_> = answers.iter().map(|answer| answer.0).collect();
        times.sort();
        let mean = times.iter().sum::<Duration>() / times.len() as u32;
        let times = [mean, times[times.len() * 99 / 100], times[times.len() - 1]];
        let times = times.map(|time| format!("{:8.2}", 1e3 * time.as_secs_f64())).concat();
        println!("{name:8}{}{times}", unsound.map(|count| format!("{count:8}")).concat());
    }
    Ok(())
}
