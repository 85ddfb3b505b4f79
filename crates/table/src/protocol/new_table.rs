//! Asking for a table.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Card, Deal, Rules, Seat};

use crate::{Computers, TableKind};

/// `POST /api/tables` takes this and answers with [`Created`]. What is left out comes from the settings.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct NewTable {
    pub kind: TableKind,
    pub rules: Option<Rules>,
    pub computers: Option<ComputerChoice>,
    pub rated: Option<bool>,
    /// Against the computer: one known deal, in place of a match.
    pub practice: Option<Practice>,
    /// The rules and computer players are for this match only, and are not remembered.
    pub trial: Option<bool>,
    /// Any random text. Asking again with the same one gives the same table.
    pub key: Option<String>,
}

/// [`Computers`] as a page asks for them, where a misspelt field is refused.
#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ComputerChoice {
    pub level: Option<u8>,
    pub partner: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
}

impl From<ComputerChoice> for Computers {
    fn from(ComputerChoice { level, partner, left, right }: ComputerChoice) -> Computers {
        Computers { level, partner, left, right }
    }
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "from", rename_all = "snake_case", deny_unknown_fields)]
pub enum Practice {
    /// A finished hand (the first is 1) once more, at the same score.
    Hand { table: String, hand: u32, seat: Seat },
    Deal {
        deal: Deal,
        dealer: Seat,
        seat: Seat,
        /// The dealer's card that makes trumps, in a game that turns one. Without it, the dealer's lowest.
        #[ts(optional)]
        turned: Option<Card>,
    },
}

/// `GET /api/ladder` answers with the player's next, or with null at the top.
#[derive(Debug, Serialize, TS)]
pub struct Rung {
    pub name: &'static str,
    pub computers: ComputerChoice,
}

#[derive(Debug, Serialize, TS)]
pub struct Created {
    /// The table's page is `/t/ID`.
    pub id: String,
}
