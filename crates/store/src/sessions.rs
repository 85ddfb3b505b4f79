use sha2::{Digest, Sha256};
use whist_table::{Player, PlayerId};

use crate::{
    DAY, Result, Store,
    columns::{Load, field},
    now,
    players::select_player,
};

/// How long a session lasts unused. Browsers keep a cookie no longer.
pub const SESSION_LIFE: i64 = 400 * DAY;

/// Only this is stored, so a copy of the database signs nobody in.
pub(crate) fn hash(token: &str) -> String {
    hex::encode(Sha256::digest(token))
}

pub(crate) fn new_token() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

impl Store {
    /// Returns the token for the cookie.
    pub async fn create_session(&self, id: PlayerId) -> Result<String> {
        let token = new_token();
        let create =
            "INSERT INTO sessions (token_hash, player_id, created_at, seen_at) VALUES ($1, $2, $3, $3)";
        self.write(sql!(create, hash(&token), id, now())).await?;
        Ok(token)
    }

    /// `None` also where the player is banned or deleted.
    pub async fn session_player(&self, token: &str) -> Result<Option<Player>> {
        let (hash, now) = (hash(token), now());
        let query = select_player!(
            ", sessions.seen_at FROM sessions JOIN players ON id = player_id
            WHERE token_hash = $1 AND sessions.seen_at > $2 AND banned = 0 AND deleted = 0"
        );
        let found = self.rows(sql!(query, hash.as_str(), now - SESSION_LIFE)).await?.pop();
        let Some(row) = found else { return Ok(None) };
        let (player, seen_at) = (Player::load(&row)?, field::<i64>(&row, "seen_at")?);
        if seen_at < now - DAY {
            // In the background, so that pages still open while the database cannot be written.
            let (store, id) = (self.clone(), player.id);
            tokio::spawn(async move {
                store.write(sql!("UPDATE players SET seen_at = $2 WHERE id = $1", id, now)).await?;
                store.write(sql!("UPDATE sessions SET seen_at = $2 WHERE token_hash = $1", hash, now)).await
            });
        }
        Ok(Some(player))
    }

    pub async fn end_session(&self, token: &str) -> Result<()> {
        let delete = sql!("DELETE FROM sessions WHERE token_hash = $1 RETURNING player_id", hash(token));
        let player = delete.optional(&mut *self.writer().await?).await?;
        if let Some(id) = player {
            self.0.notices.player_changed(id).await;
        }
        Ok(())
    }

    /// Whether the player has a session besides the one of this token.
    pub async fn has_other_sessions(&self, id: PlayerId, token: Option<&str>) -> Result<bool> {
        let query = "SELECT player_id FROM sessions WHERE player_id = $1 AND token_hash <> $2 LIMIT 1";
        Ok(self.optional::<PlayerId>(sql!(query, id, token.map(hash).unwrap_or_default())).await?.is_some())
    }

    pub async fn end_other_sessions(&self, id: PlayerId, token: Option<&str>) -> Result<()> {
        let delete = "DELETE FROM sessions WHERE player_id = $1 AND token_hash <> $2";
        self.write(sql!(delete, id, token.map(hash).unwrap_or_default())).await?;
        self.0.notices.player_changed(id).await;
        Ok(())
    }

    pub async fn end_all_sessions(&self, id: PlayerId) -> Result<()> {
        self.end_other_sessions(id, None).await
    }
}
