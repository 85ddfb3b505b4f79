//! What a player's page shows. It comes from running totals and a sample of ratings, never from the hands.

use whist_table::{
    PlayerId,
    results::{Participant, Partner, Pool, Profile, RatingPoint, Statistics},
};

use crate::{
    Result, Store,
    sql::{Sql, list},
    tallies::{HAND_COLUMNS, MATCH_COLUMNS},
};

const CHART_POINTS: u32 = 200;
const PARTNERS: u32 = 20;

impl Store {
    /// `None` for a deleted player too.
    pub async fn profile(&self, id: PlayerId) -> Result<Option<Profile>> {
        let Some(player) = self.player(id).await?.filter(|player| !player.deleted) else { return Ok(None) };
        let mut statistics = Vec::new();
        for pool in Pool::ALL {
            statistics.push(self.statistics(id, pool).await?);
        }
        Ok(Some(Profile { player, statistics, partners: self.partners(id, PARTNERS).await? }))
    }

    pub async fn statistics(&self, player: PlayerId, pool: Pool) -> Result<Statistics> {
        let rating = self.rating(player, pool).await?;
        let matches = format!("SELECT {MATCH_COLUMNS} FROM match_tallies WHERE player_id = $1 AND pool = $2");
        let hands = format!("SELECT {HAND_COLUMNS} FROM hand_tallies WHERE player_id = $1 AND pool = $2");
        Ok(Statistics {
            pool,
            rating,
            chart: self.chart(player, pool, rating.matches).await?,
            matches: self.optional(Sql::built(matches, values![player, pool])).await?.unwrap_or_default(),
            hands: self.optional(Sql::built(hands, values![player, pool])).await?.unwrap_or_default(),
        })
    }

    async fn chart(&self, player: PlayerId, pool: Pool, matches: u32) -> Result<Vec<RatingPoint>> {
        let points = i64::from(matches.min(CHART_POINTS));
        let numbers = list((1..=points).map(|point| point * i64::from(matches) / points));
        let query = format!(
            "SELECT number, at, new_value FROM rating_changes
             WHERE player_id = $1 AND pool = $2 AND number IN ({numbers}) ORDER BY number"
        );
        let points = self.all(Sql::built(query, values![player, pool])).await?.into_iter();
        Ok(points.map(|(number, at, value)| RatingPoint { number, at, value }).collect())
    }

    /// From the most frequent, over both pools.
    pub async fn partners(&self, player: PlayerId, limit: u32) -> Result<Vec<Partner>> {
        let query = "SELECT partner_id, computer, played, won FROM partners WHERE player_id = $1
            ORDER BY played DESC, won DESC, partner_id, computer LIMIT $2";
        let rows: Vec<(PlayerId, String, u32, u32)> = self.all(sql!(query, player, limit)).await?;
        let people = self.players_by_id(&rows.iter().map(|row| row.0).collect::<Vec<_>>()).await?;
        let partner = |(id, name, played, won)| {
            let who = people.get(&id).map_or(Participant::Computer { name }, Participant::from);
            Partner { who, played, won }
        };
        Ok(rows.into_iter().map(partner).collect())
    }
}
