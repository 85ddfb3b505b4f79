//! The stored log of a table. Every release must read what earlier ones wrote: add variants, and fields
//! with defaults, but rename nothing.

mod event;

pub use event::*;

use crate::{Effect, MatchId};

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub match_id: MatchId,
    /// Counts from 0, without gaps. Step 0 has an [`Effect::Listing`].
    pub seq: u32,
    pub at: i64,
    /// The server's own versioned JSON.
    pub body: String,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredStep {
    pub seq: u32,
    pub at: i64,
    pub body: String,
}

/// For the operator. It names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} of table {table} cannot be read: {cause}")]
pub struct Unreadable {
    pub table: MatchId,
    pub step: u32,
    pub cause: String,
}
