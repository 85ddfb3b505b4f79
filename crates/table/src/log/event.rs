//! The stored log of a table. Every release must read what earlier ones wrote: add variants, and fields
//! with defaults, but rename nothing.

use serde::{Deserialize, Serialize};
use whist_rules::{Bid, BySeat, Card, Cut, Dealing, HandRecord, Salt, Seat};

use crate::{
    Computers, MatchId, Occupant, PlayerId,
    protocol::{Setup, TableKind},
};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Opened(Box<Opening>),
    Configured {
        setup: Setup,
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
    },
    Dealt {
        dealing: Dealing,
        salt: Salt,
        practice: bool,
    },
    /// `command` is the id of the person's command; a computer's move has none.
    Bid {
        seat: Seat,
        bid: Bid,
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
    Rematch {
        table: MatchId,
        by: PlayerId,
    },
    Closed,
}

impl Event {
    /// Whether this leaves the seats and the set-up as they were.
    pub fn is_play(&self) -> bool {
        use Event::*;
        matches!(
            self,
            Dealt { .. } | Bid { .. } | Played { .. } | Ready { .. } | TookBack { .. } | Hinted { .. }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub kind: TableKind,
    pub setup: Setup,
    pub code: Option<String>,
    /// How the computer players were chosen, for a rematch.
    pub computers: Computers,
    /// At a rematch, whom each seat is kept for.
    pub expected: BySeat<Option<PlayerId>>,
    /// The table that a practice deal came from.
    pub origin: Option<MatchId>,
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

#[derive(Serialize, Deserialize)]
struct Body<E> {
    v: u32,
    events: E,
}

/// The events of one step go into one row, so that they are stored together or not at all.
pub fn encode(events: &[Event]) -> String {
    serde_json::to_string(&Body { v: VERSION, events }).expect("events are plain data")
}

pub fn decode(body: &str) -> Result<Vec<Event>, String> {
    let body: Body<Vec<Event>> = serde_json::from_str(body).map_err(|error| error.to_string())?;
    if body.v == VERSION { Ok(body.events) } else { Err(format!("version {} is unknown", body.v)) }
}
