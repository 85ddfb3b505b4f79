//! A group as the log stores it. Each of its tables begins with a copy, so one log tells the whole story.

use std::{fmt, str::FromStr};

use rand::Rng;
use serde::{Deserialize, Serialize};
use whist_rules::Seat;

use super::Link;
use crate::{BadMatchId, MatchId, PlayerId};

/// The people who share a private table from match to match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// That of its first table.
    pub id: MatchId,
    /// The table before this one.
    pub follows: Option<MatchId>,
    pub invitation: Invitation,
    /// For how long this table's own address serves as an invitation too.
    pub address_invites: Until,
    /// Is the host whenever present.
    pub founder: PlayerId,
    pub name: Option<String>,
    /// The address of their video call.
    pub call: Option<String>,
    /// With the longest absent first.
    pub members: Vec<Member>,
    pub removed: Vec<PlayerId>,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    pub key: Key,
    pub code: String,
}

/// The secret in a group's lasting link. It is written like a match's id, and tells nothing of any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Key(pub MatchId);

impl Key {
    pub fn random(rng: &mut impl Rng) -> Key {
        Key(MatchId::random(rng))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Key {
    type Err = BadMatchId;

    fn from_str(text: &str) -> Result<Key, BadMatchId> {
        text.parse().map(Key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    /// The link has been changed.
    Never,
    /// Nothing has been played, so there is no replay that could have been shared.
    Start,
    /// The table is older than its group, and its address is the link that people were sent.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub player: PlayerId,
    /// The matches in a row that they have played, before this one.
    pub played: u32,
    /// The matches in a row that they have sat out on the bench, before this one.
    pub waited: u32,
    /// Does not want to cut in.
    pub resting: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub matches: u32,
    /// When the last match ended, by the wall clock.
    pub last_at: i64,
    pub evening: Vec<SideTally>,
    pub all_time: Vec<SideTally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideTally {
    pub person: PlayerId,
    /// `None` for a computer.
    pub partner: Option<PlayerId>,
    pub played: u32,
    pub won: u32,
}

/// What happens among a group, beside the play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupEvent {
    Gathered(Box<Group>),
    Described {
        name: Option<String>,
        call: Option<String>,
    },
    LinkChanged(Invitation),
    /// Without a seat.
    Joined {
        player: PlayerId,
    },
    Removed {
        player: PlayerId,
    },
    Rested {
        player: PlayerId,
        resting: bool,
    },
    /// A member who has no seat is connected.
    Arrived {
        player: PlayerId,
        link: Link,
    },
    Went {
        player: PlayerId,
    },
    /// `claims` is the seated guest whose name they gave.
    Knocked {
        player: PlayerId,
        claims: Option<PlayerId>,
    },
    /// They get the seat that they claim, unless its device refuses in time.
    Admitted {
        player: PlayerId,
    },
    Declined {
        player: PlayerId,
    },
    /// They gave up, or nobody answered.
    Withdrew {
        player: PlayerId,
    },
    /// The seat goes to someone who claimed it, or back to one who had it before.
    HandedOver {
        seat: Seat,
        to: PlayerId,
    },
    /// The match has ended, at this time by the wall clock.
    Tallied {
        at: i64,
    },
}
