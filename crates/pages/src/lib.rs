//! The pages around the table, and the data and files that they offer. A host fetches plain data, calls a view,
//! and sends what comes back. Nothing here reads a database, a clock or a request.
//!
//! ```
//! use whist_pages::{Addresses, Host, Visit, rules};
//!
//! let at = Addresses::on_server("build");
//! let visit = Visit { at: &at, host: Host::Own, player: None, own_match: None, now: 0 };
//! assert!(rules::page(visit).into_string().contains("<h1>How to play</h1>"));
//! ```
//!
//! This crate is internal to `whist`: its interface may change in any release.

pub mod account;
mod addresses;
pub mod cast;
pub mod catalogue;
pub mod challenge;
mod chart;
#[cfg(feature = "clubs")]
pub mod club;
pub mod coaching;
pub mod daily;
pub mod deal_reader;
pub mod deals;
pub mod device;
pub mod download;
mod fields;
pub mod head;
mod history;
pub mod home;
pub mod judging;
pub mod ladder;
mod layout;
pub mod leaderboard;
pub mod learn;
pub mod lobby;
pub mod match_review;
mod parts;
pub mod profile;
pub mod progress;
pub mod replay;
pub mod rules;
pub mod sign_in;
pub mod transfer;
pub mod trouble;
pub mod unfinished;
mod visit;

pub use addresses::Addresses;
pub use visit::{Host, Visit};
