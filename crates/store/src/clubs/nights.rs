use std::{collections::BTreeSet, pin::pin, sync::Arc, time::Duration};

use tokio::time::timeout;
use whist_club::{
    Club, ClubId, Night, NightId,
    limits::MOST_NIGHTS,
    log::{Fold, encode},
    night::{Event, PlayedHand, Score, enter_played},
};
use whist_table::{Cause, MatchId, PlayerId, Refusal};

use super::logs;
use crate::{
    Result, Store, StoreError,
    database::begin,
    now,
    sql::{Sql, insert, list},
};

/// A notice can be lost with a node.
const POLL: Duration = Duration::from_secs(3);

impl Store {
    /// One small query, when the night has been read before.
    pub async fn night(&self, id: NightId) -> Result<Arc<Night>> {
        self.0.clubs.nights.read(self, id.0).await?.ok_or(StoreError::NotFound("night"))
    }

    /// With the newest first.
    pub async fn night_ids(&self, club: ClubId) -> Result<Vec<NightId>> {
        let query = sql!("SELECT id FROM nights WHERE club_id = $1 ORDER BY created_at DESC, id", club.0);
        Ok(self.all::<MatchId>(query).await?.into_iter().map(NightId).collect())
    }

    /// With the newest first.
    pub async fn nights(&self, club: ClubId) -> Result<Vec<Arc<Night>>> {
        let mut nights = Vec::new();
        for id in self.night_ids(club).await? {
            nights.extend(self.0.clubs.nights.read(self, id.0).await?);
        }
        Ok(nights)
    }

    /// False if the night is there already.
    pub async fn open_night(&self, events: Vec<Event>) -> Result<bool, Refusal> {
        let (at, body) = (now(), encode(&events));
        let night = Night::first_step(events, at).expect("a night's first step opens it");
        if self.night_ids(night.club).await?.len() >= MOST_NIGHTS {
            let sentence = format!("A club can keep {MOST_NIGHTS} nights. Delete an old one first.");
            return Err(Cause::TooMany.because(sentence));
        }
        Ok(self.append_first(&night, body).await?)
    }

    async fn append_first(&self, night: &Night, body: String) -> Result<bool> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        if !logs::append(&mut tx, night.id.0, 0, night.opened_at, body).await? {
            return Ok(false);
        }
        let row = "INSERT INTO nights (id, club_id, created_at) SELECT $1, id, $3 FROM clubs WHERE id = $2";
        if sql!(row, night.id.0, night.club.0, night.opened_at).run(&mut tx).await? == 0 {
            return Err(StoreError::NotFound("club"));
        }
        tx.commit().await?;
        Ok(true)
    }

    /// `decide` is called again if another writer came first. With no events, nothing is stored.
    pub async fn change_night(
        &self,
        id: NightId,
        decide: impl Fn(&Night) -> Result<Vec<Event>, Refusal>,
    ) -> Result<Arc<Night>, Refusal> {
        let _turn = self.0.clubs.turn(id.0).await;
        loop {
            let night = self.night(id).await?;
            let (events, at) = (decide(&night)?, now());
            if events.is_empty() {
                return Ok(night);
            }
            logs::check_room(&*night)?;
            let (body, mut next) = (encode(&events), Night::clone(&night));
            // A step that cannot be folded would make the night unreadable for good.
            next.step(events, at).expect("what was decided can follow");
            if self.append_next(&night, &next, at, body).await? {
                self.0.notices.club_changed(night.club).await;
                return Ok(Arc::new(next));
            }
        }
    }

    async fn append_next(&self, last: &Night, next: &Night, at: i64, body: String) -> Result<bool> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        if !logs::append(&mut tx, next.id.0, last.seq, at, body).await? {
            return Ok(false);
        }
        let people =
            |night: &Night| BTreeSet::from_iter(night.picks.values().copied().filter(|_| !night.finished));
        let (before, after) = (people(last), people(next));
        if !before.is_subset(&after) {
            let gone = list(before.difference(&after).map(|player| player.0));
            let delete = format!("DELETE FROM night_people WHERE night_id = $1 AND player_id IN ({gone})");
            Sql::built(delete, values![next.id.0]).run(&mut tx).await?;
        }
        let come = after.difference(&before).map(|&player| values![player, next.id.0]).collect();
        insert::<()>(&mut tx, "night_people (player_id, night_id)", come, "ON CONFLICT DO NOTHING").await?;
        tx.commit().await?;
        Ok(true)
    }

    /// The unfinished nights at which a person has picked a name, of those opened after `since`. Newest first.
    pub async fn nights_of(&self, player: PlayerId, since: i64) -> Result<Vec<Arc<Night>>> {
        let query = "SELECT id FROM night_people JOIN nights ON id = night_id
            WHERE player_id = $1 AND created_at > $2 ORDER BY created_at DESC, id LIMIT 20";
        let mut nights = Vec::new();
        for id in self.all(sql!(query, player, since)).await? {
            nights.extend(self.0.clubs.nights.read(self, id).await?);
        }
        Ok(nights)
    }

    /// Enters what these matches of a round have played. The hands were stored with their last cards, so
    /// anyone may call this, at any time and again.
    pub async fn enter_played(
        &self,
        id: NightId,
        round: u32,
        tables: &[MatchId],
    ) -> Result<Arc<Night>, Refusal> {
        let query = format!(
            "SELECT match_id, number, ns_tricks, ns_points, ew_points FROM hands WHERE match_id IN ({})",
            list(tables.iter().map(|table| table.0))
        );
        let hand = |(table, number, ns_tricks, ns, ew)| PlayedHand {
            table,
            number,
            ns_tricks,
            points: Score { ns, ew },
        };
        let hands: Vec<_> = self.all(Sql::built(query, values![])).await?.into_iter().map(hand).collect();
        let night = self.night(id).await?;
        // Most calls find nothing new, and need not queue behind the writers.
        if enter_played(&night, round, &hands).is_empty() {
            return Ok(night);
        }
        self.change_night(id, |night| Ok(enter_played(night, round, &hands))).await
    }

    /// Waits until the sum of the night's and its club's `seq` is not `seen`, whichever node changes them.
    pub async fn night_after(&self, id: NightId, seen: u32) -> Result<(Arc<Club>, Arc<Night>)> {
        let bell = self.0.notices.bell(self.night(id).await?.club);
        loop {
            let rung = pin!(bell.notified());
            let night = self.night(id).await?;
            let club = self.club(night.club).await?;
            if club.seq + night.seq != seen {
                return Ok((club, night));
            }
            let _ = timeout(POLL, rung).await;
        }
    }

    pub async fn delete_night(&self, night: &Night) -> Result<()> {
        let deletions = [
            "DELETE FROM club_steps WHERE log_id = $1",
            "DELETE FROM night_people WHERE night_id = $1",
            "DELETE FROM nights WHERE id = $1",
        ];
        self.delete_from_club(night.club, night.id.0, &deletions).await
    }
}
