//! What a card cost or gained, in words. A cost is always told of the card that had it.

use whist_rules::Card;

use crate::coach::words::{count, points, sentence, the};

pub fn for_cost(played: Card, cost: f32) -> String {
    sentence(&format!("on average {} costs {}", the(played), points(cost)))
}

pub fn for_margin(margin: f32, has_equals: bool) -> String {
    let others = if has_equals { "Apart from its equals, any other card" } else { "Any other card" };
    format!("{others} costs at least {} on average.", points(margin))
}

pub fn for_swing(played: Card, tricks: u8, better: Option<Card>) -> String {
    let cost = format!("With all cards seen, {} cost {}.", the(played), count(tricks.into(), "trick"));
    match better {
        Some(card) => format!("{cost} {}", sentence(&format!("{} was the card to play", the(card)))),
        None => cost,
    }
}
