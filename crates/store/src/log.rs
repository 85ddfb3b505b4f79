//! A match's log of steps.

use tokio::sync::{mpsc::error::TrySendError, oneshot};
use whist_table::{
    MatchId,
    log::{Step, StoredStep},
};

use crate::{
    AppendError, Result, Store, StoreError,
    sql::{Sql, list},
    writer::Queued,
};

impl Store {
    /// Returns once the step and its effects are on disk.
    pub async fn append(&self, step: Step) -> Result<(), AppendError> {
        let closed = || StoreError::Unavailable("it has been closed".into());
        let (reply, outcome) = oneshot::channel();
        self.0.queue.try_send(Queued { step, reply }).map_err(|error| match error {
            TrySendError::Full(_) => StoreError::Unavailable("too many moves are waiting".into()),
            TrySendError::Closed(_) => closed(),
        })?;
        outcome.await.map_err(|_| closed())?
    }

    pub async fn steps(&self, match_id: MatchId, from_seq: u32) -> Result<Vec<StoredStep>> {
        let query = "SELECT seq, at, body FROM steps WHERE match_id = $1 AND seq >= $2 ORDER BY seq";
        let steps = self.all(sql!(query, match_id, from_seq)).await?.into_iter();
        Ok(steps.map(|(seq, at, body)| StoredStep { seq, at, body }).collect())
    }

    pub async fn first_step(&self, match_id: MatchId) -> Result<Option<StoredStep>> {
        let step =
            self.optional(sql!("SELECT at, body FROM steps WHERE match_id = $1 AND seq = 0", match_id));
        Ok(step.await?.map(|(at, body)| StoredStep { seq: 0, at, body }))
    }

    /// The last step's number in each of these matches that exists.
    pub async fn heads(&self, matches: &[MatchId]) -> Result<Vec<(MatchId, u32)>> {
        let query = format!(
            "SELECT id, (SELECT MAX(seq) FROM steps WHERE match_id = id) FROM matches WHERE id IN ({})",
            list(matches.iter().map(|id| id.0))
        );
        let heads: Vec<(MatchId, Option<u32>)> = self.all(Sql::built(query, values![])).await?;
        Ok(heads.into_iter().filter_map(|(id, seq)| Some((id, seq?))).collect())
    }
}
