//! Following, ruffing and discarding, when tricks are wanted.

use whist_rules::{Card, CardSet, Rank};

use super::Reading;
use crate::situation::{Holding, OpenTrick, Situation, above, best_by_suit, bottom};

pub(super) fn choose(at: &Situation, reading: &Reading, trick: OpenTrick, candidates: CardSet) -> Card {
    let attempt = match Holding::of(at.hand, trick.led) {
        _ if at.partner_is_winning(trick) && at.holds(trick, trick.best) => None,
        Some(mine) => attempt(at, trick, mine),
        None => bottom(at.beating(trick)),
    };
    // Where the book's attempt is not on offer, the cheapest other winner keeps its aim.
    let on_offer =
        |card| if candidates.contains(card) { Some(card) } else { bottom(candidates & at.beating(trick)) };
    attempt.and_then(on_offer).unwrap_or_else(|| cheapest(at, reading, candidates))
}

/// Against throwing away a trump, or a winner while there are losers to throw.
pub(super) fn allowance(at: &Situation, trick: OpenTrick, card: Card) -> f32 {
    let takes_over =
        at.beating(trick).contains(card) && !(at.partner_is_winning(trick) && at.holds(trick, trick.best));
    if card.suit() == trick.led || takes_over {
        0.0
    } else if Some(card.suit()) == at.trump {
        -0.3
    } else if at.masters(card.suit()).contains(card) {
        -0.05
    } else {
        0.0
    }
}

/// Higher than it need be for what it does.
pub(super) fn is_odd(at: &Situation, trick: OpenTrick, card: Card) -> bool {
    let (mine, winners) = (at.holding(card.suit()), at.beating(trick));
    if !winners.contains(card) {
        return card != mine.lowest;
    }
    let is_cheapest = Some(card) == bottom(winners);
    if card.suit() != trick.led {
        let fears_an_overruff = trick.played < 3 && at.may_ruff(at.seat.left(), trick.led);
        return !is_cheapest && !fears_an_overruff;
    }
    let is_needless = match trick.played {
        _ if at.partner_is_winning(trick) && at.holds(trick, trick.best) => true,
        1 => card.rank() < Rank::TEN && !at.holds(trick, card),
        2 => false,
        _ => !is_cheapest,
    };
    is_needless && card != mine.lowest
}

/// The card with which to try for the trick, if the book tries at all.
fn attempt(at: &Situation, trick: OpenTrick, mine: Holding) -> Option<Card> {
    let winners = at.beating(trick);
    let sure = winners.into_iter().find(|&card| at.holds(trick, card));
    match trick.played {
        1 => sure.filter(|_| !second_hand_can_wait(at, trick, mine)),
        2 if at.partner_is_winning(trick) && above(at.out, trick.best).is_empty() => None,
        2 => {
            let last_can_follow = !at.may_hold(at.seat.left()).in_suit(mine.suit).is_empty();
            let high = Some(at.lowest_equal(mine.highest)).filter(|&card| winners.contains(card));
            let only_equals = |card| above(at.out, card) == above(at.out, trick.best);
            let attempt = sure.or(if last_can_follow { high } else { bottom(winners) });
            attempt.filter(|&card| !(at.partner_is_winning(trick) && only_equals(card)))
        }
        _ => sure,
    }
}

/// Second hand plays low, unless it can capture an honour, has winners to spare or may not get another chance.
fn second_hand_can_wait(at: &Situation, trick: OpenTrick, mine: Holding) -> bool {
    let honour_led = above(at.out | mine.cards, trick.best).len() <= 4;
    let may_be_ruffed_later = at.trump.is_some_and(|trump| trump != mine.suit);
    let last_chance = at.out.in_suit(mine.suit).len() <= if may_be_ruffed_later { 6 } else { 5 };
    !honour_led && !last_chance && at.masters(mine.suit).len() < 2
}

/// Keeps trumps, winners, the guards of high cards, a suit that may run and a card to return to partner.
fn cheapest(at: &Situation, reading: &Reading, candidates: CardSet) -> Card {
    best_by_suit(candidates, |offered| {
        let (mine, card) = (at.holding(offered.suit), offered.lowest);
        let rivals = above(at.out, mine.highest).len() as i32;
        let may_run = mine.length > at.out.in_suit(mine.suit).len() as i32 / 2 + rivals;
        // With trumps, shortening a suit brings a ruff nearer.
        let length = if at.trump.is_some() { 3 * mine.length } else { 10 * i32::from(may_run) };
        let cost = 200 * i32::from(Some(mine.suit) == at.trump)
            + 80 * i32::from(above(at.out, card).is_empty())
            + 15 * i32::from(rivals <= 3 && mine.length == rivals + 1)
            + 5 * i32::from(reading.to_return == Some(mine.suit) && mine.length == 1)
            + length
            + card.rank().index() as i32
            - 3 * rivals.min(4);
        (card, -cost)
    })
}
