//! The customs that make a partner easy to play with. `docs/players.md` lists them.

mod follow;
mod lead;
mod low;
mod reading;

use whist_rules::{Card, CardSet, Play, View};

use crate::situation::Situation;
use reading::Reading;

/// Cards whose values differ by less than this many tricks are as good as each other.
pub const CLOSE: f32 = 0.02;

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
    let leads_high = at.play == Play::High && at.trick.is_none();
    let allowed = |&(card, value): &(Card, f32)| {
        value + if leads_high { lead::allowance(&at, &reading, card) } else { 0.0 }
    };
    let best = values.iter().map(allowed).fold(f32::MIN, f32::max);
    let candidates = values.iter().filter(|choice| allowed(choice) >= best - close).map(|choice| choice.0);
    by_the_book(&at, &reading, candidates.collect())
}

fn by_the_book(at: &Situation, reading: &Reading, candidates: CardSet) -> Card {
    match (at.play, at.trick) {
        (Play::High, None) => lead::choose(at, reading, candidates),
        (Play::High, Some(trick)) => follow::choose(at, reading, trick, candidates),
        (Play::Low, None) => low::lead(at, candidates),
        (Play::Low, Some(trick)) => low::follow(at, trick, candidates),
    }
}
