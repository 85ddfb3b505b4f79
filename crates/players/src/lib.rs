//! Computer players and the review of a hand: no I/O, no clock, no threads and no global randomness.
//!
//! This crate is internal to `whist`: its interface may change in any release.

mod baseline;
mod cast;
pub mod champion;
pub mod coach;
pub mod conventions;
pub mod protocol;
pub mod puzzles;
pub mod review;
mod situation;

pub use baseline::{Baseline, Random};
pub use cast::{CAST, Character, STAND_IN_VERSION, UnknownPlayer, builtin, character, stand_in};
pub use champion::{Budget, Champion, Instinct};
use whist_rules::{Bid, Card, View};

/// How a computer player chooses. It has no memory: the same view and seed always get the same answer.
pub trait Strategy: Send + Sync {
    /// Asked only while [`View::is_to_bid`].
    fn bid(&self, view: &View, seed: u64) -> Bid;

    /// Asked only while [`View::legal_cards`] has a card.
    fn play(&self, view: &View, seed: u64) -> Card;
}
