//! What an organiser chooses for a night.

use serde::{Deserialize, Serialize};
use whist_rules::{Rules, RulesSpec};
use whist_table::Refusal;

use crate::{
    club::title,
    limits::{LONGEST_ROUND_MINUTES, MOST_HANDS, MOST_ROUNDS},
    log::illegal,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub title: String,
    pub season: u32,
    pub format: Format,
    /// In a drive, the losers move in place of the winners.
    pub losers_move: bool,
    pub duplicate: bool,
    /// Of one round: a fixed number of hands, with ties standing.
    pub rules: Rules,
    pub counts: Counts,
    pub rounds: u32,
    /// For the timer of each round, if there is one.
    pub minutes: Option<u32>,
    pub place: Place,
    /// Computer players fill the last table, on screen, so that nobody sits out.
    pub computers: bool,
    /// It came in as a sheet, so its format and its hands are guesses.
    #[serde(default)]
    pub imported: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Drive,
    Mixer,
    Pairs,
}

/// Where tables are played, unless one is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Hall,
    Online,
    /// A table is on screen if anyone at it is at home.
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counts {
    Tricks,
    Points,
}

impl Counts {
    /// Tricks say nothing in a game that has low hands.
    pub fn of(rules: Rules) -> Counts {
        if rules.minnesota().is_some() { Counts::Points } else { Counts::Tricks }
    }
}

impl Terms {
    /// In a round.
    pub fn hands(&self) -> u32 {
        RulesSpec::from(self.rules).hands.map_or(0, i32::unsigned_abs)
    }

    /// What each table has a result for: each deal in duplicate, and otherwise the round.
    pub fn deals(&self) -> Vec<Option<u32>> {
        if self.duplicate { (1..=self.hands()).map(Some).collect() } else { vec![None] }
    }

    pub(super) fn checked(self) -> Result<Terms, Refusal> {
        if !(1..=MOST_HANDS).contains(&self.hands()) {
            return illegal(format!("A round has from 1 to {MOST_HANDS} hands."));
        }
        if !(1..=MOST_ROUNDS).contains(&self.rounds) {
            return illegal(format!("A night has from 1 to {MOST_ROUNDS} rounds."));
        }
        if self.minutes.is_some_and(|minutes| !(1..=LONGEST_ROUND_MINUTES).contains(&minutes)) {
            return illegal(format!("A round’s timer runs for 1 to {LONGEST_ROUND_MINUTES} minutes."));
        }
        Ok(Terms {
            title: title(&self.title)?,
            computers: self.computers && self.place != Place::Hall,
            ..self
        })
    }
}
