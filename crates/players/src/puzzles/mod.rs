//! Puzzles: positions in which one choice is clearly best. `docs/puzzles.md` describes how they are found.
//!
//! A puzzle is a [`View`], so it holds nothing that its seat may not know.

pub mod fairness;
mod judge;
pub mod notation;
#[cfg(test)]
mod tests;
mod topic;

use std::sync::LazyLock;

pub use judge::{Judgement, are_alike, explain};
use serde::Serialize;
pub use topic::Topic;
use ts_rs::TS;
use whist_rules::{Move, View};

use crate::{coach::Principle, protocol};

static SET: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let read = |line| notation::Entry::read(line).expect("the set is tested").puzzle();
    include_str!("set.tsv").lines().map(read).collect()
});

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// Twelve hex digits that follow from the view alone. They are stored, so the way must never change.
    pub id: String,
    pub topic: Topic,
    /// `None` for a player's own mistake.
    pub difficulty: Option<Difficulty>,
    /// True of the answer, and not of the tempting choice.
    pub principle: Option<Principle>,
    pub view: View,
    pub answer: Move,
    /// The wrong choice that the computer players make most, or that the player made.
    pub tempting: Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// For a puzzle that this many of the cast get wrong.
    pub const fn of(misses: u8) -> Difficulty {
        match misses {
            ..=2 => Difficulty::Easy,
            3..=4 => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }

    pub const fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard"][self as usize]
    }
}

impl Puzzle {
    /// For a mistake that a review has found. Both choices must be legal in `view`.
    pub fn from_mistake(view: View, better: Move, chosen: Move, principle: Option<Principle>) -> Puzzle {
        let (id, topic) = (id_of(&view), Topic::of(&view));
        Puzzle { id, topic, difficulty: None, principle, view, answer: better, tempting: chosen }
    }
}

fn id_of(view: &View) -> String {
    let seats = [view.seat, view.public.dealer].map(|seat| seat.index() as u64);
    let totals = view.score.total.0.map(|total| total as u64);
    let shown = view.public.shown.0.into_iter().flatten().filter_map(|bid| bid.card());
    let played = view.plays().into_iter().flat_map(|plays| plays.cards().iter().copied());
    let cards = shown.chain(view.public.turned).chain(played).map(|card| card.index() as u64);
    let words = [view.hand.bits()].into_iter().chain(seats).chain(totals).chain(cards);
    format!("{:012x}", words.fold(0, protocol::mix) >> 16)
}

/// The whole set, from easy to hard, with the topics mixed.
pub fn all() -> &'static [Puzzle] {
    &SET
}

pub fn find(id: &str) -> Option<&'static Puzzle> {
    all().iter().find(|puzzle| puzzle.id == id)
}

/// A part of the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    All,
    Topic(Topic),
    /// A rare principle may have no puzzles.
    Principle(Principle),
}

impl Filter {
    pub fn admits(self, puzzle: &Puzzle) -> bool {
        match self {
            Filter::All => true,
            Filter::Topic(topic) => puzzle.topic == topic,
            Filter::Principle(principle) => puzzle.principle == Some(principle),
        }
    }

    /// From easy to hard.
    pub fn puzzles(self) -> impl Iterator<Item = &'static Puzzle> {
        all().iter().filter(move |puzzle| self.admits(puzzle))
    }
}

/// The easiest unsolved puzzle past the one with the id `after`. Those that were missed or skipped come
/// round again after the hardest. `None` once all are solved.
pub fn next(
    filter: Filter,
    is_solved: impl Fn(&Puzzle) -> bool,
    after: Option<&str>,
) -> Option<&'static Puzzle> {
    let last = all().iter().position(|puzzle| Some(&puzzle.id[..]) == after);
    let (earlier, later) = all().split_at(last.map_or(0, |last| last + 1));
    later.iter().chain(earlier).find(|puzzle| filter.admits(puzzle) && !is_solved(puzzle))
}
