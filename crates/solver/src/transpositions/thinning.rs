//! Makes room in a full table. Endings are the most numerous entries, and the quickest to prove again.

use super::{NO_ROW, Slot, Transpositions, WIDTH};
use crate::node::LANES;

impl Slot {
    /// The number of cards in the leader's hand: 0 in an empty slot.
    fn tricks_left(&self) -> usize {
        ((self.shape & (15 * LANES)).wrapping_mul(LANES) >> 48) as usize
    }

    /// The length of its run.
    fn rows(&self) -> usize {
        (self.patterns as usize).div_ceil(WIDTH).next_power_of_two()
    }
}

impl Transpositions {
    /// Keeps the positions with the most tricks left, in at most half of the table.
    #[cold]
    pub(super) fn thin_out(&mut self) {
        let fewest_tricks = self.fewest_tricks_to_keep();
        let mut kept = Vec::with_capacity(self.shapes / 2);
        kept.extend(self.slots.iter().copied().filter(|slot| slot.tricks_left() >= fewest_tricks));
        // In this order each run moves down over rows that are no longer needed.
        kept.sort_unstable_by_key(|slot| slot.first_row);

        self.slots.fill(Slot::default());
        self.shapes = kept.len();
        self.spare_runs = [NO_ROW; 32];
        let mut end = 0;
        for slot in kept {
            let start = slot.first_row as usize;
            self.rows.copy_within(start..start + slot.rows(), end);
            let index = self.find(slot.shape);
            self.slots[index] = Slot { first_row: end as u32, ..slot };
            end += slot.rows();
        }
        self.rows.truncate(end);
    }

    fn fewest_tricks_to_keep(&self) -> usize {
        let mut sizes = [(0, 0); 14];
        for slot in &self.slots {
            let (shapes, rows) = &mut sizes[slot.tricks_left()];
            (*shapes, *rows) = (*shapes + 1, *rows + slot.rows());
        }
        let (mut shapes, mut rows) = (0, 0);
        let too_many = (1..14).rev().find(|&tricks| {
            (shapes, rows) = (shapes + sizes[tricks].0, rows + sizes[tricks].1);
            shapes > self.shapes / 2 || rows > self.max_rows / 2
        });
        // Some always go, since the count of shapes passes half of itself.
        too_many.unwrap_or(13) + 1
    }
}
