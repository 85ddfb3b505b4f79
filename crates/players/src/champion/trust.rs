//! How likely a seat is to do what it did, whether it plays like the policy or in a way of its own.

use super::features::BidSetting;
use super::math::{logistic, shares};
use super::network::Weights;
use super::policy::{choices, grand_advantage, usual_card};
use super::seen::{PlayKind, Seen};

/// A chance for each of the two [`STYLES`].
pub type ByStyle = [f32; 2];

/// How closely a player follows the policy.
struct Style {
    /// How much less it cares about the policy's scores than the champion does.
    looseness: f32,
    /// The share of cards that follow no reason, so that one odd play rules nothing out.
    whims: f32,
    /// How often the usual one of touching cards is chosen on purpose.
    habit: f32,
}

/// The first fits the champion's own cards. The second is wide enough for players by rule of thumb.
const STYLES: [Style; 2] =
    [Style { looseness: 1.0, whims: 0.04, habit: 0.9 }, Style { looseness: 3.5, whims: 0.1, habit: 0.5 }];

/// Before a seat has done anything.
pub const AT_FIRST: ByStyle = [0.5, 0.5];

/// In points: players differ by about this much on where a grand begins.
const BID_SPREAD: f32 = 0.7;

/// The champion is e times less likely to choose a card that the policy thinks this many tricks worse.
fn temperature(game: PlayKind) -> f32 {
    match game {
        PlayKind::High => 0.045,
        PlayKind::Low => 0.07,
        PlayKind::Trumps => 0.033,
    }
}

/// How likely the player on turn is to choose `card` from `hand`.
pub fn card_chance(weights: &Weights, seen: &Seen, hand: u64, card: u8) -> ByStyle {
    let choices = choices(weights, seen, hand);
    let Some(index) = choices.runs.iter().position(|run| run >> card & 1 == 1) else {
        return STYLES.map(|style| style.whims);
    };
    let (run, legal) = (choices.runs[index], seen.legal(hand).count_ones() as f32);
    let is_usual = f32::from(card == usual_card(seen, run));
    let of_run = shares(&choices.scores, index, STYLES.map(|style| style.looseness * temperature(seen.game)));
    std::array::from_fn(|style| {
        let Style { whims, habit, .. } = STYLES[style];
        let within_run = habit * is_usual + (1.0 - habit) / run.count_ones() as f32;
        (1.0 - whims) * of_run[style] * within_run + whims / legal
    })
}

/// How likely a player of either style is to grand.
pub fn grand_chance(weights: &Weights, setting: BidSetting, hand: u64) -> f32 {
    0.01 + 0.98 * logistic(grand_advantage(weights, setting, hand) / BID_SPREAD)
}
