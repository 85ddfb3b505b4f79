use arrayvec::ArrayVec;
use whist_rules::{BySeat, Card, CardSet, Play, Plays, Seat, Side, Suit};

use crate::node::{Node, SUIT, Trick};
use crate::order::Names;
use crate::search::kind;
use crate::turn::Turn;

/// A point in the play that is fit to be solved.
#[derive(Clone, Debug)]
pub struct Position {
    /// The cards still held, from the leader clockwise.
    hands: [CardSet; 4],
    leader: Seat,
    table: ArrayVec<Card, 3>,
    pub(crate) play: Play,
    trump: Option<Suit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    #[error("a trick in progress has at most three cards")]
    TrickOver,
    #[error("{0} is in two places")]
    RepeatedCard(Card),
    #[error("the hands are not the same length")]
    UnequalHands,
    #[error("{0} does not follow suit")]
    Revoke(Card),
}

impl Position {
    /// `hands` are the cards still held. `table` is the trick in progress, which `leader` led or is to lead.
    pub fn new(
        hands: BySeat<CardSet>,
        leader: Seat,
        table: &[Card],
        play: Play,
        trump: Option<Suit>,
    ) -> Result<Self, PositionError> {
        let table = ArrayVec::try_from(table).map_err(|_| PositionError::TrickOver)?;
        let hands = leader.clockwise().map(|seat| hands[seat]);
        let mut seen = CardSet::EMPTY;
        for cards in hands.into_iter().chain(table.iter().map(|&card| CardSet::from(card))) {
            if let Some(card) = (seen & cards).into_iter().next() {
                return Err(PositionError::RepeatedCard(card));
            }
            seen |= cards;
        }
        let lengths = [0, 1, 2, 3].map(|offset| hands[offset].len() + usize::from(offset < table.len()));
        if lengths != [lengths[0]; 4] {
            return Err(PositionError::UnequalHands);
        }
        for (&card, hand) in table.iter().zip(hands) {
            if card.suit() != table[0].suit() && !hand.in_suit(table[0].suit()).is_empty() {
                return Err(PositionError::Revoke(card));
            }
        }
        Ok(Self { hands, leader, table, play, trump })
    }

    /// The position that `plays` has reached, with `hands` still held.
    pub fn after(plays: &Plays, hands: BySeat<CardSet>) -> Result<Self, PositionError> {
        let contract = plays.contract();
        Self::new(hands, plays.leader(), plays.current(), contract.play, contract.trump)
    }

    /// The tricks still to be won, the one in progress included.
    pub fn tricks_left(&self) -> u8 {
        self.hands[3].len() as u8
    }

    /// The cards that may be played next.
    pub fn legal(&self) -> CardSet {
        self.hands[self.table.len()].playable(self.table.first().map(|led| led.suit()))
    }

    /// Whether the player on turn is better off the more tricks North-South take.
    pub fn wants_ns_tricks(&self) -> bool {
        (self.leader.after(self.table.len()).side() == Side::NorthSouth) == (self.play == Play::High)
    }

    /// North-South's tricks when the leader's side gets `points`.
    pub(crate) fn ns_tricks(&self, points: i32) -> u8 {
        let ns_leads = self.leader.side() == Side::NorthSouth;
        if ns_leads == (self.play == Play::High) { points as u8 } else { self.tricks_left() - points as u8 }
    }
}

/// A position in the search's terms.
pub(crate) struct Root {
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
