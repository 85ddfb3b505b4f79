//! The stored log of a table. Every release must read what earlier ones wrote: add variants, and fields
//! with defaults, but rename nothing.

mod event;
mod group;

pub use event::*;
pub use group::*;

use serde::{Deserialize, Serialize};

use crate::{Effect, MatchId};

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub match_id: MatchId,
    /// Counts from 0, without gaps. Step 0 has an [`Effect::Listing`].
    pub seq: u32,
    pub at: i64,
    /// Made by [`encode`].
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

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Body<E> {
    v: u32,
    events: E,
}

/// The events of one step go into one row, so that they are stored together or not at all.
pub fn encode(events: &[Event]) -> String {
    serde_json::to_string(&Body { v: VERSION, events }).expect("events are plain data")
}

pub fn decode(body: &str) -> Result<Vec<Event>, String> {
    let body: Body<Vec<Event>> = serde_json::from_str(body).map_err(|error| error.to_string())?;
    if body.v == VERSION { Ok(body.events) } else { Err(format!("version {} is unknown", body.v)) }
}
