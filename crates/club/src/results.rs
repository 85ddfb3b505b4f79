//! What was won at each table of a night.

use std::{fmt, str::FromStr};

use whist_rules::{BySeat, BySide};

use crate::Entrant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Tricks,
    /// For games that have low hands.
    Points,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    pub count: Count,
    /// Whether every table of a round plays the same deals, and is compared with the others.
    pub duplicate: bool,
}

/// What a side won, exact to a hundredth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Figure(i32);

impl Figure {
    pub const MOST: i32 = 10_000;

    /// Held within the limit.
    pub fn whole(number: i32) -> Figure {
        Figure(100 * number.clamp(-Figure::MOST, Figure::MOST))
    }

    pub fn hundredths(self) -> i64 {
        self.0.into()
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f64::from(self.0) / 100.0).fmt(f)
    }
}

/// With a point or a comma before any decimals, and a minus sign of any kind or an accountant's brackets.
impl FromStr for Figure {
    type Err = BadResult;

    fn from_str(text: &str) -> Result<Figure, BadResult> {
        let in_brackets = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let negative = in_brackets.or(text.strip_prefix(['-', '−', '–'])).or(text.strip_suffix('-'));
        let digits = negative.or(text.strip_prefix('+')).unwrap_or(text).trim();
        let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        // Three decimals may be thousands.
        let is_number =
            !whole.is_empty() && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
        if !is_number || decimals.len() > 2 {
            return Err(BadResult::NotANumber);
        }
        let size =
            format!("{whole}{decimals:0<2}").parse().ok().filter(|&size: &i32| size <= 100 * Figure::MOST);
        size.map(|size| Figure(if negative.is_some() { -size } else { size })).ok_or(BadResult::TooLarge)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadResult {
    #[error("expected a number, with at most two decimals")]
    NotANumber,
    #[error("the limit is {}", Figure::MOST)]
    TooLarge,
    #[error("tricks are whole numbers, and never negative")]
    NotTricks,
    #[error("the tricks add up to {0}, which is not a multiple of 13")]
    BadSum(i32),
}

impl Count {
    /// Catches a result that cannot be right.
    pub fn check(self, won: BySide<Figure>) -> Result<(), BadResult> {
        let [Figure(ns), Figure(ew)] = won.0;
        match self {
            Count::Tricks if ns < 0 || ew < 0 || ns % 100 != 0 || ew % 100 != 0 => Err(BadResult::NotTricks),
            Count::Tricks if (ns + ew) % 1300 != 0 => Err(BadResult::BadSum((ns + ew) / 100)),
            _ => Ok(()),
        }
    }
}

/// One table's round or, in duplicate, one of its deals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableResult {
    pub round: u32,
    /// Its number or name.
    pub table: String,
    /// Names the deal within its round.
    pub deal: Option<String>,
    pub seats: BySeat<Entrant>,
    pub won: BySide<Figure>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub tables: Vec<TableResult>,
    /// Each round that someone sat out.
    pub out: Vec<(u32, Entrant)>,
}
