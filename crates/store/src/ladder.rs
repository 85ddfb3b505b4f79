//! Which computer players someone has beaten.

use whist_table::{
    PlayerId,
    results::{Ladder, MatchOutcome},
};

use crate::{Result, Store};

impl Store {
    pub async fn ladder(&self, player: PlayerId) -> Result<Ladder> {
        let query = "SELECT DISTINCT one.computer AS one, other.computer AS other
            FROM results JOIN matches ON id = results.match_id
            JOIN seats AS one ON one.match_id = id AND one.seat = (results.seat + 1) % 4
            JOIN seats AS other ON other.match_id = id AND other.seat = (results.seat + 3) % 4
            WHERE results.player_id = $1 AND outcome = $2 AND known = 0
            AND one.computer IS NOT NULL AND other.computer IS NOT NULL";
        let wins: Vec<(String, String)> = self.all(sql!(query, player, MatchOutcome::Won)).await?;
        Ok(Ladder::after(wins.into_iter().map(<[String; 2]>::from)))
    }
}
