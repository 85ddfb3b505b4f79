//! Running totals for each player, so that a profile costs the same however long the career.

use std::collections::BTreeMap;

use sqlx::AnyConnection;
use whist_rules::Seat;
use whist_table::{
    HandResult, Occupant, PlayerId,
    results::{HandTally, MatchOutcome, MatchTally, Pool},
};

use crate::{Result, ledger::FinishedMatch, listing::people, sql::insert};

pub(crate) const HAND_COLUMNS: &str = "high_hands, high_hands_won, high_tricks, low_hands, low_hands_won, \
    low_tricks, grands_made, grands_set, grands_faced, grands_defeated";

read_fields!(HandTally {
    high_hands,
    high_hands_won,
    high_tricks,
    low_hands,
    low_hands_won,
    low_tricks,
    grands_made,
    grands_set,
    grands_faced,
    grands_defeated
});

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
            row.extend(values![t.grands_made, t.grands_set, t.grands_faced, t.grands_defeated]);
            row
        });
        let add = |column| format!("{column} = tally.{column} + excluded.{column}");
        let sums = HAND_COLUMNS.split(", ").map(add).collect::<Vec<_>>().join(", ");
        let target = format!("hand_tallies AS tally (player_id, pool, {HAND_COLUMNS})");
        let tail = format!("ON CONFLICT (player_id, pool) DO UPDATE SET {sums}");
        insert::<()>(db, &target, rows.collect(), &tail).await.map(drop)
    }
}

read_fields!(MatchTally { played, won, drawn, abandoned, streak, best_streak });

stored_as_words!(MatchOutcome { Won = "won", Lost = "lost", Drawn = "drawn", Abandoned = "abandoned" });

/// The caller holds the lock on the count of finished matches.
pub(crate) async fn count_match(
    db: &mut AnyConnection,
    game: &FinishedMatch,
    order: i64,
    practice: bool,
) -> Result<()> {
    let (mut results, mut tallies, mut partners) = (Vec::new(), Vec::new(), Vec::new());
    for (seat, player) in people(&game.seats) {
        let outcome = game.outcome(seat);
        results.push(values![player, order, game.id, seat, outcome]);
        if practice {
            continue;
        }
        let [won, drawn, abandoned] =
            [MatchOutcome::Won, MatchOutcome::Drawn, MatchOutcome::Abandoned].map(|kind| kind == outcome);
        tallies.push(values![player, game.pool, 1, won, drawn, abandoned, won, won]);
        partners.extend(game.seats[seat.partner()].as_ref().map(|partner| match partner {
            Occupant::Person(id) => values![player, *id, "", 1, won],
            Occupant::Computer { name, .. } => values![player, 0, name.as_str(), 1, won],
        }));
    }
    insert::<()>(db, "results (player_id, finish_order, match_id, seat, outcome)", results, "").await?;
    let target =
        "match_tallies AS tally (player_id, pool, played, won, drawn, abandoned, streak, best_streak)";
    let tail = "ON CONFLICT (player_id, pool) DO UPDATE SET played = tally.played + 1,
        won = tally.won + excluded.won, drawn = tally.drawn + excluded.drawn,
        abandoned = tally.abandoned + excluded.abandoned, streak = (tally.streak + 1) * excluded.won,
        best_streak = tally.best_streak + CASE WHEN tally.streak = tally.best_streak THEN excluded.won ELSE 0 END";
    insert::<()>(db, target, tallies, tail).await?;
    let tail = "ON CONFLICT (player_id, partner_id, computer)
        DO UPDATE SET played = partners.played + 1, won = partners.won + excluded.won";
    insert::<()>(db, "partners (player_id, partner_id, computer, played, won)", partners, tail)
        .await
        .map(drop)
}
