//! What is stored, as JSON under text keys. `docs/offline.md` has the format, which every later release must read.

mod learning;
pub mod log;
pub mod summary;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use whist_table::{MatchId, Player, Settings};

use crate::{Batch, Fault, Platform};

/// Raise it, and migrate, when an older build would misread what is stored. That build then writes nothing more.
const FORMAT: &str = "1";
const FORMAT_KEY: &str = "format";
const PLAYER: &str = "player";
const LATEST: &str = "latest";

pub struct Store<P>(pub P);

#[derive(Serialize, Deserialize)]
pub struct StoredPlayer {
    pub name: String,
    pub avatar: String,
    settings: Value,
}

impl StoredPlayer {
    pub fn of(player: &Player) -> StoredPlayer {
        let settings = serde_json::to_value(&player.settings).expect("settings are plain data");
        StoredPlayer { name: player.name.clone(), avatar: player.avatar.clone(), settings }
    }

    pub fn add_to(&self, batch: &mut Batch) {
        batch.put(PLAYER, encode(self));
    }
}

pub fn encode(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("what is stored is plain data")
}

fn decode<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|_| Fault::Damaged)
}

impl<P: Platform> Store<P> {
    pub async fn text(&self, key: &str) -> Result<Option<String>, Fault> {
        Ok(self.0.read(key).await?.into_iter().find(|(found, _)| found == key).map(|(_, value)| value))
    }

    async fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Fault> {
        self.text(key).await?.as_deref().map(decode).transpose()
    }

    /// The stored format, which is absent until the first write.
    pub async fn check_format(&self) -> Result<Option<String>, Fault> {
        match self.text(FORMAT_KEY).await? {
            Some(format) if format != FORMAT => Err(Fault::Newer),
            format => Ok(format),
        }
    }

    /// Every write goes through here, so that a tab with an old build cannot touch what a new one has migrated.
    pub async fn commit(&self, mut batch: Batch) -> Result<(), Fault> {
        let format = self.check_format().await?;
        if format.is_none() {
            batch.put(FORMAT_KEY, FORMAT.into());
        }
        batch.expected.push((FORMAT_KEY.into(), format));
        self.0.write(batch).await
    }

    pub async fn player(&self) -> Result<Player, Fault> {
        Ok(match self.get(PLAYER).await? {
            Some(StoredPlayer { name, avatar, settings }) => Player {
                name,
                avatar,
                settings: Settings::from_stored(&settings.to_string()),
                ..Player::local()
            },
            None => Player::local(),
        })
    }

    pub async fn save_player(&self, player: &Player) -> Result<(), Fault> {
        let mut batch = Batch::default();
        StoredPlayer::of(player).add_to(&mut batch);
        self.commit(batch).await
    }

    /// The match that the player was last at.
    pub async fn latest(&self) -> Result<Option<MatchId>, Fault> {
        self.get(LATEST).await
    }
}
