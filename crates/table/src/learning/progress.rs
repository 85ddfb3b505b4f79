//! What a player's findings add up to.

use std::collections::BTreeMap;

use whist_players::coach::Principle;

use super::{Findings, Learning, RECENT_HANDS};

/// What the mistakes against one principle have cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weakness {
    pub principle: Principle,
    pub mistakes: u32,
    pub points: f32,
}

impl Learning {
    /// The hands of which the player played most, in the order of play.
    pub fn whole_hands(&self) -> Vec<&Findings> {
        self.hands.iter().filter(|hand| hand.is_whole()).collect()
    }

    /// Over the latest hands only, so that a habit which has been mended drops out. The dearest is first.
    pub fn weaknesses(&self) -> Vec<Weakness> {
        let mut sums = BTreeMap::new();
        let recent = self.hands.iter().rev().filter(|hand| hand.cards > 0).take(RECENT_HANDS as usize);
        for mistake in recent.flat_map(|hand| &hand.mistakes) {
            let Some(principle) = mistake.principle() else { continue };
            let sum = sums.entry(principle).or_insert(Weakness { principle, mistakes: 0, points: 0.0 });
            sum.mistakes += 1;
            sum.points += mistake.cost;
        }
        let mut weaknesses: Vec<_> = sums.into_values().collect();
        weaknesses.sort_by(|a, b| b.points.total_cmp(&a.points));
        weaknesses
    }
}

/// The points lost a hand. There must be a hand.
pub fn average_loss(hands: &[&Findings]) -> f64 {
    hands.iter().map(|hand| f64::from(hand.points_lost())).sum::<f64>() / hands.len() as f64
}
