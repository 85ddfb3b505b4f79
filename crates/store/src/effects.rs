//! What a step changes besides the log.

use std::collections::BTreeMap;

use sqlx::AnyConnection;
use whist_rules::Side;
use whist_table::{Effect, HandResult, MatchId, MatchResult, log::Step, results::Pool};

use crate::{
    Result, StoreError, groups,
    ledger::FinishedMatch,
    listing::{self, Listings},
    ratings,
    sql::insert,
    tallies::{self, HandTallies},
};

/// Takes effects of one kind together, since each statement is a round trip to PostgreSQL. Tallies are locked
/// last and in order, which keeps nodes from deadlocking over them.
pub async fn apply(db: &mut AnyConnection, steps: &[&Step]) -> Result<()> {
    let (mut listings, mut hands, mut finishes) = (Listings::new(), BTreeMap::new(), Vec::new());
    let mut moves = BTreeMap::new();
    for step in steps {
        let mut over = false;
        for effect in &step.effects {
            match effect {
                Effect::Listing(_) if over => {}
                Effect::Listing(listing) => {
                    listings.insert(step.match_id, (listing, step.at));
                }
                Effect::HandFinished(hand) => {
                    hands.entry((step.match_id, hand.number)).or_insert(hand);
                }
                Effect::Moved => {
                    moves.insert(step.match_id, step.at);
                }
                Effect::Group(group) => groups::save(db, group).await?,
                Effect::MatchFinished(result) => {
                    finishes.push((step, result));
                    over = true;
                }
            }
        }
    }
    listing::save(db, listings).await?;
    let moves = moves.into_iter().map(|(id, at)| values![id, at]).collect();
    let tail = "ON CONFLICT (match_id) DO UPDATE SET at = excluded.at";
    insert::<()>(db, "last_moves (match_id, at)", moves, tail).await?;
    let tallies = finish_hands(db, hands).await?;
    for (step, result) in finishes {
        finish_match(db, step, result).await?;
    }
    tallies.save(db).await
}

/// Stores the hands, and returns what the new ones add to the tallies.
async fn finish_hands(
    db: &mut AnyConnection,
    hands: BTreeMap<(MatchId, u32), &HandResult>,
) -> Result<HandTallies> {
    let mut rows = Vec::new();
    for (&(id, number), hand) in &hands {
        let (ns_tricks, [ns_points, ew_points]) = (hand.tricks[Side::NorthSouth], hand.points.0);
        rows.push(values![id, number, hand.contract, ns_tricks, ns_points, ew_points, hand.is_practice()]);
    }
    let target = "hands (match_id, number, contract, ns_tricks, ns_points, ew_points, practice)";
    let new: Vec<(MatchId, u32)> =
        insert(db, target, rows, "ON CONFLICT DO NOTHING RETURNING match_id, number").await?;
    let mut tallies = HandTallies::default();
    for hand in new.iter().map(|key| hands[key]).filter(|hand| !hand.known) {
        for (seat, player) in hand.players.iter().filter_map(|(seat, &player)| Some((seat, player?))) {
            tallies.count(player, hand.pool, seat, hand);
        }
    }
    Ok(tallies)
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
         ew_total = $6, practice = $7, known = $8 WHERE id = $1",
        id, order, step.at, result.winner, ns_total, ew_total, result.is_practice(), result.known,
    );
    close.run(db).await?;
    let seats = listing::end_seats(db, id, result.abandoned).await?;
    let game =
        FinishedMatch { id, at: step.at, pool, seats, winner: result.winner, abandoned: result.abandoned };
    tallies::count_match(db, &game, order, result).await?;
    if rated && !result.is_practice() {
        ratings::apply(db, &game).await?;
    }
    Ok(())
}
