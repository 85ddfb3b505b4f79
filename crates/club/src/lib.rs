//! Clubs and their nights, with no I/O, clock or system randomness.
//!
//! A [`Club`] and a [`Night`] are each the fold of a [`log`]. Their `decide` functions say what a command adds
//! to it.
//!
//! This crate is internal to `whist`: its interface may change in any release.

pub mod club;
mod ids;
pub mod limits;
pub mod log;
pub mod night;

pub use club::Club;
pub use ids::{ClubId, MemberId, NightId, Secret};
pub use night::Night;
