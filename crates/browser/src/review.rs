//! The review that a page is waiting for. The page gives it a worker of its own, so that no card waits for it.

use whist_pages::replay::{Finished, no_such_hand};
use whist_players::review::{Reviewer, VERSION};
use whist_rules::Seat;
use whist_table::{MatchId, Refusal, protocol::ReviewState};

use crate::{Batch, Device, Platform, store::encode};

pub struct Reviewing {
    key: String,
    reviewer: Reviewer,
}

impl<P: Platform> Device<P> {
    /// A [`ReviewState`] as JSON. The first request starts the review, in place of any other.
    pub(crate) async fn review(&mut self, table: MatchId, hand: u32, seat: Seat) -> Result<String, Refusal> {
        let key = format!("review/{VERSION}/{table}/{hand}/{seat}");
        // Dropped first, so that only one solver's table is ever in memory.
        self.reviewing.take_if(|other| other.key != key);
        if let Some(Reviewing { reviewer, .. }) = &self.reviewing {
            return Ok(encode(&ReviewState::of(reviewer)));
        }
        if let Some(stored) = self.store.text(&key).await? {
            return Ok(stored);
        }
        let finished = Finished::new(self.store.table(table).await?, hand)?;
        let reviewer = Reviewer::new(finished.hand(), seat).ok_or_else(no_such_hand)?;
        Ok(encode(&ReviewState::of(&self.reviewing.insert(Reviewing { key, reviewer }).reviewer)))
    }

    /// Takes one step, and says whether there are more.
    pub(crate) async fn review_further(&mut self) -> bool {
        let Some(job) = self.reviewing.as_mut().filter(|job| !job.reviewer.is_done()) else { return false };
        job.reviewer.step();
        if !job.reviewer.is_done() {
            return true;
        }
        let mut batch = Batch::default();
        batch.put(&job.key, encode(&ReviewState::of(&job.reviewer)));
        // If it cannot be stored, it stays here for the page that is waiting.
        if self.store.commit(batch).await.is_ok() {
            self.reviewing = None;
        }
        false
    }
}
