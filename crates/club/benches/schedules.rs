//! The CPU time that the largest schedules take, at worst over a few seeds.

use std::time::Duration;

use cpu_time::ThreadTime;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_club::{
    Entrant,
    limits::MOST_PLAYERS,
    schedule::{self, MOST_ROUNDS, PlanError, Round},
};

const SEEDS: u64 = 5;

fn measure(title: &str, plan: impl Fn(&mut ChaCha8Rng) -> Result<Vec<Round>, PlanError>) {
    let time = |seed| {
        let start = ThreadTime::now();
        std::hint::black_box(plan(&mut ChaCha8Rng::seed_from_u64(seed)).unwrap());
        start.elapsed()
    };
    let slowest = (0..SEEDS).map(time).max().unwrap_or(Duration::ZERO);
    println!("{title}: {:.0} ms", slowest.as_secs_f64() * 1000.0);
}

fn main() {
    let company: Vec<_> = (0..MOST_PLAYERS as u32).map(Entrant).collect();
    let pairs = company.as_chunks().0;
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mixed = schedule::mixer(&[], &company[1..], 4, rng).unwrap();
    let paired = schedule::pairs(&[], &pairs[1..], 4, rng).unwrap();

    measure("Mixer of 200, 24 rounds", |rng| schedule::mixer(&[], &company, 24, rng));
    measure("Mixer of 200, 200 rounds", |rng| schedule::mixer(&[], &company, MOST_ROUNDS, rng));
    measure("Mixer of 200, 20 rounds after a latecomer", |rng| schedule::mixer(&mixed, &company, 20, rng));
    measure("100 pairs, 99 rounds", |rng| schedule::pairs(&[], pairs, 99, rng));
    measure("100 pairs, 95 rounds after a late pair", |rng| schedule::pairs(&paired, pairs, 95, rng));
}
