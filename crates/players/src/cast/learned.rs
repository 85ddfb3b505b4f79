//! The three who build on the learned policy, each in a different way.

use whist_rules::{Bid, Card, Play, View};

use crate::{
    Budget, Champion, Instinct, Strategy,
    baseline::bid_grand_if,
    conventions::{self, CLOSE},
    situation::Situation,
};

/// Plays low hands with all the policy's precision. Elsewhere she pays a little for safety.
pub struct Cautious;

impl Strategy for Cautious {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        const MARGIN_IN_POINTS: f32 = 1.0;
        bid_grand_if(Instinct.grand_advantage(view).is_some_and(|points| points > MARGIN_IN_POINTS), view)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        let (at, mut values) = (Situation::of(view), Instinct.values(view));
        if at.play == Play::Low {
            return conventions::choose(view, &values, CLOSE / 2.0);
        }
        values.iter_mut().for_each(|(card, value)| *value += comfort(&at, *card));
        conventions::choose(view, &values, CLOSE)
    }
}

/// The tricks that a cautious player gives up to feel safe with `card`.
fn comfort(at: &Situation, card: Card) -> f32 {
    let (mine, is_plain) = (at.holding(card.suit()), Some(card.suit()) != at.trump);
    let has_been_played = mine.cards.len() + at.out.in_suit(mine.suit).len() < 13;
    let is_master = at.masters(mine.suit).contains(card);
    match at.trick {
        // She cashes her winners, and leaves it to others to open a new suit or to lead trumps.
        None if at.hand.len() < 13 && is_plain => {
            0.15 * f32::from(is_master) + 0.1 * f32::from(has_been_played)
        }
        None if !is_plain => -0.1,
        // She discards from length, to keep a guard in every suit.
        Some(trick) if trick.led != mine.suit && is_plain && !is_master => {
            0.06 * (mine.length.min(4) - 3) as f32
        }
        _ => 0.0,
    }
}

/// The learned policy with a taste for attack. Low hands bore him, and he leaves much of them to the book.
pub struct Intuitive;

impl Strategy for Intuitive {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        Instinct.bid(view, seed)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        const CLOSE_IN_LOW: f32 = 0.15;
        let (at, mut values) = (Situation::of(view), Instinct.values(view));
        if at.play == Play::Low {
            return conventions::choose(view, &values, CLOSE_IN_LOW);
        }
        values.iter_mut().for_each(|(card, value)| *value += zest(&at, *card));
        conventions::choose(view, &values, 1.5 * CLOSE)
    }
}

/// The tricks that an attacking player gives up to draw trumps, or to keep his long suits whole.
fn zest(at: &Situation, card: Card) -> f32 {
    let (mine, is_plain) = (at.holding(card.suit()), Some(card.suit()) != at.trump);
    match at.trick {
        None if !is_plain => 0.1,
        Some(trick) if trick.led != mine.suit && is_plain => 0.05 * (3 - mine.length.min(4)) as f32,
        _ => 0.0,
    }
}

/// Plays by instinct until enough cards have gone to count the rest, and then searches.
pub struct Counter;

impl Strategy for Counter {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        Instinct.bid(view, seed)
    }

    fn play(&self, view: &View, seed: u64) -> Card {
        const TRICKS_SEARCHED: usize = 10;
        const SEARCH: Champion = Champion::new(Budget(6_000));
        if view.hand.len() <= TRICKS_SEARCHED {
            SEARCH.play(view, seed)
        } else {
            conventions::choose(view, &Instinct.values(view), 0.0)
        }
    }
}
