/// Names for the cards that last while their relative ranks change: a nibble for each place in each suit.
#[derive(Clone, Copy)]
pub struct Names([u64; 4]);

impl Names {
    pub const FIRST: Self = Self([0xc_ba98_7654_3210; 4]);

    #[inline(always)]
    pub fn of(&self, card: u64) -> usize {
        let bit = card.trailing_zeros() as usize;
        bit & 48 | (self.0[bit / 16 % 4] >> (bit % 16 * 4) & 15) as usize
    }

    /// The names once the ranks have closed up over `played`.
    #[inline(always)]
    pub fn without(mut self, mut played: u64) -> Self {
        for _ in 0..4 {
            let bit = played.trailing_zeros() as usize;
            played &= played - 1;
            let (names, moved) = (&mut self.0[bit / 16 % 4], (16 << (bit % 16 * 4)) - 1);
            *names = *names & !moved | *names << 4 & moved;
        }
        self
    }
}
