//! What lobbies and lists know of a match without reading its log.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{BySeat, Rules};

use crate::{MatchId, Occupant, Player, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub rules: Rules,
    pub public: bool,
    /// Made by "Play now".
    pub quick: bool,
    pub rated: bool,
    pub stage: Stage,
    pub host: Option<PlayerId>,
    pub seats: BySeat<Option<Occupant>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Waiting,
    Playing,
    Over,
    /// Given up before its end.
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenTable {
    pub id: MatchId,
    pub listing: Listing,
    pub created_at: i64,
    /// The people seated, from North.
    pub people: Vec<Player>,
}
