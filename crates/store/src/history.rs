//! A player's finished matches.

use std::collections::HashMap;

use sqlx::any::AnyRow;
use whist_rules::BySide;
use whist_table::{
    MatchId, Occupant, PlayerId,
    results::{History, Participant, PastMatch, RatingChange},
};

use crate::{
    Result, Store,
    columns::{Load, field},
    sql::{Sql, list},
};

fn past_match(row: &AnyRow) -> Result<PastMatch> {
    let (id, finished_at, rules, public, rated, practice, seat, outcome) = Load::load(row)?;
    let (winner, total) = (field(row, "winner")?, BySide([field(row, "ns_total")?, field(row, "ew_total")?]));
    let (seats, rating) = Default::default();
    Ok(PastMatch {
        id,
        finished_at,
        rules,
        public,
        rated,
        practice,
        known: field(row, "known")?,
        booked: false,
        seat,
        outcome,
        winner,
        total,
        seats,
        rating,
    })
}

impl Store {
    /// A page of finished matches. The first has no `before`; a page far back costs no more than the first.
    pub async fn history(&self, player: PlayerId, before: Option<i64>, limit: u32) -> Result<History> {
        let query = "SELECT id, finished_at, rules, public, rated, practice, seat, outcome, winner,
            ns_total, ew_total, known, results.finish_order FROM results JOIN matches ON id = match_id
            WHERE player_id = $1 AND results.finish_order < $2 ORDER BY results.finish_order DESC LIMIT $3";
        let query = sql!(query, player, before.unwrap_or(i64::MAX), i64::from(limit) + 1);
        let mut rows = self.rows(query).await?;
        let more = rows.len() > limit as usize;
        rows.truncate(limit as usize);
        let older = rows.last().filter(|_| more).map(|row| field(row, "finish_order")).transpose()?;
        let mut matches = rows.iter().map(past_match).collect::<Result<Vec<_>>>()?;

        let ids: Vec<MatchId> = matches.iter().map(|past| past.id).collect();
        let changes = format!(
            "SELECT match_id, seat, old_value, new_value, note FROM rating_changes WHERE match_id IN ({})",
            list(ids.iter().map(|id| id.0))
        );
        let changes = self.all(Sql::built(changes, values![])).await?.into_iter();
        let changes: HashMap<_, _> = changes
            .map(|(id, seat, before, after, note)| ((id, seat), RatingChange { before, after, note }))
            .collect();
        // A finished match is never removed, so the two lists run in step.
        for (past, table) in matches.iter_mut().zip(self.tables(&ids).await?) {
            past.rating = changes.get(&(past.id, past.seat)).copied();
            past.booked = table.listing.is_booked();
            past.seats = table.listing.seats.map(|occupant| match occupant? {
                Occupant::Person(id) => {
                    table.people.iter().find(|player| player.id == id).map(Participant::from)
                }
                Occupant::Computer { name, .. } => Some(Participant::Computer { name }),
            });
        }
        Ok(History { matches, older })
    }
}
