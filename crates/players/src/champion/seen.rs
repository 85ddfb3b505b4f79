//! The public state of a hand on raw bitboards, small enough to copy for every play-out.
//!
//! Seats are 0 to 3, clockwise, and a card is its bit: suit * 16 + rank.

use super::hints::Hints;

/// The bits of one suit.
pub const SUIT: u64 = 0x1fff;
/// The bits of all 52 cards.
pub const PACK: u64 = SUIT * 0x0001_0001_0001_0001;
/// Stands for "no suit" or "no seat".
pub const NONE: u8 = 4;

/// The cards of each seat.
pub type Hands = [u64; 4];

/// The three games, each of which has its own networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayKind {
    High,
    Low,
    Trumps,
}

/// The last thing that a seat did in a suit, and the rank that it says something about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub kind: u8,
    pub rank: u8,
}

impl Mark {
    const SHOWN: u8 = 1;
    const DISCARDED: u8 = 2;
    const LED: u8 = 3;
    /// Six kinds: second, third or fourth hand, under or over an opponent's card.
    const AFTER_OPPONENT: u8 = 4;
    /// Two kinds: under or over partner's card.
    const AFTER_PARTNER: u8 = 10;
    const VOID: u8 = 12;
    pub const KINDS: usize = 13;
}

/// What all four seats have seen. It holds nobody's cards, so nothing that reads it can peek.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub game: PlayKind,
    pub trump: u8,
    pub turn: u8,
    /// How many cards have been played.
    pub played: u8,
    /// The card led to this trick, the card that is winning it, and whose that is.
    pub led: u8,
    pub best: u8,
    pub best_seat: u8,
    pub tricks: [u8; 2],
    pub unplayed: u64,
    /// The cards in the tricks of seats 0 and 2.
    pub captured: u64,
    trick: u64,
    /// By suit, then by seat.
    pub marks: [[Mark; 4]; 4],
    /// For each suit, a bit for each seat that has shown out of it.
    pub voids: [u8; 4],
    /// For each suit, who first led it, and how often it has been led.
    pub opener: [u8; 4],
    pub rounds: [u8; 4],
    /// The seat whose grand was turned over, and a bit for each seat whose low bid was.
    pub grander: u8,
    pub low_bids: u8,
    pub hints: Hints,
}

impl Seen {
    pub fn new(game: PlayKind, trump: u8, leader: usize) -> Self {
        Self {
            game,
            trump,
            turn: leader as u8,
            played: 0,
            led: 0,
            best: 0,
            best_seat: 0,
            tricks: [0; 2],
            unplayed: PACK,
            captured: 0,
            trick: 0,
            marks: Default::default(),
            voids: [0; 4],
            opener: [NONE; 4],
            rounds: [0; 4],
            grander: NONE,
            low_bids: 0,
            hints: Hints::default(),
        }
    }

    /// Notes a bid card or the turned trump.
    pub fn show(&mut self, seat: usize, card: u8) {
        self.marks[suit_of(card)][seat] = Mark { kind: Mark::SHOWN, rank: card & 15 };
    }

    #[inline(always)]
    pub fn seat(&self) -> usize {
        usize::from(self.turn & 3)
    }

    /// 0 for the leader of a trick, up to 3 for its last player.
    #[inline(always)]
    pub fn position(&self) -> usize {
        usize::from(self.played & 3)
    }

    #[inline(always)]
    pub fn legal(&self, hand: u64) -> u64 {
        let following = hand & (SUIT << (self.led & 48));
        if self.position() == 0 || following == 0 { hand } else { following }
    }

    /// The cards that would beat the best card of the trick under way.
    #[inline(always)]
    pub fn beating(&self) -> u64 {
        let higher = (SUIT << (self.best & 48)) & (!1 << (self.best & 63));
        let may_ruff = self.trump != NONE && self.best >> 4 != self.trump;
        if may_ruff { higher | SUIT << (16 * (self.trump & 3)) } else { higher }
    }

    /// The tricks that `seat`'s side has won, negated in a low hand, so that more is always better.
    #[cfg(feature = "train")]
    pub fn gain(&self, seat: usize) -> i32 {
        let tricks = i32::from(self.tricks[seat & 1]);
        if self.game == PlayKind::Low { -tricks } else { tricks }
    }

    #[inline(always)]
    pub fn play(&mut self, card: u8) {
        let (seat, suit, bit) = (self.seat(), suit_of(card), 1 << (card & 63));
        if self.game == PlayKind::High {
            self.take_hints(card);
        }
        if self.position() == 0 {
            self.marks[suit][seat] = Mark { kind: Mark::LED, rank: card & 15 };
            self.opener[suit] = if self.rounds[suit] == 0 { self.turn } else { self.opener[suit] };
            self.rounds[suit] += 1;
            (self.led, self.best, self.best_seat, self.trick) = (card, card, self.turn, 0);
        } else {
            let beats = self.beating() & bit != 0;
            self.marks[suit][seat] = self.mark_of(card, beats);
            let led = suit_of(self.led);
            if suit != led {
                self.voids[led] |= 1 << seat;
                self.marks[led][seat] = Mark { kind: Mark::VOID, rank: 0 };
            }
            self.best = if beats { card } else { self.best };
            self.best_seat = if beats { self.turn } else { self.best_seat };
        }
        self.unplayed &= !bit;
        self.trick |= bit;
        self.played += 1;
        self.turn = (self.turn + 1) & 3;
        if self.position() == 0 {
            self.turn = self.best_seat;
            self.tricks[usize::from(self.turn & 1)] += 1;
            self.captured |= if self.turn & 1 == 0 { self.trick } else { 0 };
        }
    }

    /// Ends the hand, with the remaining tricks going to the player on lead.
    #[inline(always)]
    pub fn claim(&mut self) {
        self.tricks[usize::from(self.turn & 1)] += (52 - self.played) / 4;
        self.captured |= if self.turn & 1 == 0 { self.unplayed } else { 0 };
        (self.played, self.unplayed) = (52, 0);
    }

    #[inline(always)]
    fn mark_of(&self, card: u8, beats: bool) -> Mark {
        let after_partner = self.best_seat ^ self.turn == 2;
        let after_opponent = Mark::AFTER_OPPONENT + 2 * ((self.played & 3) - 1);
        let kind = if after_partner { Mark::AFTER_PARTNER } else { after_opponent } + u8::from(beats);
        let follows = suit_of(card) == suit_of(self.led);
        // Whoever lets an opponent's card win tells most about the cards above that one.
        let conceded = follows & !beats & !after_partner & (self.game != PlayKind::Low);
        let telling = if conceded & (suit_of(self.best) == suit_of(card)) { self.best } else { card };
        Mark { kind: if follows { kind } else { Mark::DISCARDED }, rank: telling & 15 }
    }
}

#[inline(always)]
pub fn suit_of(card: u8) -> usize {
    usize::from(card >> 4 & 3)
}

/// The ranks of `cards` in one suit.
#[inline(always)]
pub fn ranks(cards: u64, suit: usize) -> u32 {
    (cards >> (16 * suit) & SUIT) as u32
}

#[inline(always)]
pub fn lowest(cards: u64) -> u8 {
    cards.trailing_zeros() as u8
}

#[inline(always)]
pub fn highest(cards: u64) -> u8 {
    63 - (cards | 1).leading_zeros() as u8
}

/// The cards of a set, lowest bit first.
pub fn each(mut cards: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| lowest(cards));
        cards &= cards.wrapping_sub(1);
        card
    })
}

/// The lowest-ranked card of `cards`, in the first such suit.
#[cfg(feature = "train")]
pub fn lowest_ranked(cards: u64) -> Option<u8> {
    each(cards).min_by_key(|card| card & 15)
}
