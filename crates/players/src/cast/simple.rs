//! The four who play by rules of thumb, each with a temperament.

use whist_rules::{Bid, BySeat, Card, CardSet, Play, Rank, Suit, View};

use crate::{
    Strategy,
    baseline::{self, bid_grand_if},
    conventions,
    situation::{Holding, OpenTrick, Situation, above, below, best_by_suit, bottom, high_card_points, top},
};

/// Remembers the aces and the last trick, and nothing else. In a low hand she follows with her smallest card.
pub struct Forgetful;

impl Strategy for Forgetful {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        bid_grand_if(view.hand.at_least(Rank::JACK).len() >= 6, view)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        let older_tricks = view.plays().into_iter().flat_map(|plays| plays.tricks().rev().skip(1));
        let forgotten = older_tricks.flat_map(|trick| trick.cards).filter(|card| card.rank() != Rank::ACE);
        let out = view.unseen() | forgotten.collect();
        let at = Situation { out, ruled_out: BySeat::default(), ..Situation::of(view) };
        match (at.play, at.trick.map(|trick| Holding::of(at.hand, trick.led))) {
            (Play::Low, Some(Some(mine))) => mine.lowest,
            // She is shy of leading a high card, even one that is sure to win.
            (Play::High, None) => best_by_suit(at.hand, |mine| {
                let is_plain = Some(mine.suit) != at.trump;
                (mine.lowest, 100 * i32::from(is_plain) - mine.lowest.rank().index() as i32)
            }),
            _ => baseline::choose(&at),
        }
    }
}

/// Takes each trick that he can, with his biggest card. In a low hand he gets his big cards over with.
pub struct Grabber;

impl Strategy for Grabber {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        bid_grand_if(view.hand.at_least(Rank::KING).len() >= 3, view)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        let at = Situation::of(view);
        let grab = match (at.play, at.trick) {
            (Play::Low, None) => Some(best_by_suit(at.hand, |mine| {
                (mine.highest, -mine.length - 20 * i32::from(above(at.out, mine.highest).is_empty()))
            })),
            (Play::High, None) => Some(best_by_suit(at.hand, |mine| {
                (mine.highest, mine.length - 14 * above(at.out, mine.highest).len() as i32)
            })),
            (Play::High, Some(trick)) if at.partner_is_winning(trick) && at.holds(trick, trick.best) => None,
            (Play::High, Some(trick)) => top(at.beating(trick)),
            (Play::Low, Some(trick)) => {
                top(at.beating(trick)).filter(|_| below(at.hand, trick.best).is_empty())
            }
        };
        grab.unwrap_or_else(|| baseline::choose(&at))
    }
}

/// Grands on length as much as on strength, leads trumps early and attacks in his strongest suit.
pub struct Bold;

impl Strategy for Bold {
    fn bid(&self, view: &View, _seed: u64) -> Bid {
        let length: usize =
            Suit::ALL.map(|suit| view.hand.in_suit(suit).len().saturating_sub(4)).iter().sum();
        bid_grand_if(high_card_points(view.hand) + length as i32 >= 12, view)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        let at = Situation::of(view);
        match (at.play, at.trick) {
            (Play::High, None) => conventions::preferred(view, suit_to_attack(&at)),
            // He clears his shortest suit from the top, to make room for discards.
            (Play::Low, None) => best_by_suit(at.hand, |mine| {
                let is_dead = above(at.opponents_may_hold(), mine.lowest).is_empty();
                let card = if mine.length <= 2 && at.hand.len() > 7 && !above(at.out, mine.highest).is_empty()
                {
                    mine.highest
                } else {
                    mine.lowest
                };
                (card, -mine.length - 20 * i32::from(is_dead))
            }),
            (Play::High, Some(trick)) => {
                gamble(&at, trick).unwrap_or_else(|| conventions::preferred(view, at.legal()))
            }
            (Play::Low, Some(trick)) if at.hand.in_suit(trick.led).is_empty() => {
                best_by_suit(at.hand, |mine| {
                    (mine.highest, -mine.length - 20 * i32::from(below(at.out, mine.highest).is_empty()))
                })
            }
            (Play::Low, Some(_)) => baseline::choose(&at),
        }
    }
}

/// Goes up with an honour in second seat, finesses in third, and throws his weakest suit to keep the long ones.
fn gamble(at: &Situation, trick: OpenTrick) -> Option<Card> {
    let winners = at.beating(trick);
    let nearly_sure = winners.into_iter().find(|&card| above(at.out, card).len() <= 1);
    match Holding::of(at.hand, trick.led) {
        Some(mine) if trick.played == 1 => {
            nearly_sure.filter(|_| at.equals(mine.highest).len() > 1 || at.trump.is_some())
        }
        Some(mine) if trick.played == 2 && !at.holds(trick, trick.best) => {
            nearly_sure.filter(|_| !at.masters(mine.suit).is_empty())
        }
        None if winners.is_empty() => Some(best_by_suit(at.hand, |mine| {
            let is_precious = Some(mine.suit) == at.trump || above(at.out, mine.lowest).is_empty();
            (mine.lowest, -100 * i32::from(is_precious) - 2 * mine.length - high_card_points(mine.cards))
        })),
        _ => None,
    }
}

fn suit_to_attack(at: &Situation) -> CardSet {
    let has_trumps_to_draw = !at.trumps(at.opponents_may_hold()).is_empty() && at.trumps(at.hand).len() >= 4;
    let card = best_by_suit(at.hand, |mine| {
        let urge = match Some(mine.suit) == at.trump {
            true if has_trumps_to_draw => 100,
            true => -100,
            false => -50 * i32::from(at.opponents_may_ruff(mine.suit)),
        };
        (
            mine.highest,
            urge + high_card_points(mine.cards) / 2
                + mine.length
                + 5 * i32::from(mine.cards.len() + at.out.in_suit(mine.suit).len() < 13)
                + 10 * i32::from(at.can_run(mine.suit)),
        )
    });
    at.hand.in_suit(card.suit())
}

/// Follows the conventions and nothing else. She alone calls for trumps.
pub struct Book;

impl Strategy for Book {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        baseline::Baseline.bid(view, seed)
    }

    fn play(&self, view: &View, _seed: u64) -> Card {
        let card = conventions::preferred(view, view.legal_cards());
        call_for_trumps(&Situation::of(view), card).unwrap_or(card)
    }
}

/// With long trumps, the next spot card up from `small`. Playing `small` later completes the call.
fn call_for_trumps(at: &Situation, small: Card) -> Option<Card> {
    let (trick, suit) = (at.trick?, small.suit());
    let is_first_round = (at.hand | at.out).in_suit(suit).len() + usize::from(trick.played) >= 13;
    let wants_trumps = at.trumps(at.hand).len() >= 5 && at.can_draw_trumps() && Some(suit) != at.trump;
    let is_needless =
        |card: &Card| card.rank() < Rank::TEN && (trick.played == 1 || !card.beats(trick.best, at.trump));
    bottom(above(at.hand, small))
        .filter(is_needless)
        .filter(|_| wants_trumps && is_first_round && suit == trick.led)
}
