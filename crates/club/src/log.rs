//! The stored logs of clubs and nights. Every release must read what earlier ones wrote: add variants, and
//! fields with defaults, but rename nothing.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use whist_table::{Cause, Refusal};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Body<E> {
    v: u32,
    events: E,
}

/// The events of one step go into one row, so that they are stored together or not at all.
pub fn encode<E: Serialize>(events: &[E]) -> String {
    serde_json::to_string(&Body { v: VERSION, events }).expect("events are plain data")
}

pub fn decode<E: DeserializeOwned>(body: &str) -> Result<Vec<E>, String> {
    let body: Body<Vec<E>> = serde_json::from_str(body).map_err(|error| error.to_string())?;
    if body.v == VERSION { Ok(body.events) } else { Err(format!("version {} is unknown", body.v)) }
}

/// What a log adds up to.
pub trait Fold: Clone {
    type Event: Serialize + DeserializeOwned;

    /// From a log's first event.
    fn begin(event: Self::Event, at: i64) -> Option<Self>;

    /// `None` if the event cannot follow, which means that the log is damaged.
    fn apply(&mut self, event: Self::Event, at: i64) -> Option<()>;

    /// How many steps have been folded, which is the number of the next.
    fn seq(&self) -> u32;

    fn count_step(&mut self);

    fn first_step(events: Vec<Self::Event>, at: i64) -> Option<Self> {
        let mut events = events.into_iter();
        let mut fold = Self::begin(events.next()?, at)?;
        fold.step(events.collect(), at).map(|()| fold)
    }

    fn step(&mut self, events: Vec<Self::Event>, at: i64) -> Option<()> {
        events.into_iter().try_for_each(|event| self.apply(event, at))?;
        self.count_step();
        Some(())
    }
}

/// The answer to a double tap.
pub fn already_done() -> Refusal {
    Cause::Repeated.because("That has already been done.")
}

pub fn organisers_only() -> Refusal {
    Cause::Forbidden.because("Only an organiser of this club can do that.")
}

pub(crate) fn illegal<T>(sentence: impl Into<String>) -> Result<T, Refusal> {
    Err(Cause::Illegal.because(sentence))
}
