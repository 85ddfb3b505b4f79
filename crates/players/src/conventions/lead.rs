//! Leading, when tricks are wanted. The weights were tuned in the arena against `baseline`.

use whist_rules::{Card, CardSet, Rank, Suit};

use super::Reading;
use crate::situation::{Holding, Situation, above, best_by_suit};

/// What a partner expects of one suit.
#[derive(Clone, Copy)]
enum Duty {
    AnswerCall,
    /// Against leading trumps, once the opponents have none.
    SparePartnersTrumps,
    GiveRuff,
    ReturnSuit,
    OpenLongSuit,
}

pub(super) fn choose(at: &Situation, reading: &Reading, candidates: CardSet) -> Card {
    const UNUSUAL: i32 = 100;
    best_by_suit(candidates, |offered| {
        let mine = at.holding(offered.suit);
        let (usual, merit) = (usual_card(at, reading, mine), merit(at, reading, mine));
        match offered.cards.contains(usual) {
            true => (usual, merit),
            false if offered.lowest.rank() >= Rank::TEN => (offered.highest, merit - UNUSUAL),
            false => (offered.lowest, merit - UNUSUAL),
        }
    })
}

/// Neither the usual card of its suit nor a master.
pub(super) fn is_odd(at: &Situation, reading: &Reading, card: Card) -> bool {
    card != usual_card(at, reading, at.holding(card.suit())) && !at.masters(card.suit()).contains(card)
}

/// The tricks that it is worth giving up to do what partner expects of `card`'s suit.
pub(super) fn allowance(at: &Situation, reading: &Reading, card: Card) -> f32 {
    match duty(at, reading, at.holding(card.suit())) {
        Some(Duty::AnswerCall) if is_odd(at, reading, card) => 0.9,
        Some(Duty::AnswerCall) => 1.0,
        Some(Duty::SparePartnersTrumps) => -0.3,
        Some(Duty::GiveRuff | Duty::ReturnSuit) => 0.1,
        Some(Duty::OpenLongSuit) => 0.08,
        None => 0.0,
    }
}

fn duty(at: &Situation, reading: &Reading, mine: Holding) -> Option<Duty> {
    let is_trumps = Some(mine.suit) == at.trump;
    let partner_may_follow = !at.may_hold(at.seat.partner()).in_suit(mine.suit).is_empty();
    if is_trumps && at.trumps(at.opponents_may_hold()).is_empty() {
        partner_may_follow.then_some(Duty::SparePartnersTrumps)
    } else if is_trumps && reading.trumps_called {
        Some(Duty::AnswerCall)
    } else if at.may_ruff(at.seat.partner(), mine.suit) && !at.opponents_may_ruff(mine.suit) {
        Some(Duty::GiveRuff)
    } else if reading.to_return == Some(mine.suit) && partner_may_follow && !at.opponents_may_ruff(mine.suit)
    {
        Some(Duty::ReturnSuit)
    } else {
        let plain = at.hand - at.trumps(at.hand);
        let is_longest = Suit::ALL.into_iter().all(|suit| plain.in_suit(suit).len() <= mine.cards.len());
        (at.hand.len() == 13 && is_longest && (!is_trumps || mine.length >= 5)).then_some(Duty::OpenLongSuit)
    }
}

fn merit(at: &Situation, reading: &Reading, mine: Holding) -> i32 {
    let opener = reading.opener(mine.suit);
    let is_ours = opener.is_some_and(|seat| seat.side() == at.seat.side());
    let cashes = at.can_run(mine.suit) || at.trump.and(opener).is_some() && !at.masters(mine.suit).is_empty();
    let duty = match duty(at, reading, mine) {
        Some(Duty::AnswerCall) => 120,
        Some(Duty::SparePartnersTrumps) => -80,
        Some(Duty::ReturnSuit) => 8,
        Some(Duty::GiveRuff | Duty::OpenLongSuit) => 30,
        None => 0,
    };
    let ruffs = if Some(mine.suit) == at.trump {
        if at.can_draw_trumps() { 5 } else { -40 }
    } else {
        -30 * i32::from(at.opponents_may_ruff(mine.suit))
    };
    let strength = 4 * mine.length + 20 * i32::from(cashes) + 5 * i32::from(has_sequence(at, mine));
    strength + 12 * i32::from(is_ours) + duty + ruffs
}

/// Whether the suit is headed by touching cards that few can beat.
fn has_sequence(at: &Situation, mine: Holding) -> bool {
    at.equals(mine.highest).len() > 1 && above(at.out, mine.highest).len() <= 3
}

fn usual_card(at: &Situation, reading: &Reading, mine: Holding) -> Card {
    let (is_fresh, is_trumps) = (reading.opener(mine.suit).is_none(), Some(mine.suit) == at.trump);
    let has_master = !at.masters(mine.suit).is_empty();
    let from_the_top = if is_trumps && reading.trumps_called {
        mine.length <= 3 || has_master
    } else if is_fresh && at.trump.is_none() && mine.length >= 4 {
        // Two touching honours with nothing near them are not enough to give up the fourth best.
        let gap = |third| (above(at.out, third) - above(at.out, mine.highest)).len();
        has_sequence(at, mine) && mine.cards.into_iter().nth_back(2).is_some_and(|third| gap(third) <= 1)
    } else {
        let cashes = at.can_run(mine.suit) || has_master && at.trump.is_some() && !(is_trumps && is_fresh);
        let shows_two = mine.length == 2 && (is_fresh || reading.to_return == Some(mine.suit));
        cashes || shows_two || has_sequence(at, mine)
    };
    let fourth_best = mine.cards.into_iter().nth_back(3).filter(|_| is_fresh);
    if from_the_top { mine.highest } else { fourth_best.unwrap_or(mine.lowest) }
}
