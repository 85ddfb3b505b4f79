//! What a step changes besides the log.

use sqlx::AnyConnection;
use whist_rules::{BySeat, BySide, Contract, Side, Winner};

use crate::{
    Listing, MatchId, Pool, Result, Step, StoreError,
    ledger::FinishedMatch,
    listing, ratings,
    sql::{Sql, list},
    tallies::{self, HandTallies},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Sets the match's row and seats. A finished match's no longer change.
    Listing(Listing),
    /// Counts once for each number, for the people then seated.
    HandFinished(HandResult),
    /// Sets [`Stage::Over`](crate::Stage::Over), with the result, statistics and ratings. Counts once.
    MatchFinished(MatchResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub number: u32,
    pub contract: Contract,
    pub tricks: BySide<u8>,
    pub points: BySide<i32>,
    /// Left out of statistics.
    pub practice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    pub winner: Winner,
    pub total: BySide<i32>,
    pub abandoned: BySeat<bool>,
    /// Kept in the history, and left out of statistics and ratings.
    pub practice: bool,
}

/// Every node locks in one order: matches by id, the count of finished matches, then hand tallies by player.
pub async fn apply(db: &mut AnyConnection, steps: &[&Step]) -> Result<()> {
    let mut hands = HandTallies::default();
    let mut finishes = Vec::new();
    for step in steps {
        let mut over = false;
        for effect in &step.effects {
            match effect {
                Effect::Listing(_) if over => {}
                Effect::Listing(listing) => listing::save(db, step.match_id, step.at, listing).await?,
                Effect::HandFinished(hand) => finish_hand(db, step.match_id, hand, &mut hands).await?,
                Effect::MatchFinished(result) => {
                    finishes.push((step, result));
                    over = true;
                }
            }
        }
    }
    for (step, result) in finishes {
        finish_match(db, step, result).await?;
    }
    hands.save(db).await
}

async fn finish_hand(
    db: &mut AnyConnection,
    match_id: MatchId,
    hand: &HandResult,
    tallies: &mut HandTallies,
) -> Result<()> {
    let [ns_points, ew_points] = hand.points.0;
    let insert = sql!(
        "INSERT INTO hands (match_id, number, contract, ns_tricks, ns_points, ew_points, practice)
         VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        match_id,
        hand.number,
        hand.contract,
        hand.tricks[Side::NorthSouth],
        ns_points,
        ew_points,
        hand.practice,
    );
    if insert.run(db).await? == 1 && !hand.practice {
        let people = sql!(
            "SELECT player_id, pool, seat FROM matches JOIN seats ON match_id = id
             WHERE id = $1 AND player_id IS NOT NULL",
            match_id,
        );
        for (player, pool, seat) in people.all(db).await? {
            tallies.count(player, pool, seat, hand);
        }
    }
    Ok(())
}

async fn finish_match(db: &mut AnyConnection, step: &Step, result: &MatchResult) -> Result<()> {
    let id = step.match_id;
    let row = sql!("SELECT pool, rated, finish_order FROM matches WHERE id = $1", id).optional(db).await?;
    let (pool, rated, finish_order): (Pool, bool, Option<i64>) = row.ok_or(StoreError::NotFound("match"))?;
    if finish_order.is_some() {
        return Ok(());
    }
    // The lock on this row lasts until the commit, so matches are rated in the order of their numbers.
    let next = sql!("UPDATE site SET value = value + 1 WHERE name = 'finished_matches' RETURNING value");
    let order: i64 = next.one(db).await?;
    let [ns_total, ew_total] = result.total.0;
    let close =
        sql!(
        "UPDATE matches SET stage = 'over', finish_order = $2, finished_at = $3, winner = $4, ns_total = $5,
         ew_total = $6, practice = $7 WHERE id = $1",
        id, order, step.at, result.winner, ns_total, ew_total, result.practice,
    );
    close.run(db).await?;
    sql!("UPDATE seats SET unfinished = 0 WHERE match_id = $1", id).run(db).await?;
    if result.abandoned.0.contains(&true) {
        let left = result.abandoned.iter().filter(|(_, left)| **left).map(|(seat, _)| seat.index() as i64);
        let mark = format!("UPDATE seats SET abandoned = 1 WHERE match_id = $1 AND seat IN ({})", list(left));
        Sql::built(mark, values![id]).run(db).await?;
    }
    let seats = listing::seats(db, id).await?;
    let game =
        FinishedMatch { id, at: step.at, pool, seats, winner: result.winner, abandoned: result.abandoned };
    tallies::count_match(db, &game, order, result.practice).await?;
    if rated && !result.practice {
        ratings::apply(db, &game).await?;
    }
    Ok(())
}
