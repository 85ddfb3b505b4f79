use std::sync::Arc;

use sqlx::{Any, Connection, any::AnyRow, pool::PoolConnection};
use tokio::sync::{broadcast, mpsc, watch};

use crate::{
    Notice, Result,
    address::Address,
    columns::Load,
    database::Database,
    notices::Notices,
    schema,
    sql::Sql,
    writer::{self, Queued},
};

/// A handle on the database. Clones share their connections and their writer.
#[derive(Clone)]
pub struct Store(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub database: Database,
    pub notices: Notices,
    pub queue: mpsc::Sender<Queued>,
    /// Each background task holds a receiver, and ends when this is sent or dropped.
    stop: watch::Sender<()>,
}

impl Store {
    /// Opens `sqlite://PATH` or `postgres://…`, and migrates it. A missing SQLite file is made.
    pub async fn open(url: &str) -> Result<Store> {
        let address = Address::parse(url)?;
        schema::prepare(&address).await?.close().await?;
        let database = Database::new(address);
        let stop = watch::Sender::new(());
        let notices = Notices::start(database.clone(), stop.subscribe()).await?;
        let queue = writer::start(database.clone(), notices.clone(), stop.subscribe());
        Ok(Store(Arc::new(Shared { database, notices, queue, stop })))
    }

    /// As [`Store::open`], but a mistyped path is an error instead of a new database.
    pub async fn open_existing(url: &str) -> Result<Store> {
        schema::connect_to_existing(&Address::parse(url)?).await?.close().await?;
        Store::open(url).await
    }

    /// Commits the steps that are queued, and closes the database for every clone.
    pub async fn close(&self) {
        self.0.stop.send_replace(());
        self.0.stop.closed().await;
        self.0.database.close().await;
    }

    pub async fn ping(&self) -> Result<()> {
        self.optional::<i64>(sql!("SELECT MAX(version) FROM whist_schema")).await.map(drop)
    }

    /// Whether other nodes may be using the database, as they may on PostgreSQL.
    pub fn is_shared(&self) -> bool {
        self.0.database.is_shared()
    }

    /// A receiver that has lagged should act as on [`Notice::Missed`].
    pub fn notices(&self) -> broadcast::Receiver<Notice> {
        self.0.notices.subscribe()
    }

    pub(crate) async fn reader(&self) -> Result<PoolConnection<Any>> {
        self.0.database.reader().await
    }

    pub(crate) async fn writer(&self) -> Result<PoolConnection<Any>> {
        self.0.database.writer().await
    }

    pub(crate) async fn rows(&self, query: Sql) -> Result<Vec<AnyRow>> {
        query.rows(&mut *self.reader().await?).await
    }

    pub(crate) async fn all<T: Load>(&self, query: Sql) -> Result<Vec<T>> {
        query.all(&mut *self.reader().await?).await
    }

    pub(crate) async fn optional<T: Load>(&self, query: Sql) -> Result<Option<T>> {
        query.optional(&mut *self.reader().await?).await
    }

    pub(crate) async fn write(&self, statement: Sql) -> Result<u64> {
        statement.run(&mut *self.writer().await?).await
    }
}
