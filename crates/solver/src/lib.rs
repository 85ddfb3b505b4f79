//! Exact play with all cards seen: high, with or without trumps, and low.
//!
//! ```
//! use whist_rules::{BySeat, Card, CardSet, Play, Seat};
//! use whist_solver::{Limit, Position, Solver};
//!
//! let hand = |cards: [&str; 2]| cards.iter().map(|card| card.parse::<Card>().unwrap()).collect::<CardSet>();
//! let hands = BySeat([["SA", "SQ"], ["H2", "H3"], ["S2", "S3"], ["SK", "S4"]].map(hand));
//! let finesse = Position::new(hands, Seat::South, &[], Play::High, None)?;
//!
//! let mut solver = Solver::new(1 << 20);
//! assert_eq!(solver.ns_tricks(&finesse, Limit::NONE)?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kind;
mod limit;
mod names;
mod node;
mod order;
mod position;
#[cfg(target_arch = "x86_64")]
mod processor;
mod root;
mod search;
mod solver;
mod sure;
#[cfg(feature = "train")]
pub mod train;
mod transpositions;
mod turn;

pub use limit::{Limit, Stopped};
pub use position::{Position, PositionError};
pub use solver::{CardValues, Solver};

/// Goes up whenever the search's node counts change, since they decide how far a budget reaches.
pub const VERSION: u32 = 2;
