//! A player's remembered choices.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;
use whist_rules::Rules;

use crate::{Cause, Refusal};

/// Stored as JSON: a field may be added, but never renamed.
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
#[serde(default)]
pub struct Computers {
    /// Draw from about this level; from the whole cast if null.
    pub level: Option<u8>,
    pub partner: Option<String>,
    pub left: Option<String>,
    pub right: Option<String>,
}

/// Some of the fields of [`Settings`], with their new values. `POST /api/settings` takes this.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct SettingsChange(Map<String, Value>);

impl Settings {
    /// All that `change` does not name stays as it is.
    pub fn changed(&self, change: &SettingsChange) -> Result<Settings, Refusal> {
        let mut values = serde_json::json!(self);
        change.0.iter().for_each(|(name, value)| values[name] = value.clone());
        Settings::deserialize(values).map_err(|error| Cause::Malformed.because(error.to_string()))
    }

    /// Keeps each value that can be read, so that a bad one, or one from a later version, costs only itself.
    pub fn from_stored(json: &str) -> Settings {
        let mut values: Map<String, Value> = serde_json::from_str(json).unwrap_or_default();
        values.retain(|name, value| Settings::deserialize(serde_json::json!({ name: value })).is_ok());
        Settings::deserialize(values).expect("each value was read alone")
    }

    pub fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("settings are plain data")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bad_value_does_not_reset_the_rest() {
        let stored = r#"{"speed": "slow", "theme": "plaid", "muted": 3, "large_cards": true, "new": 1}"#;
        let kept = Settings { speed: Speed::Slow, large_cards: true, ..Settings::default() };
        assert_eq!(Settings::from_stored(stored), kept);
        assert_eq!(Settings::from_stored(&kept.to_stored()), kept);
        assert_eq!(Settings::from_stored("[]"), Settings::default());
    }
}
