//! Which card to try first. A small network guesses which one ends the search soonest.
//!
//! Only speed depends on it: any order gives the same answers. Each feature of a card adds a row of weights
//! to the hidden units; the score is the positive part of half of the units, less that of the other half.

pub mod features;
mod history;

use crate::node::{lowest, suit_of};
use crate::turn::Turn;
use features::{FEATURES, Features, Sink};
pub use history::History;

pub const HIDDEN: usize = 16;
/// A network each for leading, for following as second, third and fourth hand, and for a void.
pub const NETWORKS: usize = 5;
pub const WEIGHT_COUNT: usize = NETWORKS * FEATURES * HIDDEN;

/// Signed bytes, by network, feature and hidden unit.
#[repr(align(64))]
pub struct Weights(pub [u8; WEIGHT_COUNT]);

/// By kind of play. `examples/train.rs` writes the files.
pub static WEIGHTS: [Weights; 3] = [
    Weights(*include_bytes!("../../weights/no-trumps.bin")),
    Weights(*include_bytes!("../../weights/trumps.bin")),
    Weights(*include_bytes!("../../weights/low.bin")),
];

#[inline(always)]
pub fn network(turn: &Turn) -> usize {
    if turn.is_void() { 4 } else { turn.seat }
}

#[derive(Clone, Copy)]
struct Units<'a> {
    rows: &'a [[u8; HIDDEN]; FEATURES],
    sums: [i16; HIDDEN],
}

impl Sink for Units<'_> {
    #[inline(always)]
    fn add(&mut self, feature: usize) {
        for (sum, &weight) in self.sums.iter_mut().zip(&self.rows[feature]) {
            // A few dozen bytes cannot overflow it, and a check would keep the loop from being vectorised.
            *sum = sum.wrapping_add(i16::from(weight as i8));
        }
    }
}

impl Units<'_> {
    #[inline(always)]
    fn score(&self) -> i16 {
        let mut score = 0;
        for unit in 0..HIDDEN / 2 {
            score += self.sums[unit].max(0) - self.sums[unit + HIDDEN / 2].max(0);
        }
        score
    }
}

/// A turn's cards and their scores.
pub struct Order {
    /// By the card's bit.
    scores: [i16; 64],
    best: u64,
}

impl Order {
    #[inline(always)]
    pub fn new(weights: &Weights, history: &History, turn: &Turn, mut choices: u64) -> Self {
        let mut order = Self { scores: [0; 64], best: choices };
        if choices == lowest(choices) {
            return order;
        }
        let rows = &weights.0.as_chunks().0.as_chunks().0[network(turn)];
        let features = Features::new(turn);
        let mut shared = Units { rows, sums: [0; HIDDEN] };
        features.of_turn(&mut shared);
        let mut best = Best::NONE;
        while choices != 0 {
            let mut cards = choices & suit_of(choices);
            choices ^= cards;
            let mut suit = shared;
            features.of_suit(cards, &mut suit);
            while cards != 0 {
                let (card, mut units) = (lowest(cards), suit);
                features.of_card(card, &mut units);
                let (bit, score) = (cards.trailing_zeros(), units.score() + history.bonus(turn, card));
                order.scores[bit as usize] = score;
                best.consider(bit, score);
                cards ^= card;
            }
        }
        order.best = best.card();
        order
    }

    /// The most promising of `untried`, which is not empty.
    #[inline(always)]
    pub fn next(&self, mut untried: u64) -> u64 {
        if untried & self.best != 0 {
            return self.best;
        }
        let mut best = Best::NONE;
        while untried != 0 {
            let bit = untried.trailing_zeros();
            best.consider(bit, self.scores[bit as usize]);
            untried &= untried - 1;
        }
        best.card()
    }
}

/// The highest score so far, above its card's place. Of equals, the lowest card wins.
struct Best(i32);

impl Best {
    const NONE: Self = Self(i32::MIN);

    #[inline(always)]
    fn consider(&mut self, bit: u32, score: i16) {
        self.0 = self.0.max(i32::from(score) << 6 | (63 - bit) as i32);
    }

    #[inline(always)]
    fn card(self) -> u64 {
        1 << (63 - (self.0 & 63))
    }
}
