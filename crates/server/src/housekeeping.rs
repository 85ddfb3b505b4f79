//! The work that no request asks for: hearing other nodes, waking stalled tables and clearing up.

use std::{sync::Arc, time::Duration};

use tokio::{sync::broadcast::error::RecvError, time::sleep};
use whist_store::{Notice, StoreError, now};
use whist_table::{PlayerId, session::Input};

use crate::{App, table::Letter};

/// A public or rated table with no step for this long may have no node that runs it.
const STALLED: i64 = 30_000;

pub fn start(app: &Arc<App>) {
    tokio::spawn(app.stopping.clone().run_until_cancelled_owned(relay_notices(app.clone())));
    repeat(app, 10, wake_stalled_tables);
    repeat(app, 600, clean_up);
    if app.store.is_shared() {
        repeat(app, 1, beat);
        repeat(app, 2, poll_logs);
    }
    if app.config.quit_when_idle.is_some() {
        repeat(app, 1, quit_if_idle);
    }
}

fn repeat<Job>(app: &Arc<App>, seconds: u64, job: fn(Arc<App>) -> Job)
where
    Job: Future<Output = Result<(), StoreError>> + Send + 'static,
{
    let app = app.clone();
    tokio::spawn(app.stopping.clone().run_until_cancelled_owned(async move {
        loop {
            sleep(Duration::from_secs(seconds)).await;
            if let Err(error) = job(app.clone()).await {
                tracing::warn!(%error, "housekeeping could not reach the database");
            }
        }
    }));
}

async fn relay_notices(app: Arc<App>) {
    let mut notices = app.store.notices();
    loop {
        match notices.recv().await {
            Ok(Notice::Step(id)) => app.tables.loaded.tell(id, Input::LogGrew { to: None }),
            Ok(Notice::Chat(id)) => app.tables.loaded.tell(id, Input::ChatGrew),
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

async fn wake_stalled_tables(app: Arc<App>) -> Result<(), StoreError> {
    for id in app.store.stalled_matches(now() - STALLED).await? {
        app.tables.send(id, Letter::Wake);
    }
    Ok(())
}

async fn clean_up(app: Arc<App>) -> Result<(), StoreError> {
    app.limits.forget_idle();
    app.store.clean_up(now()).await.map(drop)
}

async fn quit_if_idle(app: Arc<App>) -> Result<(), StoreError> {
    if app.config.quit_when_idle.is_some_and(|limit| app.sockets.idle_for() >= limit) {
        app.stop();
    }
    Ok(())
}
