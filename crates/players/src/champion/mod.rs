//! The champion: a policy learned by self-play, and a search that plays it out on likely layouts.
//!
//! `docs/champion.md` describes the method.

mod bidding;
mod equity;
mod features;
mod hints;
mod inference;
mod knowledge;
mod lines;
mod math;
mod memo;
mod network;
mod open_play;
mod policy;
mod race;
mod sampler;
mod search;
mod seen;
mod soundness;
#[cfg(test)]
mod tests;
mod trust;
mod walk;

/// What `examples/train` builds on.
#[cfg(feature = "train")]
pub mod train {
    pub use super::{features::*, math::*, network::*, policy::*, seen::*};
}

use whist_rules::{Bid, Call, Card, View};

use crate::{Strategy, conventions};
use knowledge::Knowledge;
pub(crate) use lines::{Layout, PlayedOut, play_both};
use network::Weights;
use race::Goal;
use soundness::SmallEnding;

/// How much a decision may think, in simulated cards. It counts work, not time, so that a seed repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u32);

impl Budget {
    pub const FULL: Self = Self(180_000);
}

impl Default for Budget {
    fn default() -> Self {
        Self::FULL
    }
}

/// What one card or call is expected to bring to the player's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate<T> {
    pub choice: T,
    /// What the champion maximises: the chance of the match, on the scale of points in an even match.
    /// Only differences mean anything.
    pub worth: Mean,
    /// The side's points for this hand, less the other side's.
    pub points: Mean,
    /// The side's tricks at the end of this hand. In a low hand fewer are better.
    pub tricks: Mean,
}

/// A mean over sampled layouts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub value: f32,
    /// The standard error of its paired difference from the best choice's.
    pub error: f32,
}

/// The strongest player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Champion {
    budget: Budget,
}

impl Champion {
    pub const fn new(budget: Budget) -> Self {
        Self { budget }
    }

    /// Every legal card, best first. Touching cards share an estimate. Empty unless the seat is on turn.
    pub fn weigh_cards(&self, view: &View, seed: u64) -> Vec<Estimate<Card>> {
        let Some(knowledge) = Knowledge::on_turn(view) else { return Vec::new() };
        let mut runs =
            search::race(Weights::shipped(), view, &knowledge, self.budget, Goal::WeighAll, seed).estimates();
        if let Some(ending) = SmallEnding::of(view, &knowledge) {
            ending.correct(&mut runs);
        }
        let cards_of = |run: Estimate<u64>| {
            let usual = policy::usual_card(&knowledge.seen, run.choice);
            let cards = std::iter::once(usual).chain(seen::each(run.choice & !(1 << usual)));
            let Estimate { worth, points, tricks, .. } = run;
            cards.map(move |card| Estimate { choice: card_at(card), worth, points, tricks })
        };
        runs.into_iter().flat_map(cards_of).collect()
    }

    /// Both calls, best first. They assume that every earlier bid is low, since otherwise this one does not
    /// count. Empty unless the seat is to bid.
    pub fn weigh_calls(&self, view: &View, seed: u64) -> Vec<Estimate<Call>> {
        bidding::weigh(Weights::shipped(), view, self.budget, Goal::WeighAll, seed)
    }
}

impl Strategy for Champion {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        view.plain_bid(bidding::weigh(Weights::shipped(), view, self.budget, Goal::FindBest, seed)[0].choice)
    }

    fn play(&self, view: &View, seed: u64) -> Card {
        let knowledge = Knowledge::on_turn(view).expect("the seat is on turn");
        if features::only_run(&knowledge.seen, knowledge.hand).is_some() {
            return conventions::preferred(view, view.legal_cards());
        }
        let race = search::race(Weights::shipped(), view, &knowledge, self.budget, Goal::FindBest, seed);
        let (mut values, ending) = (race.values(), SmallEnding::of(view, &knowledge));
        loop {
            let card = conventions::choose(view, &by_card(values.iter().copied()), conventions::CLOSE / 2.0);
            let runs = values.iter().map(|&(run, _)| run);
            let chosen = runs.clone().find(|run| run >> card.index() & 1 == 1).expect("it is one of them");
            if ending.as_ref().is_none_or(|ending| ending.outclassing(chosen, runs) == 0) {
                return card;
            }
            values.retain(|&(run, _)| run != chosen);
        }
    }
}

/// The learned policy alone: no search, and no regard for the score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instinct;

impl Instinct {
    /// The policy's score for each legal card, in tricks. Only differences mean anything, and more is better.
    /// Empty unless the seat is on turn.
    pub fn values(&self, view: &View) -> Vec<(Card, f32)> {
        let Some(Knowledge { seen, hand, .. }) = Knowledge::on_turn(view) else { return Vec::new() };
        let choices = policy::choices(Weights::shipped(), &seen, hand);
        by_card(choices.runs.into_iter().zip(choices.scores))
    }

    /// By how many points a grand beats a low bid, if every earlier bid is low. `None` in the trump games.
    pub fn grand_advantage(&self, view: &View) -> Option<f32> {
        let setting = knowledge::bid_setting(&view.rules.minnesota()?, view.public.dealer, view.seat);
        Some(policy::grand_advantage(Weights::shipped(), setting, view.hand.bits()))
    }
}

impl Strategy for Instinct {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        let grands = self.grand_advantage(view).is_some_and(|advantage| advantage > 0.0);
        view.plain_bid(if grands { Call::Grand } else { Call::Low })
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        conventions::choose(view, &self.values(view), conventions::CLOSE)
    }
}

/// Gives each of some touching cards their run's value.
fn by_card(runs: impl IntoIterator<Item = (u64, f32)>) -> Vec<(Card, f32)> {
    runs.into_iter()
        .flat_map(|(run, value)| seen::each(run).map(move |card| (card_at(card), value)))
        .collect()
}

fn card_at(bit: u8) -> Card {
    Card::from_index(bit.into())
}
