//! Clubs and their nights. The key `(log_id, seq)` decides each race, and the loser decides again.

mod logs;
mod nights;
mod people;

use std::sync::Arc;

use sqlx::AnyConnection;
use tokio::sync::{Mutex, MutexGuard};
use whist_club::{
    Club, ClubId, Night,
    club::Event,
    limits::MOST_CLUBS,
    log::{Fold, encode},
};
use whist_table::{Cause, MatchId, PlayerId, Refusal};

use self::logs::Folds;
pub use self::people::ExportedClub;
use crate::{
    Result, Store, StoreError,
    database::begin,
    now,
    sql::{Sql, insert},
};

#[derive(Default)]
pub(crate) struct Clubs {
    clubs: Folds<Club>,
    nights: Folds<Night>,
    /// On one node, the writers of a log queue instead of racing.
    turns: [Mutex<()>; 32],
}

impl Clubs {
    async fn turn(&self, log: MatchId) -> MutexGuard<'_, ()> {
        self.turns[log.0 as usize % self.turns.len()].lock().await
    }
}

impl Store {
    pub async fn club(&self, id: ClubId) -> Result<Arc<Club>> {
        self.0.clubs.clubs.read(self, id.0).await?.ok_or(StoreError::NotFound("club"))
    }

    /// False if the club is there already.
    pub async fn found_club(&self, founder: PlayerId, events: Vec<Event>) -> Result<bool, Refusal> {
        let (at, body) = (now(), encode(&events));
        let club = Club::first_step(events, at).expect("a club's first step founds it");
        let others = sql!("SELECT id FROM clubs WHERE founder = $1 AND id <> $2", founder, club.id.0);
        if self.all::<MatchId>(others).await?.len() >= MOST_CLUBS {
            let sentence =
                format!("You have started {MOST_CLUBS} clubs, which is the limit. Delete one first.");
            return Err(Cause::TooMany.because(sentence));
        }
        let row = sql!("INSERT INTO clubs (id, founder) VALUES ($1, $2)", club.id.0, founder);
        Ok(self.append_to_club(&club, at, body, vec![row]).await?)
    }

    /// `decide` is called again if another writer came first. With no events, nothing is stored.
    pub async fn change_club(
        &self,
        id: ClubId,
        decide: impl Fn(&Club) -> Result<Vec<Event>, Refusal>,
    ) -> Result<Arc<Club>, Refusal> {
        let _turn = self.0.clubs.turn(id.0).await;
        loop {
            let mut club = self.club(id).await?;
            let (events, at) = (decide(&club)?, now());
            if events.is_empty() {
                return Ok(club);
            }
            logs::check_room(&*club)?;
            let body = encode(&events);
            Arc::make_mut(&mut club).step(events, at).expect("what was decided can follow");
            if self.append_to_club(&club, at, body, Vec::new()).await? {
                return Ok(club);
            }
        }
    }

    /// Stores the step that made `club` what it is, together with `further`.
    async fn append_to_club(&self, club: &Club, at: i64, body: String, further: Vec<Sql>) -> Result<bool> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        if !logs::append(&mut tx, club.id.0, club.seq - 1, at, body).await? {
            return Ok(false);
        }
        for statement in further {
            statement.run(&mut tx).await?;
        }
        list_people(&mut tx, club).await?;
        tx.commit().await?;
        drop(db);
        self.0.notices.club_changed(club.id).await;
        Ok(true)
    }

    /// With all its nights.
    pub async fn delete_club(&self, id: ClubId) -> Result<()> {
        let deletions = [
            "DELETE FROM club_steps WHERE log_id IN (SELECT id FROM nights WHERE club_id = $1)",
            "DELETE FROM club_steps WHERE log_id = $1",
            "DELETE FROM night_people WHERE night_id IN (SELECT id FROM nights WHERE club_id = $1)",
            "DELETE FROM nights WHERE club_id = $1",
            "DELETE FROM club_people WHERE club_id = $1",
            "DELETE FROM clubs WHERE id = $1",
        ];
        self.delete_from_club(id, id.0, &deletions).await
    }

    async fn delete_from_club(&self, club: ClubId, id: MatchId, deletions: &[&'static str]) -> Result<()> {
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        for deletion in deletions {
            sql!(deletion, id).run(&mut tx).await?;
        }
        tx.commit().await?;
        drop(db);
        self.0.notices.club_changed(club).await;
        Ok(())
    }
}

async fn list_people(db: &mut AnyConnection, club: &Club) -> Result<()> {
    sql!("DELETE FROM club_people WHERE club_id = $1", club.id.0).run(db).await?;
    let rows = club.people().into_iter().map(|player| values![player, club.id.0]).collect();
    insert::<()>(db, "club_people (player_id, club_id)", rows, "").await.map(drop)
}
