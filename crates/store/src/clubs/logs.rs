//! Reading and appending to the log of a club or a night.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use sqlx::AnyConnection;
use whist_club::{
    limits::MOST_STEPS,
    log::{self, Fold},
};
use whist_table::{Cause, MatchId, Refusal};

use crate::{Result, Store, StoreError};

const MOST_KEPT: usize = 256;

/// The folds last read, each with the time of its last step, so that a read costs only the steps since.
pub struct Folds<T>(Mutex<HashMap<MatchId, (Arc<T>, i64)>>);

impl<T> Default for Folds<T> {
    fn default() -> Folds<T> {
        Folds(Mutex::default())
    }
}

impl<T: Fold> Folds<T> {
    pub async fn read(&self, store: &Store, id: MatchId) -> Result<Option<Arc<T>>> {
        let kept = self.lock().get(&id).cloned();
        if let Some((fold, at)) = kept {
            // The last step is read again, to see that this log has not been deleted.
            let tail = steps(store, id, fold.seq() - 1).await?;
            if tail.first().is_some_and(|step| step.1 == at) {
                return self.catch_up(id, Some((fold, at)), tail);
            }
            self.lock().remove(&id);
        }
        self.catch_up(id, None, steps(store, id, 0).await?)
    }

    fn catch_up(&self, id: MatchId, known: Option<(Arc<T>, i64)>, tail: Vec<Step>) -> Result<Option<Arc<T>>> {
        if tail.is_empty() {
            return Ok(None);
        }
        let mut kept = self.lock();
        // When many screens wake together, the first does the work.
        let mut latest = kept.get(&id).cloned().into_iter().chain(known).max_by_key(|(fold, _)| fold.seq());
        for (seq, at, body) in tail {
            if latest.as_ref().is_some_and(|(fold, _)| seq < fold.seq()) {
                continue;
            }
            let damaged =
                |cause: String| StoreError::unreadable(format!("step {seq} of a club's log: {cause}"));
            let events = log::decode(&body).map_err(damaged)?;
            let fold = match latest {
                None => T::first_step(events, at).map(Arc::new),
                Some((mut fold, _)) => Arc::make_mut(&mut fold).step(events, at).map(|()| fold),
            };
            latest = Some((fold.ok_or_else(|| damaged("it cannot follow the others".into()))?, at));
        }
        if kept.len() >= MOST_KEPT && !kept.contains_key(&id) {
            let stalest = kept.iter().min_by_key(|(_, (_, at))| *at).map(|(&id, _)| id);
            kept.retain(|&id, _| Some(id) != stalest);
        }
        kept.extend(latest.clone().map(|latest| (id, latest)));
        Ok(latest.map(|(fold, _)| fold))
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, HashMap<MatchId, (Arc<T>, i64)>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

type Step = (u32, i64, String);

async fn steps(store: &Store, id: MatchId, from: u32) -> Result<Vec<Step>> {
    store
        .all(sql!(
            "SELECT seq, at, body FROM club_steps WHERE log_id = $1 AND seq >= $2 ORDER BY seq",
            id,
            from
        ))
        .await
}

pub fn check_room(fold: &impl Fold) -> Result<(), Refusal> {
    if fold.seq() < MOST_STEPS {
        return Ok(());
    }
    Err(Cause::TooMany.because(format!("This has been changed {MOST_STEPS} times, which is the limit.")))
}

/// False if another step took that place, or the log has been deleted.
pub async fn append(db: &mut AnyConnection, id: MatchId, seq: u32, at: i64, body: String) -> Result<bool> {
    let insert = "INSERT INTO club_steps (log_id, seq, at, body) SELECT $1, $2, $3, $4
        WHERE $2 = 0 OR EXISTS (SELECT 1 FROM club_steps WHERE log_id = $1 AND seq = $2 - 1)
        ON CONFLICT DO NOTHING";
    Ok(sql!(insert, id, seq, at, body).run(db).await? > 0)
}
