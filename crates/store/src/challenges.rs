//! The challenges that this server holds, so that their links are short and give no card away.

use whist_table::{MatchId, PlayerId};

use crate::{Result, Store, now};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeldChallenge {
    pub id: MatchId,
    pub sender: PlayerId,
    pub code: String,
    pub created_at: i64,
    /// How many people have played it to its end.
    pub answers: u32,
}

macro_rules! select_challenge {
    ($rest:literal) => {
        concat!(
            "SELECT id, player_id, code, created_at, (SELECT COUNT(*) FROM challenge_tables
                JOIN matches ON matches.id = match_id WHERE challenge_id = challenges.id AND stage = 'closed')
            FROM challenges ",
            $rest
        )
    };
}

fn held((id, sender, code, created_at, answers): (MatchId, PlayerId, String, i64, u32)) -> HeldChallenge {
    HeldChallenge { id, sender, code, created_at, answers }
}

impl Store {
    /// Changes nothing if it is there already.
    pub async fn hold_challenge(&self, id: MatchId, sender: PlayerId, code: &str) -> Result<()> {
        let insert = "INSERT INTO challenges (id, player_id, code, created_at) VALUES ($1, $2, $3, $4)
            ON CONFLICT DO NOTHING";
        self.write(sql!(insert, id, sender, code, now())).await.map(drop)
    }

    pub async fn challenge(&self, id: MatchId) -> Result<Option<HeldChallenge>> {
        Ok(self.optional(sql!(select_challenge!("WHERE id = $1"), id)).await?.map(held))
    }

    /// With the newest first.
    pub async fn challenges_from(&self, sender: PlayerId, limit: u32) -> Result<Vec<HeldChallenge>> {
        let query = select_challenge!("WHERE player_id = $1 ORDER BY created_at DESC, id LIMIT $2");
        Ok(self.all(sql!(query, sender, limit)).await?.into_iter().map(held).collect())
    }

    /// Notes where someone takes a challenge up.
    pub async fn add_challenge_table(&self, challenge: MatchId, table: MatchId) -> Result<()> {
        let insert =
            "INSERT INTO challenge_tables (challenge_id, match_id) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.write(sql!(insert, challenge, table)).await.map(drop)
    }

    /// The tables at which it has been played to its end, with the newest first.
    pub async fn challenge_tables(&self, challenge: MatchId, limit: u32) -> Result<Vec<MatchId>> {
        let query = "SELECT id FROM challenge_tables JOIN matches ON id = match_id
            WHERE challenge_id = $1 AND stage = 'closed' ORDER BY created_at DESC, id LIMIT $2";
        self.all(sql!(query, challenge, limit)).await
    }
}
