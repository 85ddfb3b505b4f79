//! Hints, and the reason for a card that was no mistake.

use serde::Serialize;
use ts_rs::TS;
use whist_rules::{Card, Move, View};

use super::{
    Explanation, Principle, bidding, choose, contrast,
    evidence::Evidence,
    lesson,
    look::Look,
    words::{sentence, the},
};
use crate::{Baseline, Budget, Champion, Instinct, Strategy, conventions};

const LAYOUTS: usize = 128;
/// A card that loses fewer tricks than this on average is about as good.
const TRIFLE: f32 = 0.05;
/// The characters that the table has room for.
const ROOM: usize = 150;
const CLOSE: &str = "It is a close choice.";

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Hint {
    pub choice: Move,
    /// The principle and how it applies, in at most 150 characters. If there is room, it says that a choice is close.
    pub reason: String,
    /// What goes wrong otherwise, for where there is room.
    pub more: Option<String>,
    pub principle: Option<Principle>,
    /// The tempting card to compare it with. Null for a bid, and where there is no real choice.
    pub other: Option<Card>,
}

/// The champion's bid or card for a seat that is to bid or play, and why.
pub fn hint(view: &View, seed: u64) -> Hint {
    if view.is_to_bid() {
        let calls = Champion::new(Budget(2 * Budget::FULL.0)).weigh_calls(view, seed);
        let (principle, reason, more) = bidding::reason(view, &calls[0], &calls[1]);
        let choice = Move::Bid(view.plain_bid(calls[0].choice));
        return Hint { choice, reason, more: Some(more), principle, other: None };
    }
    advise(view, Champion::new(Budget::FULL).play(view, seed), seed, ROOM)
}

/// What speaks for a legal card.
pub(crate) fn commend(view: &View, card: Card, seed: u64) -> Explanation {
    let Hint { principle, reason, .. } = advise(view, card, seed, 0);
    Explanation { principle, reason }
}

/// Why `card` is preferred to one that was nearly as good.
pub(crate) fn prefer(view: &View, card: Card, other: Card, seed: u64) -> Explanation {
    let evidence = Evidence::gather(view, card, other, LAYOUTS, seed);
    let (look, other) = (Look::at(view, card), Look::at(view, other));
    let principle =
        or_describing(choose::setting_apart(&look, &other, Some(&evidence)), &look, &other, &evidence);
    let close = sentence(&format!("{} costs little or nothing", the(other.card)));
    Explanation { principle, reason: format!("{} {close}", lesson(principle, &look, &other)) }
}

/// The reason also says that a choice is close, if that keeps it within `room` characters.
fn advise(view: &View, card: Card, seed: u64, room: usize) -> Hint {
    let (look, choice) = (Look::at(view, card), Move::Play(card));
    let Some(mut other) = tempting(&look) else {
        let is = match look.at.legal().len() {
            1 => "is the only card that you can play",
            _ => "is worth the same as the other cards that you can play",
        };
        return Hint {
            choice,
            reason: sentence(&format!("{} {is}", the(card))),
            more: None,
            principle: None,
            other: None,
        };
    };
    let mut evidence = Evidence::gather(view, card, other.card, LAYOUTS, seed);
    let mut principle = choose::setting_apart(&look, &other, Some(&evidence));
    if principle.is_none()
        && let Some((commending, against)) = choose::commending(&look)
    {
        (principle, other) = (Some(commending), look.with(against));
        evidence = Evidence::gather(view, card, against, LAYOUTS, seed);
    }
    let principle = or_describing(principle, &look, &other, &evidence);
    let mut reason = lesson(principle, &look, &other);
    let more = if evidence.in_all() < TRIFLE && principle != Some(Principle::SaveHighCards) {
        let cost = sentence(&format!("{} would cost little or nothing", the(other.card)));
        if reason.chars().count() + CLOSE.len() < room {
            reason = format!("{reason} {CLOSE}");
            Some(cost)
        } else {
            Some(format!("{CLOSE} {cost}"))
        }
    } else {
        contrast(principle, &look, &other, Some(&evidence))
    };
    Hint { choice, reason, more, principle, other: Some(other.card) }
}

/// Falls back on a principle that only describes the card.
fn or_describing(
    principle: Option<Principle>,
    look: &Look,
    other: &Look,
    evidence: &Evidence,
) -> Option<Principle> {
    principle
        .filter(|&it| !choose::is_empty_promise(it, other, evidence))
        .or_else(|| choose::describing(look))
}

/// A worse card that a plain player would choose, or else the best of those that are clearly worse.
fn tempting<'a>(look: &Look<'a>) -> Option<Look<'a>> {
    let (view, others) = (look.view, look.at.legal() - look.run);
    let values = Instinct.values(view);
    let value = |card| values.iter().find(|(each, _)| *each == card).map_or(0.0, |&(_, value)| value);
    let plain = [conventions::preferred(view, look.at.legal()), Baseline.play(view, 0)];
    let appeal = |card: Card| {
        let is_worse = value(card) < value(look.card) - 2.0 * TRIFLE;
        // Whoever must discard is choosing a suit, and nobody is tempted to throw its wrong end.
        let other = look.with(card);
        let is_natural = !other.discards() || if look.is_high() { other.is_bottom() } else { other.is_top() };
        (is_natural, is_worse, is_worse && plain.contains(&card), (1000.0 * value(card)) as i32)
    };
    others.into_iter().max_by_key(|&card| appeal(card)).map(|card| look.with(card))
}
