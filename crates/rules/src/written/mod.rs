//! Deals as people and programs write them: PBN, LIN, deal strings, diagrams and spreadsheets.
//!
//! ```
//! use whist_rules::{Seat, text, written};
//!
//! let upload = "Board 7. Dealer: South\r\n\
//!     North: ♠ J4 ♥ 10 7 2 ♦ J ♣ AKQ9864\r\n\
//!     East: 9.KJ43.QT9763.J5\r\n\
//!     South: S-AK732 H-AQ96 D-42 C-72";
//! let board = written::read(&text::decode(upload.as_bytes()))?.boards.remove(0)?;
//! assert_eq!((board.facts.label.as_deref(), board.facts.dealer), (Some("7"), Some(Seat::South)));
//! assert_eq!(board.deal()?[Seat::West].to_string(), "QT865.85.AK85.T3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `scan` parts tags and comments from other text. `line` finds the cards in a line of that text, `layout`
//! joins those into hands, and `seating` joins hands into deals.

mod cursor;
mod facts;
mod hands;
mod layout;
mod lin;
mod line;
mod reader;
mod scan;
mod seating;
mod sheet;
mod tags;

use std::fmt;

pub use facts::Facts;

use crate::{BySeat, CardSet, Deal};

pub const MOST_MEGABYTES: u64 = 32;
pub const MOST_DEALS: usize = 250_000;

/// All that a text holds, in its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Empty only if there are warnings.
    pub boards: Vec<Result<Board, Fault>>,
    /// What looks like a deal and was passed over, or was read by a guess.
    pub warnings: Vec<Fault>,
}

impl Reading {
    fn add(&mut self, line: usize, facts: Facts, hands: Result<BySeat<CardSet>, String>) {
        self.boards.push(match hands {
            Ok(hands) => Ok(Board { line, facts, hands }),
            Err(cause) => Err(Fault { line, label: facts.label, cause }),
        });
    }

    fn warn(&mut self, line: usize, label: Option<String>, cause: &str) {
        self.warnings.push(Fault { line, label, cause: cause.into() });
    }

    fn count(&self) -> usize {
        self.boards.len().max(self.warnings.len())
    }
}

/// Four hands of the same length, from 1 to 13 cards, with no card twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Where the deal's cards begin in the text, from 1.
    pub line: usize,
    pub facts: Facts,
    pub hands: BySeat<CardSet>,
}

impl Board {
    /// The board as a deal to play, unless it is only an ending.
    pub fn deal(&self) -> Result<Deal, Fault> {
        Deal::new(self.hands).map_err(|error| self.fault(error))
    }

    pub fn fault(&self, cause: impl ToString) -> Fault {
        Fault { line: self.line, label: self.facts.label.clone(), cause: cause.to_string() }
    }

    /// The hands as a PBN deal string, from North.
    pub fn deal_string(&self) -> String {
        let [north, east, south, west] = self.hands.0;
        format!("N:{north} {east} {south} {west}")
    }
}

/// What is wrong with one deal. It does not spoil the others.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    pub line: usize,
    pub label: Option<String>,
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(label) = &self.label {
            write!(f, "board {label}, ")?;
        }
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// Why a whole text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it is larger than the limit of {MOST_MEGABYTES} MB: split it")]
    TooLarge,
    #[error("it holds more than the limit of {MOST_DEALS} deals: split it")]
    TooManyDeals,
    #[error("it holds no deal: expected PBN, LIN, a diagram, or deal strings one a line")]
    NoDeals,
}

/// Each deal in `text`. Pass a file's bytes through [`crate::text::decode`] first.
pub fn read(text: &str) -> Result<Reading, ReadError> {
    if text.len() as u64 > MOST_MEGABYTES << 20 {
        return Err(ReadError::TooLarge);
    }
    let mut reading = reader::read(text)?;
    reading.boards.sort_by_key(|board| board.as_ref().map_or_else(|fault| fault.line, |board| board.line));
    reading.warnings.sort_by_key(|warning| warning.line);
    if reading.count() == 0 { Err(ReadError::NoDeals) } else { Ok(reading) }
}
