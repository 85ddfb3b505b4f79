use arrayvec::ArrayVec;
use whist_rules::{BySeat, Card, CardSet, Play, Plays, Seat, Side, Suit};

/// A point in the play that is fit to be solved.
#[derive(Clone, Debug)]
pub struct Position {
    /// The cards still held, from the leader clockwise.
    pub(crate) hands: [CardSet; 4],
    leader: Seat,
    pub(crate) table: ArrayVec<Card, 3>,
    pub(crate) play: Play,
    pub(crate) trump: Option<Suit>,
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

    /// The points that the leader's side gets when North-South take `ns_tricks`.
    pub(crate) fn points(&self, ns_tricks: u8) -> i32 {
        // Counting the other side's share is its own inverse.
        self.ns_tricks(ns_tricks.min(self.tricks_left()).into()).into()
    }
}
