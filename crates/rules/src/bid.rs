use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Card, CardSet, Colour, MinnesotaRules, NotationError, notation::serde_as_text};

/// What a bid asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Call {
    Grand,
    Low,
}

/// What a player lays face down: a card, or a marker (`grand` or `low`) from a hand that lacks the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub enum Bid {
    Card(Card),
    Marker(Call),
}

impl Bid {
    pub fn card(self) -> Option<Card> {
        match self {
            Bid::Card(card) => Some(card),
            Bid::Marker(_) => None,
        }
    }
}

impl MinnesotaRules {
    pub fn colour_of(&self, call: Call) -> Colour {
        match call {
            Call::Grand => self.grand_colour,
            Call::Low => self.grand_colour.other(),
        }
    }

    pub fn call_of(&self, bid: Bid) -> Call {
        match bid {
            Bid::Card(card) if card.suit().colour() == self.grand_colour => Call::Grand,
            Bid::Card(_) => Call::Low,
            Bid::Marker(call) => call,
        }
    }

    /// The bid that makes `call` and signals nothing: the colour's lowest card, or else the marker.
    pub fn plain_bid(&self, hand: CardSet, call: Call) -> Bid {
        hand.in_colour(self.colour_of(call)).lowest().map_or(Bid::Marker(call), Bid::Card)
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Bid::Card(card) => card.fmt(f),
            Bid::Marker(Call::Grand) => f.write_str("grand"),
            Bid::Marker(Call::Low) => f.write_str("low"),
        }
    }
}

impl FromStr for Bid {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Bid, NotationError> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("grand") => Ok(Bid::Marker(Call::Grand)),
            word if word.eq_ignore_ascii_case("low") => Ok(Bid::Marker(Call::Low)),
            card => card
                .parse()
                .map(Bid::Card)
                .map_err(|_| NotationError::not_a(text, "a bid (a card such as D2, or grand, or low)")),
        }
    }
}

serde_as_text!(Bid, "a bid such as \"D2\"");
