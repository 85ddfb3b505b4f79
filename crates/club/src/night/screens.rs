//! The tables that are played on screen: which they are, what each is opened with, and what it reports.

use whist_rules::{BySeat, Dealing, Seat};
use whist_table::{MatchId, PlayerId, Refusal, log::Booking};

use super::{Counts, Event, Night, Place, Round, Score, Source, Table, Venue, enter};
use crate::{
    MemberId,
    log::{already_done, illegal},
};

/// A table whose match is to be in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub id: MatchId,
    pub booking: Booking,
    pub seats: BySeat<Option<MemberId>>,
}

impl Screen {
    pub fn seat_of(&self, member: MemberId) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.seats[seat] == Some(member))
    }
}

/// A hand that was finished on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayedHand {
    pub table: MatchId,
    pub number: u32,
    pub ns_tricks: i32,
    pub points: Score,
}

impl Table {
    /// Whether its match on screen has given this result, whatever an organiser has made of it.
    pub fn is_reported(&self, deal: Option<u32>) -> bool {
        self.entries.iter().any(|entry| (entry.deal, entry.by) == (deal, Source::Screen))
    }
}

impl Night {
    /// Those of the round in play, once it has begun, that have hands to report.
    pub fn screens(&self) -> impl Iterator<Item = Screen> {
        let round = self.current().filter(|round| round.started_at.is_some() && !round.screens_stopped);
        round.into_iter().flat_map(move |round| {
            let is_in_play = |table: &&Table| !self.terms.deals().into_iter().all(|it| table.is_reported(it));
            round.tables.iter().filter(is_in_play).filter_map(move |table| {
                let (night, duplicate) = (self.id.0, self.terms.duplicate);
                let booking = Booking { night, round: round.number, table: table.number, duplicate };
                Some(Screen { id: table.on_screen()?, booking, seats: BySeat(table.seats) })
            })
        })
    }

    pub fn screen_of(&self, member: MemberId) -> Option<Screen> {
        self.screens().find(|screen| screen.seat_of(member).is_some())
    }

    /// Changes when a person is to be led somewhere else.
    pub fn place_of(&self, player: PlayerId) -> String {
        let Some(member) = self.picked(player).filter(|_| !self.finished) else { return "none".into() };
        let round = self.rounds.iter().rfind(|round| round.started_at.is_some());
        match round.and_then(|round| round.table_of(member)?.on_screen()) {
            Some(table) => table.to_string(),
            None => format!("round-{}", round.map_or(0, |round| round.number)),
        }
    }

    /// None, unless the night is duplicate.
    pub fn dealings(&self, round: u32) -> Vec<Dealing> {
        let deals = self.terms.deals().into_iter().flatten().map(|deal| self.set_deal(round, deal));
        deals.map(|set| Dealing { deal: set.deal, turned: set.turned }).collect()
    }

    pub(super) fn usual_venue(&self, round: u32, table: u32, seats: [Option<MemberId>; 4]) -> Venue {
        let needs_screen = |seat: &Option<MemberId>| seat.is_none_or(|member| self.at_home.contains(&member));
        match self.terms.place {
            Place::Hall => Venue::Hall,
            Place::Both if !seats.iter().any(needs_screen) => Venue::Hall,
            _ => self.new_screen(round, table),
        }
    }

    /// Each step names other matches, so a table that is seated or moved again never meets its earlier one.
    fn new_screen(&self, round: u32, table: u32) -> Venue {
        Venue::Screen(self.secret.id("match", &[round, table, self.seq]))
    }

    /// Why a table must stay where it is, if it must.
    pub fn bar_to_moving(&self, round: &Round, table: &Table) -> Option<&'static str> {
        if round.screens_stopped || round.number as usize != self.rounds.len() {
            Some("That round is over.")
        } else if !table.entries.is_empty() {
            Some("That table already has a result.")
        } else if table.members().is_none() {
            Some("Computer players can play only on screen.")
        } else {
            None
        }
    }
}

pub(super) fn move_table(
    night: &Night,
    round: u32,
    table: u32,
    to_screen: bool,
) -> Result<Vec<Event>, Refusal> {
    let moved = night.table(round, table)?;
    if moved.on_screen().is_some() == to_screen {
        return Err(already_done());
    }
    if let Some(bar) = night.bar_to_moving(night.round(round)?, moved) {
        return illegal(bar);
    }
    let venue = if to_screen { night.new_screen(round, table) } else { Venue::Hall };
    Ok(vec![Event::Moved { round, table, venue }])
}

/// The results that `hands` complete, at tables of `round`. Those that are known make no event.
pub fn enter_played(night: &Night, round: u32, hands: &[PlayedHand]) -> Vec<Event> {
    let (terms, mut events) = (&night.terms, Vec::new());
    let won = |hand: &PlayedHand| match terms.counts {
        Counts::Tricks => Score { ns: hand.ns_tricks, ew: 13 - hand.ns_tricks },
        Counts::Points => hand.points,
    };
    for table in night.round(round).into_iter().flat_map(|round| &round.tables) {
        for deal in terms.deals() {
            let counts = |hand: &&PlayedHand| {
                Some(hand.table) == table.on_screen() && deal.is_none_or(|deal| deal == hand.number)
            };
            let scores: Vec<_> = hands.iter().filter(counts).map(won).collect();
            if scores.len() == terms.hands_per_result() as usize {
                let sum = scores.into_iter().reduce(|sum, it| sum + it);
                events.extend(enter(night, round, table.number, deal, sum, Source::Screen).ok().flatten());
            }
        }
    }
    events
}
