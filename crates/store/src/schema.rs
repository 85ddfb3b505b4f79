//! Migrations. A released one is never edited: add the next.

use std::time::Duration;

use sqlx::{AnyConnection, Connection};

use crate::{
    Result, StoreError,
    address::Address,
    database::begin,
    sql::{is_sqlite, script},
};

const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/1.sql"),
    include_str!("../migrations/2.sql"),
    include_str!("../migrations/3.sql"),
    include_str!("../migrations/4.sql"),
    include_str!("../migrations/5.sql"),
    include_str!("../migrations/6.sql"),
    include_str!("../migrations/7.sql"),
];
const VERSION: u32 = MIGRATIONS.len() as u32;

/// Brings a database up to date, making it first if need be, and returns the connection that did so.
pub async fn prepare(address: &Address) -> Result<AnyConnection> {
    address.create_file()?;
    let mut db = address.connect().await?;
    match migrate(&mut db, address).await {
        Ok(()) => Ok(db),
        Err(error) => {
            let _ = db.close().await;
            Err(explain(error, address))
        }
    }
}

/// Says which database an error in opening is about.
pub fn explain(error: StoreError, address: &Address) -> StoreError {
    match error {
        StoreError::Failed(cause) | StoreError::Unavailable(cause) => address.cannot_open(cause),
        other => other,
    }
}

async fn migrate(db: &mut AnyConnection, address: &Address) -> Result<()> {
    let found = version(db, address).await?;
    if is_sqlite(db) {
        use_wal(db).await?;
    }
    if found == VERSION {
        return Ok(());
    }
    let mut tx = begin(db).await?;
    upgrade(&mut tx, address, VERSION).await?;
    Ok(tx.commit().await?)
}

/// Within a transaction, applies the missing migrations up to `wanted`. Returns the version that it found.
pub async fn upgrade(tx: &mut AnyConnection, address: &Address, wanted: u32) -> Result<u32> {
    let clustered = if is_sqlite(tx) { "WITHOUT ROWID" } else { "" };
    if !is_sqlite(tx) {
        // Nodes that start together take turns, under a number of our own choosing.
        script(tx, "SELECT pg_advisory_xact_lock(512852915060)").await?;
    }
    let found = version(tx, address).await?;
    script(tx, "CREATE TABLE IF NOT EXISTS whist_schema (version BIGINT PRIMARY KEY)").await?;
    for version in found + 1..=wanted {
        script(tx, MIGRATIONS[version as usize - 1].replace("/* clustered */", clustered)).await?;
        sql!("INSERT INTO whist_schema (version) VALUES ($1)", version).run(tx).await?;
    }
    Ok(found)
}

/// The tables that the migrations have made. On PostgreSQL, others may stand beside them.
pub async fn own_tables(db: &mut AnyConnection) -> Result<Vec<String>> {
    let is_ours =
        |table: &String| MIGRATIONS.iter().any(|text| text.contains(&format!("CREATE TABLE {table} (")));
    Ok(tables(db).await?.into_iter().filter(is_ours).collect())
}

/// Zero for an empty database. Refuses a newer one, and another program's file.
pub async fn version(db: &mut AnyConnection, address: &Address) -> Result<u32> {
    let tables = tables(db).await?;
    if !tables.iter().any(|table| table == "whist_schema") {
        let foreign = is_sqlite(db) && !tables.is_empty();
        return if foreign { Err(address.cannot_open("it is another program's database")) } else { Ok(0) };
    }
    match sql!("SELECT COALESCE(MAX(version), 0) FROM whist_schema").one(db).await? {
        found if found > VERSION => {
            Err(StoreError::Newer { place: address.to_string(), found, known: VERSION })
        }
        found => Ok(found),
    }
}

async fn tables(db: &mut AnyConnection) -> Result<Vec<String>> {
    let query = if is_sqlite(db) {
        sql!("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    } else {
        sql!("SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()")
    };
    query.all(db).await
}

/// SQLite does not wait for the lock that this takes.
async fn use_wal(db: &mut AnyConnection) -> Result<()> {
    let mut tries = 0;
    loop {
        match script(db, "PRAGMA journal_mode = WAL").await {
            Err(StoreError::Unavailable(cause)) if cause.contains("locked") && tries < 5 => tries += 1,
            outcome => return outcome,
        }
        tokio::time::sleep(Duration::from_millis(rand::random_range(10..100))).await;
    }
}

/// Connects to a database that some version of whist, no newer than this, has set up.
pub async fn connect_to_existing(address: &Address) -> Result<AnyConnection> {
    if address.file.as_ref().is_some_and(|path| !path.is_file()) {
        return Err(address.cannot_open("there is no such file"));
    }
    let mut db = address.connect().await?;
    match version(&mut db, address).await.map_err(|error| explain(error, address))? {
        0 => Err(address.cannot_open("it holds no whist data")),
        _ => Ok(db),
    }
}
