//! Reviews of hands, kept because they are slow to work out. A new version's replaces the old.

use whist_rules::Seat;
use whist_table::MatchId;

use crate::{Result, Store};

impl Store {
    pub async fn review(
        &self,
        match_id: MatchId,
        hand: u32,
        seat: Seat,
        version: u32,
    ) -> Result<Option<String>> {
        let query =
            "SELECT body FROM reviews WHERE match_id = $1 AND hand = $2 AND seat = $3 AND version = $4";
        self.optional(sql!(query, match_id, hand, seat, version)).await
    }

    pub async fn save_review(
        &self,
        match_id: MatchId,
        hand: u32,
        seat: Seat,
        version: u32,
        body: &str,
    ) -> Result<()> {
        let save = "INSERT INTO reviews (match_id, hand, seat, version, body) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (match_id, hand, seat) DO UPDATE SET version = $4, body = $5";
        self.write(sql!(save, match_id, hand, seat, version, body)).await.map(drop)
    }
}
