//! Whether one choice is so much better than every other that it is fair to ask for it.

use whist_rules::{Move, View};

use super::are_alike;
use crate::{Budget, Champion, champion::Mean, situation::Situation};

/// The layouts of a long search.
pub const LONG: u32 = 2000;
/// The points, and the standard errors, by which an answer must beat every other choice.
pub const LEAST_LEAD: f32 = 0.5;
const CERTAINTY: f32 = 3.0;

/// The best choice of a search, and how it compares with each of those that differ from it.
#[derive(Clone, Debug)]
pub struct Lead {
    pub best: Move,
    /// In points.
    gaps: Vec<Mean>,
}

impl Lead {
    /// Plays every choice out on about this many layouts. The seat must be to bid or play.
    pub fn measure(view: &View, layouts: u32, seed: u64) -> Lead {
        let champion = Champion::new(Budget(layouts * work_for_a_layout(view)));
        let points: Vec<_> = if view.is_to_bid() {
            let calls = champion.weigh_calls(view, seed);
            calls.iter().map(|call| (Move::Bid(view.plain_bid(call.choice)), call.points)).collect()
        } else {
            champion
                .weigh_cards(view, seed)
                .iter()
                .map(|card| (Move::Play(card.choice), card.points))
                .collect()
        };
        let (best, most) = points[0];
        let others = points.iter().filter(|(choice, _)| !are_alike(view, best, *choice));
        // Each error is of a difference from the sample's best, so their sum is an upper bound.
        let gaps = others
            .map(|(_, other)| Mean { value: most.value - other.value, error: most.error + other.error });
        Lead { best, gaps: gaps.collect() }
    }

    /// The points by which the best beats the next best: none where there is no real choice.
    pub fn points(&self) -> f32 {
        self.gaps.iter().map(|gap| gap.value).reduce(f32::min).unwrap_or(0.0)
    }

    /// Whether this search bears `answer` out as the one right choice.
    pub fn proves(&self, view: &View, answer: Move) -> bool {
        are_alike(view, self.best, answer)
            && self.points() >= LEAST_LEAD
            && self.gaps.iter().all(|gap| gap.value >= CERTAINTY * gap.error)
    }
}

/// In simulated cards.
fn work_for_a_layout(view: &View) -> u32 {
    /// About what it takes to draw a layout that fits the play so far.
    const DRAWING: usize = 80;
    let Some(plays) = view.plays() else { return 2 * 52 + 8 };
    let at = Situation::of(view);
    let choices = at.legal().into_iter().filter(|&card| at.lowest_equal(card) == card).count();
    (choices * (52 - plays.cards().len()) + DRAWING) as u32
}
