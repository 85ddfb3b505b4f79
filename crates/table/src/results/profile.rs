//! What a player's page and the leaderboard show.

use serde::Serialize;

use super::{HandTally, MatchTally, Participant, Pool, Rating};
use crate::Player;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub player: Player,
    /// For each of [`Pool::ALL`], played or not.
    pub statistics: Vec<Statistics>,
    /// The twenty most frequent, from the most.
    pub partners: Vec<Partner>,
}

/// A player's record in one pool, without chosen deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Statistics {
    pub pool: Pool,
    pub rating: Rating,
    /// The rating after each rated match, with the oldest first. A long career is sampled evenly, to 200
    /// points that end with the latest.
    pub chart: Vec<RatingPoint>,
    pub matches: MatchTally,
    pub hands: HandTally,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatingPoint {
    /// Counts rated matches from 1.
    pub number: u32,
    pub at: i64,
    pub value: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Partner {
    pub who: Participant,
    pub played: u32,
    pub won: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    /// From 1.
    pub rank: u32,
    pub player: Player,
    pub rating: Rating,
}
