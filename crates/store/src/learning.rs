//! A player's learning, and the hands that it may have findings for.

use whist_table::{
    MatchId, PlayerId,
    learning::{Learning, Played, RECENT_HANDS, Scope},
};

use crate::{Result, Store, StoreError};

impl Store {
    pub async fn learning(&self, player: PlayerId) -> Result<Learning> {
        Ok(self.revised_learning(player).await?.1)
    }

    async fn revised_learning(&self, player: PlayerId) -> Result<(i64, Learning)> {
        let row = self.optional(sql!("SELECT revision, body FROM learning WHERE player_id = $1", player));
        let Some((revision, body)): Option<(i64, String)> = row.await? else { return Ok(Default::default()) };
        let unreadable = |_| StoreError::unreadable("a player's learning is damaged");
        Ok((revision, serde_json::from_str(&body).map_err(unreadable)?))
    }

    /// `change` is called again if another writer came first. Nothing is kept for a deleted player.
    pub async fn change_learning<T>(
        &self,
        player: PlayerId,
        change: impl Fn(&mut Learning) -> T,
    ) -> Result<T> {
        loop {
            let (revision, old) = self.revised_learning(player).await?;
            let mut new = old.clone();
            let outcome = change(&mut new);
            if new == old {
                return Ok(outcome);
            }
            let save = "INSERT INTO learning (player_id, revision, body)
                SELECT id, $2, $3 FROM players WHERE id = $1 AND deleted = 0
                ON CONFLICT (player_id) DO UPDATE SET revision = $2, body = $3 WHERE learning.revision = $2 - 1";
            let body = serde_json::to_string(&new).expect("plain data");
            if self.write(sql!(save, player, revision + 1, body)).await? > 0 {
                return Ok(outcome);
            }
            self.player(player).await?.filter(|it| !it.deleted).ok_or(StoreError::NotFound("player"))?;
        }
    }

    /// With the one last played first, and none that began with a chosen deal.
    pub async fn played(&self, player: PlayerId, scope: Scope) -> Result<Vec<Played>> {
        let played: Vec<(MatchId, Option<u32>)> = match scope {
            Scope::Match(id) => {
                let query = "SELECT id, (SELECT MAX(number) FROM hands WHERE match_id = id)
                    FROM matches WHERE id = $1 AND known = 0";
                self.all(sql!(query, id)).await?
            }
            Scope::Recent => {
                let query = "SELECT id, (SELECT MAX(number) FROM hands WHERE match_id = id) FROM (
                        SELECT * FROM (SELECT match_id FROM results WHERE player_id = $1
                            ORDER BY finish_order DESC LIMIT $2) AS finished
                        UNION SELECT * FROM (SELECT match_id FROM seats WHERE player_id = $1 AND unfinished = 1
                            ORDER BY created_at DESC LIMIT $2) AS in_play
                        UNION SELECT * FROM (SELECT match_id FROM seats WHERE player_id = $1 AND unfinished = 0
                            ORDER BY created_at DESC LIMIT $2) AS ended
                    ) AS own JOIN matches ON id = own.match_id LEFT JOIN last_moves ON last_moves.match_id = id
                    WHERE known = 0 ORDER BY COALESCE(finished_at, at, created_at) DESC, id";
                self.all(sql!(query, player, RECENT_HANDS)).await?
            }
        };
        Ok(played.into_iter().filter_map(|(id, hands)| Some((id, hands?))).collect())
    }
}
