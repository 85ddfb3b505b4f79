//! What goes into a session, and what comes out.

use whist_players::coach::Hint;
use whist_rules::{BySeat, Move, Seat};

use crate::{
    MatchId, Person, PlayerId, Question, Refusal, Relation,
    log::{Invitation, Key, Step, StoredStep},
    protocol::{Action, Command, Message, RatingInfo},
};

/// The time on two clocks, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// Since 1970. It dates the log, and may jump.
    pub wall: i64,
    /// From any start, and never set. Every wait is measured by it.
    pub steady: i64,
}

/// Where a session runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// New at each start of the host, so that the connections of an earlier run are known to be dead.
    pub node: i64,
    /// The nodes that are alive, where others may run the same table.
    pub peers: Option<Vec<i64>>,
}

/// A page that has opened the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caller {
    /// Unique on its node.
    pub socket: u64,
    /// The same for each socket that one browser tab opens.
    pub tab: u64,
    pub player: Option<PlayerId>,
    /// From the link by which the page came.
    pub key: Option<Key>,
    /// The page reconnected by itself, which must not unseat a device that is in use.
    pub resume: bool,
}

#[derive(Debug)]
pub enum Input {
    Connect(Caller),
    Disconnect {
        socket: u64,
    },
    Command {
        socket: u64,
        command: Command,
    },
    /// The host acts for a player who has no socket here, and gets an [`Output::Answer`].
    Ask {
        ticket: u64,
        player: PlayerId,
        action: Action,
    },
    /// Answers [`Output::Think`].
    Thought {
        position: u32,
        seat: Seat,
        choice: Move,
    },
    /// Answers [`Output::Hint`], if a hint came in time.
    Hint {
        socket: u64,
        position: u32,
        hint: Option<Hint>,
    },
    /// Answers [`Output::Errand`].
    Done {
        asker: Asker,
        outcome: Outcome,
    },
    /// Answers [`Output::Seek`], for each person who now sits elsewhere.
    Moved {
        player: PlayerId,
        table: MatchId,
    },
    /// Another node may have added to the log; up to this step, if that is known.
    LogGrew {
        to: Option<u32>,
    },
    ChatGrew,
    PlayerChanged(PlayerId),
    /// The nodes that are alive have changed.
    Peers(Vec<i64>),
}

/// Who waits for the outcome of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    Socket { socket: u64, id: u32 },
    Host { ticket: u64 },
}

/// With the table that the player should now go to, if there is one.
pub type Outcome = Result<Option<MatchId>, Refusal>;

pub enum Output {
    Send {
        socket: u64,
        message: Message,
    },
    /// The session has already forgotten the socket.
    Close {
        socket: u64,
    },
    /// Nothing more comes out until [`Session::reply`](super::Session::reply) has been called.
    Store(Request),
    Think(Box<Question>),
    Hint {
        socket: u64,
        question: Box<Question>,
    },
    Errand {
        asker: Asker,
        player: PlayerId,
        errand: Errand,
    },
    /// Moves these people, who wait for strangers, to an older table with room for everyone here.
    Seek {
        movers: Vec<PlayerId>,
    },
    Answer {
        ticket: u64,
        outcome: Outcome,
    },
    /// Nothing is left to do until the next input, or until this time by the steady clock.
    Sleep {
        until: Option<i64>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Append(Step),
    Steps {
        from: u32,
    },
    People(Vec<PlayerId>),
    /// A new key, and a code that leads to it.
    Invitation,
    /// Of those seated, with the changes once the match is over.
    Ratings,
    Chat {
        after: i64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Committed,
    /// The log already has a step of that number.
    Conflict,
    Steps(Vec<StoredStep>),
    /// Those that exist.
    People(Vec<Person>),
    Ratings(BySeat<Option<RatingInfo>>),
    Chat(Vec<Said>),
    Invitation(Invitation),
}

/// The part of a command that lies outside the table's log.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Say(String),
    Relate {
        other: PlayerId,
        relation: Option<Relation>,
    },
    /// Opens this table if nobody has yet, and seats the player there.
    Rematch(MatchId),
}

/// A line of chat, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    /// Counts from 1 within a match.
    pub id: i64,
    pub player: PlayerId,
    pub text: String,
}
