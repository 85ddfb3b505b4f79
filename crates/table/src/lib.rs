//! A table: from the first invitation to the rematch.
//!
//! This crate is internal to `whist`: its interface may change in any release.

pub mod decide;
pub mod duty;
pub mod effects;
mod id;
mod listing;
pub mod log;
mod name;
mod occupant;
mod people;
pub mod player;
pub mod protocol;
mod refusal;
pub mod results;
pub mod seating;
mod settings;
pub mod show;
mod state;

pub use effects::{Effect, HandResult, MatchResult};
pub use id::{BadMatchId, MatchId, PlayerId};
pub use listing::{Listing, OpenTable, Stage};
pub use name::{Name, NameError};
pub use occupant::Occupant;
pub use people::{People, Person};
pub use player::{Player, Relation};
pub use refusal::{Cause, Refusal};
pub use settings::{Computers, Settings, SortOrder, Speed, Theme};
pub use state::Table;
