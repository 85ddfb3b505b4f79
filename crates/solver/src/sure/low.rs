//! Tricks that a side cannot avoid in low play without trumps. Top cards prove nothing here, since they can
//! be discarded, so these count only tricks that are forced on a side from this lead on.

use crate::node::{LANES, Node, SUIT, Verdict, lowest};

#[inline(always)]
fn holdings(node: &Node, suit: usize) -> [u64; 4] {
    [0, 1, 2, 3].map(|seat| node.hands[seat] & SUIT << (16 * suit))
}

/// The ranks by which the leader can make an opponent win this trick.
#[inline(always)]
fn exit(node: &Node) -> Option<u64> {
    let mut best = u64::MAX;
    for suit in 0..4 {
        let [own, second, partners, fourth] = holdings(node, suit).map(lowest);
        let forced = second.max(fourth);
        let ranks = forced.wrapping_neg() & SUIT << (16 * suit);
        if own != 0 && forced > own.max(partners) && ranks.count_ones() < best.count_ones() {
            best = ranks;
        }
    }
    (best != u64::MAX).then_some(best)
}

/// Whether `hand` can duck `rounds` leads from `leads`, each with its highest card that is low enough.
#[inline(always)]
fn ducks_leads(mut hand: u64, mut leads: u64, rounds: u32) -> bool {
    for _ in 0..rounds {
        if leads != 0 && lowest(hand) > lowest(leads) {
            return false;
        }
        (hand, leads) = (hand ^ lowest(hand), leads ^ lowest(leads));
    }
    true
}

/// Whether `hand` can stay under `card` for `rounds` rounds.
#[inline(always)]
fn stays_under(hand: u64, card: u64, rounds: u32) -> bool {
    hand < card || (hand & (card - 1)).count_ones() >= rounds
}

/// The ranks by which the opponents can duck the next `tricks` tricks, whatever is led.
#[inline(always)]
fn no_exit(node: &Node, tricks: u32) -> Option<u64> {
    let mut ranks = 0;
    for suit in 0..4 {
        let [own, second, partners, fourth] = holdings(node, suit);
        if second | fourth == 0 || (own == 0 && tricks == 1) {
            continue;
        }
        // A hand that is too long to run out plays to every round, so it is enough to stay under its lowest.
        let lasting = |cards: u64| if cards.count_ones() >= tricks { lowest(cards) } else { 0 };
        let (cover, leads) = (lasting(own).max(lasting(partners)), own | partners);
        let deciding =
            if cover != 0 && stays_under(second, cover, tricks) && stays_under(fourth, cover, tricks) {
                cover
            } else if ducks_leads(second, leads, tricks) && ducks_leads(fourth, leads, tricks) {
                lowest(leads)
            } else {
                return None;
            };
        ranks |= deciding.wrapping_neg() & SUIT << (16 * suit);
    }
    Some(ranks)
}

/// Whether in some suit an opponent's lowest card is above the lowest of each hand of the leader's side.
#[inline(always)]
fn cannot_duck(node: &Node) -> bool {
    let guard = LANES << 15;
    // In each lane, the ranks up to the hand's lowest card, or none if it is void.
    let [own, second, partners, fourth] = node.hands.map(|hand| {
        let up_to = (hand | guard) ^ ((hand | guard) - LANES);
        up_to & !((up_to >> 15 & LANES) * 0xffff)
    });
    let led = ((own | partners) & LANES) * SUIT;
    (second | fourth) & !(own | partners) & led != 0
}

#[inline(always)]
pub fn verdict(node: &Node, need: i32) -> Option<Verdict> {
    if need == 1
        && let Some(ranks) = exit(node)
    {
        return Some(Verdict { made: true, ranks });
    }
    let tricks = (node.tricks_left - need + 1) as u32;
    // A run of more than three ducks is too rare to look for.
    if tricks > 3 || (tricks > 1 && cannot_duck(node)) {
        return None;
    }
    no_exit(node, tricks).map(|ranks| Verdict { made: false, ranks })
}
