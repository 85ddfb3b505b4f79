use std::{fmt, ops, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::notation::{NotationError, deserialize_from_text};

/// The four seats, clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
pub enum Seat {
    #[serde(rename = "N")]
    North,
    #[serde(rename = "E")]
    East,
    #[serde(rename = "S")]
    South,
    #[serde(rename = "W")]
    West,
}

impl Seat {
    pub const ALL: [Seat; 4] = [Seat::North, Seat::East, Seat::South, Seat::West];

    /// Counts on round the table: 4 is North again.
    pub const fn from_index(index: usize) -> Seat {
        match index & 3 {
            0 => Seat::North,
            1 => Seat::East,
            2 => Seat::South,
            _ => Seat::West,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    /// The seat `steps` places clockwise.
    pub const fn after(self, steps: usize) -> Seat {
        Seat::from_index(self.index() + steps)
    }

    pub const fn left(self) -> Seat {
        self.after(1)
    }

    pub const fn partner(self) -> Seat {
        self.after(2)
    }

    pub const fn right(self) -> Seat {
        self.after(3)
    }

    /// All four seats, starting with this one.
    pub const fn clockwise(self) -> [Seat; 4] {
        [self, self.left(), self.partner(), self.right()]
    }

    pub const fn side(self) -> Side {
        if self.index() & 1 == 0 { Side::NorthSouth } else { Side::EastWest }
    }

    pub const fn letter(self) -> char {
        b"NESW"[self.index()] as char
    }

    pub const fn name(self) -> &'static str {
        ["North", "East", "South", "West"][self.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

impl FromStr for Seat {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Seat, NotationError> {
        let spells =
            |name: &str| [&name[..1], name].iter().any(|form| form.eq_ignore_ascii_case(text.trim()));
        let seat = Seat::ALL.into_iter().find(|seat| spells(seat.name()));
        seat.ok_or_else(|| NotationError::not_a(text, "a seat (N, E, S or W)"))
    }
}

deserialize_from_text!(Seat, "a seat such as \"N\"");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub enum Side {
    #[serde(rename = "NS")]
    NorthSouth,
    #[serde(rename = "EW")]
    EastWest,
}

impl Side {
    pub const ALL: [Side; 2] = [Side::NorthSouth, Side::EastWest];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn other(self) -> Side {
        Seat::from_index(self.index() + 1).side()
    }

    pub const fn seats(self) -> [Seat; 2] {
        [Seat::from_index(self.index()), Seat::from_index(self.index() + 2)]
    }

    pub const fn name(self) -> &'static str {
        ["North-South", "East-West"][self.index()]
    }
}

/// One value for each seat. In JSON, an object with the keys `N`, `E`, `S` and `W`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, TS)]
#[ts(bound = "T: TS")]
pub struct BySeat<T>(#[ts(type = "Record<\"N\" | \"E\" | \"S\" | \"W\", T>")] pub [T; 4]);

/// One value for each side. In JSON, an object with the keys `NS` and `EW`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, TS)]
#[ts(bound = "T: TS")]
pub struct BySide<T>(#[ts(type = "Record<\"NS\" | \"EW\", T>")] pub [T; 2]);

macro_rules! keyed_array {
    ($name:ident, $key:ident, $($field:ident),*) => {
        impl<T> $name<T> {
            pub fn from_fn(value: impl FnMut($key) -> T) -> Self {
                $name($key::ALL.map(value))
            }

            pub fn map<U>(self, change: impl FnMut(T) -> U) -> $name<U> {
                $name(self.0.map(change))
            }

            pub fn iter(&self) -> impl Iterator<Item = ($key, &T)> {
                $key::ALL.into_iter().zip(&self.0)
            }
        }

        impl<T> ops::Index<$key> for $name<T> {
            type Output = T;
            fn index(&self, key: $key) -> &T {
                &self.0[key.index()]
            }
        }

        impl<T> ops::IndexMut<$key> for $name<T> {
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self.0[key.index()]
            }
        }

        impl<T: Serialize> Serialize for $name<T> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.iter())
            }
        }

        /// A key may be left out where `T` is an `Option`.
        impl<'de, T: Deserialize<'de>> Deserialize<'de> for $name<T> {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(Deserialize)]
                #[serde(rename_all = "UPPERCASE", rename = "an object", deny_unknown_fields)]
                struct Fields<T> {
                    $($field: T),*
                }
                let fields = Fields::deserialize(deserializer)?;
                Ok($name([$(fields.$field),*]))
            }
        }
    };
}

keyed_array!(BySeat, Seat, n, e, s, w);
keyed_array!(BySide, Side, ns, ew);
