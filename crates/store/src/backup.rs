//! Copying a whole database. A backup is an ordinary SQLite database, whichever kind it was taken from.
//!
//! The source is never changed, not even migrated. The target gets everything or nothing, and nothing in it is
//! overwritten.

use std::{fs, path::Path};

use futures_util::{StreamExt, TryStreamExt};
use sqlx::{
    AnyConnection, AssertSqlSafe, Column, Connection, Row,
    any::{AnyRow, AnyTypeInfoKind},
};

use crate::{
    Result, StoreError,
    address::Address,
    columns::Value,
    database::begin,
    partial::{self, Partial},
    schema,
    sql::{insert, is_sqlite, script},
};

/// What was copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    pub players: i64,
    pub matches: i64,
}

/// Writes a consistent snapshot to a new file. Servers may go on using the database.
pub async fn back_up(url: &str, file: &Path) -> Result<Contents> {
    let target = cleared(Address::of_file(file.into())?);
    Source::open(Address::parse(url)?).await?.copy_to_new_file(&target).await
}

/// Fills a new or empty database from a backup.
pub async fn restore(file: &Path, url: &str) -> Result<Contents> {
    let target = cleared(Address::parse(url)?);
    Source::open(Address::of_file(file.into())?).await?.copy_to(&target).await
}

/// Fills a new or empty database from another. A SQLite source that is in use is refused, since whatever was
/// played after the copy would be left behind.
pub async fn move_database(from_url: &str, to_url: &str) -> Result<Contents> {
    let target = cleared(Address::parse(to_url)?);
    let mut source = Source::open(Address::parse(from_url)?).await?;
    if is_sqlite(&source.db) {
        let lock = "PRAGMA busy_timeout = 200; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT";
        match script(&mut source.db, lock).await {
            Err(StoreError::Unavailable(cause)) if cause.contains("locked") => {
                return Err(source.address.cannot_open("it is in use: stop the server first"));
            }
            outcome => outcome?,
        }
    }
    source.copy_to(&target).await
}

/// Clears the target's folder of what killed copies have left there.
fn cleared(target: Address) -> Address {
    if let Some(folder) = target.file.as_deref().and_then(Path::parent) {
        partial::clear_remains(folder);
    }
    target
}

struct Source {
    address: Address,
    db: AnyConnection,
}

impl Source {
    async fn open(address: Address) -> Result<Source> {
        Ok(Source { db: schema::connect_to_existing(&address).await?, address })
    }

    /// A file may have been cut short or harmed since it was written, and SQLite reads past some such faults.
    async fn check(&mut self) -> Result<()> {
        let Some(path) = &self.address.file else { return Ok(()) };
        let length = fs::metadata(path).map_err(|error| self.address.cannot_open(error))?.len();
        let page: u32 = sql!("PRAGMA page_size").one(&mut self.db).await?;
        match sql!("PRAGMA integrity_check(1)").one::<String>(&mut self.db).await {
            Ok(verdict) if verdict == "ok" && length.is_multiple_of(page.into()) => Ok(()),
            Ok(_) => Err(self.address.cannot_open("the file is damaged or incomplete")),
            Err(error) => Err(schema::explain(error, &self.address)),
        }
    }

    async fn copy_to(mut self, target: &Address) -> Result<Contents> {
        self.check().await?;
        if let Some(path) = target.file.as_ref().filter(|path| !path.exists()) {
            path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| cannot_write(target, error))?;
            return self.copy_to_new_file(target).await;
        }
        if target.file.is_some() && target.file == self.address.file {
            return Err(StoreError::NotEmpty(target.to_string()));
        }
        let mut db = target.connect().await?;
        let contents = self.copy_rows(&mut db, target).await;
        let _ = tokio::join!(db.close(), self.db.close());
        contents
    }

    /// The file gets its name only once it is whole and on disk.
    async fn copy_to_new_file(mut self, target: &Address) -> Result<Contents> {
        let path = target.file.as_deref().expect("a SQLite address");
        let folder = path.parent().filter(|folder| folder.is_dir());
        let folder = folder.ok_or_else(|| cannot_write(target, "there is no such folder"))?;
        // SQLite would take a log left over from an earlier database for part of the new one.
        for taken in ["", "-wal", "-journal"].map(|suffix| format!("{}{suffix}", path.display())) {
            if fs::symlink_metadata(&taken).is_ok() {
                return Err(StoreError::FileExists(taken));
            }
        }
        let partial = Partial::new_in(folder).map_err(|error| cannot_write(target, error.kind()))?;
        let copy = Address::of_file(partial.path())?;
        copy.create_file()?;
        if is_sqlite(&self.db) {
            let vacuum = sql!("VACUUM INTO $1", copy.to_string()).run(&mut self.db).await;
            vacuum.map_err(|error| self.failed(target, error))?;
        }
        let mut db = copy.connect().await?;
        let contents =
            if is_sqlite(&self.db) { count(&mut db).await } else { self.copy_rows(&mut db, target).await };
        let _ = tokio::join!(db.close(), self.db.close());
        let contents = contents?;
        partial.publish(path).map_err(|error| cannot_write(target, error))?;
        Ok(contents)
    }

    async fn copy_rows(&mut self, db: &mut AnyConnection, target: &Address) -> Result<Contents> {
        self.try_copy_rows(db, target).await.map_err(|error| self.failed(target, error))
    }

    async fn try_copy_rows(&mut self, db: &mut AnyConnection, target: &Address) -> Result<Contents> {
        let snapshot =
            if is_sqlite(&self.db) { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" };
        let mut source = self.db.begin_with(snapshot).await?;
        let version = schema::version(&mut source, &self.address).await?;
        let mut tx = begin(db).await?;
        let found = schema::upgrade(&mut tx, target, version).await?;
        if found > version || count(&mut tx).await? != (Contents { players: 0, matches: 0 }) {
            return Err(StoreError::NotEmpty(target.to_string()));
        }
        for table in schema::own_tables(&mut source).await? {
            // A migration may have put in some first values.
            script(&mut tx, format!("DELETE FROM {table}")).await?;
            let rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *source);
            let mut chunks = rows.try_chunks(1024).map_err(|error| error.1);
            while let Some(rows) = chunks.next().await.transpose()? {
                let columns: Vec<&str> = rows[0].columns().iter().map(Column::name).collect();
                let into = format!("{table} ({})", columns.join(", "));
                insert::<()>(&mut tx, &into, rows.iter().map(values_of).collect::<Result<_>>()?, "").await?;
            }
            if !is_sqlite(&tx) {
                script(&mut tx, format!("ANALYZE {table}")).await?;
            }
        }
        let contents = count(&mut tx).await?;
        tx.commit().await?;
        Ok(contents)
    }

    /// The fault may lie at either end, so the error names both.
    fn failed(&self, target: &Address, error: StoreError) -> StoreError {
        match error {
            StoreError::Failed(cause) | StoreError::Unavailable(cause) => {
                cannot_write(target, format!("copying from {} failed: {cause}", self.address))
            }
            other => other,
        }
    }
}

fn cannot_write(target: &Address, cause: impl ToString) -> StoreError {
    StoreError::CannotWrite { place: target.to_string(), cause: cause.to_string() }
}

async fn count(db: &mut AnyConnection) -> Result<Contents> {
    let counts = sql!("SELECT (SELECT COUNT(*) FROM players), (SELECT COUNT(*) FROM matches)");
    counts.one(db).await.map(|(players, matches)| Contents { players, matches })
}

fn values_of(row: &AnyRow) -> Result<Vec<Value>> {
    let value = |column: &<sqlx::Any as sqlx::Database>::Column| {
        Ok(match column.type_info().kind() {
            AnyTypeInfoKind::Text => Value::Text(row.try_get(column.ordinal())?),
            AnyTypeInfoKind::Double => Value::Real(row.try_get(column.ordinal())?),
            _ => Value::Integer(row.try_get(column.ordinal())?),
        })
    };
    row.columns().iter().map(value).collect()
}
