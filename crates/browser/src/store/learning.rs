//! The player's learning, and the hands that it may have findings for.

use std::cmp::Reverse;

use whist_table::learning::{Learning, Played, Scope};

use super::{Store, decode, encode};
use crate::{Batch, Fault, Platform};

const KEY: &str = "learning";

impl<P: Platform> Store<P> {
    pub async fn learning(&self) -> Result<Learning, Fault> {
        Ok(self.get(KEY).await?.unwrap_or_default())
    }

    /// Adds a change to `batch`, which then fails if another tab or worker has come first.
    pub async fn change_learning_in<T>(
        &self,
        batch: &mut Batch,
        change: impl FnOnce(&mut Learning) -> T,
    ) -> Result<T, Fault> {
        let stored = self.text(KEY).await?;
        let old: Learning = stored.as_deref().map(decode).transpose()?.unwrap_or_default();
        let mut new = old.clone();
        let outcome = change(&mut new);
        if new != old {
            batch.expected.push((KEY.into(), stored));
            batch.put(KEY, encode(&new));
        }
        Ok(outcome)
    }

    /// `change` is called again if another writer came first.
    pub async fn change_learning<T>(&self, change: impl Fn(&mut Learning) -> T) -> Result<T, Fault> {
        loop {
            let mut batch = Batch::default();
            let outcome = self.change_learning_in(&mut batch, &change).await?;
            if batch.changes.is_empty() {
                return Ok(outcome);
            }
            match self.commit(batch).await {
                Err(Fault::Conflict) => {}
                committed => return committed.map(|()| outcome),
            }
        }
    }

    /// With the one last played first, and none that began with a chosen deal.
    pub async fn played(&self, scope: Scope) -> Result<Vec<Played>, Fault> {
        let mut summaries = match scope {
            Scope::Match(id) => self.summary(id).await?.into_iter().collect(),
            Scope::Recent => self.summaries().await?,
        };
        summaries
            .sort_by_key(|it| Reverse(it.finish.map(|end| end.at).or(it.played_at).unwrap_or(it.opened_at)));
        Ok(summaries.iter().map(|summary| (summary.id, summary.hands.played())).collect())
    }
}
