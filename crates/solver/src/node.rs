//! The search's view of a position: relative ranks, with seats counted from the leader.
//!
//! A set of cards is a `u64` with a 16-bit lane for each suit. Between tricks each suit's cards are pushed
//! up against bit 12, so that the best card left is always the "ace". Trumps, if any, are in lane 0.

/// Bit 0 of every lane.
pub const LANES: u64 = 0x0001_0001_0001_0001;
/// The thirteen cards of lane 0.
pub const SUIT: u64 = 0x1fff;
pub const DECK: u64 = SUIT * LANES;

/// The first bit of the lane that holds `card`.
#[inline(always)]
pub fn lane_start(card: u64) -> u32 {
    card.trailing_zeros() & 48
}

#[inline(always)]
pub fn suit_of(card: u64) -> u64 {
    SUIT << lane_start(card)
}

#[inline(always)]
pub fn lowest(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

/// `card` and every higher rank of its suit.
#[inline(always)]
pub fn and_above(card: u64) -> u64 {
    card.wrapping_neg() & suit_of(card)
}

/// The `count` highest ranks of a suit.
#[inline(always)]
pub fn top_ranks(suit: usize, count: u32) -> u64 {
    (SUIT & !(SUIT >> count)) << (16 * suit)
}

/// `card` and the cards of `hand` that run upwards from it without a gap.
#[inline(always)]
pub fn run_from(card: u64, hand: u64) -> u64 {
    hand & !(hand + card)
}

/// A [`Node::shape`] with `seat`'s lengths first.
#[inline(always)]
pub fn seen_from(shape: u64, seat: usize) -> u64 {
    let shift = 4 * (seat & 3);
    let stays = (0xffff >> shift) * LANES;
    shape >> shift & stays | shape << (16 - shift) & !stays
}

/// A position between tricks.
#[derive(Clone, Copy)]
pub struct Node {
    /// The leader's hand first.
    pub hands: [u64; 4],
    /// In each suit's lane, a nibble for each hand's length.
    pub shape: u64,
    pub tricks_left: i32,
}

impl Node {
    pub fn new(hands: [u64; 4]) -> Self {
        let mut shape = 0;
        for (seat, hand) in hands.iter().enumerate() {
            for suit in 0..4 {
                shape |= u64::from((hand >> (16 * suit) & SUIT).count_ones()) << (16 * suit + 4 * seat);
            }
        }
        Self { hands, shape, tricks_left: hands[0].count_ones() as i32 }
    }

    #[inline(always)]
    pub fn length(&self, seat: usize, suit: usize) -> u32 {
        (self.shape >> (16 * suit + 4 * seat) & 15) as u32
    }

    #[inline(always)]
    pub fn holding(&self, seat: usize, suit: usize) -> u32 {
        (self.hands[seat] >> (16 * suit) & SUIT) as u32
    }

    /// The position after a whole trick.
    #[inline(always)]
    pub fn after(&self, trick: &Trick) -> (Self, Gaps) {
        let Trick { played, winner, .. } = *trick;
        let mut hands = [0; 4];
        for (seat, hand) in hands.iter_mut().enumerate() {
            *hand = self.hands[(winner + seat) & 3] & !played;
        }
        // Lowest first, so that closing one gap never moves the next.
        let mut gaps = [0; 4];
        let mut rest = played;
        for gap in &mut gaps {
            *gap = lowest(rest);
            rest ^= *gap;
            let below = *gap - (1 << lane_start(*gap));
            for hand in &mut hands {
                *hand += *hand & below;
            }
        }
        let shape = seen_from(self.shape - trick.shape, winner);
        (Self { hands, shape, tricks_left: self.tricks_left - 1 }, Gaps(gaps))
    }
}

/// Where a trick's cards were before the ranks closed up over them.
pub struct Gaps([u64; 4]);

impl Gaps {
    /// Turns deciding ranks from after the trick into ranks from before it.
    #[inline(always)]
    pub fn reopen(&self, mut ranks: u64) -> u64 {
        for &gap in self.0.iter().rev() {
            let lowered = ranks >> 1 & suit_of(gap);
            ranks |= if ranks & gap == 0 { 0 } else { lowered };
        }
        ranks
    }
}

/// The cards on the table. They stay in the [`Node`]'s hands until the trick is over.
#[derive(Clone, Copy, Default)]
pub struct Trick {
    pub played: u64,
    /// All ranks of the suit led.
    pub led: u64,
    /// The card that is winning so far.
    pub best: u64,
    /// The cards that would beat it.
    pub beaters: u64,
    pub winner: usize,
    /// What the cards take from [`Node::shape`].
    pub shape: u64,
}

impl Trick {
    /// The trick once `seat` has added `card`. `trumps` is [`SUIT`] or nothing.
    #[inline(always)]
    pub fn with(&self, seat: usize, card: u64, trumps: u64) -> Self {
        let suit = suit_of(card);
        let wins = seat == 0 || card & self.beaters != 0;
        Self {
            played: self.played | card,
            led: if seat == 0 { suit } else { self.led },
            best: if wins { card } else { self.best },
            beaters: if wins { (and_above(card) ^ card) | (trumps & !suit) } else { self.beaters },
            winner: if wins { seat } else { self.winner },
            shape: self.shape + (1 << (lane_start(card) + 4 * seat as u32)),
        }
    }

    #[inline(always)]
    pub fn legal(&self, hand: u64) -> u64 {
        if hand & self.led == 0 { hand } else { hand & self.led }
    }
}

/// The answer to "does the leader's side get so many points?".
#[derive(Clone, Copy)]
pub struct Verdict {
    pub made: bool,
    /// The deciding ranks: the top few of each suit. The answer holds however the lower cards are dealt,
    /// as long as every hand keeps its suit lengths.
    pub ranks: u64,
}
