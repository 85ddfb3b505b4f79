//! Storing the running totals that `whist_table::results` counts.

use std::collections::BTreeMap;

use sqlx::{AnyConnection, FromRow, any::AnyRow};
use whist_rules::{BySeat, Seat};
use whist_table::{
    HandResult, MatchResult, Occupant, PlayerId,
    results::{HandTally, MatchTally, PartnerTally, Pool},
};

use crate::{
    Result,
    columns::{Load, Stored, field},
    ledger::FinishedMatch,
    listing::people,
    sql::insert,
};

pub(crate) const HAND_COLUMNS: &str = "high_hands, high_hands_won, high_tricks, low_hands, low_hands_won, \
    low_tricks, grands_made, grands_set, grands_faced, grands_defeated, helped";
pub(crate) const MATCH_COLUMNS: &str = "played, won, drawn, abandoned, streak, best_streak, helped";

impl FromRow<'_, AnyRow> for Stored<HandTally> {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Stored(HandTally {
            high_hands: field(row, "high_hands")?,
            high_hands_won: field(row, "high_hands_won")?,
            high_tricks: field(row, "high_tricks")?,
            low_hands: field(row, "low_hands")?,
            low_hands_won: field(row, "low_hands_won")?,
            low_tricks: field(row, "low_tricks")?,
            grands_made: field(row, "grands_made")?,
            grands_set: field(row, "grands_set")?,
            grands_faced: field(row, "grands_faced")?,
            grands_defeated: field(row, "grands_defeated")?,
            helped: field(row, "helped")?,
        }))
    }
}

impl FromRow<'_, AnyRow> for Stored<MatchTally> {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let (played, won, drawn, abandoned, streak, best_streak, helped) = Load::load(row)?;
        Ok(Stored(MatchTally { played, won, drawn, abandoned, streak, best_streak, helped }))
    }
}

/// What one transaction adds, in the order in which its rows are locked.
#[derive(Default)]
pub(crate) struct HandTallies(BTreeMap<(PlayerId, Pool), HandTally>);

impl HandTallies {
    pub fn count(&mut self, player: PlayerId, pool: Pool, seat: Seat, hand: &HandResult) {
        self.0.entry((player, pool)).or_default().count(seat, hand);
    }

    pub async fn save(self, db: &mut AnyConnection) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let rows = self.0.into_iter().map(|((player, pool), t)| {
            let mut row = values![player, pool, t.high_hands, t.high_hands_won, t.high_tricks];
            row.extend(values![t.low_hands, t.low_hands_won, t.low_tricks]);
            row.extend(values![t.grands_made, t.grands_set, t.grands_faced, t.grands_defeated, t.helped]);
            row
        });
        let add = |column| format!("{column} = tally.{column} + excluded.{column}");
        let sums = HAND_COLUMNS.split(", ").map(add).collect::<Vec<_>>().join(", ");
        let target = format!("hand_tallies AS tally (player_id, pool, {HAND_COLUMNS})");
        let tail = format!("ON CONFLICT (player_id, pool) DO UPDATE SET {sums}");
        insert::<()>(db, &target, rows.collect(), &tail).await.map(drop)
    }
}

/// The caller holds the lock on the count of finished matches, so no other node changes a tally meanwhile.
pub(crate) async fn count_match(
    db: &mut AnyConnection,
    game: &FinishedMatch,
    order: i64,
    result: &MatchResult,
) -> Result<()> {
    let results =
        people(&game.seats).map(|(seat, player)| values![player, order, game.id, seat, game.outcome(seat)]);
    insert::<()>(db, "results (player_id, finish_order, match_id, seat, outcome)", results.collect(), "")
        .await?;
    if result.known {
        return Ok(());
    }
    let stored = "SELECT played, won, drawn, tally.abandoned, streak, best_streak, helped, seat FROM seats
        JOIN match_tallies AS tally ON tally.player_id = seats.player_id WHERE match_id = $1 AND pool = $2";
    let mut so_far = BySeat::<MatchTally>::default();
    for row in sql!(stored, game.id, game.pool).rows(db).await? {
        so_far[field::<Seat>(&row, "seat")?] = MatchTally::load(&row)?;
    }
    let (mut tallies, mut partners) = (Vec::new(), Vec::new());
    for (seat, player) in people(&game.seats) {
        let (mut t, mut added) = (so_far[seat], PartnerTally::default());
        t.count(game.outcome(seat), result.helped);
        added.count(game.outcome(seat));
        tallies.push(values![
            player,
            game.pool,
            t.played,
            t.won,
            t.drawn,
            t.abandoned,
            t.streak,
            t.best_streak,
            t.helped
        ]);
        partners.extend(game.seats[seat.partner()].as_ref().map(|partner| match partner {
            Occupant::Person(id) => values![player, *id, "", added.played, added.won],
            Occupant::Computer { name, .. } => values![player, 0, name.as_str(), added.played, added.won],
        }));
    }
    let target = format!("match_tallies (player_id, pool, {MATCH_COLUMNS})");
    let tail = "ON CONFLICT (player_id, pool) DO UPDATE SET played = excluded.played, won = excluded.won,
        drawn = excluded.drawn, abandoned = excluded.abandoned, streak = excluded.streak,
        best_streak = excluded.best_streak, helped = excluded.helped";
    insert::<()>(db, &target, tallies, tail).await?;
    let target = "partners (player_id, partner_id, computer, played, won)";
    let tail = "ON CONFLICT (player_id, partner_id, computer)
        DO UPDATE SET played = partners.played + excluded.played, won = partners.won + excluded.won";
    insert::<()>(db, target, partners, tail).await.map(drop)
}
