use std::{pin::pin, sync::Arc, time::Duration};

use tokio::time::timeout;
use whist_club::{
    Club, ClubId, Night, NightId,
    limits::MOST_NIGHTS,
    log::{Fold, encode},
    night::Event,
};
use whist_table::{Cause, MatchId, Refusal};

use super::logs;
use crate::{Result, Store, StoreError, database::begin, now};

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
            if logs::append(&mut *self.writer().await?, id.0, night.seq, at, body).await? {
                self.0.notices.club_changed(night.club).await;
                return Ok(Arc::new(next));
            }
        }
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
        let deletions = ["DELETE FROM club_steps WHERE log_id = $1", "DELETE FROM nights WHERE id = $1"];
        self.delete_from_club(night.club, night.id.0, &deletions).await
    }
}
