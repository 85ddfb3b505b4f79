//! Which puzzle comes next, and all that the page needs to pose it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_players::{
    coach::{self, ShowMe},
    puzzles::{self, Filter, Puzzle},
};
use whist_rules::{Bid, Card, Move, Play, View};
use whist_table::{
    Cause, Refusal,
    learning::{self, Findings, Learning, Mistake, OwnMistake, Place},
};

use super::question::{Choice, Learner, Maxim, Question, Sight, call_of};
use crate::{Visit, coaching};

/// The query of `/puzzles`, which the page passes on to `GET /api/coach/puzzle`.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Wish {
    topic: Option<String>,
    principle: Option<String>,
    own: Option<String>,
    /// Those that have been solved come up too.
    again: Option<String>,
    /// The id of the puzzle shown last.
    after: Option<String>,
    /// How many of their own mistakes the player has just missed. Those wait until the others have had a turn.
    missed: usize,
}

/// The answer of `GET /api/coach/puzzle`.
#[derive(Debug, Serialize, TS)]
pub struct PuzzlePage {
    pub learner: Learner,
    pub title: &'static str,
    pub solved: usize,
    pub total: usize,
    /// Null when none is left.
    pub puzzle: Option<Posed>,
}

#[derive(Debug, Serialize, TS)]
pub struct Posed {
    pub id: String,
    /// For a mistake of the player's own.
    pub place: Option<Place>,
    pub heading: String,
    pub question: Question,
    /// What the best choice is compared with, when the player has found it.
    pub tempting: Move,
}

impl Wish {
    /// The player's unsolved mistakes with the next one first, if those are what is wished for.
    pub fn mistakes_in_turn<'a>(&self, learning: &'a Learning) -> Vec<(&'a Findings, &'a Mistake)> {
        let mut due = if self.own.is_some() { learning.due() } else { Vec::new() };
        let passed = self.missed.checked_rem(due.len()).unwrap_or(0);
        due.rotate_left(passed);
        due
    }

    /// Refuses a topic or a principle that does not exist.
    pub fn filter(&self) -> Result<Filter, Refusal> {
        let unknown = |what| Cause::NotFound.because(format!("No puzzles have that {what}."));
        Ok(match (&self.principle, &self.topic) {
            (Some(id), _) => Filter::Principle(id.parse().map_err(|_| unknown("principle"))?),
            (_, Some(id)) => Filter::Topic(id.parse().map_err(|_| unknown("topic"))?),
            _ => Filter::All,
        })
    }
}

/// How many of some puzzles are solved, and how many there are.
pub(super) fn tally(filter: Filter, learning: &Learning) -> (usize, usize) {
    (
        filter.puzzles().filter(|puzzle| learning.puzzles.contains(&puzzle.id)).count(),
        filter.puzzles().count(),
    )
}

/// A job for where the host does its long work, since every choice is explained. If the wish is for the player's
/// own mistakes, `own` is the next of them.
pub fn page(
    visit: Visit,
    wish: &Wish,
    learning: &Learning,
    own: Option<OwnMistake>,
) -> Result<impl FnOnce() -> PuzzlePage + use<>, Refusal> {
    let (learner, filter) = (Learner::of(visit), wish.filter()?);
    let (title, (solved, total), puzzle) = if wish.own.is_some() {
        let total = learning.mistakes().count();
        let puzzle = own.map(|own| (of_mistake(&own), Some(own.place)));
        ("Your own mistakes", (total - learning.due().len(), total), puzzle)
    } else {
        let is_solved = |puzzle: &Puzzle| wish.again.is_none() && learning.puzzles.contains(&puzzle.id);
        let title = match filter {
            Filter::All => "Puzzles",
            Filter::Topic(topic) => topic.name(),
            Filter::Principle(principle) => principle.name(),
        };
        let puzzle = puzzles::next(filter, is_solved, wish.after.as_deref());
        (title, tally(filter, learning), puzzle.map(|puzzle| (puzzle.clone(), None)))
    };
    let puzzle = move || puzzle.map(|(puzzle, place)| pose(&puzzle, place));
    Ok(move || PuzzlePage { learner, title, solved, total, puzzle: puzzle() })
}

fn of_mistake(OwnMistake { view, mistake, .. }: &OwnMistake) -> Puzzle {
    let made = |choice| match choice {
        learning::Choice::Call(call) => Move::Bid(view.plain_bid(call)),
        learning::Choice::Card(card) => Move::Play(card),
    };
    Puzzle::from_mistake(*view, made(mistake.better), made(mistake.played), mistake.principle())
}

fn pose(puzzle: &Puzzle, place: Option<Place>) -> Posed {
    let view = &puzzle.view;
    let choices = puzzle.judge_all().into_iter().map(|judgement| Choice {
        choice: judgement.choice,
        call: call_of(view, judgement.choice),
        then: judgement.right.then(|| Sight::of(&after(*view, judgement.choice))),
        principle: judgement.principle.map(Maxim::from),
        reply: judgement.reason,
    });
    Posed {
        id: puzzle.id.clone(),
        place,
        heading: match puzzle.difficulty {
            Some(difficulty) => format!("{} puzzle.", difficulty.name()),
            None => "From your own play.".into(),
        },
        question: Question {
            sight: Sight::of(view),
            prompt: prompt(view),
            best: puzzle.answer,
            choices: choices.collect(),
        },
        tempting: puzzle.tempting,
    }
}

/// A puzzle has no other hands, so nothing follows the seat's own move.
fn after(mut view: View, choice: Move) -> View {
    match (choice, &mut view.public.plays) {
        (Move::Play(card), Some(plays)) => {
            plays.push(card);
            view.hand.remove(card);
        }
        _ => view.bid = choice.card().map(Bid::Card),
    }
    view
}

fn prompt(view: &View) -> String {
    let Some(plays) = view.plays() else { return "Look your hand over. Do you grand, or bid low?".into() };
    let aim = match (plays.contract().trump, plays.contract().play) {
        (Some(trump), _) => format!("Trumps are {}.", trump.name()),
        (None, Play::High) => "You want tricks.".into(),
        (None, Play::Low) => "You want to avoid tricks.".into(),
    };
    let question = if plays.current().is_empty() { "What do you lead" } else { "What do you play" };
    match plays.tricks().len() {
        0 => format!("{aim} {question} to the first trick?"),
        done => format!("{aim} {question} to trick {}? Press “Tricks” to see the play so far.", done + 1),
    }
}

/// A job that plays out a puzzle's answer beside another card.
pub fn show_me(id: &str, other: &str) -> Result<impl FnOnce() -> ShowMe + use<>, Refusal> {
    let puzzle = puzzles::find(id).ok_or_else(|| Cause::NotFound.because("There is no such puzzle."))?;
    let other = other.parse::<Card>().ok().filter(|&card| puzzle.view.legal_cards().contains(card));
    let (Move::Play(better), Some(other)) = (puzzle.answer, other) else {
        return Err(Cause::Illegal.because("That card cannot be played in this puzzle."));
    };
    Ok(move || coach::show_me(&puzzle.view, better, other, coaching::SEED))
}
