//! Remembers how well a hand explains a clue. Late in the play a seat has few possible hands, and they keep coming up.

use super::trust::ByStyle;

/// More slots gain nothing: they compete with the networks for the processor's cache.
const MOST_SLOTS: usize = 1 << 12;

/// A newer entry takes an older one's slot.
pub struct Memo(Vec<Slot>);

#[derive(Clone, Copy, Default)]
struct Slot {
    hand: u64,
    clue: usize,
    chances: ByStyle,
}

impl Memo {
    /// For about so many questions.
    pub fn new(questions: usize) -> Self {
        Self(vec![Slot::default(); (questions / 4).next_power_of_two().min(MOST_SLOTS)])
    }

    /// `hand` must not be empty.
    pub fn recall(&mut self, clue: usize, hand: u64, work_out: impl FnOnce() -> ByStyle) -> ByStyle {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (hand ^ hand >> 29).wrapping_mul(GOLDEN_RATIO) >> 40;
        let place = (hash as usize + clue) & (self.0.len() - 1);
        let slot = &mut self.0[place];
        if (slot.hand, slot.clue) != (hand, clue) {
            *slot = Slot { hand, clue, chances: work_out() };
        }
        slot.chances
    }
}
