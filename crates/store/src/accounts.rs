//! Accounts, and what an operator can do to players.

use whist_table::{Name, Player, PlayerId, player::FIRST_AVATAR};

use crate::{
    Result, Store, StoreError,
    columns::{Load, field},
    database::begin,
    players::select_player,
    sql::Sql,
};

#[derive(Clone)]
pub struct Account {
    pub player: Player,
    /// For [`password::verify`](crate::password::verify).
    pub password_hash: String,
}

impl Store {
    /// Makes a guest an account, with the same id and history. Fails with [`StoreError::NameTaken`] or
    /// [`StoreError::SignUpClosed`].
    pub async fn create_account(&self, guest: PlayerId, name: &Name, password_hash: &str) -> Result<Player> {
        if !self.sign_up_open().await? {
            return Err(StoreError::SignUpClosed);
        }
        let update = "UPDATE players SET name = $2, name_key = $3, password_hash = $4
            WHERE id = $1 AND name_key IS NULL AND deleted = 0 AND banned = 0";
        self.change_player(guest, sql!(update, guest, name.as_str(), name.key(), password_hash)).await?;
        self.existing_player(guest).await
    }

    /// Ignores case. The account may be banned.
    pub async fn account(&self, name: &Name) -> Result<Option<Account>> {
        let query = select_player!(", password_hash FROM players WHERE name_key = $1");
        let Some(row) = self.rows(sql!(query, name.key())).await?.pop() else { return Ok(None) };
        Ok(Some(Account { player: Player::load(&row)?, password_hash: field(&row, "password_hash")? }))
    }

    /// Guests of exactly this name, who may be several.
    pub async fn guests_named(&self, name: &Name) -> Result<Vec<Player>> {
        let query = select_player!(
            " FROM players WHERE name = $1 AND name_key IS NULL AND deleted = 0 ORDER BY created_at"
        );
        self.all(sql!(query, name.as_str())).await
    }

    /// Leaves the sessions as they are.
    pub async fn set_password_hash(&self, id: PlayerId, password_hash: &str) -> Result<()> {
        let update = "UPDATE players SET password_hash = $2 WHERE id = $1 AND name_key IS NOT NULL";
        self.change_player(id, sql!(update, id, password_hash)).await
    }

    /// Sets the password and signs the account out everywhere.
    pub async fn reset_password(&self, id: PlayerId, password_hash: &str) -> Result<()> {
        let update = "UPDATE players SET password_hash = $2 WHERE id = $1 AND name_key IS NOT NULL";
        let sign_out = sql!("DELETE FROM sessions WHERE player_id = $1", id);
        self.moderate(id, sql!(update, id, password_hash), vec![sign_out]).await
    }

    /// A banned player's sessions do not work, and leaderboards leave them out.
    pub async fn set_banned(&self, id: PlayerId, banned: bool) -> Result<()> {
        let update = "UPDATE players SET banned = $2 WHERE id = $1 AND deleted = 0";
        self.moderate(id, sql!(update, id, banned), Vec::new()).await
    }

    pub async fn rename(&self, id: PlayerId, name: &Name) -> Result<()> {
        let update = "UPDATE players SET name = $2, name_key = CASE WHEN name_key IS NOT NULL THEN $3 END
            WHERE id = $1 AND deleted = 0";
        self.moderate(id, sql!(update, id, name.as_str(), name.key()), Vec::new()).await
    }

    /// Removes all that is personal to an account or guest. The seats and ratings stay, under no name, because
    /// other people's matches and ratings rest on them.
    pub async fn delete_player(&self, id: PlayerId) -> Result<()> {
        self.leave_clubs(id).await?;
        let blank = "UPDATE players SET name = 'Former player', name_key = NULL, password_hash = NULL,
            avatar = $2, settings = '{}', deleted = 1, seen_at = 0 WHERE id = $1";
        let deletions = vec![
            sql!("DELETE FROM sessions WHERE player_id = $1", id),
            sql!("DELETE FROM group_members WHERE player_id = $1", id),
            sql!("DELETE FROM learning WHERE player_id = $1", id),
            sql!("DELETE FROM chat WHERE player_id = $1", id),
            sql!(
                "DELETE FROM challenge_tables WHERE challenge_id IN (SELECT id FROM challenges WHERE player_id = $1)",
                id
            ),
            sql!("DELETE FROM challenges WHERE player_id = $1", id),
            sql!("DELETE FROM relations WHERE player_id = $1 OR other_id = $1", id),
        ];
        self.moderate(id, sql!(blank, id, FIRST_AVATAR), deletions).await
    }

    pub async fn sign_up_open(&self) -> Result<bool> {
        Ok(self.optional(sql!("SELECT value FROM site WHERE name = 'sign_up_open'")).await?.unwrap_or(true))
    }

    pub async fn set_sign_up_open(&self, open: bool) -> Result<()> {
        self.write(sql!("UPDATE site SET value = $1 WHERE name = 'sign_up_open'", open)).await.map(drop)
    }

    /// Changes a player so that a server in another process notices, even on SQLite.
    async fn moderate(&self, id: PlayerId, update: Sql, further: Vec<Sql>) -> Result<()> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        if update.run(&mut tx).await? == 0 {
            return Err(StoreError::NotFound("player"));
        }
        for statement in further {
            statement.run(&mut tx).await?;
        }
        let mark = "UPDATE players SET moderation = (SELECT MAX(moderation) + 1 FROM players) WHERE id = $1";
        sql!(mark, id).run(&mut tx).await?;
        tx.commit().await?;
        drop(db);
        self.0.notices.player_changed(id).await;
        Ok(())
    }
}
