//! "Play now". The queue is the quick tables that are waiting, so it lives in the database like any table.

use whist_rules::Rules;
use whist_store::{Store, StoreError};
use whist_table::{MatchId, OpenTable, PlayerId, Stage, results::Pool};

/// The rating gap that is accepted at once, and what each second of waiting adds to it.
const FIRST_GAP: f64 = 150.0;
const GAP_PER_SECOND: f64 = 50.0;
/// Only the oldest tables are looked at, which bounds the work.
const CANDIDATES: usize = 20;

/// One or more people who want a table.
pub struct Party<'a> {
    pub people: &'a [PlayerId],
    pub rules: Rules,
    pub rated: bool,
    /// Where they wait now. They move only to an older table, so two tables never trade players.
    pub table: Option<MatchId>,
}

/// The quick table at which `player` already waits for the party's game.
pub async fn waiting_at(
    store: &Store,
    player: PlayerId,
    party: &Party<'_>,
) -> Result<Option<MatchId>, StoreError> {
    let is_queue = |OpenTable { listing, .. }: &OpenTable| {
        listing.quick
            && listing.stage == Stage::Waiting
            && (listing.rules, listing.rated) == (party.rules, party.rated)
    };
    Ok(store.unfinished_matches(player).await?.into_iter().find(is_queue).map(|table| table.id))
}

/// The waiting tables that have room for the party, nearest in rating first.
pub async fn suitable(store: &Store, party: &Party<'_>) -> Result<Vec<MatchId>, StoreError> {
    let waiting = store.quick_tables(party.rules, party.rated).await?;
    let own_rating = mean_rating(store, party, party.people).await?;
    let mut found = Vec::new();
    for table in waiting.iter().take_while(|table| Some(table.id) != party.table).take(CANDIDATES) {
        let seated = people_at(table);
        if seated.is_empty()
            || seated.len() + party.people.len() > 4
            || is_unwelcome(store, party.people, &seated).await?
        {
            continue;
        }
        let gap = (mean_rating(store, party, &seated).await? - own_rating).abs();
        if gap <= accepted_gap(whist_store::now() - table.created_at) {
            found.push((gap, table.id));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(found.into_iter().map(|(_, id)| id).collect())
}

/// A table from the future was opened before the clock was set back, and must not wait for it to catch up.
fn accepted_gap(waited_ms: i64) -> f64 {
    FIRST_GAP + GAP_PER_SECOND * waited_ms.abs() as f64 / 1000.0
}

fn people_at(table: &OpenTable) -> Vec<PlayerId> {
    table.people.iter().map(|player| player.id).collect()
}

async fn is_unwelcome(store: &Store, party: &[PlayerId], seated: &[PlayerId]) -> Result<bool, StoreError> {
    for &player in party {
        if store.blocks_between(player, seated).await? {
            return Ok(true);
        }
    }
    Ok(false)
}

async fn mean_rating(store: &Store, party: &Party<'_>, people: &[PlayerId]) -> Result<f64, StoreError> {
    let mut sum = 0.0;
    for &player in people {
        sum += store.rating(player, Pool::of(party.rules)).await?.value;
    }
    Ok(sum / people.len() as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_gap_is_wide_after_the_clock_has_jumped_either_way() {
        assert_eq!([0, 2000].map(super::accepted_gap), [150.0, 250.0]);
        assert!([-3_600_000, 3_600_000].map(super::accepted_gap).iter().all(|&gap| gap > 3000.0));
    }
}
