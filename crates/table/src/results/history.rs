//! A player's finished matches.

use serde::Serialize;
use whist_rules::{BySeat, BySide, Rules, Seat, Winner};

use super::{MatchOutcome, RatingChange};
use crate::{MatchId, Player, PlayerId};

/// Who sat in a seat, with only what anyone may see of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Participant {
    Person { id: PlayerId, name: String, avatar: String, deleted: bool },
    Computer { name: String },
}

impl From<&Player> for Participant {
    fn from(player: &Player) -> Participant {
        let (name, avatar) = (player.name.clone(), player.avatar.clone());
        Participant::Person { id: player.id, name, avatar, deleted: player.deleted }
    }
}

/// A finished match, as it went for one player.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastMatch {
    pub id: MatchId,
    pub finished_at: i64,
    pub rules: Rules,
    pub public: bool,
    pub rated: bool,
    /// It had help, or began with a chosen deal.
    pub practice: bool,
    /// It began with a chosen deal, and is left out of the statistics.
    pub known: bool,
    /// It was a round of a club's night.
    pub booked: bool,
    pub seat: Seat,
    pub outcome: MatchOutcome,
    pub winner: Winner,
    pub total: BySide<i32>,
    pub seats: BySeat<Option<Participant>>,
    pub rating: Option<RatingChange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// With the newest first.
    pub matches: Vec<PastMatch>,
    /// The `before` of the next page, if there is one.
    pub older: Option<i64>,
}
