use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Person(PlayerId),
    Computer { name: String, version: u32, rating: f64 },
}

impl Occupant {
    pub fn person(&self) -> Option<PlayerId> {
        if let Occupant::Person(id) = self { Some(*id) } else { None }
    }
}
