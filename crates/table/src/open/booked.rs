//! Opening a table of a club's night.

use rand::CryptoRng;
use whist_rules::{BySeat, Dealing, Match, Rules, Seat};

use super::{Opened, Opener, contest::SUBSTITUTES};
use crate::{
    Occupant, PlayerId, Policy, Refusal, TableKind,
    log::{Booking, Event, Opening, Terms},
    seating,
};

impl<R: CryptoRng> Opener<'_, R> {
    /// Deals at once, from North. Computer players sit where there is no member. `deals` are for duplicate.
    pub fn booked(
        mut self,
        booking: Booking,
        rules: Rules,
        members: BySeat<Option<u32>>,
        deals: Vec<Dealing>,
    ) -> Result<Opened, Refusal> {
        let (clock, dealer) = (Policy::booked(booking.duplicate).clock, Seat::North);
        let terms = Terms { rules, cut_for_partners: false, clock, rated: false, level: None };
        let first = deals.first().copied().unwrap_or_else(|| Match::new(rules, dealer).shuffle(self.rng));
        let opening = Opening { booking: Some(booking), deals, ..self.opening(TableKind::Friends, terms) };
        let (mut draft, mut computers) = (self.draft(opening)?, SUBSTITUTES.into_iter().cycle());
        for (seat, member) in members.iter() {
            let occupant = match *member {
                Some(member) => Occupant::Person(PlayerId::awaited(member)),
                None => Occupant::computer(seating::character(computers.next().expect("they go round"))?),
            };
            draft.add([Event::Seated { seat, occupant: Some(occupant) }])?;
        }
        let started = Event::Started { came_from: BySeat(Seat::ALL), dealer, cut: None };
        draft.add([started, seating::dealt(first, false, self.rng)])?;
        Ok(draft.finish())
    }
}
