//! What the replay page and the page of deals are sent.

use serde::Serialize;
use ts_rs::TS;
use whist_players::review::{Review, Reviewer};
use whist_rules::{Bid, BySeat, Call, Card, CardSet, Deal, Preset, Rules, Salt, Score, Seal, Seat, Suit};

use super::{FinishedHand, ServerInfo};
use crate::Settings;

/// The answer of `GET /api/replay/TABLE/NUMBER`.
#[derive(Debug, Serialize, TS)]
pub struct Replay {
    pub table: String,
    pub title: &'static str,
    pub rules: Rules,
    pub hand: FinishedHand,
    pub finished_hands: usize,
    /// The hand is one of the daily deals.
    pub daily: bool,
    pub score_before: Score,
    pub deal: Deal,
    pub dealt: BySeat<CardSet>,
    /// For each card of the hand, those that could have been played in its place.
    pub legal: Vec<CardSet>,
    /// An unturned bid is null until the match is over, except to the player who laid it.
    pub bids: BySeat<Option<Bid>>,
    pub calls: BySeat<Option<Call>>,
    pub hash: Seal,
    pub salt: Salt,
    pub players: BySeat<Face>,
    /// Null for someone who did not play.
    pub you: Option<Seat>,
    pub settings: Settings,
    pub server: ServerInfo,
}

#[derive(Debug, Serialize, TS)]
pub struct Face {
    pub name: String,
    pub avatar: String,
}

/// The answer of `GET /api/review/TABLE/NUMBER/SEAT`.
#[derive(Debug, Serialize, TS)]
pub struct ReviewState<'a> {
    pub review: &'a Review,
    /// From 0 to 1.
    pub progress: f32,
    pub done: bool,
}

impl ReviewState<'_> {
    pub fn of(reviewer: &Reviewer) -> ReviewState<'_> {
        ReviewState { review: reviewer.review(), progress: reviewer.progress(), done: reviewer.is_done() }
    }
}

/// `POST /api/deals` takes a file's bytes and answers with a list of these.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FoundDeal {
    Good {
        line: usize,
        label: Option<String>,
        dealer: Option<Seat>,
        game: Option<Preset>,
        trump: Option<Suit>,
        turned: Option<Card>,
        deal: Deal,
        hands: BySeat<CardSet>,
    },
    Bad {
        line: usize,
        label: Option<String>,
        cause: String,
    },
    /// What looks like a deal and was passed over, or was read by a guess.
    Warning {
        line: usize,
        label: Option<String>,
        cause: String,
    },
}
