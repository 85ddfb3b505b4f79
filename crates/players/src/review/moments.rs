//! Picks the few moments of a hand that mattered most.

use std::cmp::Reverse;

use whist_rules::Hand;

use super::{Moment, MomentKind, Review, Verdict, reasons};

const MOST: usize = 3;

/// Mistakes come first, the dearest first. The rest wait until `all_known`, so that the list does not jump about.
pub fn choose(hand: &Hand, review: &Review, all_known: bool) -> Vec<Moment> {
    let mut moments = mistakes(hand, review);
    if all_known {
        moments.extend(best_card(review));
        moments.extend(swings(review));
    }
    moments.truncate(MOST);
    moments.sort_by_key(|moment| moment.index);
    moments
}

fn mistakes(hand: &Hand, review: &Review) -> Vec<Moment> {
    let seat = review.seat;
    let moment =
        |index, reason: &str| Moment { index, seat, kind: MomentKind::Mistake, reason: reason.into() };
    // A bid that was not turned over made no difference.
    let call = hand.rules().minnesota().zip(hand.public().shown[seat]).map(|(rules, bid)| rules.call_of(bid));
    let bid = review.bid.iter().filter(|bid| bid.other_call == Verdict::Mistake);
    let bid = bid.filter(|bid| call.is_some_and(|call| call != bid.champion));
    let cards = review.cards.iter().filter(|card| card.verdict == Verdict::Mistake);
    let mut costed: Vec<_> = bid.map(|bid| (bid.cost, moment(None, &bid.reason))).collect();
    costed.extend(cards.map(|card| (card.cost, moment(Some(card.index), &card.reason))));
    costed.sort_by(|a, b| b.0.total_cmp(&a.0));
    costed.into_iter().map(|(_, moment)| moment).collect()
}

fn best_card(review: &Review) -> Option<Moment> {
    let held = review.cards.iter().filter(|card| review.swings.iter().all(|swing| swing.index != card.index));
    let (margin, card) =
        held.filter_map(|card| Some((card.margin?, card))).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let reason = format!("{} {}", card.reason, reasons::for_margin(margin, card.equals));
    Some(Moment { index: Some(card.index), seat: review.seat, kind: MomentKind::WellPlayed, reason })
}

/// The largest first, and of those the seat's own, then the latest, which had least time to be undone.
fn swings(review: &Review) -> impl Iterator<Item = Moment> {
    let is_mistake =
        |index| review.cards.iter().any(|card| card.index == index && card.verdict == Verdict::Mistake);
    let mut swings: Vec<_> = review.swings.iter().filter(|swing| !is_mistake(swing.index)).collect();
    swings.sort_by_key(|swing| Reverse((swing.tricks, swing.seat == review.seat, swing.index)));
    swings.into_iter().map(|swing| {
        let (kind, reason) = if swing.seat == review.seat {
            (MomentKind::Unlucky, format!("By what could be known, this was no mistake. {}", swing.reason))
        } else {
            (MomentKind::Swing, format!("{} That is hindsight: the other hands were hidden.", swing.reason))
        };
        Moment { index: Some(swing.index), seat: swing.seat, kind, reason }
    })
}
