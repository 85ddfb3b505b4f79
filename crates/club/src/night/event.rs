//! A night as its log stores it. Rounds, tables and deals count from 1.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use whist_table::{MatchId, PlayerId};

use super::Terms;
use crate::{ClubId, MemberId, NightId, Secret};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Opened {
        id: NightId,
        club: ClubId,
        secret: Secret,
        terms: Terms,
    },
    Changed {
        terms: Terms,
    },
    /// Who is to be seated from now on. In pairs, partners are side by side.
    Present {
        members: Vec<MemberId>,
    },
    /// Adds a round, or seats one afresh. Entries stay with their table's number.
    Seated {
        round: u32,
        tables: Vec<Seating>,
        out: Vec<MemberId>,
    },
    /// Takes back the last round, which had no entries.
    Withdrawn {
        round: u32,
    },
    Moved {
        round: u32,
        table: u32,
        venue: Venue,
    },
    /// The timer runs from here, and tables on screen may begin.
    Started {
        round: u32,
    },
    /// `deal` is given in duplicate, and only there. No score wipes the result.
    Entered {
        round: u32,
        table: u32,
        deal: Option<u32>,
        score: Option<Score>,
        by: Source,
    },
    Closed {
        round: u32,
    },
    Reopened {
        round: u32,
    },
    Finished,
    /// A device or an account takes a name for this night. With no player, the name is free again.
    Picked {
        member: MemberId,
        player: Option<PlayerId>,
    },
    /// Someone plays from home, or has come to the hall after all.
    AtHome {
        member: MemberId,
        at_home: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// North, East, South and West. A computer plays where there is nobody.
    pub seats: [Option<MemberId>; 4],
    pub venue: Venue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Venue {
    Hall,
    /// The match is named here first, and opened by whoever finds it missing.
    Screen(MatchId),
}

/// What the sides won, in the night's count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub ns: i32,
    pub ew: i32,
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        Score { ns: self.ns + other.ns, ew: self.ew + other.ew }
    }
}

/// Who entered a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Organiser(PlayerId),
    /// An organiser, by bringing in a sheet.
    Sheet(PlayerId),
    /// Someone with the table's card.
    Phone,
    /// The match on screen.
    Screen,
}

impl Source {
    pub fn is_organiser(self) -> bool {
        matches!(self, Source::Organiser(_) | Source::Sheet(_))
    }
}
