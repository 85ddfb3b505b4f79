//! The pools of connections.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use sqlx::{Any, AnyConnection, AnyPool, Connection, Transaction, any::AnyPoolOptions, pool::PoolConnection};
use tokio::time::error::Elapsed;

use crate::{Result, StoreError, address::Address, sql::is_sqlite};

const SQLITE_READER: &str = "PRAGMA busy_timeout = 2000; PRAGMA query_only = ON";
// Every table in play keeps a page of the log hot. The cache takes memory only as it fills, and rare
// checkpoints copy such a page once for many moves.
const SQLITE_WRITER: &str =
    "PRAGMA busy_timeout = 2000; PRAGMA synchronous = FULL; PRAGMA cache_size = -32000;
    PRAGMA wal_autocheckpoint = 8000; PRAGMA journal_size_limit = 67108864; PRAGMA secure_delete = FAST";
// A node that freezes in a transaction must not hold up the others.
const POSTGRES: &str =
    "SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '4s'; SET jit = off";

#[derive(Clone)]
pub struct Database {
    pub address: Address,
    readers: AnyPool,
    /// On SQLite this is `log`: writers queue fairly for one connection instead of polling the file's lock.
    writers: AnyPool,
    log: AnyPool,
    read_only: ReadOnly,
}

/// When a connection was last found to be read-only. Those made by then may lead to a server that a failover has
/// left behind, so they serve reads for a moment and are then replaced.
#[derive(Clone, Default)]
struct ReadOnly(Arc<Mutex<Option<Instant>>>);

impl ReadOnly {
    const MOMENT: Duration = Duration::from_secs(1);

    fn found(&self) {
        *self.0.lock().expect("nothing panics under this lock") = Some(Instant::now());
    }

    fn retires(&self, age: Duration) -> bool {
        let found = *self.0.lock().expect("nothing panics under this lock");
        // A connection's age is counted from just after its set-up.
        age > Self::MOMENT && found.is_some_and(|found| found.elapsed() < age + Self::MOMENT)
    }
}

impl Database {
    pub fn new(address: Address) -> Database {
        let read_only = ReadOnly::default();
        let pool = |size, set_up| pool(&address, size, set_up, read_only.clone());
        let (readers, writers, log);
        if address.file.is_some() {
            readers = pool(4, SQLITE_READER);
            log = pool(1, SQLITE_WRITER);
            writers = log.clone();
        } else {
            readers = pool(8, POSTGRES);
            log = pool(1, POSTGRES);
            writers = readers.clone();
        }
        Database { address, readers, writers, log, read_only }
    }

    pub fn is_shared(&self) -> bool {
        self.address.file.is_none()
    }

    pub async fn reader(&self) -> Result<PoolConnection<Any>> {
        Ok(self.readers.acquire().await?)
    }

    pub async fn writer(&self) -> Result<PoolConnection<Any>> {
        Ok(self.writers.acquire().await?)
    }

    /// The connection that commits moves.
    pub async fn log_writer(&self) -> Result<PoolConnection<Any>> {
        Ok(self.log.acquire().await?)
    }

    /// Takes back a connection after work that had a time limit, and learns from how that went.
    pub fn release<T>(&self, db: PoolConnection<Any>, outcome: Result<Result<T>, Elapsed>) -> Result<T> {
        let Ok(outcome) = outcome else {
            // The pool would wait for it to answer.
            drop(db.detach());
            return Err(StoreError::no_answer());
        };
        if outcome.as_ref().is_err_and(StoreError::is_read_only) {
            self.read_only.found();
        }
        outcome
    }

    pub async fn close(&self) {
        // The writer goes last, and so folds SQLite's WAL into the main file.
        self.readers.close().await;
        self.log.close().await;
    }
}

/// Begins a transaction that will write. SQLite must know that at the start, or it cannot wait for its lock.
pub async fn begin(db: &mut AnyConnection) -> Result<Transaction<'_, Any>> {
    let statement = if is_sqlite(db) { "BEGIN IMMEDIATE" } else { "BEGIN ISOLATION LEVEL READ COMMITTED" };
    Ok(db.begin_with(statement).await?)
}

fn pool(address: &Address, size: u32, set_up: &'static str, read_only: ReadOnly) -> AnyPool {
    let finder = read_only.clone();
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(Duration::from_secs(3))
        .idle_timeout(Duration::from_secs(120))
        .max_lifetime(None)
        .test_before_acquire(false)
        .after_connect(move |db, _| {
            let read_only = finder.clone();
            Box::pin(async move {
                sqlx::Executor::execute(&mut *db, set_up).await?;
                let mode = sqlx::query_scalar::<_, String>("SELECT current_setting('transaction_read_only')");
                if !is_sqlite(db) && mode.fetch_one(db).await? == "on" {
                    read_only.found();
                }
                Ok(())
            })
        })
        .before_acquire(move |db, state| {
            let retired = read_only.retires(state.age);
            Box::pin(async move {
                if !is_sqlite(db) && state.idle_for > Duration::from_millis(100) {
                    db.ping().await?;
                }
                // On a full disk SQLite rolls back by itself, and sqlx then stays "in" that transaction.
                Ok(!retired && !db.is_in_transaction())
            })
        })
        .connect_lazy_with(address.options.clone())
}
