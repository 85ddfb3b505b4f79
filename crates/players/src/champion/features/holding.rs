//! One suit as a player sees it.

use crate::champion::seen::{PlayKind, Seen, ranks};

/// `PACKED[mask][bits]`: the bits under a 7-bit mask, moved together.
static PACKED: [[u8; 128]; 128] = {
    let mut packed = [[0; 128]; 128];
    let mut index = 128;
    while index < 128 * 128 {
        let (mask, bits) = (index / 128, index % 128);
        let rest = packed[mask >> 1][bits >> 1];
        packed[mask][bits] = if mask & 1 == 1 { rest << 1 | (bits & 1) as u8 } else { rest };
        index += 1;
    }
    packed
};

#[derive(Clone, Copy)]
pub struct Holding {
    pub mine: u32,
    pub unseen: u32,
    /// A bit for each card still in play, lowest first: set if it is mine.
    pattern: usize,
    live: usize,
    pub is_trump: usize,
}

impl Holding {
    #[inline(always)]
    pub fn new(seen: &Seen, hand: u64, suit: usize) -> Self {
        let (mine, live) = (ranks(hand, suit), ranks(seen.unplayed, suit));
        let pack = |shift: u32| PACKED[(live >> shift & 127) as usize][(mine >> shift & 127) as usize];
        Self {
            mine,
            unseen: live & !mine,
            pattern: usize::from(pack(0)) | usize::from(pack(7)) << (live & 127).count_ones(),
            live: live.count_ones() as usize,
            is_trump: usize::from(suit == usize::from(seen.trump)),
        }
    }

    /// Which of the six highest cards are mine, under a leading 1 that tells how many there are.
    #[inline(always)]
    pub fn top(&self) -> usize {
        (self.pattern | 1 << self.live) >> self.live.saturating_sub(6)
    }

    #[inline(always)]
    pub fn bottom(&self) -> usize {
        self.pattern & 63 | 1 << self.live.min(6)
    }

    /// Which of the three cards at the end that matters in this game are mine.
    #[inline(always)]
    pub fn end(&self, game: PlayKind) -> usize {
        if game == PlayKind::Low { self.pattern & 7 } else { self.pattern << 3 >> self.live }
    }
}
