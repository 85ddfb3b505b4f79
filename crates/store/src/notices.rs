//! How processes that share a database hear of each other.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, Weak},
    time::Duration,
};

use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgListener, PgPoolOptions},
};
use tokio::{
    sync::{Notify, broadcast, watch},
    time::{sleep, timeout},
};
use whist_club::ClubId;
use whist_table::{MatchId, PlayerId};

use crate::{Result, database::Database, vitals::Vitals};

const CHANNEL: &str = "whist";
/// At up to 21 bytes each, these fit PostgreSQL's payload of 8,000.
const NOTICES_AT_ONCE: usize = 350;

/// A hint to read the database again. Notices can be lost with a node, so readers also poll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Notice {
    /// Another node added a step.
    Step(MatchId),
    /// Another node added a line of chat.
    Chat(MatchId),
    /// Here or elsewhere, a player was changed, signed out, banned or deleted, or changed a mute or block.
    Player(PlayerId),
    /// Another node changed a club or one of its nights.
    Club(ClubId),
    /// The connection was lost for a while, and any of the above may have happened.
    Missed,
}

impl Notice {
    fn word(self) -> String {
        match self {
            Notice::Step(id) => format!("s{id}"),
            Notice::Chat(id) => format!("c{id}"),
            Notice::Player(id) => format!("p{id}"),
            Notice::Club(id) => format!("k{id}"),
            Notice::Missed => "m".into(),
        }
    }

    fn from_word(word: &str) -> Option<Notice> {
        match word.split_at_checked(1)? {
            ("s", id) => id.parse().ok().map(Notice::Step),
            ("c", id) => id.parse().ok().map(Notice::Chat),
            ("p", id) => id.parse().ok().map(PlayerId).map(Notice::Player),
            ("k", id) => id.parse().ok().map(Notice::Club),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Notices {
    database: Database,
    here: broadcast::Sender<Notice>,
    /// Opens each payload, so that a process can skip its own.
    signature: String,
    /// For the clubs that screens are following.
    bells: Arc<Mutex<HashMap<ClubId, Weak<Notify>>>>,
}

impl Notices {
    pub async fn start(
        database: Database,
        vitals: &Vitals,
        mut stop: watch::Receiver<()>,
    ) -> Result<Notices> {
        let here = broadcast::Sender::new(if database.is_shared() { 8192 } else { 1024 });
        let notices = Notices {
            database,
            here,
            bells: Arc::default(),
            signature: MatchId::random(&mut rand::rng()).to_string(),
        };
        let task = notices.clone();
        let watching: futures_util::future::BoxFuture<()> = if notices.database.is_shared() {
            let listener = notices.listener().await?;
            Box::pin(task.listen(listener))
        } else {
            let latest = sql!("SELECT COALESCE(MAX(moderation), 0) FROM players");
            let latest = latest.one(&mut *notices.database.reader().await?).await?;
            Box::pin(task.poll_moderation(latest))
        };
        vitals.spawn("hears from other processes", async move {
            tokio::select! {
                () = watching => {}
                _ = stop.changed() => {}
            }
        });
        Ok(notices)
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Notice> {
        self.here.subscribe()
    }

    pub async fn player_changed(&self, id: PlayerId) {
        let _ = self.here.send(Notice::Player(id));
        self.tell_others(&[Notice::Player(id)]).await;
    }

    /// Rings when the club or one of its nights changes, here or elsewhere.
    pub fn bell(&self, club: ClubId) -> Arc<Notify> {
        let mut bells = self.bells.lock().expect("nothing panics under this lock");
        bells.get(&club).and_then(Weak::upgrade).unwrap_or_else(|| {
            let bell = Arc::default();
            bells.retain(|_, bell| bell.strong_count() > 0);
            bells.insert(club, Arc::downgrade(&bell));
            bell
        })
    }

    pub async fn club_changed(&self, club: ClubId) {
        self.bell(club).notify_waiters();
        self.tell_others(&[Notice::Club(club)]).await;
    }

    /// Call this after the commit: inside a transaction, NOTIFY holds a lock on every other one's commit.
    pub async fn tell_others(&self, notices: &[Notice]) {
        if !self.database.is_shared() {
            return;
        }
        for notices in notices.chunks(NOTICES_AT_ONCE) {
            let payload =
                notices.iter().fold(self.signature.clone(), |text, notice| text + " " + &notice.word());
            let notify = sql!("SELECT pg_notify($1, $2)", CHANNEL, payload);
            let send = async { notify.run(&mut *self.database.writer().await?).await };
            if !matches!(timeout(Duration::from_secs(4), send).await, Ok(Ok(_))) {
                return tracing::warn!("could not notify the other nodes");
            }
        }
    }

    async fn listener(&self) -> Result<PgListener> {
        let options = PgConnectOptions::from_url(&self.database.address.options.database_url)?;
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(Duration::from_secs(2));
        let pool = pool.connect_lazy_with(options.disable_statement_logging());
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        Ok(listener)
    }

    async fn listen(self, mut listener: PgListener) {
        loop {
            self.relay(listener).await;
            tracing::warn!("lost the connection that hears from other nodes");
            listener = loop {
                match self.listener().await {
                    Ok(listener) => break listener,
                    Err(_) => sleep(Duration::from_millis(250)).await,
                }
            };
            let _ = self.here.send(Notice::Missed);
        }
    }

    /// Passes notices on until the connection is lost.
    async fn relay(&self, mut listener: PgListener) {
        const QUIET: Duration = Duration::from_secs(15);
        loop {
            match timeout(QUIET, listener.try_recv()).await {
                Ok(Ok(Some(message))) if message.payload().starts_with(&self.signature) => {}
                Ok(Ok(Some(message))) => {
                    for notice in message.payload().split(' ').skip(1).filter_map(Notice::from_word) {
                        if let Notice::Club(club) = notice {
                            self.bell(club).notify_waiters();
                        }
                        let _ = self.here.send(notice);
                    }
                }
                Ok(_) => return,
                // A connection that a firewall has dropped is just as quiet.
                Err(_) => match timeout(QUIET, sqlx::Executor::execute(&mut listener, "SELECT 1")).await {
                    Ok(Ok(_)) => {}
                    _ => return,
                },
            }
        }
    }

    /// SQLite cannot notify, but an operator's command in another process must still reach the server.
    async fn poll_moderation(self, mut latest: i64) {
        loop {
            sleep(Duration::from_secs(2)).await;
            let Ok(mut db) = self.database.reader().await else { continue };
            let since = sql!("SELECT id, moderation FROM players WHERE moderation > $1", latest);
            for (id, number) in since.all::<(PlayerId, i64)>(&mut db).await.unwrap_or_default() {
                latest = latest.max(number);
                let _ = self.here.send(Notice::Player(id));
            }
        }
    }
}
