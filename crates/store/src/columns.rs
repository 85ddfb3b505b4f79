//! Our own types as the three column types that both databases read alike.

use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    Any, ColumnIndex, Decode, FromRow, Row, Type,
    any::{AnyRow, AnyTypeInfo, AnyValueRef},
    error::BoxDynError,
};
use whist_rules::{Contract, Rules, Seat, Winner};
use whist_table::{
    ContestKind, Day, MatchId, PlayerId, Relation, Settings, Stage,
    results::{MatchOutcome, Pool, RatingNote},
};

/// A null keeps its type, because PostgreSQL fixes a statement's types when it is first run.
#[derive(Clone, Debug)]
pub enum Value {
    Integer(Option<i64>),
    Real(f64),
    Text(Option<String>),
}

/// Carries sqlx's traits for the types of crates that must not depend on it.
pub struct Stored<T>(pub T);

/// Says of each type how it is written, and how it is read.
macro_rules! columns {
    ($($($type:ty),+: |$value:ident| $write:expr, |$column:ident: $raw:ty| $read:expr;)*) => {$($(
        impl From<$type> for Value {
            fn from($value: $type) -> Value {
                $write
            }
        }

        impl Decode<'_, Any> for Stored<$type> {
            fn decode(value: AnyValueRef) -> Result<Self, BoxDynError> {
                let $column = <$raw as Decode<Any>>::decode(value)?;
                Ok(Stored($read))
            }
        }
    )+)*};
}

columns! {
    i64: |number| Value::Integer(Some(number)), |number: i64| number;
    f64: |number| Value::Real(number), |number: f64| number;
    String: |text| Value::Text(Some(text)), |text: String| text;
    Option<i64>: |number| Value::Integer(number), |number: Option<i64>| number;
    Option<String>: |text| Value::Text(text), |text: Option<String>| text;
    i32, u32, u8: |number| i64::from(number).into(), |number: i64| number.try_into()?;
    Option<u32>: |number| number.map(i64::from).into(), |number: Option<i64>| number.map(u32::try_from).transpose()?;
    bool: |flag| i64::from(flag).into(), |number: i64| number != 0;
    PlayerId: |id| id.0.into(), |number: i64| PlayerId(number);
    Option<PlayerId>: |id| id.map(|id| id.0).into(), |number: Option<i64>| number.map(PlayerId);
    MatchId: |id| id.0.into(), |number: i64| MatchId(number);
    Day: |day| day.0.into(), |number: i64| Day(number.try_into()?);
    Option<Day>: |day| day.map(|day| day.0).into(), |number: Option<i64>| number.map(u32::try_from).transpose()?.map(Day);
    Seat: |seat| (seat.index() as i64).into(), |number: i64| Seat::from_index(number.try_into()?);
    Settings: |settings| settings.to_stored().into(), |text: String| Settings::from_stored(&text);
    Rules, Contract: |value| serde_json::to_string(&value).expect("plain data").into(), |text: String| serde_json::from_str(&text)?;
    Stage, Pool, Winner, MatchOutcome, Relation: |value| word(value), |text: String| from_word(text)?;
    Option<RatingNote>, Option<ContestKind>: |note| word(note), |text: Option<String>| from_word(text)?;
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.to_owned().into()
    }
}

/// An enum is stored under its name in JSON.
fn word(value: impl Serialize) -> Value {
    Value::Text(serde_json::to_value(value).and_then(serde_json::from_value).expect("a word or null"))
}

fn from_word<T: DeserializeOwned>(word: impl Into<serde_json::Value>) -> serde_json::Result<T> {
    serde_json::from_value(word.into())
}

/// Decoding checks the column's type.
impl<T> Type<Any> for Stored<T> {
    fn type_info() -> AnyTypeInfo {
        <i64 as Type<Any>>::type_info()
    }

    fn compatible(_: &AnyTypeInfo) -> bool {
        true
    }
}

pub fn field<T>(row: &AnyRow, column: impl ColumnIndex<AnyRow>) -> sqlx::Result<T>
where
    Stored<T>: for<'r> Decode<'r, Any>,
{
    row.try_get(column).map(|Stored(value)| value)
}

/// A row of one column.
impl<T> FromRow<'_, AnyRow> for Stored<T>
where
    Stored<T>: for<'r> Decode<'r, Any>,
{
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        row.try_get(0)
    }
}

macro_rules! tuples {
    ($(($($type:ident $part:ident),*))*) => {$(
        impl<$($type),*> FromRow<'_, AnyRow> for Stored<($($type,)*)> where $(Stored<$type>: for<'r> Decode<'r, Any>),* {
            fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
                FromRow::from_row(row).map(|($(Stored($part),)*)| Stored(($($part,)*)))
            }
        }
    )*};
}

tuples! {
    () (A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e) (A a, B b, C c, D d, E e, F f)
    (A a, B b, C c, D d, E e, F f, G g) (A a, B b, C c, D d, E e, F f, G g, H h)
}

/// Whatever sqlx can read inside a [`Stored`].
pub trait Load: Sized {
    fn load(row: &AnyRow) -> sqlx::Result<Self>;
}

impl<T> Load for T
where
    Stored<T>: for<'r> FromRow<'r, AnyRow>,
{
    fn load(row: &AnyRow) -> sqlx::Result<T> {
        Stored::from_row(row).map(|Stored(value)| value)
    }
}
