use serde::{Deserialize, Serialize};
use whist_players::Character;

use crate::PlayerId;

/// Who has a seat. Stored in the log: rename nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Person(PlayerId),
    Computer { name: String, version: u32, rating: f64 },
}

impl Occupant {
    /// With today's version and rating, since both will change.
    pub fn computer(character: &Character) -> Occupant {
        Occupant::Computer { name: character.id.into(), version: character.version, rating: character.rating }
    }

    pub fn character(&self) -> Option<&'static Character> {
        if let Occupant::Computer { name, .. } = self { whist_players::character(name) } else { None }
    }

    pub fn person(&self) -> Option<PlayerId> {
        if let Occupant::Person(id) = self { Some(*id) } else { None }
    }
}
