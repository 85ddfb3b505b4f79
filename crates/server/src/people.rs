//! A stored player, as the pages see them.

use rand::seq::IndexedRandom;
use whist_store::{Name, Player};

use crate::protocol::{Me, Settings};

pub const AVATARS: [&str; 12] = [
    "pine",
    "mitten",
    "horse",
    "canoe",
    "coffee",
    "snowflake",
    "lighthouse",
    "cabin",
    "flower",
    "loon",
    "fish",
    "sun",
];

pub fn avatar_of(player: Option<&Player>) -> &'static str {
    AVATARS
        .into_iter()
        .find(|avatar| player.is_some_and(|player| player.avatar == *avatar))
        .unwrap_or(AVATARS[0])
}

pub fn random_avatar() -> &'static str {
    AVATARS.choose(&mut rand::rng()).expect("there are avatars")
}

/// For someone who sits down before giving a name.
pub fn made_up_name() -> Name {
    Name::parse(&format!("Guest {}", rand::random_range(100..1000))).expect("that is a fine name")
}

fn is_made_up(name: &str) -> bool {
    name == "Player" || name.strip_prefix("Guest ").is_some_and(|number| number.parse::<u16>().is_ok())
}

impl From<&Player> for Me {
    fn from(player: &Player) -> Me {
        Me {
            id: player.id.0,
            name: player.name.clone(),
            named: player.account || !is_made_up(&player.name),
            avatar: avatar_of(Some(player)).into(),
            account: player.account,
            settings: Settings::from_stored(&player.settings),
        }
    }
}

impl Settings {
    /// A new player has nothing stored.
    pub(crate) fn from_stored(json: &str) -> Settings {
        serde_json::from_str(json).unwrap_or_default()
    }

    pub(crate) fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("settings are plain data")
    }
}
