//! What lobbies and lists know of a match without reading its log.

use std::collections::{BTreeMap, HashMap};

use sqlx::{AnyConnection, FromRow, any::AnyRow};
use whist_rules::{BySeat, Rules, Seat};
use whist_table::{ContestKind, Day, Listing, MatchId, Occupant, OpenTable, PlayerId, Stage, results::Pool};

use crate::{
    Result, Store, StoreError,
    columns::{Load, Stored, field},
    now,
    sql::{Sql, insert, list},
};

/// How far another node's clock may be ahead of this one's.
const CLOCKS_DIFFER: i64 = 10_000;

pub(crate) struct SeatRow(pub Seat, pub Option<Occupant>);

impl FromRow<'_, AnyRow> for Stored<SeatRow> {
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        let (version, rating) = (field(row, "computer_version")?, field(row, "computer_rating")?);
        let computer = field::<Option<String>>(row, "computer")?.map(|name| Occupant::Computer {
            name,
            version,
            rating,
        });
        let person = field::<Option<PlayerId>>(row, "player_id")?.map(Occupant::Person);
        Ok(Stored(SeatRow(field(row, "seat")?, person.or(computer))))
    }
}

pub(crate) fn people(seats: &BySeat<Option<Occupant>>) -> impl Iterator<Item = (Seat, PlayerId)> {
    seats.iter().filter_map(|(seat, occupant)| Some((seat, occupant.as_ref()?.person()?)))
}

/// Each match's new listing, and the time of the step that set it.
pub(crate) type Listings<'a> = BTreeMap<MatchId, (&'a Listing, i64)>;

pub(crate) async fn save(db: &mut AnyConnection, listings: Listings<'_>) -> Result<()> {
    let mut rows = Vec::new();
    for (&id, &(&Listing { rules, public, quick, rated, stage, host, practice, contest, day, .. }, mut at)) in
        &listings
    {
        if host == Some(PlayerId::LOCAL) {
            // The private game opens its newest match, which a new one must be even if the clock was set back.
            let newest = sql!("SELECT COALESCE(MAX(created_at), -1) FROM seats WHERE player_id = $1", host);
            at = at.max(newest.one::<i64>(db).await? + 1);
        }
        rows.push(values![
            id,
            rules,
            Pool::of(rules),
            public,
            quick,
            rated,
            stage,
            host,
            practice,
            contest,
            day,
            at
        ]);
    }
    let target =
        "matches (id, rules, pool, public, quick, rated, stage, host_id, known, contest, day, created_at)";
    let tail = "ON CONFLICT (id) DO UPDATE SET rules = excluded.rules, pool = excluded.pool,
        public = excluded.public, quick = excluded.quick, rated = excluded.rated, stage = excluded.stage,
        host_id = excluded.host_id WHERE matches.finish_order IS NULL RETURNING id, created_at";
    let changed: Vec<(MatchId, i64)> = insert(db, target, rows, tail).await?;
    let mut rows = Vec::new();
    for (id, created_at) in changed {
        let (listing, _) = listings[&id];
        for (seat, occupant) in listing.seats.iter() {
            let (name, version, rating) = match occupant {
                Some(Occupant::Computer { name, version, rating }) => (Some(name.clone()), *version, *rating),
                _ => (None, 0, 0.0),
            };
            if !rating.is_finite() {
                return Err(StoreError::Failed(format!("a computer cannot be rated {rating}")));
            }
            let person = occupant.as_ref().and_then(Occupant::person);
            rows.push(values![
                id,
                seat,
                person,
                name,
                version,
                rating,
                listing.is_unfinished_for(seat),
                created_at
            ]);
        }
    }
    let target = "seats (match_id, seat, player_id, computer, computer_version, computer_rating, unfinished, created_at)";
    let tail = "ON CONFLICT (match_id, seat) DO UPDATE SET player_id = excluded.player_id,
        computer = excluded.computer, computer_version = excluded.computer_version,
        computer_rating = excluded.computer_rating, unfinished = excluded.unfinished";
    insert::<()>(db, target, rows, tail).await.map(drop)
}

/// Marks the seats of a finished match, and returns who sat in them.
pub(crate) async fn end_seats(
    db: &mut AnyConnection,
    id: MatchId,
    abandoned: BySeat<bool>,
) -> Result<BySeat<Option<Occupant>>> {
    let update = "UPDATE seats SET unfinished = 0,
        abandoned = CASE seat WHEN 0 THEN $2 WHEN 1 THEN $3 WHEN 2 THEN $4 ELSE $5 END
        WHERE match_id = $1 RETURNING seat, player_id, computer, computer_version, computer_rating";
    let (mut seats, [north, east, south, west]) = (BySeat::default(), abandoned.0);
    for SeatRow(seat, occupant) in sql!(update, id, north, east, south, west).all(db).await? {
        seats[seat] = occupant;
    }
    Ok(seats)
}

impl Store {
    /// Why a table's deals may be secret: its contest and its day. Also its host.
    pub async fn secrecy(&self, id: MatchId) -> Result<(Option<ContestKind>, Option<Day>, Option<PlayerId>)> {
        let query = sql!("SELECT contest, day, host_id FROM matches WHERE id = $1", id);
        Ok(self.optional(query).await?.unwrap_or_default())
    }

    /// Each with its host, and the newest first.
    pub async fn public_tables(&self, stage: Stage, limit: u32) -> Result<Vec<(MatchId, Option<PlayerId>)>> {
        let query = "SELECT id, host_id FROM matches WHERE stage = $1 AND public = 1 ORDER BY created_at DESC LIMIT $2";
        self.all(sql!(query, stage, limit)).await
    }

    /// The tables that "Play now" can fill, with the oldest first.
    pub async fn quick_tables(&self, rules: Rules, rated: bool) -> Result<Vec<OpenTable>> {
        let query =
            "SELECT id FROM matches WHERE stage = 'waiting' AND quick = 1 AND rules = $1 AND rated = $2
            ORDER BY created_at, id LIMIT 200";
        self.tables(&self.all(sql!(query, rules, rated)).await?).await
    }

    /// With the one last played first. Tables where nobody has made a move come after, with the newest first.
    pub async fn unfinished_matches(&self, player: PlayerId) -> Result<Vec<OpenTable>> {
        let ids: Vec<_> = self.unfinished(player).await?.into_iter().map(|(id, _)| id).collect();
        self.tables(&ids).await
    }

    /// The match that "Continue" leads to: the first of those that is not practice.
    pub async fn own_match(&self, player: PlayerId) -> Result<Option<MatchId>> {
        Ok(self.unfinished(player).await?.into_iter().find(|&(_, practice)| !practice).map(|(id, _)| id))
    }

    /// In that order, each with whether it is practice.
    pub async fn unfinished(&self, player: PlayerId) -> Result<Vec<(MatchId, bool)>> {
        let query = "SELECT id, known FROM seats JOIN matches ON id = seats.match_id
            LEFT JOIN last_moves ON last_moves.match_id = id WHERE player_id = $1 AND unfinished = 1
            ORDER BY COALESCE(at, 0) DESC, seats.created_at DESC LIMIT 200";
        self.all(sql!(query, player)).await
    }

    /// The newest match in which the player has a seat, without practice, and whether it is unfinished.
    pub async fn latest_match(&self, player: PlayerId) -> Result<Option<(MatchId, bool)>> {
        let query = "SELECT seats.created_at, match_id, unfinished FROM seats JOIN matches ON id = match_id
            WHERE player_id = $1 AND unfinished = $2 AND known = 0 ORDER BY seats.created_at DESC LIMIT 1";
        let ended: Option<(i64, MatchId, bool)> = self.optional(sql!(query, player, false)).await?;
        let newest =
            ended.into_iter().chain(self.optional(sql!(query, player, true)).await?).max_by_key(|row| row.0);
        Ok(newest.map(|(_, id, unfinished)| (id, unfinished)))
    }

    /// Public tables, and rated or booked matches in play, that have had no step since `before`. A step from the future
    /// was made before the clock was set back, and so does not count as recent.
    pub async fn stalled_matches(&self, before: i64) -> Result<Vec<MatchId>> {
        let query = "SELECT id FROM matches
            WHERE stage IN ('waiting', 'playing') AND (public = 1 OR (stage = 'playing' AND (rated = 1 OR contest IN ('night', 'duplicate_night'))))
            AND (SELECT at FROM steps WHERE match_id = id ORDER BY seq DESC LIMIT 1) NOT BETWEEN $1 AND $2
            ORDER BY created_at";
        self.all(sql!(query, before, now() + CLOCKS_DIFFER)).await
    }

    /// The listings of those of these matches that exist, in the order given.
    pub async fn tables(&self, ids: &[MatchId]) -> Result<Vec<OpenTable>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let query = format!(
            "SELECT id, matches.created_at, rules, stage, public, quick, rated, host_id, known, contest, day, unfinished,
             seat, player_id, computer, computer_version, computer_rating
             FROM matches JOIN seats ON match_id = id WHERE id IN ({})",
            list(ids.iter().map(|id| id.0))
        );
        let mut tables = HashMap::new();
        for row in self.rows(Sql::built(query, values![])).await? {
            let (id, created_at, rules, stage, public, quick, rated, host) = Load::load(&row)?;
            let (practice, (seats, put_away)) = (field(&row, "known")?, Default::default());
            let (contest, day) = (field(&row, "contest")?, field(&row, "day")?);
            let listing =
                Listing { rules, public, quick, rated, stage, host, seats, practice, put_away, contest, day };
            let table = OpenTable { id, listing, created_at, people: Vec::new() };
            let SeatRow(seat, occupant) = Load::load(&row)?;
            let listing = &mut tables.entry(table.id).or_insert(table).listing;
            listing.seats[seat] = occupant;
            listing.put_away[seat] = stage == Stage::Playing && !field::<bool>(&row, "unfinished")?;
        }
        let seated = tables.values().flat_map(|table| people(&table.listing.seats)).map(|(_, id)| id);
        let seated: Vec<PlayerId> = seated.collect();
        let players = self.players_by_id(&seated).await?;
        let mut tables: Vec<OpenTable> = ids.iter().filter_map(|id| tables.remove(id)).collect();
        for table in &mut tables {
            table.people =
                people(&table.listing.seats).filter_map(|(_, id)| players.get(&id).cloned()).collect();
        }
        Ok(tables)
    }
}
