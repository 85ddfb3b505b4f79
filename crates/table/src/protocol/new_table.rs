//! Asking for a table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Deal, Rules, Seat};

use crate::Computers;

/// `POST /api/tables` takes this and answers with [`Created`]. What is left out comes from the settings.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewTable {
    pub kind: TableKind,
    pub rules: Option<Rules>,
    pub computers: Option<Computers>,
    pub rated: Option<bool>,
    /// Against the computer: a known deal to begin with.
    pub practice: Option<Practice>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    /// One person and three computer players; it starts at once.
    #[default]
    Computer,
    /// Found only by its link or code.
    Friends,
    /// Listed in the lobby, with a host.
    Open,
    /// Filled by "Play now"; it starts when full.
    Quick,
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case", deny_unknown_fields)]
pub enum Practice {
    /// A finished hand (the first is 1) once more, at the same score.
    Hand {
        table: String,
        hand: u32,
        seat: Seat,
    },
    Deal {
        deal: Deal,
        dealer: Seat,
        seat: Seat,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct Created {
    /// The table's page is `/t/ID`.
    pub id: String,
}
