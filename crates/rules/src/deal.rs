use std::{fmt, ops, str::FromStr};

use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BySeat, Card, CardSet, NotationError, Rank, Seat, Suit, notation::serde_as_text};

/// The whole pack, as four hands of thirteen. Written as a PBN deal string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, TS)]
#[ts(type = "string")]
pub struct Deal(BySeat<CardSet>);

impl Deal {
    pub fn new(hands: BySeat<CardSet>) -> Result<Deal, NotationError> {
        let mut seen = CardSet::EMPTY;
        for (seat, &hand) in hands.iter() {
            if let Some(card) = (seen & hand).lowest() {
                return Err(NotationError(format!("the {} appears twice", card.name())));
            }
            if hand.len() != 13 {
                return Err(NotationError(format!("{} has {} cards, not 13", seat.name(), hand.len())));
            }
            seen |= hand;
        }
        Ok(Deal(hands))
    }

    /// Every deal is equally likely.
    pub fn random(rng: &mut impl Rng) -> Deal {
        let pack = shuffled_pack(rng);
        Deal(BySeat::from_fn(|seat| pack[13 * seat.index()..][..13].iter().copied().collect()))
    }

    pub fn hands(&self) -> BySeat<CardSet> {
        self.0
    }
}

pub(crate) fn shuffled_pack(rng: &mut impl Rng) -> [Card; 52] {
    let mut pack = std::array::from_fn(|i| Card::new(Suit::from_index(i / 13), Rank::from_index(i % 13)));
    pack.shuffle(rng);
    pack
}

impl ops::Index<Seat> for Deal {
    type Output = CardSet;

    fn index(&self, seat: Seat) -> &CardSet {
        &self.0[seat]
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [north, east, south, west] = self.0.0;
        write!(f, "N:{north} {east} {south} {west}")
    }
}

impl FromStr for Deal {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Deal, NotationError> {
        let malformed = || NotationError::not_a(text, "a deal (a seat, a colon, then four hands)");
        let (first, hands) = text.split_once(':').ok_or_else(malformed)?;
        if hands.split_whitespace().count() != 4 {
            return Err(malformed());
        }
        let mut dealt = BySeat::default();
        for (seat, hand) in first.parse::<Seat>()?.clockwise().into_iter().zip(hands.split_whitespace()) {
            dealt[seat] = hand.parse()?;
        }
        Deal::new(dealt)
    }
}

serde_as_text!(Deal, "a PBN deal string");

/// All that chance decides in a hand: the deal, and the dealer's last card where it is turned up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dealing {
    pub deal: Deal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turned: Option<Card>,
}
