//! What lobbies and lists know of a match without reading its log.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{BySeat, Rules, Seat};

use crate::{Day, MatchId, Occupant, Player, PlayerId, log::Key};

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
    /// The deals are chosen or shared.
    #[serde(default)]
    pub practice: bool,
    /// Who has taken the match off their list.
    #[serde(default)]
    pub put_away: BySeat<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<ContestKind>,
    /// The table holds daily deals of this day: as someone's attempt, or to be played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
}

/// A [`Contest`](crate::log::Contest) or a [`Booking`](crate::log::Booking) without its details. Stored: rename nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ContestKind {
    Daily,
    Challenge,
    Sent,
    Night,
    DuplicateNight,
}

impl Listing {
    pub fn is_booked(&self) -> bool {
        matches!(self.contest, Some(ContestKind::Night | ContestKind::DuplicateNight))
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.seats[seat] == Some(Occupant::Person(player)))
    }

    /// Whether the match is among the unfinished ones of whoever has this seat.
    pub fn is_unfinished_for(&self, seat: Seat) -> bool {
        matches!(self.stage, Stage::Waiting | Stage::Playing) && !self.put_away[seat]
    }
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

/// What is known of a group without reading a log.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupListing {
    pub id: MatchId,
    pub key: Key,
    /// Where the link leads.
    pub table: MatchId,
    /// Where it led before. A listing from any other table is out of date.
    pub follows: Option<MatchId>,
    pub name: Option<String>,
    /// Finished ones.
    pub matches: u32,
    /// In order of id.
    pub members: Vec<PlayerId>,
}

/// A group, as one of its members finds it on the first page.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnGroup {
    pub key: Key,
    pub name: Option<String>,
    pub matches: u32,
    /// What they are playing now, or played last.
    pub table: OpenTable,
}
