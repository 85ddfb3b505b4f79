//! Throw-away databases for tests and benchmarks.

use sqlx::{AnyConnection, Connection};
use tempfile::TempDir;
use whist_table::MatchId;

use crate::{address::Address, sql::script};

/// A fresh database on the PostgreSQL server whose URL is in `WHIST_TEST_POSTGRES`, or else a temporary SQLite
/// file. Dropping it removes it.
pub struct TestDatabase {
    url: String,
    home: Home,
}

enum Home {
    Folder { _removed_on_drop: TempDir },
    Server { url: String, name: String },
}

impl TestDatabase {
    pub async fn new() -> TestDatabase {
        let Some(server) = std::env::var("WHIST_TEST_POSTGRES").ok().filter(|url| !url.is_empty()) else {
            return TestDatabase::sqlite();
        };
        let name = format!("whist_test_{}", MatchId::random(&mut rand::rng()));
        run(&server, format!("CREATE DATABASE {name}")).await;
        let mut url = Address::parse(&server).expect("a URL").options.database_url;
        url.set_path(&name);
        TestDatabase { url: url.into(), home: Home::Server { url: server, name } }
    }

    /// SQLite, whatever the environment says.
    pub fn sqlite() -> TestDatabase {
        let folder = TempDir::new().expect("a temporary folder");
        let url = format!("sqlite://{}", folder.path().join("whist.db").display());
        TestDatabase { url, home: Home::Folder { _removed_on_drop: folder } }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.home, Home::Server { .. })
    }

    /// Runs SQL behind the store's back.
    pub async fn execute(&self, statements: &str) {
        run(&self.url, statements.into()).await;
    }

    /// Keeps every move from being written until the lock is released or dropped.
    pub async fn lock(&self) -> WriteLock {
        let mut db = connect(&self.url).await;
        let lock =
            if self.is_postgres() { "BEGIN; LOCK TABLE steps IN EXCLUSIVE MODE" } else { "BEGIN IMMEDIATE" };
        script(&mut db, lock).await.expect("the lock");
        WriteLock(db)
    }
}

pub struct WriteLock(AnyConnection);

impl WriteLock {
    pub async fn release(self) {
        self.0.close().await.expect("a clean close");
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        let Home::Server { url, name } = &self.home else { return };
        let (url, remove) = (url.clone(), format!("DROP DATABASE IF EXISTS {name} WITH (FORCE)"));
        // On a thread of its own, because a runtime cannot be blocked on from within another.
        let _ = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.expect("a runtime").block_on(run(&url, remove));
        })
        .join();
    }
}

async fn connect(url: &str) -> AnyConnection {
    let address = Address::parse(url).expect("a URL");
    address.create_file().expect("the test database's file");
    address.connect().await.expect("a connection to the test database")
}

async fn run(url: &str, statements: String) {
    let mut db = connect(url).await;
    script(&mut db, statements).await.expect("the statements run");
    db.close().await.expect("a clean close");
}
