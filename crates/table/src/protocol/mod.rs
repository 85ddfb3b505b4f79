//! What the page and the server say to each other. Internal: both ends ship in one binary.
//!
//! The page opens `/t/ID/socket?tab=RANDOM`, adding `&resume=true` when it reconnects by itself, and
//! `&invitation=KEY` if it came by a group's link. It sends
//! [`Command`]s and gets [`Message`]s. Each state is whole, so a missed one needs no repair.

mod coach;
mod command;
mod group;
mod me;
mod message;
mod new_table;
mod replay;

pub use coach::*;
pub use command::*;
pub use group::*;
pub use me::*;
pub use message::*;
pub use new_table::*;
pub use replay::*;

pub use crate::policy::{PUBLIC_CLOCK, TableKind};

/// The most characters in a line of chat.
pub const LONGEST_LINE: usize = 200;

/// All that players at a rated table can say, so that partners cannot talk cards.
pub const PHRASES: [&str; 8] = [
    "Hello, everyone!",
    "Good luck!",
    "Well played!",
    "Thank you!",
    "Uff da!",
    "One moment, please.",
    "Good game!",
    "Goodbye!",
];
