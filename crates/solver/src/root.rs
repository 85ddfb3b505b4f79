use whist_rules::{Card, CardSet, Play};

use crate::kind;
use crate::names::Names;
use crate::node::{Node, SUIT, Trick};
use crate::position::Position;
use crate::turn::Turn;

/// A position in the search's terms.
pub struct Root {
    pub node: Node,
    pub trick: Trick,
    /// How many cards are on the table.
    pub played: usize,
    pub kind: usize,
    pub trumps: u64,
    in_play: u64,
    trump_suit: usize,
}

impl Root {
    pub fn new(position: &Position) -> Self {
        let mut hands = position.hands;
        for (hand, &card) in hands.iter_mut().zip(&position.table) {
            *hand |= CardSet::from(card);
        }
        let mut root = Self {
            node: Node::new([0; 4]),
            trick: Trick::default(),
            played: position.table.len(),
            kind: match (position.play, position.trump) {
                (Play::Low, _) => kind::LOW,
                (Play::High, Some(_)) => kind::TRUMPS,
                (Play::High, None) => kind::NO_TRUMPS,
            },
            trumps: if position.trump.is_some() { SUIT } else { 0 },
            in_play: hands.iter().fold(0, |all, hand| all | hand.bits()),
            trump_suit: position.trump.map_or(0, |suit| suit as usize),
        };
        root.node = Node::new(hands.map(|hand| hand.into_iter().map(|card| root.bit(card)).sum()));
        for (seat, &card) in position.table.iter().enumerate() {
            root.trick = root.trick.with(seat, root.bit(card), root.trumps);
        }
        root
    }

    /// The question of whether the leader's side gets `need` points.
    pub fn turn(&self, need: i32) -> Turn<'_> {
        Turn {
            node: &self.node,
            names: &Names::FIRST,
            trick: &self.trick,
            seat: self.played,
            need,
            kind: self.kind,
        }
    }

    /// Where the search keeps `card`.
    pub fn bit(&self, card: Card) -> u64 {
        let (suit, rank) = (card.index() / 16, card.index() % 16);
        let higher = ((self.in_play >> (16 * suit) & SUIT) >> (rank + 1)).count_ones() as usize;
        1 << (16 * (suit ^ self.trump_suit) + 12 - higher)
    }
}
