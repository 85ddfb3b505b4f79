//! Verdicts by what a player could know. Nothing here sees more than a [`View`].
//!
//! The best of several noisy estimates is too high on average. So the champion first names its choice, and
//! the cost of differing from it is then measured on fresh layouts.

use whist_rules::{Card, CardSet, Game, View};

use super::{BidReview, CardReview, Verdict, reasons, rounded};
use crate::{Budget, Champion, Strategy, champion::Estimate, coach, situation::Situation};

const CHOOSING: Champion = Champion::new(Budget::FULL);
/// Enough for the tricks to expect, where there is nothing to compare.
const OUTLOOK: Champion = Champion::new(Budget(20_000));
const GLANCE: Champion = Champion::new(Budget(60_000));
const MEASURE: Champion = Champion::new(Budget(400_000));
const LONG_MEASURE: Champion = Champion::new(Budget(1_500_000));

/// Fixed, so that a verdict follows from the view alone.
const CHOOSING_SEED: u64 = 0x7265_7669_6577;
const MEASURING_SEED: u64 = CHOOSING_SEED + 1;
const CONFIRMING_SEED: u64 = CHOOSING_SEED + 2;
const EXPLAINING_SEED: u64 = CHOOSING_SEED + 3;

/// A mistake's cost is at least this many standard errors.
const CERTAINTY: f32 = 3.0;
/// Below this many points, a cost says more about the champion's habits than about the card.
const LEAST_COST: f32 = 0.4;

/// What one choice costs against another.
#[derive(Clone, Copy)]
struct Gap {
    points: f32,
    error: f32,
    /// Whether it clearly lowers the chance of the match as well. Near its end, points may not matter.
    matters: bool,
}

impl Gap {
    fn between<T>(better: &Estimate<T>, worse: &Estimate<T>) -> Gap {
        // Each error is of a difference from the sample's best, so their sum is an upper bound.
        let worth_error = better.worth.error + worse.worth.error;
        Gap {
            points: better.points.value - worse.points.value,
            error: better.points.error + worse.points.error,
            matters: better.worth.value - worse.worth.value > CERTAINTY * worth_error,
        }
    }

    fn is_mistake(self, view: &View) -> bool {
        self.matters && self.points >= least_cost(view).max(CERTAINTY * self.error)
    }

    /// Whether a longer look might give the other verdict.
    fn is_in_doubt(self, view: &View) -> bool {
        let (least, most) = (self.points - CERTAINTY * self.error, self.points + CERTAINTY * self.error);
        most >= least_cost(view) && (least < least_cost(view) || !self.matters)
    }

    fn verdict(self, view: &View) -> Verdict {
        if self.is_mistake(view) { Verdict::Mistake } else { Verdict::Fine }
    }
}

fn least_cost(view: &View) -> f32 {
    // The German rubber counts every trick twice.
    if view.rules.game() == Game::Robber { 2.0 * LEAST_COST } else { LEAST_COST }
}

fn find<T: PartialEq>(estimates: &[Estimate<T>], choice: T) -> &Estimate<T> {
    estimates.iter().find(|estimate| estimate.choice == choice).expect("every legal choice is weighed")
}

/// What `other` costs against `better`, looked at again for longer if the verdict is in doubt.
fn measure<T: Copy + PartialEq>(
    view: &View,
    better: T,
    other: T,
    weigh: fn(&Champion, &View, u64) -> Vec<Estimate<T>>,
) -> (Gap, Vec<Estimate<T>>) {
    let gap_in = |estimates: &[_]| Gap::between(find(estimates, better), find(estimates, other));
    let mut estimates = weigh(&MEASURE, view, MEASURING_SEED);
    if gap_in(&estimates).is_in_doubt(view) {
        estimates = weigh(&LONG_MEASURE, view, CONFIRMING_SEED);
    }
    (gap_in(&estimates), estimates)
}

/// The legal cards that are clearly mistakes, when set beside `better`.
pub(crate) fn mistakes_beside(view: &View, better: Card) -> CardSet {
    let estimates = MEASURE.weigh_cards(view, MEASURING_SEED);
    let is_mistake = |other: &&Estimate<Card>| Gap::between(find(&estimates, better), other).is_mistake(view);
    estimates.iter().filter(is_mistake).map(|other| other.choice).collect()
}

/// Judges `card`, which must be legal in `view`.
pub fn judge_card(view: &View, card: Card) -> CardReview {
    let index = view.plays().map_or(0, |plays| plays.cards().len());
    let equals = Situation::of(view).equals(card);
    let champion = CHOOSING.play(view, CHOOSING_SEED);
    let review = |verdict, estimates: &[Estimate<Card>], why: coach::Explanation| CardReview {
        index,
        card,
        champion,
        verdict,
        cost: 0.0,
        error: 0.0,
        tricks: rounded(find(estimates, card).tricks.value),
        principle: why.principle,
        reason: why.reason,
        margin: None,
        equals: equals - card.into(),
    };
    if equals.contains(champion) {
        let is_forced = (view.legal_cards() - equals).is_empty();
        let estimates = if is_forced { OUTLOOK } else { GLANCE }.weigh_cards(view, MEASURING_SEED);
        let others = estimates.iter().filter(|other| !equals.contains(other.choice));
        let gaps: Vec<_> = others.map(|other| Gap::between(find(&estimates, card), other)).collect();
        let least = gaps.iter().map(|gap| gap.points).reduce(f32::min);
        let mut why = coach::commend(view, card, EXPLAINING_SEED);
        why.principle = why.principle.filter(|principle| principle.holds(view, champion));
        return CardReview {
            margin: least.filter(|_| gaps.iter().all(|gap| gap.is_mistake(view))),
            ..review(if is_forced { Verdict::Forced } else { Verdict::Best }, &estimates, why)
        };
    }

    let (gap, estimates) = measure(view, champion, card, Champion::weigh_cards);
    let why = if gap.is_mistake(view) {
        let why = coach::explain(view, champion, card, EXPLAINING_SEED);
        coach::Explanation {
            reason: format!("{} {}", why.reason, reasons::for_cost(card, gap.points)),
            ..why
        }
    } else {
        coach::prefer(view, champion, card, EXPLAINING_SEED)
    };
    let mut review = review(gap.verdict(view), &estimates, why);
    (review.cost, review.error) = (rounded(gap.points.max(0.0)), rounded(gap.error));
    review
}

/// For a seat that is to bid.
pub(super) fn judge_calls(view: &View) -> BidReview {
    let ranked = CHOOSING.weigh_calls(view, CHOOSING_SEED);
    let (champion, other) = (ranked[0].choice, ranked[1].choice);
    let (gap, estimates) = measure(view, champion, other, Champion::weigh_calls);
    let why = coach::explain_calls(view, find(&estimates, champion), find(&estimates, other));
    BidReview {
        champion,
        cost: rounded(gap.points.max(0.0)),
        error: rounded(gap.error),
        other_call: gap.verdict(view),
        principle: why.principle,
        reason: why.reason,
        all_seen_grand: None,
        all_seen_low: None,
    }
}
