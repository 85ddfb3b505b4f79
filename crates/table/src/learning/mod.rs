//! What is kept of a player's learning. Every host stores it as one document of bounded size, as JSON that later
//! releases must read: add fields with defaults, and rename nothing.

mod findings;
mod judge;
mod progress;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_players::review::VERSION;

pub use findings::{Choice, Findings, Mistake, OwnMistake, Place};
pub use judge::{Judge, OwnHand};
pub use progress::{Weakness, average_loss};

use crate::{Cause, MatchId, Refusal};

/// How many of a player's latest hands are judged without being asked for.
pub const RECENT_HANDS: u32 = 60;
/// How many hands' findings are kept.
pub const MOST_HANDS: usize = 300;
pub const MOST_LESSONS: usize = 100;
pub const MOST_PUZZLES: usize = 2000;
pub const LONGEST_ID: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learning {
    /// The ids of those done.
    pub lessons: BTreeSet<String>,
    /// The ids of those solved.
    pub puzzles: BTreeSet<String>,
    /// In the order of play.
    pub hands: Vec<Findings>,
}

/// The body of `POST /api/learning`: something that has been done or solved.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Lesson(String),
    Puzzle(String),
    Mistake(Place),
}

/// The answer of `GET /api/review/own`, and of the same with `/TABLE`. Asking starts the judging.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Judging {
    /// The hands that have no findings yet.
    pub left: u32,
}

/// A match, and how many of its hands have been played.
pub type Played = (MatchId, u32);

impl Mark {
    /// Refuses what no lesson or puzzle could be called.
    pub fn check(&self) -> Result<(), Refusal> {
        let (Mark::Lesson(id) | Mark::Puzzle(id)) = self else { return Ok(()) };
        if (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Ok(());
        }
        Err(Cause::Malformed.because("There is no such lesson or puzzle."))
    }
}

impl Learning {
    /// A mistake that is no longer kept needs no mark.
    pub fn mark(&mut self, mark: &Mark) -> Result<(), Refusal> {
        mark.check()?;
        let (ids, id, most) = match mark {
            Mark::Lesson(id) => (&mut self.lessons, id, MOST_LESSONS),
            Mark::Puzzle(id) => (&mut self.puzzles, id, MOST_PUZZLES),
            Mark::Mistake(place) => {
                let hand = self.hands.iter_mut().filter(|hand| hand.is(place.table, place.hand));
                let mistakes = hand.flat_map(|hand| &mut hand.mistakes);
                mistakes.filter(|it| it.index == place.index).for_each(|it| it.solved = true);
                return Ok(());
            }
        };
        if ids.len() >= most && !ids.contains(id) {
            return Err(Cause::TooMany.because(format!("No more than {most} of these can be kept.")));
        }
        ids.insert(id.clone());
        Ok(())
    }

    /// Takes the place of earlier findings for the hand, but what was solved stays so. The oldest hands make
    /// room, except those of the same match, so that the review of an old match can be completed.
    pub fn keep(&mut self, mut new: Findings) {
        if let Some(found) = self.hands.iter().position(|hand| hand.is(new.table, new.hand)) {
            let mut old = self.hands.remove(found);
            if old.version > new.version {
                std::mem::swap(&mut old, &mut new);
            }
            for mistake in &mut new.mistakes {
                mistake.solved |= old.mistakes.iter().any(|old| old.index == mistake.index && old.solved);
            }
        }
        let table = new.table;
        let place = self.hands.partition_point(|hand| (hand.at, hand.hand) <= (new.at, new.hand));
        self.hands.insert(place, new);
        if self.hands.len() > MOST_HANDS {
            self.hands.remove(self.hands.iter().position(|hand| hand.table != table).unwrap_or(0));
        }
    }

    /// Adds what `other` has, as far as there is room.
    pub fn merge(&mut self, other: Learning) {
        let lessons = other.lessons.into_iter().map(Mark::Lesson);
        for mark in lessons.chain(other.puzzles.into_iter().map(Mark::Puzzle)) {
            let _ = self.mark(&mark);
        }
        other.hands.into_iter().filter(Findings::is_sound).for_each(|hand| self.keep(hand));
    }

    /// The hands, by match and number, that this version of the coach has yet to judge. `matches` has the latest
    /// first, and no more than the latest `most` hands are looked at.
    pub fn lacking(&self, matches: &[Played], most: u32) -> Vec<(MatchId, u32)> {
        let hands =
            matches.iter().flat_map(|&(table, hands)| (1..=hands).rev().map(move |hand| (table, hand)));
        let is_judged = |table, hand| self.hands.iter().any(|it| it.is(table, hand) && it.version >= VERSION);
        hands.take(most as usize).filter(|&(table, hand)| !is_judged(table, hand)).collect()
    }

    pub fn mistakes(&self) -> impl DoubleEndedIterator<Item = (&Findings, &Mistake)> {
        self.hands.iter().flat_map(|hand| hand.mistakes.iter().map(move |mistake| (hand, mistake)))
    }

    /// The mistakes that have not been solved, with the dearest first, and of equals the latest.
    pub fn due(&self) -> Vec<(&Findings, &Mistake)> {
        let mut due: Vec<_> = self.mistakes().rev().filter(|(_, mistake)| !mistake.solved).collect();
        due.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
        due
    }
}

/// Which of a player's hands are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Recent,
    Match(MatchId),
}

impl Scope {
    /// Together they are fewer than are kept, so that judging for one never undoes the other.
    pub fn most_hands(self) -> u32 {
        match self {
            Scope::Recent => RECENT_HANDS,
            Scope::Match(_) => 200,
        }
    }
}
