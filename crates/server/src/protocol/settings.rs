//! A player's remembered choices, and the JSON routes under `/api`.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Deal, Rules, Seat};

/// `POST /api/settings` replaces these. They are stored as JSON: a field may be added, but never renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    pub speed: Speed,
    pub muted: bool,
    pub sort: SortOrder,
    pub four_colour: bool,
    pub large_cards: bool,
    pub theme: Theme,
    /// On touch, the first tap plays a card instead of lifting it.
    pub single_tap: bool,
    /// The page plays a forced card by itself.
    pub auto_play: bool,
    pub guide_seen: bool,
    /// The last choice in "New game", which the server notes by itself.
    pub rules: Rules,
    pub computers: Computers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SortOrder {
    #[default]
    HighFirst,
    LowFirst,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Pine,
    Lake,
    Lingonberry,
    Midnight,
}

/// Which computer players to sit down with. Any that are not named are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Computers {
    /// Draw from about this level; from the whole cast if null.
    pub level: Option<u8>,
    pub partner: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
}

/// The player behind a page.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Me {
    pub id: i64,
    pub name: String,
    /// False while the name is one that the server made up.
    pub named: bool,
    pub avatar: String,
    pub account: bool,
    pub settings: Settings,
}

/// `POST /api/profile` takes this and answers with [`Me`]. A visitor without a session becomes a guest, and
/// must then open the socket anew.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Profile {
    pub name: Option<String>,
    pub avatar: Option<String>,
}

/// The answer of `GET /api/catalogue`.
#[derive(Debug, Serialize, TS)]
pub struct Catalogue {
    pub presets: Vec<PresetInfo>,
    pub cast: Vec<CharacterInfo>,
    pub avatars: Vec<&'static str>,
    pub phrases: Vec<&'static str>,
}

#[derive(Debug, Serialize, TS)]
pub struct PresetInfo {
    pub title: &'static str,
    /// With the preset's own value for each of its options.
    pub rules: Rules,
}

#[derive(Debug, Serialize, TS)]
pub struct CharacterInfo {
    /// Also its avatar.
    pub id: &'static str,
    pub name: &'static str,
    pub level: u8,
    pub style: &'static str,
}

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
