//! Measures JSON without keeping it, since a small value takes a hundred times its text in memory.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// How many values a piece of JSON holds, at all depths and with itself.
pub struct JsonSize(pub usize);

impl<'de> Deserialize<'de> for JsonSize {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<JsonSize, D::Error> {
        from.deserialize_any(JsonSize(1))
    }
}

macro_rules! count_as_one {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<JsonSize, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for JsonSize {
    type Value = JsonSize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    count_as_one!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<JsonSize, A::Error> {
        while let Some(JsonSize(size)) = items.next_element()? {
            self.0 += size;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<JsonSize, A::Error> {
        while let Some((IgnoredAny, JsonSize(size))) = fields.next_entry()? {
            self.0 += size;
        }
        Ok(self)
    }
}
