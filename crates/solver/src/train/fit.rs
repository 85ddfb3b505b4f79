//! Fits the network to pairs of cards, each pair weighted by what the wrong order would waste.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Sample, Trial};
use crate::names::Names;
use crate::order::features::{FEATURES, Features, Sink};
use crate::order::{HIDDEN, NETWORKS, network};
use crate::turn::Turn;

/// A weight of 1 as a byte.
const SCALE: f32 = 64.0;
const EPOCHS: u8 = 4;
const LEARNING_RATE: f32 = 0.03;
/// Strong, since a simple order repeats itself, and so finds more positions in the table.
const DECAY: f32 = 0.15;
/// A proof that rests on fewer ranks answers more positions later, so each rank adds this share to its cost.
const RANK_COST: f32 = 0.03;

type Row = [f32; HIDDEN];

struct Rows {
    first: usize,
    rows: Vec<u16>,
}

impl Sink for Rows {
    fn add(&mut self, feature: usize) {
        self.rows.push((self.first + feature) as u16);
    }
}

/// A sample as the network sees it: the rows that all cards share, then as many for each card.
struct Example {
    rows: Vec<u16>,
    shared: usize,
    /// Whether each card succeeds, and at what cost.
    results: Vec<(bool, f32)>,
}

impl Example {
    fn new(sample: &Sample) -> Self {
        let (node, trick) = sample.node_and_trick();
        let turn = Turn {
            node: &node,
            names: &Names::FIRST,
            trick: &trick,
            seat: sample.table.len(),
            need: sample.need,
            kind: sample.kind,
        };
        let features = Features::new(&turn);
        let mut rows = Rows { first: network(&turn) * FEATURES, rows: Vec::new() };
        features.of_turn(&mut rows);
        let shared = rows.rows.len();
        let mut results = Vec::new();
        for &Trial(card, succeeded, nodes, ranks) in &sample.trials {
            features.of_suit(card, &mut rows);
            features.of_card(card, &mut rows);
            results.push((succeeded, nodes as f32 * (RANK_COST * ranks as f32).exp()));
        }
        Self { rows: rows.rows, shared, results }
    }
}

struct Network {
    weights: Vec<Row>,
    /// Each row's squared gradients so far, which slow its learning (AdaGrad).
    squares: Vec<f32>,
}

impl Network {
    fn sum(&self, mut units: Row, rows: &[u16]) -> Row {
        for &row in rows {
            for (unit, weight) in units.iter_mut().zip(&self.weights[usize::from(row)]) {
                *unit += weight;
            }
        }
        units
    }

    fn step(&mut self, rows: &[u16], gradient: &Row, rate: f32) {
        let square = gradient.iter().map(|slope| slope * slope).sum::<f32>() / HIDDEN as f32;
        for &row in rows {
            self.squares[usize::from(row)] += square;
            let rate = rate / self.squares[usize::from(row)].sqrt();
            for (weight, slope) in self.weights[usize::from(row)].iter_mut().zip(gradient) {
                *weight += rate * (slope - DECAY * *weight);
            }
        }
    }

    fn learn(&mut self, example: &Example, rate: f32) {
        let sign = |unit: usize| if unit < HIDDEN / 2 { 1.0 } else { -1.0 };
        let count = example.results.len();
        let (shared, own) = example.rows.split_at(example.shared);
        let own = own.chunks(own.len() / count);
        let base = self.sum([0.0; HIDDEN], shared);
        let (mut units, mut scores) = ([base; 13], [0.0; 13]);
        for (card, rows) in own.clone().enumerate() {
            units[card] = self.sum(base, rows);
            scores[card] = (0..HIDDEN).map(|unit| sign(unit) * units[card][unit].max(0.0)).sum::<f32>();
        }

        let mut pulls = [0.0; 13];
        let mean_cost = example.results.iter().map(|result| result.1).sum::<f32>() / count as f32;
        for (good, &(_, cost)) in example.results.iter().enumerate().filter(|(_, result)| result.0) {
            for (bad, &(succeeds, other_cost)) in example.results.iter().enumerate() {
                let waste = if succeeds { other_cost - cost } else { other_cost };
                if waste > 0.0 {
                    let pull = waste / mean_cost / (1.0 + (scores[good] - scores[bad]).exp());
                    pulls[good] += pull;
                    pulls[bad] -= pull;
                }
            }
        }

        let mut total = [0.0; HIDDEN];
        for (card, rows) in own.enumerate() {
            let gradient: Row =
                std::array::from_fn(
                    |unit| if units[card][unit] > 0.0 { sign(unit) * pulls[card] } else { 0.0 },
                );
            self.step(rows, &gradient, rate);
            total.iter_mut().zip(gradient).for_each(|(total, slope)| *total += slope);
        }
        self.step(shared, &total, rate);
    }
}

/// The bytes of a weights file.
pub fn fit(samples: impl Iterator<Item = Sample>) -> Vec<u8> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut examples: Vec<_> = samples.map(|sample| Example::new(&sample)).collect();
    let weights = (0..NETWORKS * FEATURES).map(|_| std::array::from_fn(|_| rng.random_range(-0.03..0.03)));
    let mut network = Network { weights: weights.collect(), squares: vec![1.0; NETWORKS * FEATURES] };
    for epoch in 0..EPOCHS {
        examples.shuffle(&mut rng);
        for example in &examples {
            network.learn(example, LEARNING_RATE * (1.0 - f32::from(epoch) / f32::from(EPOCHS)));
        }
    }
    network.weights.as_flattened().iter().map(|weight| (weight * SCALE).round() as i8 as u8).collect()
}
