//! What sets one kind of table apart from another. Nothing else looks at the kind.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Hand, Match};

/// Stored in the log: rename nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableKind {
    /// One person and three computer players; it starts at once.
    #[default]
    Computer,
    /// Found only by its link or code.
    Friends,
    /// Listed in the lobby, with a host.
    Open,
    /// Filled by "Play now"; it starts when full.
    Quick,
}

/// The seconds for a turn at a public or rated table, unless its host chooses.
pub const PUBLIC_CLOCK: u16 = 45;
/// Against the computer, the clock only stops a player from walking away from a rated loss.
const LONE_CLOCK: u16 = 300;
/// At a club's night nobody is hurried, but one empty chair must not hold up every table.
pub const BOOKED_CLOCK: u16 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub entry: Entry,
    pub start: Start,
    /// Hints and take-backs, for someone who is the only person at the table.
    pub help: bool,
    pub deals: Deals,
    /// Seconds for a turn, at a table that must have a clock.
    pub clock: Option<u16>,
    /// Whether the table waits while nobody is there, rather than being played to its end.
    pub pauses: bool,
    /// The milliseconds for which a waiting table keeps the seat of someone who is not connected.
    pub keeps_seat: Option<i64>,
}

/// Who may sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Nobody,
    /// Whoever has the link or the code.
    Invited,
    /// Anyone, unless a block stands between them and someone seated.
    Anyone,
    /// Those whom a club's night sends.
    Booked,
}

/// When play starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    AtOnce,
    /// The host also sets the terms and the seats.
    ByHost,
    /// Or, after a wait, when anyone asks.
    WhenFull,
}

/// Where deals come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deals {
    Shuffled,
    /// The player chose the deal, and may know it.
    Chosen,
    /// Others meet the same cards, and the results are compared.
    Shared,
}

impl Policy {
    pub fn of(kind: TableKind, rated: bool, deals: Deals) -> Policy {
        let (entry, start, keeps_seat) = match kind {
            TableKind::Computer => (Entry::Nobody, Start::AtOnce, None),
            TableKind::Friends => (Entry::Invited, Start::ByHost, None),
            TableKind::Open => (Entry::Anyone, Start::ByHost, Some(300_000)),
            TableKind::Quick => (Entry::Anyone, Start::WhenFull, Some(20_000)),
        };
        let pauses = !rated && entry != Entry::Anyone;
        let clock = (!pauses).then_some(if entry == Entry::Nobody { LONE_CLOCK } else { PUBLIC_CLOCK });
        Policy { entry, start, help: !rated && deals != Deals::Shared, deals, clock, pauses, keeps_seat }
    }

    pub fn booked(duplicate: bool) -> Policy {
        Policy {
            entry: Entry::Booked,
            start: Start::AtOnce,
            help: false,
            deals: if duplicate { Deals::Shared } else { Deals::Shuffled },
            clock: Some(BOOKED_CLOCK),
            pauses: false,
            keeps_seat: None,
        }
    }

    pub fn is_public(self) -> bool {
        self.entry == Entry::Anyone
    }

    pub fn has_host(self) -> bool {
        self.start != Start::WhenFull && self.entry != Entry::Booked
    }

    pub fn has_code(self) -> bool {
        self.start == Start::ByHost
    }

    pub fn has_chat(self) -> bool {
        self.entry != Entry::Nobody
    }

    /// Whether the same play must get the same replies, however busy the host is. Nobody plays for the person,
    /// either, and the table ends only with its last card.
    pub fn is_contest(self) -> bool {
        self.deals == Deals::Shared && self.entry == Entry::Nobody
    }

    /// The hands whose cards any reader may see: at every kind of table, those that are over. Who may read a table
    /// with daily deals is for [`daily::check_reader`](crate::daily::check_reader) to say, and in duplicate for the night.
    pub fn public_hands(self, game: &Match) -> &[Hand] {
        game.finished_hands()
    }
}
