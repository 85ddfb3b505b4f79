//! Makes the weights that order the search's moves. `examples/train.rs` is its command.
//!
//! Turns are sampled from real solves. Each of a turn's cards is searched with the table as it stood, and
//! the network learns to put the cheapest successful one first.

mod fit;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::kind;
use crate::node::{Node, SUIT, Trick, lowest};
use crate::order::{History, Weights};
use crate::root::Root;
use crate::search::{Observer, Search};
use crate::solver::best_points;
use crate::transpositions::Transpositions;
use crate::turn::Turn;
use crate::{Limit, Position, Solver};
pub use fit::fit;

/// A card whose search takes longer than this counts as a failure.
const NODES_PER_CARD: u64 = 10_000;
const NODES_PER_DEAL: u64 = 30_000_000;

/// A turn, and how each of its choices fared.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sample {
    hands: [u64; 4],
    table: Vec<u64>,
    need: i32,
    kind: usize,
    trials: Vec<Trial>,
}

/// A card, whether it succeeded, its nodes and its number of deciding ranks.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Trial(u64, bool, u64, u32);

impl Sample {
    fn trumps(&self) -> u64 {
        if self.kind == kind::TRUMPS { SUIT } else { 0 }
    }

    fn node_and_trick(&self) -> (Node, Trick) {
        let cards = self.table.iter().enumerate();
        let trick =
            cards.fold(Trick::default(), |trick, (seat, &card)| trick.with(seat, card, self.trumps()));
        (Node::new(self.hands), trick)
    }
}

struct Sampler {
    rng: ChaCha8Rng,
    rate: f64,
    scratch: Transpositions,
    samples: Vec<Sample>,
}

impl Observer for Sampler {
    /// Early turns matter most but are rare, so they are likelier to be tried.
    fn offer(
        &mut self,
        turn: Turn,
        mut choices: u64,
        known: &Transpositions,
        weights: &Weights,
        history: &History,
    ) {
        let Turn { node, trick, seat, need, kind, .. } = turn;
        if choices == lowest(choices)
            || self.rng.random::<f64>() >= self.rate * 1.5f64.powi(node.tricks_left - 4)
        {
            return;
        }
        let table = node.hands[..seat].iter().map(|hand| hand & trick.played).collect();
        let mut sample = Sample { hands: node.hands, table, need, kind, trials: Vec::new() };
        while choices != 0 {
            let card = lowest(choices);
            choices ^= card;
            self.scratch.clear();
            let mut search =
                Search::new(&mut self.scratch, weights, kind, sample.trumps(), Limit::nodes(NODES_PER_CARD));
            search.known = Some(known);
            search.expected = turn.wanted();
            search.history = history.clone();
            let verdict = search.after_card(turn, turn.card_for(card));
            let succeeded = search.stopped.is_none() && verdict.made == turn.wanted();
            sample.trials.push(Trial(card, succeeded, search.nodes, verdict.ranks.count_ones()));
        }
        if sample.trials.iter().any(|trial| trial.1) {
            self.samples.push(sample);
        }
    }
}

/// Solves positions with trial weights.
pub struct Trainer {
    weights: Box<Weights>,
    transpositions: Transpositions,
    sampler: Sampler,
}

impl Trainer {
    /// Weights of the wrong size count as all zero. About `rate` of the turns with four tricks left are sampled.
    pub fn new(weights: &[u8], rate: f64, seed: u64) -> Self {
        Self {
            weights: Box::new(Weights(weights.try_into().unwrap_or([0; _]))),
            transpositions: Transpositions::new(Solver::FULL_DEAL_BYTES),
            sampler: Sampler {
                rng: ChaCha8Rng::seed_from_u64(seed),
                rate,
                scratch: Transpositions::new(1 << 24),
                samples: Vec::new(),
            },
        }
    }

    /// The nodes that solving `position` takes, up to a limit.
    pub fn solve(&mut self, position: &Position) -> u64 {
        let root = Root::new(position);
        self.transpositions.clear();
        let limit = Limit::nodes(NODES_PER_DEAL);
        let mut search = Search::new(&mut self.transpositions, &self.weights, root.kind, root.trumps, limit);
        search.observer = Some(&mut self.sampler);
        // A search that was cut short has left good samples all the same.
        let _ = best_points(&mut search, &root);
        search.nodes
    }

    /// The turns sampled since the last call.
    pub fn samples(&mut self) -> Vec<Sample> {
        std::mem::take(&mut self.sampler.samples)
    }
}
