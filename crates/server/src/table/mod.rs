//! A table: from the first invitation to the rematch.
//!
//! [`Table`] is the fold of a log of [`event::Event`]s. Pure functions say what a command adds to the log
//! ([`decide`]), what is due without one ([`duty`]) and what each person is shown ([`show`]). An [`actor`]
//! joins them to the store and the sockets.

mod actor;
mod decide;
mod duty;
mod effects;
mod event;
mod hub;
mod matchmaking;
pub mod open;
mod people;
mod seating;
mod show;
mod state;
#[cfg(test)]
mod tests;
mod thinking;

pub use actor::{Connection, Input};
pub use event::Link;
pub use hub::Hub;
pub use people::{People, explain};
pub use show::history;
pub use state::Table;
pub use thinking::Thinkers;
