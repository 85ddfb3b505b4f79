//! Low hands: duck as high as you can, win with your highest when you must, and shed unguarded high cards.

use whist_rules::{Card, CardSet};

use crate::situation::{Holding, OpenTrick, Situation, above, below, best_by_suit, top};

/// A small card from a short suit, or from one on which partner can discard and the opponents cannot.
pub(super) fn lead(at: &Situation, candidates: CardSet) -> Card {
    best_by_suit(candidates, |offered| {
        let card = highest_equal(at, offered.lowest, candidates);
        let is_void = |seat| i32::from(at.may_hold(seat).in_suit(offered.suit).is_empty());
        let discards =
            8 * is_void(at.seat.partner()) - 6 * (is_void(at.seat.left()) + is_void(at.seat.right()));
        let merit = discards - below(at.out, card).len() as i32 - 4 * at.holding(offered.suit).length;
        let must_win = above(at.opponents_may_hold(), card).is_empty();
        (card, if must_win { merit - 100 } else { merit })
    })
}

pub(super) fn follow(at: &Situation, trick: OpenTrick, candidates: CardSet) -> Card {
    let Some(offered) = Holding::of(candidates, trick.led) else { return discard(at, candidates) };
    let can_be_covered = |card| trick.played < 3 && !above(at.may_hold(at.seat.left()), card).is_empty();
    match top(below(offered.cards, trick.best)) {
        _ if at.partner_is_winning(trick) && !can_be_covered(trick.best) => offered.highest,
        Some(duck) => duck,
        None if can_be_covered(offered.lowest) && below(at.out, offered.lowest).len() <= 1 => {
            highest_equal(at, offered.lowest, candidates)
        }
        None => offered.highest,
    }
}

/// Keeps a higher card that could have gone at no cost.
pub(super) fn is_odd(at: &Situation, trick: OpenTrick, card: Card) -> bool {
    let winners = at.beating(trick);
    let higher = above(at.hand, card);
    if winners.contains(card) {
        trick.played == 3 && !higher.is_empty()
    } else {
        !(higher - winners).is_empty()
    }
}

fn discard(at: &Situation, candidates: CardSet) -> Card {
    best_by_suit(candidates, |offered| {
        let (mine, card) = (at.holding(offered.suit), offered.highest);
        let unguarded = 2 * below(at.out, mine.lowest).len() as i32 - 3 * mine.length;
        let danger = unguarded - above(at.out, card).len() as i32;
        (card, if below(at.out, card).is_empty() { danger - 100 } else { danger })
    })
}

fn highest_equal(at: &Situation, card: Card, candidates: CardSet) -> Card {
    top(at.equals(card) & candidates).unwrap_or(card)
}
