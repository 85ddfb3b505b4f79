//! A nudge towards the customs of whist.
//!
//! Left alone, self-play gives meanings of its own to cards of equal value. With a small reward for the
//! customary card, the code that it plays and reads is the one that people use.

use whist_players::champion::train::{PlayKind, SUIT, Seen, each, highest, lowest, ranks, suit_of};

/// In tricks.
const FOR_CARD: f32 = 0.02;
const FOR_SUIT: f32 = 0.03;
const TEN: u8 = 8;

/// The reward for playing one of the touching cards in `run`.
pub fn reward(seen: &Seen, hand: u64, run: u64) -> f32 {
    let suit = suit_of(lowest(run));
    let held = hand & SUIT << (16 * suit);
    let (card, suit) = match (seen.game, seen.position()) {
        (PlayKind::Low, 0) => (false, false),
        (PlayKind::Low, _) => (sheds_high(seen, held, run), false),
        (_, 0) => (leads_the_usual_card(seen, held, run), leads_a_usual_suit(seen, hand, suit)),
        _ => (follows_cheaply(seen, held, run), false),
    };
    FOR_CARD * f32::from(card) + FOR_SUIT * f32::from(suit)
}

fn holds(run: u64, card: u8) -> bool {
    run >> card & 1 == 1
}

/// The highest card that loses, or the highest of all.
fn sheds_high(seen: &Seen, held: u64, run: u64) -> bool {
    let losers = held & !seen.beating();
    holds(run, highest(if losers == 0 { held } else { losers }))
}

/// The lowest card, the cheapest winner, or third hand high.
fn follows_cheaply(seen: &Seen, held: u64, run: u64) -> bool {
    let winners = held & seen.beating();
    let third_hand_high = seen.position() == 2 && holds(run, highest(held));
    holds(run, lowest(held)) || run & winners != 0 && (holds(run, lowest(winners)) || third_hand_high)
}

/// The longest suit, or one that the side has opened.
fn leads_a_usual_suit(seen: &Seen, hand: u64, suit: usize) -> bool {
    let length = |suit| ranks(hand, suit).count_ones();
    if seen.rounds[suit] > 0 {
        return seen.opener[suit] % 2 == seen.turn % 2;
    }
    let rivals = (0..4).filter(|&other| other != usize::from(seen.trump) && seen.rounds[other] == 0);
    rivals.map(length).all(|other| other <= length(suit))
}

/// The top of a sequence or of a doubleton, a master in a later round, and otherwise the fourth best.
fn leads_the_usual_card(seen: &Seen, held: u64, run: u64) -> bool {
    let top = highest(held);
    let suit = suit_of(top);
    let is_master = ranks(seen.unplayed, suit) >> (top & 15) == 1;
    let has_sequence = top & 15 >= TEN && holds(held, top - 1);
    let count = held.count_ones() as usize;
    if has_sequence || count <= 2 || is_master && (seen.rounds[suit] > 0 || seen.game == PlayKind::Trumps) {
        return holds(run, top);
    }
    each(held).nth(count.saturating_sub(4)).is_some_and(|card| holds(run, card))
}
