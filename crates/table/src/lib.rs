//! A table: from the first invitation to the rematch, with no I/O, clock or threads.
//!
//! A [`Table`] is the fold of a [`log`]. Pure functions say what a command adds to the log (`decide`), what
//! is due without one (`duty`) and what each person is sent ([`show`]). A [`session::Session`] joins them,
//! and a host drives it: the server with tokio and SQL, a test with a loop and a fake clock.
//!
//! This crate is internal to `whist`: its interface may change in any release.

mod apply;
mod chair;
pub mod challenge;
pub mod daily;
mod day;
mod decide;
mod draw;
mod duty;
mod effects;
pub mod group;
mod id;
pub mod learning;
mod listing;
pub mod log;
mod name;
mod occupant;
pub mod open;
mod people;
pub mod player;
mod policy;
pub mod protocol;
mod put_away;
mod question;
mod refusal;
pub mod results;
mod seating;
pub mod session;
mod settings;
pub mod show;
mod state;
mod tenure;
#[cfg(test)]
mod tests;

pub use chair::Chair;
pub use day::{BadDay, Day};
pub use effects::{Effect, HandResult, MatchResult, effects_of_log};
pub use id::{BadMatchId, MatchId, PlayerId};
pub use listing::{ContestKind, GroupListing, Listing, OpenTable, OwnGroup, Stage};
pub use name::{Name, NameError};
pub use occupant::Occupant;
pub use people::{People, Person};
pub use player::{Player, Relation};
pub use policy::{Deals, Entry, Policy, Start, TableKind};
pub use put_away::PutAway;
pub use question::Question;
pub use refusal::{Cause, Refusal};
pub use settings::{Computers, Settings, SettingsChange, SortOrder, Speed, Theme};
pub use state::{HandNotes, Table};
