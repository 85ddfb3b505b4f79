use serde::{Deserialize, Serialize};
use whist_table::PlayerId;

use crate::{ClubId, MemberId};

/// Members' names are in this log alone, so that one can be changed or erased everywhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Founded {
        id: ClubId,
        name: String,
        by: PlayerId,
    },
    Named {
        name: String,
    },
    OrganiserAdded {
        player: PlayerId,
    },
    OrganiserRemoved {
        player: PlayerId,
    },
    /// Adds a member, renames one, or brings back one who was removed.
    Member {
        member: MemberId,
        name: String,
    },
    Removed {
        member: MemberId,
    },
    Merged {
        member: MemberId,
        into: MemberId,
    },
    /// A person asks for a member's name, in place of any that they asked for before.
    Asked {
        member: MemberId,
        player: PlayerId,
    },
    Declined {
        player: PlayerId,
    },
    Claimed {
        member: MemberId,
        player: Option<PlayerId>,
    },
    /// Begins a season or changes one. They count from 0.
    Season {
        season: u32,
        name: String,
        best: Option<u32>,
    },
}
