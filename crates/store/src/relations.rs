use whist_table::{PlayerId, Relation};

use crate::{
    Result, Store,
    sql::{Sql, list},
};

impl Store {
    /// Does nothing where `to` is `from` or is nobody.
    pub async fn set_relation(&self, from: PlayerId, to: PlayerId, relation: Option<Relation>) -> Result<()> {
        let set = "INSERT INTO relations (player_id, other_id, kind)
            SELECT $1, id, $3 FROM players WHERE id = $2 AND id <> $1
            ON CONFLICT (player_id, other_id) DO UPDATE SET kind = $3";
        let change = match relation {
            Some(relation) => sql!(set, from, to, relation),
            None => sql!("DELETE FROM relations WHERE player_id = $1 AND other_id = $2", from, to),
        };
        self.write(change).await?;
        self.0.notices.player_changed(from).await;
        Ok(())
    }

    pub async fn relations(&self, from: PlayerId) -> Result<Vec<(PlayerId, Relation)>> {
        self.all(sql!("SELECT other_id, kind FROM relations WHERE player_id = $1 ORDER BY other_id", from))
            .await
    }

    /// Whether the player has blocked any of the others, or any of them the player.
    pub async fn blocks_between(&self, player: PlayerId, others: &[PlayerId]) -> Result<bool> {
        let others = list(others.iter().map(|id| id.0));
        let query = format!(
            "SELECT player_id FROM relations WHERE kind = 'blocked' AND
             ((player_id = $1 AND other_id IN ({others})) OR (other_id = $1 AND player_id IN ({others}))) LIMIT 1"
        );
        Ok(self.optional::<PlayerId>(Sql::built(query, values![player])).await?.is_some())
    }
}
