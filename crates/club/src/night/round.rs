//! A round, its tables, and the results that were entered for them.

use whist_table::MatchId;

use super::{Score, Source, Terms, Venue};
use crate::MemberId;

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub number: u32,
    pub tables: Vec<Table>,
    pub out: Vec<MemberId>,
    /// In epoch milliseconds.
    pub started_at: Option<i64>,
    /// Only an organiser can still enter its results.
    pub closed: bool,
    /// It has been closed at some time, which ended its matches on screen for good.
    pub screens_stopped: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub number: u32,
    /// North, East, South and West. A computer plays where there is nobody.
    pub seats: [Option<MemberId>; 4],
    pub venue: Venue,
    /// All that were ever made, oldest first.
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub deal: Option<u32>,
    pub score: Option<Score>,
    pub by: Source,
    pub at: i64,
}

impl Round {
    pub fn table(&self, number: u32) -> Option<&Table> {
        self.tables.get((number as usize).checked_sub(1)?)
    }

    pub fn table_of(&self, member: MemberId) -> Option<&Table> {
        self.tables.iter().find(|table| table.seats.contains(&Some(member)))
    }

    /// Those who play, and then those who sit out.
    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.tables.iter().flat_map(|table| table.seats).flatten().chain(self.out.iter().copied())
    }

    /// Nothing would be lost by seating it afresh, and no card of it has been shown on a screen.
    pub fn is_untouched(&self) -> bool {
        let is_dealt = |table: &Table| self.started_at.is_some() && table.on_screen().is_some();
        !self.closed && self.tables.iter().all(|table| table.entries.is_empty() && !is_dealt(table))
    }
}

impl Table {
    /// If all four seats have one.
    pub fn members(&self) -> Option<[MemberId; 4]> {
        let [north, east, south, west] = self.seats;
        Some([north?, east?, south?, west?])
    }

    pub fn on_screen(&self) -> Option<MatchId> {
        if let Venue::Screen(id) = self.venue { Some(id) } else { None }
    }

    /// The entries that still matter: the organiser's last word, and any since.
    pub fn live_entries(&self, deal: Option<u32>) -> impl Iterator<Item = &Entry> {
        let last_word = self.entries.iter().rposition(|it| it.deal == deal && it.by.is_organiser());
        let since = self.entries[last_word.unwrap_or(0)..].iter();
        since.filter(move |entry| entry.deal == deal && entry.score.is_some())
    }

    /// The organiser's last word, or else the first entry.
    pub fn result(&self, deal: Option<u32>) -> Option<Score> {
        self.live_entries(deal).next()?.score
    }

    /// Entries disagree, and no organiser has spoken since.
    pub fn is_disputed(&self, deal: Option<u32>) -> bool {
        let result = self.result(deal);
        self.live_entries(deal).any(|entry| entry.score != result)
    }

    pub fn is_complete(&self, terms: &Terms) -> bool {
        terms.deals().into_iter().all(|deal| self.result(deal).is_some())
    }

    pub fn has_dispute(&self, terms: &Terms) -> bool {
        terms.deals().into_iter().any(|deal| self.is_disputed(deal))
    }

    /// The sum of the results so far.
    pub fn total(&self, terms: &Terms) -> Option<Score> {
        let results = terms.deals().into_iter().filter_map(|deal| self.result(deal));
        results.reduce(|sum, it| sum + it)
    }
}
