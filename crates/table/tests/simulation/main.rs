//! Whole matches on a fake clock, with everything going wrong that can: dropped connections, second tabs,
//! commands sent twice, a failing store, a clock that is set, and nodes that restart or race each other.
//! A failure names its seed, and `SIMULATION_SEED` runs that one alone.

mod checks;
mod churn;
mod contests;
mod node;
mod page;
mod secrecy;
mod world;

use std::{env, ops::Range, panic};

use world::{Coverage, World};

fn simulate(seeds: Range<u64>) {
    if let Ok(seed) = env::var("SIMULATION_SEED") {
        return seed
            .parse()
            .into_iter()
            .filter(|seed| seeds.contains(seed))
            .for_each(|seed| drop(World::run(seed)));
    }
    let mut coverage = Coverage::new();
    for seed in seeds {
        let seen = panic::catch_unwind(|| World::run(seed)).unwrap_or_else(|_| panic!("with seed {seed}"));
        seen.into_iter().for_each(|(what, count)| *coverage.entry(what).or_default() += count);
    }
    for what in world::EXPECTED {
        assert!(coverage.get(what) >= Some(&10), "hardly any {what}: {coverage:?}");
    }
    // Only one deal in 70 has a hand that can be thrown in, which makes about a dozen.
    assert!(coverage.contains_key("hands thrown in"), "no hand was thrown in: {coverage:?}");
}

#[test]
fn a_thousand_matches_end_and_lose_nothing() {
    simulate(0..1000);
}

#[test]
fn and_a_thousand_more() {
    simulate(1000..2000);
}

#[test]
fn a_full_log_hardly_grows_and_its_match_can_be_finished() {
    let finished = (0..24).filter(|&seed| {
        panic::catch_unwind(|| World::run_to_the_cap(seed)).unwrap_or_else(|_| panic!("with seed {seed}"))
    });
    assert!(finished.count() >= 16);
}
