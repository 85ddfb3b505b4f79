use std::collections::HashMap;

use sqlx::{FromRow, any::AnyRow};
use whist_table::{Name, Player, PlayerId, Settings};

use crate::{
    Result, Store, StoreError,
    columns::{Load, Stored},
    now,
    sql::{Sql, list},
};

impl FromRow<'_, AnyRow> for Stored<Player> {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let (id, name, avatar, account, banned, deleted, settings) = Load::load(row)?;
        Ok(Stored(Player { id, name, avatar, account, banned, deleted, settings }))
    }
}

/// A query that reads a [`Player`], and perhaps further columns.
macro_rules! select_player {
    ($rest:literal) => {
        concat!(
            "SELECT id, name, avatar, CASE WHEN name_key IS NULL THEN 0 ELSE 1 END, banned, deleted, settings",
            $rest
        )
    };
}

pub(crate) use select_player;

impl Store {
    /// The private server's one profile, made on first use.
    pub async fn local_player(&self) -> Result<Player> {
        match self.player(PlayerId::LOCAL).await? {
            Some(player) if !player.deleted => return Ok(player),
            _ => {}
        }
        let Player { name, avatar, .. } = Player::local();
        let create = sql!(
            "INSERT INTO players (id, name, avatar, created_at, seen_at) VALUES ($1, $2, $3, $4, $4)
             ON CONFLICT (id) DO UPDATE SET name = $2, deleted = 0 WHERE players.deleted = 1",
            PlayerId::LOCAL,
            name,
            avatar,
            now(),
        );
        self.write(create).await?;
        self.existing_player(PlayerId::LOCAL).await
    }

    pub async fn create_guest(&self, name: &Name, avatar: &str) -> Result<Player> {
        let id = PlayerId::random(&mut rand::rng());
        let create =
            "INSERT INTO players (id, name, avatar, created_at, seen_at) VALUES ($1, $2, $3, $4, $4)";
        self.write(sql!(create, id, name.as_str(), avatar, now())).await?;
        self.existing_player(id).await
    }

    /// A deleted player is still found, with nothing personal left.
    pub async fn player(&self, id: PlayerId) -> Result<Option<Player>> {
        self.optional(sql!(select_player!(" FROM players WHERE id = $1"), id)).await
    }

    pub(crate) async fn existing_player(&self, id: PlayerId) -> Result<Player> {
        self.player(id).await?.ok_or(StoreError::NotFound("player"))
    }

    /// Those that exist, in the order given.
    pub async fn players(&self, ids: &[PlayerId]) -> Result<Vec<Player>> {
        let players = self.players_by_id(ids).await?;
        Ok(ids.iter().filter_map(|id| players.get(id).cloned()).collect())
    }

    pub(crate) async fn players_by_id(&self, ids: &[PlayerId]) -> Result<HashMap<PlayerId, Player>> {
        if ids.is_empty() {
            return Ok(HashMap::new());
        }
        let ids = list(ids.iter().map(|id| id.0));
        let query = format!("{} IN ({ids})", select_player!(" FROM players WHERE id"));
        let players: Vec<Player> = self.all(Sql::built(query, values![])).await?;
        Ok(players.into_iter().map(|player| (player.id, player)).collect())
    }

    /// An account cannot take another's name: that is [`StoreError::NameTaken`].
    pub async fn set_profile(&self, id: PlayerId, name: &Name, avatar: &str) -> Result<()> {
        let update = "UPDATE players SET name = $2, name_key = CASE WHEN name_key IS NOT NULL THEN $3 END,
            avatar = $4 WHERE id = $1 AND deleted = 0";
        self.change_player(id, sql!(update, id, name.as_str(), name.key(), avatar)).await
    }

    pub async fn set_settings(&self, id: PlayerId, settings: &Settings) -> Result<()> {
        let update = "UPDATE players SET settings = $2 WHERE id = $1 AND deleted = 0";
        self.change_player(id, sql!(update, id, settings.clone())).await
    }

    /// Changes the settings as they are stored at that moment, so that two changes made at once both stay.
    /// `change` gives `None` to leave them.
    pub async fn change_settings(
        &self,
        id: PlayerId,
        change: impl Fn(&Settings) -> Option<Settings>,
    ) -> Result<Settings> {
        loop {
            let stored =
                self.optional(sql!("SELECT settings FROM players WHERE id = $1 AND deleted = 0", id));
            let stored: String = stored.await?.ok_or(StoreError::NotFound("player"))?;
            let old = Settings::from_stored(&stored);
            let Some(new) = change(&old) else { return Ok(old) };
            let update = "UPDATE players SET settings = $2 WHERE id = $1 AND deleted = 0 AND settings = $3";
            match self.change_player(id, sql!(update, id, new.clone(), stored)).await {
                Err(StoreError::NotFound(_)) => {}
                outcome => return outcome.map(|()| new),
            }
        }
    }

    pub(crate) async fn change_player(&self, id: PlayerId, update: Sql) -> Result<()> {
        if self.write(update).await? == 0 {
            return Err(StoreError::NotFound("player"));
        }
        self.0.notices.player_changed(id).await;
        Ok(())
    }
}
