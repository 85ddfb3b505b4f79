//! Computer players, the arena that measures them, and the review of a hand.
//!
//! This crate is internal to `whist`: its interface may change in any release.

pub mod arena;
mod baseline;
mod cast;
pub mod champion;
pub mod conventions;
pub mod protocol;
pub mod review;
mod situation;

pub use baseline::{Baseline, Random};
pub use cast::{CAST, Character, UnknownPlayer, builtin, character, stand_in};
pub use champion::{Budget, Champion, Instinct};
use whist_rules::{Bid, Card, View};

/// A computer player. It has no memory: the same view and seed always get the same answer.
pub trait Player: Send + Sync {
    /// Asked only while [`View::is_to_bid`].
    fn bid(&self, view: &View, seed: u64) -> Bid;

    /// Asked only while [`View::legal_cards`] has a card.
    fn play(&self, view: &View, seed: u64) -> Card;
}
