//! Portable Bridge Notation: deals in, finished hands out.
//!
//! ```
//! use whist_rules::{Seat, pbn, text};
//!
//! let upload = b"[Board \"7\"]\r\n[Dealer \"S\"]\r\n\
//!     [Deal \"N:J4.T72.J.AKQ9864 9.KJ43.QT9763.J5 AK732.AQ96.42.72 -\"]";
//! let board = pbn::read(&text::decode(upload))?.remove(0)?;
//! assert_eq!((board.label.as_deref(), board.dealer), (Some("7"), Some(Seat::South)));
//! assert_eq!(board.deal()?[Seat::West].to_string(), "QT865.85.AK85.T3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hands;
mod read;
mod scan;
mod write;

pub use read::{BadDeal, Board, MOST_DEALS, MOST_MEGABYTES, ReadError, read};
pub use write::{Heading, write};
