//! The daily deals: the secret that they follow from, and who has played them.

use std::collections::BTreeMap;

use whist_table::{
    Day, MatchId, PlayerId, Stage,
    daily::{Attempt, Finisher, HANDS, Points},
};

use crate::{Result, Store, StoreError, sessions::new_token};

impl Store {
    /// Made on first use, by whichever node asks first.
    pub async fn daily_secret(&self) -> Result<String> {
        let read = || self.optional(sql!("SELECT value FROM secrets WHERE name = 'daily'"));
        if let Some(secret) = read().await? {
            return Ok(secret);
        }
        let make = "INSERT INTO secrets (name, value) VALUES ('daily', $1) ON CONFLICT DO NOTHING";
        self.write(sql!(make, new_token())).await?;
        read().await?.ok_or(StoreError::NotFound("secret"))
    }

    pub async fn attempt(&self, player: PlayerId, day: Day) -> Result<Option<Attempt>> {
        let query = "SELECT id, stage FROM matches WHERE host_id = $1 AND day = $2 AND contest = 'daily'
            ORDER BY created_at, id LIMIT 1";
        let found = self.optional(sql!(query, player, day)).await?;
        Ok(found.map(|(table, stage)| Attempt::new(day, table, stage)))
    }

    /// One for each day, with the newest first.
    pub async fn attempts(&self, player: PlayerId) -> Result<Vec<Attempt>> {
        let query =
            "SELECT day, id, stage FROM matches WHERE host_id = $1 AND day IS NOT NULL AND contest = 'daily'
            ORDER BY day DESC, created_at, id";
        let mut rows: Vec<(Day, MatchId, Stage)> = self.all(sql!(query, player)).await?;
        rows.dedup_by_key(|row| row.0);
        Ok(rows.into_iter().map(|(day, table, stage)| Attempt::new(day, table, stage)).collect())
    }

    /// Everyone who has finished a day's deals, but for the banned and the deleted.
    pub async fn finishers(&self, day: Day) -> Result<Vec<Finisher>> {
        // The player is always South.
        let query =
            "SELECT host_id, id, number, ns_points - ew_points FROM matches JOIN hands ON match_id = id
            WHERE day = $1 AND contest = 'daily' AND stage = 'closed' ORDER BY created_at, id";
        let mut tables = BTreeMap::<PlayerId, (MatchId, Points)>::new();
        for (player, table, number, net) in self.all::<(_, _, u32, _)>(sql!(query, day)).await? {
            let (first, points) = tables.entry(player).or_insert((table, [0; HANDS]));
            if let Some(slot) = points.get_mut(number as usize - 1).filter(|_| *first == table) {
                *slot = net;
            }
        }
        let players = self.players(&tables.keys().copied().collect::<Vec<_>>()).await?.into_iter();
        let finishers = players.filter(|player| !player.banned && !player.deleted).map(|player| {
            let (table, points) = tables[&player.id];
            Finisher { player, table, points }
        });
        Ok(finishers.collect())
    }
}
