//! The work that no request asks for: hearing other nodes, waking stalled tables and clearing up.

use std::{collections::HashMap, sync::Arc, time::Duration};

use tokio::{sync::broadcast::error::RecvError, time::sleep};
use whist_store::{Notice, StoreError, now};
use whist_table::{MatchId, PlayerId, session::Input};

use crate::{App, clock, table::Letter};

/// A table that does not stay loaded, as one with a damaged log, is tried ever less often, down to once in this
/// many rounds.
const RAREST_WAKING: u32 = 256;

pub fn start(app: &Arc<App>) {
    until_stopped(app, "hears other nodes", relay_notices(app.clone()));
    until_stopped(app, "wakes stalled tables", wake_stalled_tables(app.clone()));
    repeat(app, "cleans up", 600, clean_up);
    if app.store.is_shared() {
        repeat(app, "tells other nodes of this one", 1, beat);
        repeat(app, "polls the logs", 2, poll_logs);
    }
    if app.config.quit_when_idle.is_some() {
        repeat(app, "quits when idle", 1, quit_if_idle);
    }
}

fn until_stopped(app: &Arc<App>, does: &'static str, task: impl Future<Output = ()> + Send + 'static) {
    let task = app.stopping.clone().run_until_cancelled_owned(task);
    app.spawn_vital(does, async { task.await.unwrap_or_default() });
}

fn repeat<Job>(app: &Arc<App>, does: &'static str, seconds: u64, job: fn(Arc<App>) -> Job)
where
    Job: Future<Output = Result<(), StoreError>> + Send + 'static,
{
    let own = app.clone();
    until_stopped(app, does, async move {
        loop {
            sleep(Duration::from_secs(seconds)).await;
            job(own.clone()).await.unwrap_or_else(warn);
        }
    });
}

fn warn(error: StoreError) {
    tracing::warn!(%error, "housekeeping could not reach the database");
}

async fn relay_notices(app: Arc<App>) {
    let mut notices = app.store.notices();
    loop {
        match notices.recv().await {
            Ok(Notice::Step(id)) => app.tables.loaded.tell(id, Input::LogGrew { to: None }),
            Ok(Notice::Chat(id)) => app.tables.loaded.tell(id, Input::ChatGrew),
            Ok(Notice::Club(_)) => {}
            Ok(Notice::Player(id)) => {
                app.sockets.recheck(id);
                tokio::spawn(announce_if_gone(app.clone(), id));
            }
            Ok(Notice::Missed) | Err(RecvError::Lagged(_)) => {
                let _ = poll_logs(app.clone()).await;
                app.tables.loaded.tell_all(|| Input::ChatGrew);
            }
            Err(RecvError::Closed) => return,
        }
    }
}

/// Other changes reach a table through the player's own socket, but this one closes it.
async fn announce_if_gone(app: Arc<App>, id: PlayerId) -> Result<(), StoreError> {
    if app.store.player(id).await?.is_some_and(|player| player.deleted || player.banned) {
        app.tables.loaded.tell_all(|| Input::PlayerChanged(id));
    }
    Ok(())
}

/// The backstop for a notice that was lost, as when a node dies between its commit and its notice.
async fn poll_logs(app: Arc<App>) -> Result<(), StoreError> {
    for (id, last) in app.store.heads(&app.tables.loaded.ids()).await? {
        app.tables.loaded.tell(id, Input::LogGrew { to: Some(last) });
    }
    Ok(())
}

async fn beat(app: Arc<App>) -> Result<(), StoreError> {
    if let Some(alive) = app.node.beat(&app.store).await {
        app.tables.loaded.tell_all(|| Input::Peers(alive.clone()));
    }
    Ok(())
}

async fn wake_stalled_tables(app: Arc<App>) {
    let (stalled, mut rounds) = (app.config.waits.stalled, HashMap::<MatchId, u32>::new());
    loop {
        sleep(stalled / 3).await;
        let Ok(tables) = app.store.stalled_matches(now() - stalled.as_millis() as i64).await.map_err(warn)
        else {
            continue;
        };
        let count =
            |id| if app.tables.loaded.has(id) { 1 } else { rounds.get(&id).map_or(1, |count| count + 1) };
        rounds = tables.into_iter().map(|id| (id, count(id))).collect();
        for (&id, _) in
            rounds.iter().filter(|(_, count)| count.is_power_of_two() || *count % RAREST_WAKING == 0)
        {
            app.tables.send(id, Letter::Wake);
        }
    }
}

async fn clean_up(app: Arc<App>) -> Result<(), StoreError> {
    app.limits.forget_idle();
    app.store.clean_up(clock::cautious()).await.map(drop)
}

async fn quit_if_idle(app: Arc<App>) -> Result<(), StoreError> {
    if app.config.quit_when_idle.is_some_and(|limit| app.sockets.idle_for() >= limit) {
        app.stop();
    }
    Ok(())
}
