//! Statements and rows in terms of our own types, over the three column types that both databases read alike.

use std::fmt::Write;

use sqlx::{
    Any, AnyConnection, AssertSqlSafe, Row as _, SqlSafeStr, SqlStr, ValueRef,
    any::{AnyArguments, AnyRow},
    query::Query,
};
use whist_rules::{Contract, Rules, Seat, Winner};
use whist_table::{MatchId, PlayerId, Settings};

use crate::{Result, StoreError};

/// The values of a statement or of a row to insert.
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::sql::Value::from($value)),*] };
}

/// A statement of fixed text, with its values for `$1`, `$2` and so on.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => { $crate::sql::Sql::fixed($text, values![$($value),*]) };
}

/// Stores an enum as words.
macro_rules! stored_as_words {
    ($name:ident { $($variant:ident = $word:literal),* }) => {
        impl From<$name> for $crate::sql::Value {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => $word),* }.into()
            }
        }

        impl $crate::sql::Read for $name {
            fn read(row: &mut $crate::sql::Row) -> $crate::Result<Self> {
                match row.get::<String>()?.as_str() {
                    $($word => Ok($name::$variant),)*
                    other => Err($crate::StoreError::unreadable(other)),
                }
            }
        }
    };
}

/// Reads a struct from consecutive columns.
macro_rules! read_fields {
    ($name:ident { $($field:ident),* }) => {
        impl $crate::sql::Read for $name {
            fn read(row: &mut $crate::sql::Row) -> $crate::Result<Self> {
                Ok($name { $($field: row.get()?),* })
            }
        }
    };
}

/// A null keeps its type, because PostgreSQL fixes a statement's types when it is first run.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(Option<i64>),
    Real(f64),
    Text(Option<String>),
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

    pub async fn all<T: Read>(self, db: &mut AnyConnection) -> Result<Vec<T>> {
        self.0.fetch_all(db).await?.into_iter().map(|row| Row::new(row).get()).collect()
    }

    /// Runs the statement to its end, so that a write is committed before this returns.
    pub async fn optional<T: Read>(self, db: &mut AnyConnection) -> Result<Option<T>> {
        Ok(self.all(db).await?.into_iter().next())
    }

    pub async fn one<T: Read>(self, db: &mut AnyConnection) -> Result<T> {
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
pub async fn insert<T: Read>(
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

/// A result row, read from left to right.
pub struct Row {
    row: AnyRow,
    next: usize,
}

impl Row {
    fn new(row: AnyRow) -> Row {
        Row { row, next: 0 }
    }

    pub fn get<T: Read>(&mut self) -> Result<T> {
        T::read(self)
    }

    fn column<T: for<'r> sqlx::Decode<'r, Any> + sqlx::Type<Any>>(&mut self) -> Result<T> {
        self.next += 1;
        Ok(self.row.try_get(self.next - 1)?)
    }
}

/// What can be read from one or more columns.
pub trait Read: Sized {
    fn read(row: &mut Row) -> Result<Self>;
}

/// For a `T` of one column.
impl<T: Read> Read for Option<T> {
    fn read(row: &mut Row) -> Result<Self> {
        if row.row.try_get_raw(row.next)?.is_null() {
            row.next += 1;
            return Ok(None);
        }
        row.get().map(Some)
    }
}

impl Read for () {
    fn read(_: &mut Row) -> Result<()> {
        Ok(())
    }
}

macro_rules! read_tuples {
    ($(($($part:ident),*))*) => {$(
        impl<$($part: Read),*> Read for ($($part,)*) {
            fn read(row: &mut Row) -> Result<Self> {
                Ok(($(row.get::<$part>()?,)*))
            }
        }
    )*};
}

read_tuples!((A, B)(A, B, C)(A, B, C, D));

/// Pairs how a type is written with how it is read.
macro_rules! columns {
    ($($type:ty: |$value:ident| $write:expr, |$row:ident| $read:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $write
            }
        }

        impl Read for $type {
            fn read($row: &mut Row) -> Result<Self> {
                $read
            }
        }
    )*};
}

columns! {
    i64: |number| Value::Integer(Some(number)), |row| row.column();
    f64: |number| Value::Real(number), |row| row.column();
    String: |text| Value::Text(Some(text)), |row| row.column();
    i32: |number| i64::from(number).into(), |row| narrow(row);
    u32: |number| i64::from(number).into(), |row| narrow(row);
    u8: |number| i64::from(number).into(), |row| narrow(row);
    bool: |flag| i64::from(flag).into(), |row| Ok(row.get::<i64>()? != 0);
    PlayerId: |id| id.0.into(), |row| row.get().map(PlayerId);
    MatchId: |id| id.0.into(), |row| row.get().map(MatchId);
    Seat: |seat| (seat.index() as i64).into(), |row| narrow(row).map(Seat::from_index);
    Rules: |rules| to_json(&rules), |row| from_json(row);
    Settings: |settings| settings.to_stored().into(), |row| Ok(Settings::from_stored(&row.get::<String>()?));
    Contract: |contract| to_json(&contract), |row| from_json(row);
}

stored_as_words!(Winner { NorthSouth = "NS", EastWest = "EW", Draw = "draw" });

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.to_owned().into()
    }
}

impl From<Option<PlayerId>> for Value {
    fn from(id: Option<PlayerId>) -> Value {
        Value::Integer(id.map(|id| id.0))
    }
}

fn narrow<T: TryFrom<i64>>(row: &mut Row) -> Result<T> {
    let number: i64 = row.get()?;
    T::try_from(number).map_err(|_| StoreError::unreadable(number))
}

fn to_json(value: &impl serde::Serialize) -> Value {
    serde_json::to_string(value).expect("plain data").into()
}

fn from_json<T: serde::de::DeserializeOwned>(row: &mut Row) -> Result<T> {
    serde_json::from_str(&row.get::<String>()?).map_err(StoreError::unreadable)
}
