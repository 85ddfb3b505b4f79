//! Whether moves can be stored just now. The writer's own commits say so, and when it is idle it makes a trial.

use std::time::{Duration, Instant};

use sqlx::AnyConnection;
use tokio::{
    sync::{Notify, watch},
    time::timeout,
};

use crate::{Result, Store, StoreError, database::begin, sql::insert};

/// How long a verdict holds, and so the least time between trials.
const FRESH: Duration = Duration::from_millis(500);
/// With [`FRESH`], this is under two seconds.
const PATIENCE: Duration = Duration::from_millis(1200);
/// No match has a negative id.
const NO_MATCH: i64 = -1;

#[derive(Default)]
pub struct Health {
    latest: watch::Sender<Option<(Instant, Result<()>)>>,
    asked: Notify,
}

impl Health {
    pub fn report(&self, verdict: Result<()>) {
        self.latest.send_replace(Some((Instant::now(), verdict)));
    }

    pub fn is_failing(&self) -> bool {
        matches!(*self.latest.borrow(), Some((_, Err(_))))
    }

    fn fresh(&self) -> Option<Result<()>> {
        self.latest.borrow().clone().filter(|(at, _)| at.elapsed() < FRESH).map(|(_, verdict)| verdict)
    }

    /// Returns when someone has asked, and no verdict is fresh.
    pub async fn trial_wanted(&self) {
        loop {
            self.asked.notified().await;
            if self.fresh().is_none() {
                return;
            }
        }
    }
}

/// Commits steps that are deleted again. After a failure they take several pages, since a full disk may still
/// have a corner for one short row.
pub async fn trial(db: &mut AnyConnection, after_failure: bool) -> Result<()> {
    let (count, length) = if after_failure { (32, 1000) } else { (1, 100) };
    // Each node writes rows of its own, and so waits for no other.
    let first = rand::random_range(0..1_i64 << 62);
    let rows = (first..first + count).map(|seq| values![NO_MATCH, seq, 0, " ".repeat(length)]).collect();
    let mut tx = begin(db).await?;
    insert::<()>(&mut tx, "steps (match_id, seq, at, body)", rows, "").await?;
    let delete = "DELETE FROM steps WHERE match_id = $1 AND seq >= $2 AND seq < $3";
    sql!(delete, NO_MATCH, first, first + count).run(&mut tx).await?;
    Ok(tx.commit().await?)
}

impl Store {
    /// Says within two seconds whether moves can be stored. However many ask, it writes at most twice a second.
    pub async fn health(&self) -> Result<()> {
        let health = &self.0.health;
        let mut next = health.latest.subscribe();
        if let Some(verdict) = health.fresh() {
            return verdict;
        }
        health.asked.notify_one();
        let answered = timeout(PATIENCE, next.changed()).await.is_ok();
        let verdict = next.borrow().clone().filter(|_| answered);
        verdict.map_or_else(|| Err(StoreError::no_answer()), |(_, verdict)| verdict)
    }
}
