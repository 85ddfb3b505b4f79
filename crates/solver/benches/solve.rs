//! Solves a fixed set of whole deals from empty tables, and prints nodes and CPU time.
//!
//! The node counts are the same on every machine: a change that keeps them kept the search's behaviour.
//! Arguments name the kinds of play to run. With `--ask`, each line of standard input is a kind and a deal,
//! and is answered with North-South's tricks (-1 if it gave up) and the CPU milliseconds; `beside_dds.py`
//! uses that.

#[path = "../tests/common/mod.rs"]
mod common;

use cpu_time::ThreadTime;
use whist_rules::{Play, Seat};
use whist_solver::{Limit, Position, Solver};

/// With `--ask`, so that one freak deal cannot hold up a run for minutes.
const MOST_NODES: u64 = 100_000_000;

fn timed(solver: &mut Solver, position: &Position, limit: Limit) -> (Option<u8>, f64) {
    let start = ThreadTime::now();
    solver.clear();
    let tricks = solver.ns_tricks(position, limit).ok();
    (tricks, start.elapsed().as_secs_f64() * 1e3)
}

fn answer_questions(solver: &mut Solver) {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (kind, deal) = line.split_once(' ').unwrap();
        let (_, play, trump) = common::KINDS.into_iter().find(|known| known.0 == kind).unwrap();
        let position = Position::new(common::hands(deal), Seat::North, &[], play, trump).unwrap();
        let (tricks, ms) = timed(solver, &position, Limit::nodes(MOST_NODES));
        println!("{} {ms}", tricks.map_or(-1, i32::from));
    }
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let mut solver = Solver::new(Solver::FULL_DEAL_BYTES);
    if args == ["--ask"] {
        return answer_questions(&mut solver);
    }
    println!("kind       deals  tricks       nodes   mean ms  median ms    max ms");
    for (kind, play, trump) in common::KINDS {
        if !args.is_empty() && !args.iter().any(|arg| arg == kind) {
            continue;
        }
        let deals = if play == Play::Low { 40 } else { 200 };
        let before = solver.nodes();
        let positions = common::random_positions(0, 13, play, trump).take(deals);
        let (tricks, mut times): (Vec<Option<u8>>, Vec<f64>) =
            positions.map(|deal| timed(&mut solver, &deal, Limit::NONE)).unzip();
        times.sort_by(f64::total_cmp);
        println!(
            "{kind:<9} {deals:>6} {:>7} {:>11} {:>9.2} {:>10.2} {:>9.1}",
            tricks.into_iter().flatten().map(u32::from).sum::<u32>(),
            solver.nodes() - before,
            times.iter().sum::<f64>() / deals as f64,
            times[deals / 2],
            times[deals - 1],
        );
    }
}
