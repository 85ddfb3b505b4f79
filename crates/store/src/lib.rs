//! Accounts, move logs, ratings and statistics, with one set of queries for SQLite and PostgreSQL.
//!
//! A match is a log of steps. A step's effects keep listings, statistics and ratings up to date in the
//! transaction that commits it. Times are epoch milliseconds.
//!
//! This crate is internal to `whist`: its interface may change in any release.

#[macro_use]
mod sql;

mod accounts;
mod address;
pub mod backup;
mod challenges;
mod chat;
mod clean_up;
mod clubs;
mod codes;
mod columns;
mod daily;
mod database;
mod effects;
mod error;
mod export;
mod groups;
mod health;
mod heartbeat;
mod history;
mod ladder;
mod leaderboard;
mod learning;
mod ledger;
mod listing;
mod log;
mod notices;
mod partial;
pub mod password;
mod players;
mod profile;
mod ratings;
mod refusal;
mod relations;
mod reviews;
mod schema;
mod sessions;
mod store;
mod tallies;
#[cfg(feature = "testing")]
pub mod testing;
mod transfers;
pub mod url;
mod vitals;
mod writer;

use std::time::{SystemTime, UNIX_EPOCH};

pub use accounts::Account;
pub use challenges::HeldChallenge;
pub use chat::{ChatLine, MOST_CHAT_LINES};
pub use clean_up::CleanedUp;
pub use clubs::ExportedClub;
pub use error::{AppendError, StoreError};
pub use export::{Export, ExportedChat, ExportedDay, ExportedGroup, ExportedRelation, ExportedSession};
pub use notices::Notice;
pub use store::Store;
pub use transfers::{Transfer, TransferCode, TransferStage};

type Result<T, E = StoreError> = std::result::Result<T, E>;

const DAY: i64 = 24 * 60 * 60 * 1000;

/// The time, in epoch milliseconds.
pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
