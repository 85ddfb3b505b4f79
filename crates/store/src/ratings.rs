//! Storing ratings, and rebuilding them from the finished matches.

use sqlx::{AnyConnection, FromRow, any::AnyRow};
use whist_rules::{BySeat, Seat};
use whist_table::{
    MatchId, PlayerId,
    results::{Pool, Rating, RatingChange},
};

use crate::{
    Result, Store,
    columns::{Load, Stored, field},
    database::begin,
    ledger::{Entry, FORGIVENESS_PERIOD, FinishedMatch, Ledger},
    listing::{SeatRow, people},
    sql::{Sql, insert, script},
};

impl FromRow<'_, AnyRow> for Stored<Rating> {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Stored(Rating::new(field(row, "value")?, field(row, "uncertainty")?, field(row, "matches")?)))
    }
}

/// The caller holds the lock on the count of finished matches.
pub async fn apply(db: &mut AnyConnection, game: &FinishedMatch) -> Result<()> {
    let mut ledger = Ledger::default();
    let ratings = "SELECT ratings.player_id, value, uncertainty, matches
        FROM seats JOIN ratings ON ratings.player_id = seats.player_id WHERE match_id = $1 AND pool = $2";
    for row in sql!(ratings, game.id, game.pool).rows(db).await? {
        ledger.ratings.insert((field(&row, "player_id")?, game.pool), Rating::load(&row)?);
    }
    let gains = "SELECT gain.player_id, opponent_id, net FROM seats AS own CROSS JOIN seats AS other
        CROSS JOIN rating_gains AS gain WHERE own.match_id = $1 AND other.match_id = $1
        AND gain.player_id = own.player_id AND pool = $2 AND opponent_id = other.player_id";
    for (player, opponent, net) in sql!(gains, game.id, game.pool).all(db).await? {
        ledger.gains.insert((player, game.pool, opponent), net);
    }
    let deserted: Vec<_> = people(&game.seats).filter(|(seat, _)| game.abandoned[seat.partner()]).collect();
    for (_, player) in deserted {
        let times = "SELECT at FROM rating_changes WHERE player_id = $1 AND at > $2 AND note = 'forgiven'";
        ledger.forgiven.insert(player, sql!(times, player, game.at - FORGIVENESS_PERIOD).all(db).await?);
    }
    let entries = ledger.rate(game);
    save(db, ledger, entries).await
}

/// Writes each table in the order of its key, which a rebuild's many rows need to be quick.
async fn save(db: &mut AnyConnection, ledger: Ledger, mut entries: Vec<Entry>) -> Result<()> {
    entries.sort_unstable_by_key(|entry| (entry.player, entry.pool, entry.number));
    let target = "rating_changes (player_id, pool, number, match_id, seat, at, old_value, new_value, note)";
    for entries in entries.chunks(4096) {
        let rows = entries.iter().map(|&Entry { player, pool, number, match_id, seat, at, change }| {
            values![player, pool, number, match_id, seat, at, change.before, change.after, change.note]
        });
        insert::<()>(db, target, rows.collect(), "").await?;
    }
    let rows = ledger.ratings.into_iter().map(|((player, pool), rating)| {
        values![player, pool, rating.value, rating.uncertainty, rating.matches, !rating.provisional]
    });
    let target = "ratings (player_id, pool, value, uncertainty, matches, established)";
    let tail = "ON CONFLICT (player_id, pool) DO UPDATE SET value = excluded.value,
        uncertainty = excluded.uncertainty, matches = excluded.matches, established = excluded.established";
    insert::<()>(db, target, rows.collect(), tail).await?;
    let rows = ledger.gains.into_iter().map(|((player, pool, rival), net)| values![player, pool, rival, net]);
    let tail = "ON CONFLICT (player_id, pool, opponent_id) DO UPDATE SET net = excluded.net";
    insert::<()>(db, "rating_gains (player_id, pool, opponent_id, net)", rows.collect(), tail).await.map(drop)
}

/// The rated matches among those numbered from `first` to `last`, in order.
async fn rated_matches(db: &mut AnyConnection, first: i64, last: i64) -> Result<Vec<FinishedMatch>> {
    let query = "SELECT id, finished_at, pool, winner, abandoned,
        seat, player_id, computer, computer_version, computer_rating FROM matches JOIN seats ON match_id = id
        WHERE finish_order BETWEEN $1 AND $2 AND rated = 1 AND practice = 0 ORDER BY finish_order";
    let mut games: Vec<FinishedMatch> = Vec::new();
    // Prepared once for all ranges, PostgreSQL would read every match for each.
    for row in Sql::built(query.into(), values![first, last]).rows(db).await? {
        let ((id, at, pool, winner, left), SeatRow(seat, occupant)) = (Load::load(&row)?, Load::load(&row)?);
        let mut game = games.pop_if(|game| game.id == id).unwrap_or_else(|| FinishedMatch {
            id,
            at,
            pool,
            winner,
            seats: BySeat::default(),
            abandoned: BySeat::default(),
        });
        game.seats[seat] = occupant;
        game.abandoned[seat] = left;
        games.push(game);
    }
    Ok(games)
}

impl Store {
    pub async fn rating(&self, player: PlayerId, pool: Pool) -> Result<Rating> {
        let query = "SELECT value, uncertainty, matches FROM ratings WHERE player_id = $1 AND pool = $2";
        Ok(self.optional(sql!(query, player, pool)).await?.unwrap_or_default())
    }

    /// `None` for computers, and for everyone until a rated match has finished.
    pub async fn rating_changes(&self, match_id: MatchId) -> Result<BySeat<Option<RatingChange>>> {
        let query = "SELECT seat, old_value, new_value, note FROM rating_changes WHERE match_id = $1";
        let mut changes = BySeat::default();
        for (seat, before, after, note) in self.all::<(Seat, _, _, _)>(sql!(query, match_id)).await? {
            changes[seat] = Some(RatingChange { before, after, note });
        }
        Ok(changes)
    }

    /// Rates every rated match again, in its stored order and in one transaction. Returns their number.
    pub async fn rebuild_ratings(&self) -> Result<u64> {
        const PAGE: i64 = 2000;
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        let lock = sql!("UPDATE site SET value = value WHERE name = 'finished_matches' RETURNING value");
        let finished: i64 = lock.one(&mut tx).await?;
        script(&mut tx, "DELETE FROM ratings; DELETE FROM rating_changes; DELETE FROM rating_gains").await?;
        let (mut ledger, mut entries, mut rated) = (Ledger::default(), Vec::new(), 0);
        for first in (1..=finished).step_by(PAGE as usize) {
            for game in rated_matches(&mut tx, first, first + PAGE - 1).await? {
                entries.extend(ledger.rate(&game));
                rated += 1;
            }
        }
        save(&mut tx, ledger, entries).await?;
        tx.commit().await?;
        Ok(rated)
    }
}
