use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use sqlx::{Any, Connection, any::AnyRow, pool::PoolConnection};
use tokio::{
    sync::{broadcast, mpsc, watch},
    time::timeout,
};

use crate::{
    Notice, Result,
    address::Address,
    clubs::Clubs,
    columns::Load,
    database::Database,
    health::Health,
    heartbeat::Pulses,
    notices::Notices,
    schema,
    sql::Sql,
    vitals::Vitals,
    writer::{self, Queued},
};

/// A server that has vanished in a failover never answers, and TCP takes a quarter of an hour to say so.
const LONGEST_QUERY: Duration = Duration::from_secs(20);

/// A handle on the database. Clones share their connections and their writer.
#[derive(Clone)]
pub struct Store(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub database: Database,
    pub notices: Notices,
    pub queue: mpsc::Sender<Queued>,
    pub health: Arc<Health>,
    pub pulses: Mutex<Pulses>,
    pub vitals: Vitals,
    pub clubs: Clubs,
    /// Each background task holds a receiver, and ends when this is sent or dropped.
    stop: watch::Sender<()>,
}

impl Store {
    /// Opens `sqlite://PATH` or `postgres://…`, and migrates it. A missing SQLite file is made.
    pub async fn open(url: &str) -> Result<Store> {
        let address = Address::parse(url)?;
        address.check_writable()?;
        Store::start(address).await
    }

    /// As [`Store::open`], but a mistyped path is an error instead of a new database.
    pub async fn open_existing(url: &str) -> Result<Store> {
        let address = Address::parse(url)?;
        schema::connect_to_existing(&address).await?.close().await?;
        Store::start(address).await
    }

    async fn start(address: Address) -> Result<Store> {
        schema::prepare(&address).await?.close().await?;
        let database = Database::new(address);
        let (stop, vitals, health) = (watch::Sender::new(()), Vitals::default(), Arc::<Health>::default());
        let notices = Notices::start(database.clone(), &vitals, stop.subscribe()).await;
        let notices = notices.map_err(|error| schema::explain(error, &database.address))?;
        let queue =
            writer::start(database.clone(), notices.clone(), health.clone(), &vitals, stop.subscribe());
        Ok(Store(Arc::new(Shared {
            database,
            notices,
            queue,
            health,
            pulses: Mutex::default(),
            vitals,
            clubs: Clubs::default(),
            stop,
        })))
    }

    /// Commits the steps that are queued, and closes the database for every clone.
    pub async fn close(&self) {
        self.0.stop.send_replace(());
        self.0.stop.closed().await;
        self.0.database.close().await;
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
        let mut db = self.reader().await?;
        let outcome = timeout(self.patience(), query.rows(&mut db)).await;
        self.0.database.release(db, outcome)
    }

    pub(crate) async fn all<T: Load>(&self, query: Sql) -> Result<Vec<T>> {
        self.rows(query).await?.iter().map(|row| Ok(T::load(row)?)).collect()
    }

    pub(crate) async fn optional<T: Load>(&self, query: Sql) -> Result<Option<T>> {
        Ok(self.all(query).await?.into_iter().next())
    }

    pub(crate) async fn write(&self, statement: Sql) -> Result<u64> {
        let mut db = self.writer().await?;
        let outcome = timeout(self.patience(), statement.run(&mut db)).await;
        self.0.database.release(db, outcome)
    }

    fn patience(&self) -> Duration {
        if self.is_shared() { LONGEST_QUERY } else { Duration::MAX }
    }
}
