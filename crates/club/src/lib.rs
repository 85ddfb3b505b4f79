//! Clubs and their nights, with no I/O, clock or system randomness.
//!
//! A [`Club`] and a [`Night`] are each the fold of a [`log`]. Their `decide` functions say what a command adds
//! to it.
//!
//! [`schedule`], [`sheet`], [`standings`] and [`season`] know only numbered players, and need no log.
//!
//! ```
//! use rand::SeedableRng;
//! use whist_club::{Count, Entrant, Scoring, Sheet, schedule, standings};
//!
//! let company: Vec<_> = (0..9).map(Entrant).collect();
//! let rounds = schedule::mixer(&[], &company, 9, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1))?;
//! assert!(rounds.iter().all(|round| round.tables.len() == 2 && round.out.len() == 1));
//!
//! let scoring = Scoring { count: Count::Tricks, duplicate: false };
//! let sheet = Sheet::read("round,table,north,east,south,west,ns,ew\n1,1,Åse,Bo,Cy,Di,28,24", scoring)?;
//! let top = standings::of(&sheet.results, scoring)[0];
//! assert_eq!((top.place, sheet.name(top.entrant), top.score), (1, "Åse", 28.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate is internal to `whist`: its interface may change in any release.

pub mod club;
mod ids;
pub mod limits;
pub mod log;
mod name;
pub mod night;
mod results;
pub mod schedule;
pub mod season;
pub mod sheet;
pub mod standings;

pub use club::Club;
pub use ids::{ClubId, MemberId, NightId, Secret};
pub use name::{LONGEST_NAME, name_key};
pub use night::Night;
pub use results::{BadResult, Count, Figure, Results, Scoring, TableResult};
pub use sheet::Sheet;

/// Someone who plays, by a number of the caller's choosing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entrant(pub u32);

impl Entrant {
    /// Any computer player who fills a table. It is not ranked.
    pub const COMPUTER: Entrant = Entrant(u32::MAX);
}
