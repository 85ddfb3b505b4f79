use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Seat, Suit};

/// Whether tricks are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    High,
    Low,
}

/// How a hand is played, as settled by the bids or the trump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Contract {
    pub play: Play,
    pub grander: Option<Seat>,
    pub trump: Option<Suit>,
    /// Who leads to the first trick.
    pub leader: Seat,
}
