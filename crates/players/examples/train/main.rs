//! Trains the champion's networks by self-play. The same arguments give the same file.

mod custom;
mod learner;
mod self_play;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use whist_players::champion::train::{NETWORKS, PlayKind, Weights};

use learner::Learner;

/// Deals that are played between two updates of the policy.
const ROUND: u64 = 256;

#[derive(Parser)]
#[command(about = "Train the champion's networks by self-play")]
struct Arguments {
    /// Where to write the weights
    output: PathBuf,
    /// How many deals to play
    #[arg(long, default_value_t = 4_500_000)]
    deals: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Weights to go on from
    #[arg(long)]
    from: Option<PathBuf>,
    /// Train this game's cards alone, and pass over the deals of the others
    #[arg(long, requires = "from")]
    only: Option<Game>,
    /// The first step's size, as a share of the usual one
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    /// How hard the weights are pulled towards zero. A longer run needs less
    #[arg(long, default_value_t = 0.12)]
    decay: f32,
    /// Round the rows that were seldom used, so that the file compresses better
    #[arg(long)]
    coarsen: bool,
    /// Weights to measure progress against; they play no part in training
    #[arg(long)]
    rival: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    High,
    Low,
    Trumps,
}

impl From<Game> for PlayKind {
    fn from(game: Game) -> Self {
        match game {
            Game::High => PlayKind::High,
            Game::Low => PlayKind::Low,
            Game::Trumps => PlayKind::Trumps,
        }
    }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rival = arguments.rival.as_deref().map(read_weights).transpose()?;
    let mut rng = ChaCha8Rng::seed_from_u64(arguments.seed);
    let mut learners: Vec<_> =
        (0..NETWORKS).map(|network| Learner::new(network, arguments.decay, rng.random())).collect();
    let mut weights = Weights::zero();
    if let Some(path) = &arguments.from {
        weights = read_weights(path)?;
        learners.iter_mut().zip(&weights.0).for_each(|(learner, network)| learner.import(network));
    }
    let only = arguments.only.map(PlayKind::from);
    let rounds = arguments.deals.div_ceil(ROUND);
    for round in 1..=rounds {
        let seeds: Vec<u64> = (0..ROUND).map(|_| rng.random()).collect();
        let lessons: Vec<_> =
            seeds.par_iter().map(|&seed| self_play::lessons(&weights, only, seed)).collect();
        let pace = arguments.rate * (1.0 - (round - 1) as f32 / rounds as f32);
        learners.par_iter_mut().zip(&mut weights.0).enumerate().for_each(|(index, (learner, network))| {
            let own = lessons.iter().flatten().filter(|lesson| lesson.network == index);
            own.for_each(|lesson| learner.learn(lesson, pace));
            learner.export(network);
        });
        if round % rounds.div_ceil(10) == 0 || round == rounds {
            write_weights(&arguments.output, &weights)?;
            eprintln!("{} deals", round * ROUND);
        }
    }
    if arguments.coarsen {
        learners.iter().zip(&mut weights.0).for_each(|(learner, network)| learner.coarsen(network));
        write_weights(&arguments.output, &weights)?;
    }
    if let Some(rival) = rival {
        let [high, low, trumps] = self_play::edges(&weights, &rival);
        println!("Tricks better than the rival: high {high:+.3}, low {low:+.3}, trumps {trumps:+.3}");
    }
    Ok(())
}

fn write_weights(path: &Path, weights: &Weights) -> Result<()> {
    std::fs::write(path, weights.to_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

fn read_weights(path: &Path) -> Result<Weights> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::from_bytes(&bytes).with_context(|| format!("{} is not a weights file", path.display()))
}
