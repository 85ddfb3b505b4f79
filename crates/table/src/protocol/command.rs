//! From the page to the server.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::{Bid, Card, Rules, Seat};

use super::KnockAnswer;
use crate::{PlayerId, Relation, log::Terms};

/// Answered by one `ack` or one `error` with the same `id`. Sending a move again does no harm.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// Any number below 2^32 that this player has not just used.
    pub id: u32,
    /// The position that the player was looking at. Only the first six actions check it.
    pub position: u32,
    pub action: Action,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Bid {
        bid: Bid,
    },
    Play {
        card: Card,
    },
    /// In place of a bid: has the cards dealt again. See `can_throw_in`.
    ThrowIn,
    NextHand,
    /// Undoes the player's last card and all since.
    TakeBack,
    /// Also answered by a `hint`.
    Hint,
    /// At a waiting table: takes this seat, or any, or else a place on the bench. After the start: knocks.
    Sit {
        seat: Option<Seat>,
    },
    /// Gives up knocking, or a seat at a waiting table. In a match, a computer plays until the player resumes.
    Leave,
    /// Takes the match off the player's list; see [`PutAway`](crate::PutAway).
    PutAway,
    /// Never from a page: a guest's daily deals go with them to the account that they sign in to.
    #[serde(skip)]
    SignIn {
        player: PlayerId,
    },
    /// Never from a page: a club's night gives the sender this seat.
    #[serde(skip)]
    TakeBooked {
        seat: Seat,
    },
    /// Never from a page: a club's night has no more use for this table.
    #[serde(skip)]
    CallOff,
    /// The page has skipped the cut and the deal, so computer players need not wait for them.
    Skip,
    /// Takes the seat back from the computer. Any move does that too.
    Resume,
    /// Lets a computer play for someone who is not connected.
    Cover {
        seat: Seat,
    },
    /// Host only.
    Configure {
        setup: Setup,
    },
    /// Host only.
    Swap {
        a: Seat,
        b: Seat,
    },
    /// Host only: seats a computer player, or with null empties the seat. A person goes to the bench, if there is one.
    Assign {
        seat: Seat,
        computer: Option<String>,
    },
    /// Gives empty seats to computer players and deals. See `can_start`.
    Start,
    /// Offers or joins a rematch; also answered by a `goto`.
    PlayAgain,
    /// Up to 200 characters. At a rated table, one of the catalogue's phrases.
    Chat {
        text: String,
    },
    /// Mutes or blocks someone at the table, or with null undoes that.
    Relate {
        player: i64,
        relation: Option<Relation>,
    },
    /// Opens a match against the computer to friends. See `can_invite`.
    Invite,
    /// For anyone seated.
    AnswerKnock {
        player: i64,
        answer: KnockAnswer,
    },
    /// Takes back a seat that was handed over.
    Reclaim,
    /// Whether to sit out the next match.
    Rest {
        resting: bool,
    },
    /// Host only: gives a member this seat at a waiting table.
    Place {
        player: i64,
        seat: Seat,
    },
    /// Host only: puts someone out of the group.
    Remove {
        player: i64,
    },
    /// Host only: the old link and code stop working.
    ChangeLink,
    /// Host only: the table's name and the link to its video call. Either may be empty.
    Describe {
        name: String,
        call: String,
    },
    /// Lets the page notice a dead connection.
    Ping,
}

/// A table's [`Terms`], as a page sees and sets them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub rules: Rules,
    /// If not, players keep the seats that they have.
    pub cut_for_partners: bool,
    /// Seconds for a turn, from 10 to 300. Public and rated tables must have a clock.
    pub clock: Option<u16>,
    /// Needs accounts, a preset without house rules, and a cut for partners.
    pub rated: bool,
    /// The level of computer players drawn for empty seats; any if null.
    pub level: Option<u8>,
}

impl From<Setup> for Terms {
    fn from(Setup { rules, cut_for_partners, clock, rated, level }: Setup) -> Terms {
        Terms { rules, cut_for_partners, clock, rated, level }
    }
}

impl From<Terms> for Setup {
    fn from(Terms { rules, cut_for_partners, clock, rated, level }: Terms) -> Setup {
        Setup { rules, cut_for_partners, clock, rated, level }
    }
}
