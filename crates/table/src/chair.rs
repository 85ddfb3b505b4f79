use crate::{Occupant, PlayerId, log::Link};

/// A seat that is taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Chair {
    pub occupant: Occupant,
    pub link: Option<Link>,
    /// When the link last came or went.
    pub link_changed_at: i64,
    pub covered: bool,
    /// Everyone had gone, and this person has not come back since: nobody hurries them.
    pub excused: bool,
    /// The match is off this person's list, and nobody waits for them, until they come back.
    pub put_away: bool,
    /// A computer was playing for this person when everyone went.
    pub was_covered: bool,
    /// Those who had the seat before it was handed over, and may take it back.
    pub earlier: Vec<PlayerId>,
    pub ready: bool,
    pub last_command: Option<u32>,
    pub cards: u32,
    pub cards_by_computer: u32,
}

impl Chair {
    pub(crate) fn new(occupant: Occupant, at: i64) -> Chair {
        Chair {
            occupant,
            link: None,
            link_changed_at: at,
            covered: false,
            excused: false,
            put_away: false,
            was_covered: false,
            earlier: Vec::new(),
            ready: false,
            last_command: None,
            cards: 0,
            cards_by_computer: 0,
        }
    }

    pub fn person(&self) -> Option<PlayerId> {
        self.occupant.person()
    }

    pub fn computer_plays(&self) -> bool {
        self.covered || self.person().is_none()
    }
}
