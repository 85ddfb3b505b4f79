//! The customs that make a partner easy to play with. `docs/players.md` lists them.

mod follow;
mod lead;
mod low;
mod reading;

use arrayvec::ArrayVec;
use whist_rules::{Card, CardSet, Play, View};

use crate::situation::Situation;
use reading::Reading;

/// Cards whose values differ by less than this many tricks are as good as each other.
pub const CLOSE: f32 = 0.02;
/// What an odd card of a suit must gain, since a partner will read it as a signal or a blunder.
const ODD: f32 = 0.08;

/// The card of `candidates` that a partner would expect. Given all the legal cards, this is play by the book.
///
/// # Panics
/// Unless the seat is on turn and a candidate is legal.
pub fn preferred(view: &View, candidates: CardSet) -> Card {
    let at = Situation::of(view);
    by_the_book(&at, &Reading::of(view), candidates & at.legal())
}

/// The best card by `values`, which are in tricks with more being better, after allowing for what partner
/// has asked for. The book chooses among those within `close` of the best.
///
/// # Panics
/// Unless the seat is on turn and a legal card has a value.
pub fn choose(view: &View, values: &[(Card, f32)], close: f32) -> Card {
    let (at, reading) = (Situation::of(view), Reading::of(view));
    let allowed: ArrayVec<_, 13> =
        values.iter().map(|&(card, value)| (card, value + allowance(&at, &reading, card))).collect();
    let best = allowed.iter().map(|&(_, value)| value).fold(f32::MIN, f32::max);
    let candidates = allowed.iter().filter(|&&(_, value)| value >= best - close).map(|&(card, _)| card);
    by_the_book(&at, &reading, candidates.collect())
}

/// What [`choose`] adds to the value of each legal card.
pub(crate) fn allowances(view: &View) -> impl Fn(Card) -> f32 {
    let (at, reading) = (Situation::of(view), Reading::of(view));
    move |card| allowance(&at, &reading, card)
}

/// Whether partner has called for trumps, and the side has not led one since.
pub(crate) fn trumps_called(view: &View) -> bool {
    Reading::of(view).trumps_called
}

/// The tricks that it is worth giving up to play `card`, for partner's sake.
fn allowance(at: &Situation, reading: &Reading, card: Card) -> f32 {
    let (is_odd, duty) = match (at.play, at.trick) {
        (Play::High, None) => (lead::is_odd(at, reading, card), lead::allowance(at, reading, card)),
        (Play::High, Some(trick)) => (follow::is_odd(at, trick, card), follow::allowance(at, trick, card)),
        (Play::Low, None) => (false, 0.0),
        (Play::Low, Some(trick)) => (low::is_odd(at, trick, card), 0.0),
    };
    if is_odd { duty - ODD } else { duty }
}

fn by_the_book(at: &Situation, reading: &Reading, candidates: CardSet) -> Card {
    match (at.play, at.trick) {
        (Play::High, None) => lead::choose(at, reading, candidates),
        (Play::High, Some(trick)) => follow::choose(at, reading, trick, candidates),
        (Play::Low, None) => low::lead(at, candidates),
        (Play::Low, Some(trick)) => low::follow(at, trick, candidates),
    }
}
