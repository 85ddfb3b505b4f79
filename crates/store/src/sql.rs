//! Statements, with their values and rows in our own types.

use std::fmt::Write;

use sqlx::{
    Any, AnyConnection, AssertSqlSafe, SqlSafeStr, SqlStr,
    any::{AnyArguments, AnyRow},
    query::Query,
};

use crate::{
    Result, StoreError,
    columns::{Load, Value},
};

/// The values of a statement or of a row to insert.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::columns::Value::from($value)),*] };
}

/// A statement of fixed text, with its values for `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => { $crate::sql::Sql::fixed($text, values![$($value),*]) };
}

pub struct Sql(Query<'static, Any, AnyArguments>);

impl Sql {
    pub fn fixed(text: &'static str, values: Vec<Value>) -> Sql {
        Sql::new(text.into_sql_str(), values)
    }

    /// For text put together from constants and [`list`]s, never from what a user wrote. It is prepared anew
    /// each time, so that it does not push other statements out of the cache.
    pub fn built(text: String, values: Vec<Value>) -> Sql {
        Sql(Sql::new(AssertSqlSafe(text).into_sql_str(), values).0.persistent(false))
    }

    fn new(text: SqlStr, values: Vec<Value>) -> Sql {
        Sql(values.into_iter().fold(sqlx::query(text), |query, value| match value {
            Value::Integer(value) => query.bind(value),
            Value::Real(value) => query.bind(value),
            Value::Text(value) => query.bind(value),
        }))
    }

    /// Returns the number of rows changed.
    pub async fn run(self, db: &mut AnyConnection) -> Result<u64> {
        Ok(self.0.execute(db).await?.rows_affected())
    }

    /// For a row that holds several things.
    pub async fn rows(self, db: &mut AnyConnection) -> Result<Vec<AnyRow>> {
        Ok(self.0.fetch_all(db).await?)
    }

    pub async fn all<T: Load>(self, db: &mut AnyConnection) -> Result<Vec<T>> {
        self.rows(db).await?.iter().map(|row| Ok(T::load(row)?)).collect()
    }

    /// Runs the statement to its end, so that a write is committed before this returns.
    pub async fn optional<T: Load>(self, db: &mut AnyConnection) -> Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    pub async fn one<T: Load>(self, db: &mut AnyConnection) -> Result<T> {
        self.optional(db).await?.ok_or_else(|| StoreError::unreadable("a row is missing"))
    }
}

/// Runs statements that take no values.
pub async fn script(db: &mut AnyConnection, text: impl Into<String>) -> Result<()> {
    sqlx::Executor::execute(db, AssertSqlSafe(text.into())).await?;
    Ok(())
}

pub fn is_sqlite(db: &AnyConnection) -> bool {
    db.backend_name() == "SQLite"
}

/// Numbers for an `IN (…)`, which may not be empty.
pub fn list(numbers: impl IntoIterator<Item = i64>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    if numbers.is_empty() { "NULL".into() } else { numbers.join(",") }
}

/// Runs `INSERT INTO {target} VALUES {rows} {tail}`, and gives what it returns.
pub async fn insert<T: Load>(
    db: &mut AnyConnection,
    target: &str,
    rows: Vec<Vec<Value>>,
    tail: &str,
) -> Result<Vec<T>> {
    let sqlite = is_sqlite(db);
    let (mut rows, mut returned) = (rows.into_iter(), Vec::new());
    while rows.len() > 0 {
        let (mut text, mut values) = (format!("INSERT INTO {target} VALUES "), Vec::new());
        // Each count of rows is a statement of its own in the cache, so only a few counts are used.
        let count = [256, 64].into_iter().find(|&count| rows.len() >= count).unwrap_or(16);
        for row in rows.by_ref().take(count) {
            text += if values.is_empty() { "(" } else { ",(" };
            for number in values.len() + 1..=values.len() + row.len() {
                // SQLite finds each numbered parameter by a linear search.
                let _ = if sqlite { text.write_str("?,") } else { write!(text, "${number},") };
            }
            text.pop();
            text += ") ";
            values.extend(row);
        }
        returned.extend(Sql::new(AssertSqlSafe(text + tail).into_sql_str(), values).all(db).await?);
    }
    Ok(returned)
}
