use serde::Serialize;
use ts_rs::TS;

use crate::{Bid, Card};

/// What a seat does when it is awaited. It is written as its bid or card alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(untagged)]
pub enum Move {
    Bid(Bid),
    Play(Card),
}

impl Move {
    /// The card that is laid or played. A marker has none.
    pub fn card(self) -> Option<Card> {
        match self {
            Move::Bid(bid) => bid.card(),
            Move::Play(card) => Some(card),
        }
    }
}
