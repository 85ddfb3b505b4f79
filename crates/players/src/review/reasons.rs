//! What a card cost or gained, in words. A cost is always told of the card that had it.

use whist_rules::{Card, CardSet};

use crate::coach::words::{count, points, sentence, the};

pub fn for_cost(played: Card, cost: f32) -> String {
    sentence(&format!("on average {} costs {}", the(played), points(cost)))
}

/// `equals` are the other cards that touch the best one.
pub fn for_margin(margin: f32, equals: CardSet) -> String {
    let cost = format!("Any other card costs at least {} on average.", points(margin));
    let ranks: Vec<_> = equals.into_iter().map(|card| card.rank().name()).collect();
    if ranks.is_empty() { cost } else { format!("The {} is just as good. {cost}", ranks.join(" or ")) }
}

pub fn for_swing(played: Card, tricks: u8, better: Option<Card>) -> String {
    let cost = format!("With all cards seen, {} cost {}.", the(played), count(tricks.into(), "trick"));
    match better {
        Some(card) => format!("{cost} {}", sentence(&format!("{} was the card to play", the(card)))),
        None => cost,
    }
}
