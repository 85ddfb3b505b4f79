//! All that can happen at a table.

use serde::{Deserialize, Serialize};
use whist_rules::{Bid, BySeat, Card, Cut, Dealing, HandRecord, Rules, Salt, Seat};

use super::GroupEvent;
use crate::{Computers, Day, MatchId, Occupant, PlayerId, TableKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Opened(Box<Opening>),
    Configured {
        #[serde(rename = "setup")]
        terms: Terms,
    },
    Seated {
        seat: Seat,
        occupant: Option<Occupant>,
    },
    Swapped {
        a: Seat,
        b: Seat,
    },
    /// `came_from` is where each seat's player sat before the cut.
    Started {
        came_from: BySeat<Seat>,
        dealer: Seat,
        cut: Option<Cut>,
    },
    /// The hands of another match that led up to a deal which is played again.
    Inherited {
        hands: Vec<HandRecord>,
        /// Who played each.
        #[serde(default)]
        players: Vec<BySeat<Occupant>>,
    },
    Dealt {
        dealing: Dealing,
        salt: Salt,
        /// The player chose this deal.
        #[serde(rename = "practice")]
        known: bool,
    },
    /// `command` is the id of the person's command; a computer's move has none.
    Bid {
        seat: Seat,
        bid: Bid,
        command: Option<u32>,
    },
    /// The hand is given up, and a `Dealt` in the same step replaces it.
    ThrownIn {
        seat: Seat,
        command: Option<u32>,
    },
    Played {
        seat: Seat,
        card: Card,
        command: Option<u32>,
    },
    Ready {
        seat: Seat,
        command: u32,
    },
    /// The hand goes back to its first `cards` cards.
    TookBack {
        seat: Seat,
        cards: u8,
        command: u32,
    },
    Hinted {
        seat: Seat,
    },
    Connected {
        seat: Seat,
        link: Link,
    },
    Disconnected {
        seat: Seat,
    },
    /// A computer plays for the seat's owner from here on.
    Covered {
        seat: Seat,
    },
    Resumed {
        seat: Seat,
    },
    /// As `Covered`, and the match leaves its owner's list until they come back.
    PutAway {
        seat: Seat,
    },
    /// `table` is opened by whoever first finds it missing, so a race leaves no second one behind.
    Rematch {
        table: MatchId,
        by: PlayerId,
    },
    Closed,
    /// An empty seat is kept for someone, or no longer is.
    Held {
        seat: Seat,
        player: Option<PlayerId>,
    },
    Hosted {
        player: PlayerId,
    },
    /// Everyone had gone, but not for long: computers go on playing for those whom they were playing for.
    CarriedOn,
    /// The guest in this seat has signed in as `player`, who is credited with all that they played here.
    SignedIn {
        seat: Seat,
        player: PlayerId,
    },
    Group(GroupEvent),
}

impl From<GroupEvent> for Event {
    fn from(event: GroupEvent) -> Event {
        Event::Group(event)
    }
}

impl Event {
    pub fn is_a_persons_move(&self) -> bool {
        use Event::*;
        matches!(
            self,
            Bid { command: Some(_), .. }
                | ThrownIn { command: Some(_), .. }
                | Played { command: Some(_), .. }
                | Ready { .. }
                | TookBack { .. }
        )
    }

    /// Whether this leaves the seats and the set-up as they were.
    pub fn is_play(&self) -> bool {
        use Event::*;
        matches!(
            self,
            Dealt { .. }
                | Bid { .. }
                | ThrownIn { .. }
                | Played { .. }
                | Ready { .. }
                | TookBack { .. }
                | Hinted { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub kind: TableKind,
    #[serde(rename = "setup")]
    pub terms: Terms,
    pub code: Option<String>,
    /// How the computer players were chosen, for a rematch.
    pub computers: Computers,
    /// At a rematch, whom each seat is kept for.
    pub expected: BySeat<Option<PlayerId>>,
    /// People have cut in, so the rematch does not start by itself.
    #[serde(default)]
    pub awaits_host: bool,
    /// The table that a practice deal came from.
    pub origin: Option<MatchId>,
    /// The computer players' seeds follow from it.
    #[serde(default)]
    pub secret: Option<Salt>,
    /// The table closes after its chosen deal. Those that the first release stored play on.
    #[serde(default)]
    pub one_deal: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    /// These are dealt in turn, and the table closes after the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deals: Vec<Dealing>,
    /// The table holds deals of this day, which are secret until it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// The name of [`PlayerId::SENDER`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sender: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub booking: Option<Booking>,
}

/// A table's place in a club's night. Until someone comes, [`PlayerId::awaited`] keeps their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    pub night: MatchId,
    pub round: u32,
    pub table: u32,
    /// The round's other tables play the same deals.
    pub duplicate: bool,
}

/// Why others meet the same cards, to be compared with the person here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    Daily,
    Challenge {
        /// What follows `/challenge/` in its address.
        link: String,
        origin: MatchId,
        sent: Box<HandRecord>,
    },
    /// Not played here: a copy of a challenge's hand as its sender played it.
    Sent {
        link: String,
    },
}

impl Opening {
    pub fn new(kind: TableKind, terms: Terms) -> Opening {
        let (computers, expected) = Default::default();
        Opening {
            kind,
            terms,
            code: None,
            computers,
            expected,
            awaits_host: false,
            origin: None,
            secret: None,
            one_deal: false,
            contest: None,
            deals: Vec::new(),
            day: None,
            sender: None,
            booking: None,
        }
    }
}

/// What the host of a waiting table decides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub rules: Rules,
    pub cut_for_partners: bool,
    /// Seconds for a turn.
    pub clock: Option<u16>,
    pub rated: bool,
    /// The level of computer players drawn for empty seats.
    pub level: Option<u8>,
}

/// The one connection that controls a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub node: i64,
    /// Unique on its node.
    pub socket: u64,
    /// The same for each socket that one browser tab opens.
    pub tab: u64,
}
