use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Play, View};

/// The part of the game that a puzzle is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    High,
    Low,
    Trumps,
    Bidding,
}

impl Topic {
    pub const ALL: [Topic; 4] = [Topic::High, Topic::Low, Topic::Trumps, Topic::Bidding];

    pub fn of(view: &View) -> Topic {
        match view.plays().map(|plays| (plays.contract().play, plays.contract().trump)) {
            None => Topic::Bidding,
            Some((Play::Low, _)) => Topic::Low,
            Some((Play::High, None)) => Topic::High,
            Some((Play::High, Some(_))) => Topic::Trumps,
        }
    }

    /// As written in addresses.
    pub const fn id(self) -> &'static str {
        ["high", "low", "trumps", "bidding"][self as usize]
    }

    /// As shown to players.
    pub const fn name(self) -> &'static str {
        ["High play", "Low play", "Trumps", "Bidding"][self as usize]
    }
}

impl FromStr for Topic {
    type Err = ();

    fn from_str(text: &str) -> Result<Topic, ()> {
        Topic::ALL.into_iter().find(|topic| topic.id() == text).ok_or(())
    }
}
