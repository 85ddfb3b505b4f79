//! Questions for the coach about one card of a hand.

use serde::Deserialize;
use ts_rs::TS;
use whist_rules::Card;

/// A place in a hand. The question is put for the seat that was to play there.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub table: String,
    /// The first is 1.
    pub hand: u32,
    /// How many cards had been played.
    pub index: usize,
}

/// `POST /api/coach/judge` takes this and answers with a `CardReview`.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    pub spot: Spot,
    pub card: Card,
}

/// `POST /api/coach/show-me` takes this and answers with a `ShowMe`.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Comparison {
    pub spot: Spot,
    pub better: Card,
    pub other: Card,
}
