//! From the server to the page.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_players::coach::Hint;
use whist_rules::{Bid, BySeat, BySide, Card, CardSet, Contract, Cut, HandScore, Score, Seal, Seat};

use super::{GroupInfo, Me, PersonInfo, Setup, Standing, TableKind};
use crate::{Refusal, Relation, Stage};

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// Always first. A page from another `build` reloads itself.
    Hello { build: &'static str, me: Option<Me>, server: ServerInfo },
    /// `table` and `history` come with the first state, and later whenever they may have changed.
    State {
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        table: Option<Box<TableInfo>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        history: Option<Vec<FinishedHand>>,
        now: Box<Now>,
    },
    /// The command is safely stored; the state that shows it came just before.
    Ack { id: u32 },
    Error {
        id: Option<u32>,
        #[serde(flatten)]
        refusal: Refusal,
    },
    Hint {
        position: u32,
        #[serde(flatten)]
        hint: Hint,
    },
    /// New lines, oldest first; on connecting, the recent ones. Only the seated and the bench get them.
    Chat {
        lines: Vec<ChatLine>,
        /// They were said before this socket could hear them.
        earlier: bool,
    },
    /// This person has deleted their account, and their chat with it.
    Erased { player: i64 },
    /// The player now sits at another table.
    Goto { table: String },
    /// Another tab or device has the seat. The socket closes, and the page must not reconnect unasked.
    Replaced,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ServerInfo {
    /// The offline app. There is no server, so nothing that needs other people or devices may be offered.
    pub alone: bool,
    /// The page belongs to the player who started this private game on their own computer.
    pub owner: bool,
    /// A central server, with accounts and a lobby.
    pub central: bool,
    /// The origin for links that others open, where the page's own would not reach them.
    pub share_origin: Option<String>,
}

/// What seldom changes.
#[derive(Debug, Serialize, TS)]
pub struct TableInfo {
    /// The page is `/t/ID`, which is the invitation where there is no group.
    pub id: String,
    pub kind: TableKind,
    pub stage: Stage,
    /// The group's name, for its members and those who are invited.
    pub name: Option<String>,
    /// The short code; for the company only.
    pub code: Option<String>,
    pub setup: Setup,
    pub seats: BySeat<Option<SeatInfo>>,
    /// Null for a watcher. The cut for partners may change it.
    pub you: Option<Seat>,
    pub standing: Standing,
    /// Whether `sit` would give the viewer a seat, a place in the group or a knock.
    pub can_join: bool,
    pub can_invite: bool,
    /// May be on the bench, or away.
    pub host: Option<PersonInfo>,
    /// Whom each empty seat is kept for.
    pub held: BySeat<Option<PersonInfo>>,
    /// For its members.
    pub group: Option<GroupInfo>,
    /// A rematch has been opened, and the group's link leads there.
    pub moved_on: bool,
    /// The people here whose chat the viewer has hidden.
    pub muted: Vec<i64>,
    pub can_start: bool,
    /// Whether hints, take-backs and playing a deal again are allowed.
    pub can_practise: bool,
    pub pace: Pace,
    pub cut: Option<Cut>,
    /// The name of the player who has offered a rematch.
    pub rematch_by: Option<String>,
    /// The deals are chosen or shared, so nothing here counts in the statistics. The table closes after them.
    pub practice: bool,
    /// The player's own table that this practice deal came from.
    pub origin: Option<String>,
    pub contest: Option<ContestInfo>,
    pub booking: Option<BookingInfo>,
}

/// The table is one of a club's night. For its people, `/night/NIGHT` leads back there.
#[derive(Debug, Serialize, TS)]
pub struct BookingInfo {
    pub night: String,
    pub round: u32,
    pub table: u32,
    /// Its hands have no replay until every table has played them.
    pub duplicate: bool,
}

/// Others play the same cards.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ContestInfo {
    /// The results are at `/daily/DAY`.
    Daily { day: String, hands: usize },
    /// The plays are compared at `/challenge/LINK`.
    Challenge { link: String },
}

#[derive(Debug, Serialize, TS)]
pub struct SeatInfo {
    pub name: String,
    pub avatar: String,
    /// A person's id; the profile is `/players/ID`. Null for a computer player.
    pub player: Option<i64>,
    pub connected: bool,
    /// A computer is playing for this person.
    pub covered: bool,
    pub relation: Option<Relation>,
    /// At a rated table.
    pub rating: Option<RatingInfo>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct RatingInfo {
    pub value: i32,
    pub provisional: bool,
    /// Once the match is over.
    pub change: Option<i32>,
    /// Why the change is not the usual one.
    pub note: Option<&'static str>,
}

/// The milliseconds that the server leaves for each animation before a computer moves or a clock starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Pace {
    pub cut: u32,
    pub deal: u32,
    /// For each bid turned over.
    pub reveal: u32,
    /// Before any computer's bid or card.
    pub card: u32,
    /// A full trick lies on the table, and is then swept, within this.
    pub trick: u32,
}

/// What changes with each move.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Now {
    /// Grows with each deal, card and take-back, and once for all four bids.
    pub position: u32,
    /// After the last finished hand.
    pub score: Score,
    /// Whose bid, card or "Next hand" is wanted.
    pub awaiting: Vec<Seat>,
    /// The milliseconds until a computer acts for the people awaited.
    pub time_left: Option<u32>,
    /// The hand dealt last, which stays once it is finished.
    pub hand: Option<HandInfo>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct HandInfo {
    /// From 1. Odd and even hands use different packs.
    pub number: u32,
    pub dealer: Seat,
    /// Fixes the deal; the record has the salt once the hand is over.
    pub hash: Seal,
    pub laid: BySeat<bool>,
    /// The bids that were turned over, in that order.
    pub shown: Vec<(Seat, Bid)>,
    pub turned: Option<Card>,
    /// Null during the bidding.
    pub contract: Option<Contract>,
    pub plays: Vec<Card>,
    /// Of each finished trick, and so the leader of the next.
    pub winners: Vec<Seat>,
    /// There has been a hint or a take-back.
    pub helped: bool,
    /// Who threw in the deal that this one replaces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub thrown_in_by: Option<Seat>,
    /// Null for a watcher.
    pub mine: Option<Mine>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Mine {
    /// With any card that is laid as a bid.
    pub cards: CardSet,
    pub bid: Option<Bid>,
    /// What may be laid or played now.
    pub legal: CardSet,
    /// What the two buttons lay; null unless a bid is wanted.
    pub grand: Option<Bid>,
    pub low: Option<Bid>,
    pub can_take_back: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(optional, as = "Option<bool>")]
    pub can_throw_in: bool,
}

/// A line of the score sheet, with all that the log needs. Its replay is `/t/ID/hands/NUMBER`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct FinishedHand {
    pub number: u32,
    pub dealer: Seat,
    pub shown: Vec<(Seat, Bid)>,
    pub turned: Option<Card>,
    pub contract: Contract,
    pub plays: Vec<Card>,
    pub winners: Vec<Seat>,
    pub tricks: BySide<u8>,
    pub score: HandScore,
    pub helped: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct ChatLine {
    pub id: i64,
    pub name: String,
    pub player: i64,
    pub text: String,
}
