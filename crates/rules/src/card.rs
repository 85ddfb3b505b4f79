use std::{fmt, str::FromStr};

use serde::Serialize;
use ts_rs::TS;

use crate::notation::{NotationError, deserialize_from_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Black,
    Red,
}

impl Colour {
    pub const fn other(self) -> Colour {
        match self {
            Colour::Black => Colour::Red,
            Colour::Red => Colour::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Colour::Black { "black" } else { "red" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
pub enum Suit {
    #[serde(rename = "S")]
    Spades,
    #[serde(rename = "H")]
    Hearts,
    #[serde(rename = "D")]
    Diamonds,
    #[serde(rename = "C")]
    Clubs,
}

impl Suit {
    /// In the order of a PBN hand.
    pub const ALL: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

    /// Only the low two bits of `index` count.
    pub const fn from_index(index: usize) -> Suit {
        match index & 3 {
            0 => Suit::Spades,
            1 => Suit::Hearts,
            2 => Suit::Diamonds,
            _ => Suit::Clubs,
        }
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn colour(self) -> Colour {
        match self {
            Suit::Spades | Suit::Clubs => Colour::Black,
            Suit::Hearts | Suit::Diamonds => Colour::Red,
        }
    }

    pub const fn letter(self) -> char {
        b"SHDC"[self.index()] as char
    }

    pub fn from_letter(letter: char) -> Option<Suit> {
        Suit::ALL.into_iter().find(|suit| suit.letter() == letter.to_ascii_uppercase())
    }

    /// The plural in words: "spades".
    pub const fn name(self) -> &'static str {
        ["spades", "hearts", "diamonds", "clubs"][self.index()]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.letter())
    }
}

impl FromStr for Suit {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Suit, NotationError> {
        let letter = text.trim().parse().ok();
        letter.and_then(Suit::from_letter).ok_or_else(|| NotationError::not_a(text, "a suit (S, H, D or C)"))
    }
}

deserialize_from_text!(Suit, "a suit such as \"S\"");

/// Two to ace, ordered as in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const TWO: Rank = Rank(0);
    pub const TEN: Rank = Rank(8);
    pub const JACK: Rank = Rank(9);
    pub const QUEEN: Rank = Rank(10);
    pub const KING: Rank = Rank(11);
    pub const ACE: Rank = Rank(12);

    const LETTERS: &[u8; 13] = b"23456789TJQKA";

    /// From two (0) to ace (12).
    pub const fn from_index(index: usize) -> Rank {
        assert!(index < 13);
        Rank(index as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn letter(self) -> char {
        Rank::LETTERS[self.index()] as char
    }

    pub fn from_letter(letter: char) -> Option<Rank> {
        let letter = letter.to_ascii_uppercase();
        Rank::LETTERS.iter().position(|&known| known as char == letter).map(Rank::from_index)
    }

    pub const fn name(self) -> &'static str {
        [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
            "ace",
        ][self.index()]
    }
}

/// One of the 52 cards, written suit then rank: `SA`, `HT`, `D2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(type = "string")]
pub struct Card(u8);

impl Card {
    pub const fn new(suit: Suit, rank: Rank) -> Card {
        Card(suit as u8 * 16 + rank.0)
    }

    /// The inverse of [`Card::index`].
    #[inline]
    pub const fn from_index(index: usize) -> Card {
        assert!(index < 64 && index & 15 < 13);
        Card(index as u8)
    }

    /// Sixteen times the suit, plus the rank: the card's bit in a [`CardSet`](crate::CardSet).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::from_index(self.index() >> 4)
    }

    pub const fn rank(self) -> Rank {
        Rank(self.0 & 15)
    }

    /// Whether this card takes over a trick that `best` is winning.
    #[inline]
    pub fn beats(self, best: Card, trump: Option<Suit>) -> bool {
        let follows = self.suit() == best.suit();
        // Without short-circuits, since these branches cannot be predicted.
        (follows & (self.0 > best.0)) | (!follows & (Some(self.suit()) == trump))
    }

    /// In words: "ace of spades".
    pub fn name(self) -> String {
        format!("{} of {}", self.rank().name(), self.suit().name())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.suit().letter(), self.rank().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Card, NotationError> {
        let mut letters = text.trim().chars();
        let suit = letters.next().and_then(Suit::from_letter);
        let rank = match letters.as_str() {
            "10" => Some(Rank::TEN),
            rest => rest.parse().ok().and_then(Rank::from_letter),
        };
        match (suit, rank) {
            (Some(suit), Some(rank)) => Ok(Card::new(suit, rank)),
            _ => Err(NotationError::not_a(text, "a card (suit then rank, such as SA, HT or D2)")),
        }
    }
}

impl Serialize for Card {
    // A server writes millions of these, so it goes round the formatting machinery.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let letters = [self.suit().letter() as u8, self.rank().letter() as u8];
        serializer.serialize_str(str::from_utf8(&letters).expect("card letters are ASCII"))
    }
}

deserialize_from_text!(Card, "a card such as \"SA\"");
