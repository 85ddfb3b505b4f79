//! What the page is told of a private table's group.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::Seat;

use crate::Relation;

/// Where the viewer stands at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Seated,
    /// A member of the group who has no seat in this match.
    Bench,
    /// On the bench because the seat was handed over. `reclaim` takes it back.
    Displaced,
    /// Waits for a seated person to answer.
    Knocking,
    /// Has been let in, but the seat's own device may still refuse.
    Admitted,
    Declined,
    /// By the host.
    Removed,
    Watching,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum KnockAnswer {
    /// To the seat that they claim, else to a computer's, else to the bench.
    Admit,
    /// They only share a name with someone seated.
    AdmitAsNew,
    /// Also how a seat's own device refuses to give it up.
    Decline,
}

#[derive(Debug, Serialize, TS)]
pub struct PersonInfo {
    pub player: i64,
    pub name: String,
    /// False while the name is a made-up one.
    pub named: bool,
    pub avatar: String,
    pub relation: Option<Relation>,
}

#[derive(Debug, Serialize, TS)]
pub struct GroupInfo {
    /// The lasting link is `/g/KEY`.
    pub key: String,
    /// An `https` address.
    pub call: Option<String>,
    /// Cannot be removed.
    pub founder: i64,
    /// Whether the viewer wants to sit out the next match.
    pub resting: bool,
    /// The members without a seat who are connected.
    pub bench: Vec<BenchInfo>,
    pub knocks: Vec<KnockInfo>,
    /// Finished, over all time.
    pub matches: u32,
    /// After this time, in epoch milliseconds, `evening` is the last evening's.
    pub evening_ends_at: i64,
    pub evening: TallyInfo,
    pub all_time: TallyInfo,
}

#[derive(Debug, Serialize, TS)]
pub struct BenchInfo {
    pub person: PersonInfo,
    pub resting: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct KnockInfo {
    pub person: PersonInfo,
    /// The seat of the guest whose name they gave.
    pub claims: Option<Seat>,
    /// Once they have been let in: the milliseconds in which that seat's device can refuse.
    pub time_left: Option<u32>,
}

/// Each with the most wins first.
#[derive(Debug, Serialize, TS)]
pub struct TallyInfo {
    pub people: Vec<TallyLine>,
    pub partnerships: Vec<TallyLine>,
}

#[derive(Debug, Serialize, TS)]
pub struct TallyLine {
    pub names: Vec<String>,
    pub played: u32,
    pub won: u32,
}
