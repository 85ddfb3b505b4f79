//! A person who plays.

use rand::{Rng, RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Name, PlayerId, Settings, protocol::Me};

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub name: String,
    pub avatar: String,
    /// Has a password and a name of their own, unlike a guest.
    pub account: bool,
    pub banned: bool,
    pub deleted: bool,
    pub settings: Settings,
}

impl Player {
    /// The one player of a private game or of the offline app, before they have changed anything.
    pub fn local() -> Player {
        let (name, avatar, settings) = ("Player".into(), FIRST_AVATAR.into(), Settings::default());
        Player { id: PlayerId::LOCAL, name, avatar, account: false, banned: false, deleted: false, settings }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// Their chat is hidden.
    Muted,
    /// Muted, and never seated with the player at a public table.
    Blocked,
}

pub const FIRST_AVATAR: &str = "mitten";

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

pub fn random_avatar(rng: &mut impl Rng) -> &'static str {
    AVATARS.choose(rng).expect("there are avatars")
}

/// For someone who sits down before giving a name.
pub fn made_up_name(rng: &mut impl Rng) -> Name {
    Name::parse(&format!("Guest {}", rng.random_range(100..1000))).expect("that is a fine name")
}

/// Whether the name is one that the player chose.
pub fn is_named(player: &Player) -> bool {
    player.account || !is_made_up(&player.name)
}

fn is_made_up(name: &str) -> bool {
    name == "Player" || name.strip_prefix("Guest ").is_some_and(|number| number.parse::<u16>().is_ok())
}

impl From<&Player> for Me {
    fn from(player: &Player) -> Me {
        Me {
            id: player.id.0,
            name: player.name.clone(),
            named: is_named(player),
            avatar: avatar_of(Some(player)).into(),
            account: player.account,
            settings: player.settings.clone(),
        }
    }
}
