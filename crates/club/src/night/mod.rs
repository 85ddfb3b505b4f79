//! A night: its terms, who is there, and its rounds.

mod deals;
mod decide;
mod enter;
mod event;
mod form;
mod picks;
mod plan;
mod possible;
mod results;
mod round;
mod screens;
pub mod sheet;
mod terms;

use std::collections::{BTreeMap, BTreeSet};

pub use deals::SetDeal;
pub use decide::{Command, Then, check_company, check_opening, decide, open};
pub use enter::enter;
pub use event::{Event, Score, Seating, Source, Venue};
pub use form::{Fault, Line, enter_lines};
pub use picks::{free, hand_over, pick};
pub use plan::rounds_to_come;
pub use results::{Prize, Standing, prizes, season_table, standings};
pub use round::{Entry, Round, Table};
pub use screens::{PlayedHand, Screen, enter_played};
pub use terms::{Counts, Format, Place, Terms};
use whist_table::{Cause, PlayerId, Refusal, log::Key};

use crate::{Club, ClubId, MemberId, NightId, Secret, club::put, log::Fold};

#[derive(Clone, Debug, PartialEq)]
pub struct Night {
    pub id: NightId,
    pub club: ClubId,
    pub secret: Secret,
    pub terms: Terms,
    /// In epoch milliseconds.
    pub opened_at: i64,
    /// Who is to be seated in the next round. In pairs, partners are side by side.
    pub present: Vec<MemberId>,
    /// The `seq` just after the terms or `present` last changed: a form drawn before that is stale.
    pub arranged: u32,
    pub rounds: Vec<Round>,
    pub finished: bool,
    /// Who has taken which name for this night.
    pub picks: BTreeMap<MemberId, PlayerId>,
    /// The name that each person last took, even if it has been freed since.
    pub picked_by: BTreeMap<PlayerId, MemberId>,
    pub at_home: BTreeSet<MemberId>,
    pub seq: u32,
}

impl Night {
    pub fn round(&self, number: u32) -> Result<&Round, Refusal> {
        let round = (number as usize).checked_sub(1).and_then(|index| self.rounds.get(index));
        round.ok_or_else(|| Cause::Late.because(format!("Round {number} has not been seated.")))
    }

    pub fn table(&self, round: u32, number: u32) -> Result<&Table, Refusal> {
        let table = self.round(round)?.table(number);
        table.ok_or_else(|| Cause::Late.because(format!("Round {round} has no table {number}.")))
    }

    /// The latest round, until the night is over.
    pub fn current(&self) -> Option<&Round> {
        self.rounds.last().filter(|_| !self.finished)
    }

    /// All who are here, or were in any round.
    pub fn everyone(&self) -> BTreeSet<MemberId> {
        self.rounds.iter().flat_map(Round::members).chain(self.present.iter().copied()).collect()
    }

    /// Someone who has been merged since the night began stays under the id that they began it with.
    pub fn knows_as(&self, club: &Club, member: MemberId) -> MemberId {
        let mut known = self.present.iter().copied().chain(self.rounds.iter().flat_map(Round::members));
        known.find(|&it| club.same_as(it) == club.same_as(member)).unwrap_or(member)
    }

    /// For the QR code on a table's card, all night long.
    pub fn table_key(&self, table: u32) -> Key {
        Key(self.secret.id("card", &[table]))
    }

    /// For shuffling a duplicate deal.
    pub fn deal_seed(&self, round: u32, deal: u32) -> [u8; 32] {
        self.secret.derive("deal", &[round, deal])
    }

    fn round_mut(&mut self, number: u32) -> Option<&mut Round> {
        self.rounds.get_mut((number as usize).checked_sub(1)?)
    }

    fn table_mut(&mut self, round: u32, number: u32) -> Option<&mut Table> {
        self.round_mut(round)?.tables.get_mut((number as usize).checked_sub(1)?)
    }

    fn seat(&mut self, number: u32, tables: Vec<Seating>, out: Vec<MemberId>) -> Option<()> {
        let old = self.round(number).ok();
        let table = |(number, Seating { seats, venue })| {
            let entries = old.and_then(|old| old.table(number)).map(|old| old.entries.clone());
            Table { number, seats, venue, entries: entries.unwrap_or_default() }
        };
        let tables = (1..).zip(tables).map(table).collect();
        let (closed, screens_stopped) = old.map_or((false, false), |old| (old.closed, old.screens_stopped));
        let round = Round { number, tables, out, started_at: None, closed, screens_stopped };
        put(&mut self.rounds, (number as usize).checked_sub(1)?, round)
    }
}

impl Fold for Night {
    type Event = Event;

    fn begin(event: Event, opened_at: i64) -> Option<Night> {
        let Event::Opened { id, club, secret, terms } = event else { return None };
        let (present, rounds, picks, picked_by, at_home) = Default::default();
        Some(Night {
            id,
            club,
            secret,
            terms,
            opened_at,
            present,
            arranged: 0,
            rounds,
            finished: false,
            picks,
            picked_by,
            at_home,
            seq: 0,
        })
    }

    fn apply(&mut self, event: Event, at: i64) -> Option<()> {
        match event {
            Event::Opened { .. } => return None,
            Event::Changed { terms } => (self.terms, self.arranged) = (terms, self.seq + 1),
            Event::Present { members } => (self.present, self.arranged) = (members, self.seq + 1),
            Event::Seated { round, tables, out } => self.seat(round, tables, out)?,
            Event::Withdrawn { round } => _ = self.rounds.pop_if(|last| last.number == round)?,
            Event::Moved { round, table, venue } => self.table_mut(round, table)?.venue = venue,
            Event::Started { round } => self.round_mut(round)?.started_at = Some(at),
            Event::Entered { round, table, deal, score, by } => {
                self.table_mut(round, table)?.entries.push(Entry { deal, score, by, at });
            }
            Event::Closed { round } => {
                let round = self.round_mut(round)?;
                (round.closed, round.screens_stopped) = (true, true);
            }
            Event::Reopened { round } => {
                self.round_mut(round)?.closed = false;
                self.finished &= (round as usize) < self.rounds.len();
            }
            Event::Finished => self.finished = true,
            Event::Picked { member, player: Some(player) } => {
                self.picks.insert(member, player);
                self.picked_by.insert(player, member);
            }
            Event::AtHome { member, at_home: true } => _ = self.at_home.insert(member),
            Event::AtHome { member, at_home: false } => _ = self.at_home.remove(&member),
            Event::Picked { member, player: None } => _ = self.picks.remove(&member),
        }
        Some(())
    }

    fn seq(&self) -> u32 {
        self.seq
    }

    fn count_step(&mut self) {
        self.seq += 1;
    }
}
