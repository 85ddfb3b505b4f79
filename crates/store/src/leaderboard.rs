use whist_table::{
    Player,
    results::{Pool, Ranked, Rating},
};

use crate::{Result, Store, columns::Load, players::select_player};

impl Store {
    /// Accounts by rating, without the banned. Provisional ratings come after all the others, so that a lucky
    /// start does not top the list and a new server's is not empty.
    pub async fn leaderboard(&self, pool: Pool, offset: u32, limit: u32) -> Result<Vec<Ranked>> {
        // CROSS JOIN keeps SQLite to this order of tables, and so to the index that is already sorted.
        let query = select_player!(
            ", value, uncertainty, matches FROM ratings CROSS JOIN players
            WHERE pool = $1 AND id = player_id AND name_key IS NOT NULL AND banned = 0
            ORDER BY established DESC, value DESC, player_id DESC LIMIT $2 OFFSET $3"
        );
        let rows = self.rows(sql!(query, pool, limit, offset)).await?;
        let standing =
            |(row, rank)| Ok(Ranked { rank, player: Player::load(row)?, rating: Rating::load(row)? });
        rows.iter().zip(offset.saturating_add(1)..=u32::MAX).map(standing).collect()
    }
}
