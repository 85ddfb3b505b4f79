//! The task that commits whatever steps are queued as one transaction.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use sqlx::AnyConnection;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};
use whist_table::{Effect, MatchId, log::Step};

use crate::{
    AppendError, Notice, Result, StoreError,
    database::{Database, begin},
    effects,
    health::{self, Health},
    notices::Notices,
    sql::insert,
    vitals::Vitals,
};

const QUEUE: usize = 65_536;
const BATCH: usize = 1024;
/// Each takes a dozen statements under a lock that other nodes wait for.
const FINISHES_AT_ONCE: usize = 4;
const PATIENCE: Duration = Duration::from_secs(5);
const DEADLOCK_RETRIES: u32 = 3;

pub struct Queued {
    pub step: Step,
    pub reply: oneshot::Sender<Result<(), AppendError>>,
}

pub fn start(
    database: Database,
    notices: Notices,
    health: Arc<Health>,
    vitals: &Vitals,
    mut stop: watch::Receiver<()>,
) -> mpsc::Sender<Queued> {
    let (sender, mut queue) = mpsc::channel(QUEUE);
    let (committed, to_announce) = mpsc::channel(QUEUE);
    let announcer = vitals.spawn("tells other nodes of moves", announce(notices, to_announce));
    vitals.spawn("stores moves", async move {
        let writer = Writer { database, committed, health };
        loop {
            let mut batch = Vec::new();
            let outcome = tokio::select! {
                count = queue.recv_many(&mut batch, BATCH) => match count {
                    0 => break,
                    _ => writer.write(batch).await,
                },
                () = writer.health.trial_wanted() => writer.try_out().await,
                _ = stop.changed(), if !queue.is_closed() => {
                    queue.close();
                    continue;
                }
            };
            if let Err(error) = outcome {
                // Those behind have waited as long, and would only wait again.
                refuse(std::iter::from_fn(|| queue.try_recv().ok()), &error);
            }
        }
        drop(writer);
        let _ = announcer.await;
    });
    sender
}

async fn announce(notices: Notices, mut committed: mpsc::Receiver<Notice>) {
    let mut batch = Vec::new();
    while committed.recv_many(&mut batch, QUEUE).await > 0 {
        notices.tell_others(&batch).await;
        batch.clear();
    }
}

fn refuse(steps: impl Iterator<Item = Queued>, error: &StoreError) {
    for queued in steps {
        let _ = queued.reply.send(Err(error.clone().into()));
    }
}

fn finishes_a_match(step: &Step) -> bool {
    step.effects.iter().any(|effect| matches!(effect, Effect::MatchFinished(_)))
}

struct Writer {
    database: Database,
    committed: mpsc::Sender<Notice>,
    health: Arc<Health>,
}

impl Writer {
    /// Answers every step. An error means that the database is not available.
    async fn write(&self, mut batch: Vec<Queued>) -> Result<()> {
        // Nodes take their locks in the same order. The sort is stable, so the first of two rivals wins.
        batch.sort_by_key(|queued| (queued.step.match_id, queued.step.seq));
        let mut parts = vec![batch];
        while let Some(mut part) = parts.pop() {
            if part.iter().filter(|queued| finishes_a_match(&queued.step)).count() > FINISHES_AT_ONCE {
                parts.extend([part.split_off(part.len() / 2), part]);
                continue;
            }
            match self.commit(&part).await {
                Ok(won) => {
                    self.health.report(Ok(()));
                    part.into_iter().zip(won).for_each(|(queued, won)| self.answer(queued, won));
                }
                Err(error @ StoreError::Unavailable(_)) => {
                    self.health.report(Err(error.clone()));
                    tracing::warn!(%error, "refusing moves");
                    refuse(part.into_iter().chain(parts.into_iter().flatten()), &error);
                    return Err(error);
                }
                // Halving finds the bad step and commits the others.
                Err(_) if part.len() > 1 => parts.extend([part.split_off(part.len() / 2), part]),
                Err(error) => {
                    tracing::error!(%error, match_id = %part[0].step.match_id, "could not store a step");
                    refuse(part.into_iter(), &error);
                }
            }
        }
        Ok(())
    }

    /// Finds out whether a move could be stored. An error means that those queued meanwhile have waited in vain.
    async fn try_out(&self) -> Result<()> {
        let (was_failing, start) = (self.health.is_failing(), Instant::now());
        let trial = async {
            let mut db = self.database.log_writer().await?;
            let outcome = timeout(PATIENCE, health::trial(&mut db, was_failing)).await;
            self.database.release(db, outcome)
        };
        let verdict = trial.await;
        self.health.report(verdict.clone());
        match &verdict {
            Err(error) if !was_failing => tracing::warn!(%error, "moves cannot be stored"),
            Ok(()) if was_failing => tracing::info!("moves can be stored again"),
            _ => {}
        }
        if start.elapsed() > Duration::from_secs(1) { verdict } else { Ok(()) }
    }

    fn answer(&self, queued: Queued, won: bool) {
        if won && self.database.is_shared() {
            let _ = self.committed.try_send(Notice::Step(queued.step.match_id));
        }
        let _ = queued.reply.send(if won { Ok(()) } else { Err(AppendError::Conflict) });
    }

    async fn commit(&self, batch: &[Queued]) -> Result<Vec<bool>> {
        let mut db = self.database.log_writer().await?;
        let (mut retries, mut expect_rivals) = (0, self.database.is_shared());
        loop {
            match timeout(PATIENCE, transact(&mut db, batch, expect_rivals)).await {
                Ok(Err(StoreError::Failed(_))) if !expect_rivals => expect_rivals = true,
                Ok(Err(StoreError::Deadlock(_))) if retries < DEADLOCK_RETRIES => retries += 1,
                outcome => return self.database.release(db, outcome),
            }
        }
    }
}

/// Returns, for each step, whether it took its place. Asking that costs a row for each step, so unless rivals
/// are expected, a taken place fails the whole batch instead.
async fn transact(db: &mut AnyConnection, batch: &[Queued], expect_rivals: bool) -> Result<Vec<bool>> {
    let steps: Vec<&Step> = batch.iter().map(|queued| &queued.step).collect();
    let rows =
        steps.iter().map(|step| values![step.match_id, step.seq, step.at, step.body.as_str()]).collect();
    let mut tx = begin(db).await?;
    let tail = if expect_rivals { "ON CONFLICT DO NOTHING RETURNING match_id, seq" } else { "" };
    let inserted = insert(&mut tx, "steps (match_id, seq, at, body)", rows, tail).await?;
    let mut inserted: HashSet<(MatchId, u32)> = inserted.into_iter().collect();
    let won: Vec<bool> =
        steps.iter().map(|step| !expect_rivals || inserted.remove(&(step.match_id, step.seq))).collect();
    let winners: Vec<&Step> =
        steps.into_iter().zip(&won).filter_map(|(step, won)| won.then_some(step)).collect();
    effects::apply(&mut tx, &winners).await?;
    tx.commit().await?;
    Ok(won)
}
