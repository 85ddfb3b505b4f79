//! The two fixed players that others are measured against. Changing either changes every published figure.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::{Bid, Call, Card, Play, Rank, View};

use crate::{
    Strategy,
    situation::{Holding, OpenTrick, Situation, above, below, best_by_suit, bottom, high_card_points, top},
};

/// Makes any legal choice, each as likely as the next.
pub struct Random;

impl Strategy for Random {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        *view.legal_bids().choose(&mut ChaCha8Rng::seed_from_u64(seed)).expect("the seat is to bid")
    }

    fn play(&self, view: &View, seed: u64) -> Card {
        view.legal_cards().choose(&mut ChaCha8Rng::seed_from_u64(seed)).expect("the seat is to play")
    }
}

/// Sound rules of thumb. It remembers the cards and who is void, and reads nothing into anyone's play.
pub struct Baseline;

const POINTS_TO_GRAND: i32 = 13;

impl Strategy for Baseline {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        bid_grand_if(high_card_points(view.hand) >= POINTS_TO_GRAND, view)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        choose(&Situation::of(view))
    }
}

pub(crate) fn bid_grand_if(grand: bool, view: &View) -> Bid {
    view.plain_bid(if grand { Call::Grand } else { Call::Low })
}

pub(crate) fn choose(at: &Situation) -> Card {
    let following = at.trick.and_then(|trick| Holding::of(at.hand, trick.led));
    match (at.play, at.trick, following) {
        (Play::High, None, _) => lead_high(at),
        (Play::High, Some(trick), Some(mine)) => follow_high(at, trick, mine),
        (Play::High, Some(trick), None) => ruff(at, trick).unwrap_or_else(|| discard_high(at)),
        (Play::Low, None, _) => lead_low(at),
        (Play::Low, Some(trick), Some(mine)) => follow_low(at, trick, mine),
        (Play::Low, Some(_), None) => discard_low(at),
    }
}

fn lead_high(at: &Situation) -> Card {
    best_by_suit(at.hand, |mine| {
        // Without trumps a lone master card will keep, and is worth more on top of another's honour.
        let cashes = at.can_run(mine.suit) || at.trump.is_some() && !at.masters(mine.suit).is_empty();
        let has_sequence = at.equals(mine.highest).len() > 1 && above(at.out, mine.highest).len() <= 2;
        let card = if cashes || has_sequence { mine.highest } else { mine.lowest };
        let strength = 4 * mine.length + 10 * i32::from(cashes) + 5 * i32::from(has_sequence);
        let adjustment = if Some(mine.suit) == at.trump {
            if at.can_draw_trumps() { 5 } else { -40 }
        } else if at.opponents_may_ruff(mine.suit) {
            -30
        } else if at.may_ruff(at.seat.partner(), mine.suit) {
            15
        } else {
            0
        };
        (card, strength + adjustment)
    })
}

fn follow_high(at: &Situation, trick: OpenTrick, mine: Holding) -> Card {
    let winners = at.beating(trick);
    if at.partner_is_winning(trick) && at.holds(trick, trick.best) {
        return mine.lowest;
    }
    let can_wait =
        at.trump.is_none() && at.out.in_suit(mine.suit).len() > 5 && at.masters(mine.suit).len() < 2;
    if trick.played == 1 && can_wait && trick.best.rank() < Rank::TEN {
        return mine.lowest;
    }
    let sure = winners.into_iter().find(|&card| at.holds(trick, card));
    let third_hand_high = top(winners).filter(|_| trick.played == 2).map(|card| at.lowest_equal(card));
    sure.or(third_hand_high).unwrap_or(mine.lowest)
}

fn ruff(at: &Situation, trick: OpenTrick) -> Option<Card> {
    let is_safe = at.partner_is_winning(trick) && at.holds(trick, trick.best);
    bottom(at.beating(trick)).filter(|_| !is_safe)
}

/// Throws a small card, and keeps trumps, winners and the guards of high cards.
fn discard_high(at: &Situation) -> Card {
    best_by_suit(at.hand, |mine| {
        let rivals = above(at.out, mine.highest).len() as i32;
        let is_winner = above(at.out, mine.lowest).is_empty();
        let is_guard = rivals <= 3 && mine.length == rivals + 1;
        let cost = 100 * i32::from(Some(mine.suit) == at.trump)
            + 40 * i32::from(is_winner)
            + 15 * i32::from(is_guard)
            + mine.lowest.rank().index() as i32;
        (mine.lowest, -cost)
    })
}

/// Leads the card that is hardest to duck, from a short suit if it can.
fn lead_low(at: &Situation) -> Card {
    let theirs = at.opponents_may_hold();
    best_by_suit(at.hand, |mine| {
        let (over, under) =
            (above(theirs, mine.lowest).len() as i32, below(at.out, mine.lowest).len() as i32);
        (mine.lowest, if over == 0 { -100 } else { over - 3 * under - 2 * mine.length })
    })
}

fn follow_low(at: &Situation, trick: OpenTrick, mine: Holding) -> Card {
    let last_can_cover = |card| !above(at.may_hold(at.seat.left()), card).is_empty();
    let is_ours_anyway = at.partner_is_winning(trick) && (trick.played == 3 || !last_can_cover(trick.best));
    match top(below(mine.cards, trick.best)) {
        _ if is_ours_anyway => mine.highest,
        Some(duck) => duck,
        None if trick.played < 3 && below(at.out, mine.lowest).len() <= 1 => mine.lowest,
        None => mine.highest,
    }
}

/// Sheds the top of the suit that is likeliest to take tricks.
fn discard_low(at: &Situation) -> Card {
    best_by_suit(at.hand, |mine| {
        let under = |card| below(at.out, card).len() as i32;
        let over = above(at.out, mine.highest).len() as i32;
        let danger = 2 * under(mine.lowest) + under(mine.highest) - over - mine.length;
        (mine.highest, if under(mine.highest) == 0 { -100 } else { danger })
    })
}
