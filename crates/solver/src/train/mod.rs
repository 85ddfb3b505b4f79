//! Makes the weights that order the search's moves. `examples/train.rs` is its command.
//!
//! Turns at which a card ended the search are sampled from real solves. Each of the turn's cards is then
//! searched from an empty table, and the network learns to put the cheapest successful one first.

mod fit;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::node::{Node, Trick, lowest};
use crate::order::{Turn, Weights};
use crate::position::Root;
use crate::search::Search;
use crate::solver::best_points;
use crate::table::Table;
use crate::{Limit, Position, Solver};
pub use fit::fit;

/// A card whose search takes longer than this counts as a failure.
const NODES_PER_CARD: u64 = 30_000;
const NODES_PER_DEAL: u64 = 3_000_000;

/// A turn, and how each of its choices fared.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sample {
    hands: [u64; 4],
    table: Vec<u64>,
    need: i32,
    kind: usize,
    trumps: u64,
    trials: Vec<Trial>,
}

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
struct Trial(u64, bool, u64, u32);

impl Sample {
    fn node_and_trick(&self) -> (Node, Trick) {
        let cards = self.table.iter().enumerate();
        let trick = cards.fold(Trick::default(), |trick, (seat, &card)| trick.with(seat, card, self.trumps));
        (Node::new(self.hands), trick)
    }
}

pub struct Sampler {
    rng: ChaCha8Rng,
    rate: f64,
    samples: Vec<Sample>,
}

impl Sampler {
    /// Costly turns matter most but are rare, so they are likelier to be kept.
    pub(crate) fn offer(&mut self, turn: &Turn, nodes: u64) {
        if turn.choices().count_ones() > 1 && self.rng.random::<f64>() < self.rate * (nodes as f64).powf(0.6)
        {
            let Turn { node, trick, seat, need, kind } = *turn;
            let table = node.hands[..seat].iter().map(|hand| hand & trick.played).collect();
            self.samples.push(Sample { hands: node.hands, table, need, kind, trumps: 0, trials: Vec::new() });
        }
    }
}

/// Solves positions with trial weights.
pub struct Trainer {
    weights: Box<Weights>,
    table: Table,
    sampler: Sampler,
}

impl Trainer {
    /// Weights of the wrong size count as all zero. About `rate` of the cheapest turns are sampled.
    pub fn new(weights: &[u8], rate: f64, seed: u64) -> Self {
        Self {
            weights: Box::new(Weights(weights.try_into().unwrap_or([0; _]))),
            table: Table::new(Solver::FULL_DEAL_BYTES),
            sampler: Sampler { rng: ChaCha8Rng::seed_from_u64(seed), rate, samples: Vec::new() },
        }
    }

    pub fn samples(&mut self, position: &Position) -> Vec<Sample> {
        let root = Root::new(position);
        self.table.clear();
        let limit = Limit::nodes(NODES_PER_DEAL);
        let mut search = Search::new(&mut self.table, &self.weights, root.kind, root.trumps, limit);
        search.sampler = Some(&mut self.sampler);
        // A search that was cut short has left good samples all the same.
        let _ = best_points(&mut search, &root);
        let mut samples = std::mem::take(&mut self.sampler.samples);
        for sample in &mut samples {
            sample.trumps = root.trumps;
            self.try_cards(sample);
        }
        samples
    }

    fn try_cards(&mut self, sample: &mut Sample) {
        let (node, trick) = sample.node_and_trick();
        let Sample { need, kind, trumps, .. } = *sample;
        let seat = sample.table.len();
        let mut choices = Turn { node: &node, trick: &trick, seat, need, kind }.choices();
        while choices != 0 {
            let card = lowest(choices);
            choices ^= card;
            self.table.clear();
            let mut search =
                Search::new(&mut self.table, &self.weights, kind, trumps, Limit::nodes(NODES_PER_CARD));
            let verdict = search.after_card(&node, &trick, seat, card, need);
            let succeeded = search.stopped.is_none() && verdict.made == seat.is_multiple_of(2);
            sample.trials.push(Trial(card, succeeded, search.nodes, verdict.ranks.count_ones()));
        }
    }
}
