use whist_table::{MatchId, PlayerId};

use crate::{Notice, Result, Store, StoreError, database::begin, now};

/// A table keeps only its latest lines.
pub const MOST_CHAT_LINES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// Counts from 1 within a match, in the order of commits.
    pub id: i64,
    pub player: PlayerId,
    pub text: String,
    pub at: i64,
}

impl Store {
    pub async fn add_chat(&self, match_id: MatchId, player: PlayerId, text: &str) -> Result<()> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        // The match's row stays locked until the commit, so no reader sees a line before an earlier one.
        let next = "UPDATE matches SET chat_lines = chat_lines + 1 WHERE id = $1 RETURNING chat_lines";
        let id: i64 = sql!(next, match_id).optional(&mut tx).await?.ok_or(StoreError::NotFound("match"))?;
        let add = "INSERT INTO chat (match_id, id, player_id, text, at) VALUES ($1, $2, $3, $4, $5)";
        // PostgreSQL cannot store a NUL.
        sql!(add, match_id, id, player, text.replace('\0', ""), now()).run(&mut tx).await?;
        let forget = "DELETE FROM chat WHERE match_id = $1 AND id <= $2";
        sql!(forget, match_id, id - MOST_CHAT_LINES as i64).run(&mut tx).await?;
        tx.commit().await?;
        drop(db);
        self.0.notices.tell_others(&[Notice::Chat(match_id)]).await;
        Ok(())
    }

    /// The last fifty lines after `after_id`, with the oldest first.
    pub async fn chat(&self, match_id: MatchId, after_id: i64) -> Result<Vec<ChatLine>> {
        let query = "SELECT id, player_id, text, at FROM chat WHERE match_id = $1 AND id > $2 ORDER BY id DESC LIMIT 50";
        let lines = self.all(sql!(query, match_id, after_id)).await?.into_iter().rev();
        Ok(lines.map(|(id, player, text, at)| ChatLine { id, player, text, at }).collect())
    }
}
