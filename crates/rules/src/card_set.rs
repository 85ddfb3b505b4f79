use std::{fmt, ops, str::FromStr};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Card, Colour, NotationError, Rank, Suit};

/// A set of cards: sixteen bits for each suit, with the two lowest. In JSON, a list in PBN order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, TS)]
#[ts(as = "Vec<Card>")]
pub struct CardSet(u64);

impl CardSet {
    pub const EMPTY: CardSet = CardSet(0);
    pub const PACK: CardSet = CardSet(0x1fff_1fff_1fff_1fff);

    /// Bits that stand for no card are dropped.
    pub const fn from_bits(bits: u64) -> CardSet {
        CardSet(bits & CardSet::PACK.0)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    pub const fn insert(&mut self, card: Card) {
        self.0 |= 1 << card.index();
    }

    pub const fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.index());
    }

    pub const fn in_suit(self, suit: Suit) -> CardSet {
        CardSet(self.0 & (0x1fff << (16 * suit.index())))
    }

    /// One suit's ranks as thirteen bits.
    pub const fn holding(self, suit: Suit) -> u16 {
        (self.0 >> (16 * suit.index())) as u16
    }

    pub const fn in_colour(self, colour: Colour) -> CardSet {
        const RED: u64 = 0x0000_1fff_1fff_0000;
        CardSet(self.0 & if matches!(colour, Colour::Red) { RED } else { !RED })
    }

    /// The cards of `rank` and above.
    pub const fn at_least(self, rank: Rank) -> CardSet {
        CardSet(self.0 & ((0xffff << rank.index() & 0xffff) * 0x0001_0001_0001_0001))
    }

    /// The card of lowest rank; among equals, the first in the order of [`Suit::ALL`].
    pub fn lowest(self) -> Option<Card> {
        let ranks = Suit::ALL.into_iter().fold(0, |ranks, suit| ranks | self.holding(suit));
        CardSet(self.0 & (u64::from(ranks & ranks.wrapping_neg()) * 0x0001_0001_0001_0001)).into_iter().next()
    }

    /// The card of highest rank; among equals, the last in the order of [`Suit::ALL`].
    pub fn highest(self) -> Option<Card> {
        self.into_iter().max_by_key(|card| card.rank())
    }

    /// Any one card, each as likely as the next.
    #[inline]
    pub fn choose(self, rng: &mut impl Rng) -> Option<Card> {
        if self.is_empty() {
            return None;
        }
        // Counts the cards in each byte and up to it, with no branch: a loop here would be mispredicted once
        // for each card of a random hand.
        const ONES: u64 = 0x0101_0101_0101_0101;
        let pairs = self.0 - (self.0 >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        let running = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
        let nth = u64::from(rng.random_range(0..(running >> 56) as u32));
        let passed = (((nth * ONES) | (0x80 * ONES)) - running) & (0x80 * ONES);
        let shift = (!passed & (0x80 * ONES)).trailing_zeros() - 7;
        let within = nth - (running << 8 >> shift & 0xff);
        let bit = NTH_BIT[(self.0 >> shift & 0xff) as usize][within as usize & 7];
        Some(Card::from_index(shift as usize + bit as usize))
    }

    /// The cards of this hand that may be played to a trick: the suit led if it has any, else all.
    #[inline]
    pub fn playable(self, led: Option<Suit>) -> CardSet {
        let following = led.map_or(self, |suit| self.in_suit(suit));
        std::hint::select_unpredictable(following.is_empty(), self, following)
    }

    fn in_pbn_order(self) -> impl Iterator<Item = Card> {
        Suit::ALL.into_iter().flat_map(move |suit| self.in_suit(suit).into_iter().rev())
    }
}

/// For each byte, the places of its set bits in order.
static NTH_BIT: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

impl From<Card> for CardSet {
    fn from(card: Card) -> CardSet {
        CardSet(1 << card.index())
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ops::$name for CardSet {
            type Output = CardSet;
            fn $method(self, other: CardSet) -> CardSet {
                let ($a, $b) = (self.0, other.0);
                CardSet($bits)
            }
        }
        impl ops::$assign for CardSet {
            fn $assign_method(&mut self, other: CardSet) {
                *self = ops::$name::$method(*self, other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// A set's cards, from the two of spades up to the ace of clubs.
#[derive(Clone, Debug)]
pub struct Cards(u64);

impl Iterator for Cards {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = (self.0 != 0).then(|| Card::from_index(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(card)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Cards {
    #[inline]
    fn next_back(&mut self) -> Option<Card> {
        let index = self.0.checked_ilog2()?;
        self.0 ^= 1 << index;
        Some(Card::from_index(index as usize))
    }
}

impl ExactSizeIterator for Cards {}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Cards;

    fn into_iter(self) -> Cards {
        Cards(self.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card.into())
    }
}

/// As a PBN hand: `J4.T72.J.AKQ9864`.
impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for suit in Suit::ALL {
            if suit != Suit::Spades {
                f.write_str(".")?;
            }
            self.in_suit(suit)
                .into_iter()
                .rev()
                .try_for_each(|card| write!(f, "{}", card.rank().letter()))?;
        }
        Ok(())
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// From a PBN hand, in either case, with `10` or `T`, and `-` or nothing for a void.
impl FromStr for CardSet {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<CardSet, NotationError> {
        if text.split('.').count() != 4 {
            return Err(NotationError::not_a(text, "a hand (spades.hearts.diamonds.clubs)"));
        }
        let mut hand = CardSet::EMPTY;
        for (suit, ranks) in Suit::ALL.into_iter().zip(text.split('.')).filter(|(_, ranks)| *ranks != "-") {
            for letter in ranks.replace("10", "T").chars() {
                let rank = Rank::from_letter(letter).ok_or_else(|| {
                    NotationError::not_a(&letter.to_string(), "a rank (2 to 9, T, J, Q, K or A)")
                })?;
                let card = Card::new(suit, rank);
                if hand.contains(card) {
                    return Err(NotationError(format!("the {} appears twice", card.name())));
                }
                hand.insert(card);
            }
        }
        Ok(hand)
    }
}

impl Serialize for CardSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.in_pbn_order())
    }
}

impl<'de> Deserialize<'de> for CardSet {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<CardSet, D::Error> {
        Ok(Vec::<Card>::deserialize(deserializer)?.into_iter().collect())
    }
}
