//! Putting an unfinished match away. It never ends a match that is rated, or that others still want.

use whist_rules::Seat;

use crate::{Listing, Occupant, Stage, Table, effects, log::Event, seating};

/// What putting a match away would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PutAway {
    /// The match has not begun, and the seat becomes free.
    FreesSeat,
    /// The match ends, with no winner.
    Ends,
    /// The match goes on, and a computer plays the seat until its owner comes back.
    HandsOver,
    /// The table waits, since its cards can be played only once.
    Waits,
}

impl PutAway {
    /// `None` for a match that has ended.
    pub fn of(listing: &Listing, seat: Seat) -> Option<PutAway> {
        let is_wanted_by = |other: Seat| {
            matches!(listing.seats[other], Some(Occupant::Person(_))) && !listing.put_away[other]
        };
        let is_wanted = seat.clockwise().into_iter().skip(1).any(is_wanted_by);
        match listing.stage {
            Stage::Waiting => Some(PutAway::FreesSeat),
            Stage::Playing if listing.is_booked() => Some(PutAway::HandsOver),
            Stage::Playing if listing.contest.is_some() => Some(PutAway::Waits),
            Stage::Playing if listing.rated || is_wanted => Some(PutAway::HandsOver),
            Stage::Playing => Some(PutAway::Ends),
            Stage::Over | Stage::Closed => None,
        }
    }
}

pub fn events(table: &Table, seat: Seat) -> Vec<Event> {
    match PutAway::of(&effects::listing(table), seat) {
        Some(PutAway::FreesSeat) => seating::unseat(table, seat),
        Some(PutAway::Ends) => vec![Event::Closed],
        Some(PutAway::HandsOver | PutAway::Waits) => vec![Event::PutAway { seat }],
        None => Vec::new(),
    }
}
