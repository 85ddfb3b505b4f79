//! The transposition table: for each shape, the patterns of top cards whose answer is known.
//!
//! Keys are whole, never hashes alone, so a hit is always right. A full table is thinned out.

mod pattern;
mod thinning;

use crate::node::Verdict;
pub use pattern::Question;
use pattern::Row;

const FIRST_SLOTS: usize = 64;
const WIDTH: usize = Row::WIDTH;
const NO_ROW: u32 = u32::MAX;

/// A shape's patterns, in a run of rows that doubles as it fills. No position has the shape 0.
#[derive(Clone, Copy, Default)]
struct Slot {
    shape: u64,
    first_row: u32,
    patterns: u32,
}

pub struct Transpositions {
    slots: Vec<Slot>,
    shapes: usize,
    max_slots: usize,
    rows: Vec<Row>,
    max_rows: usize,
    /// Outgrown runs of 1, 2, 4… rows, each linked to the next.
    spare_runs: [u32; 32],
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

impl Transpositions {
    /// Memory is touched only as it is needed, so small searches stay in the processor's cache.
    pub fn new(bytes: usize) -> Self {
        let max_slots = 1 << (bytes / 12 / size_of::<Slot>()).max(FIRST_SLOTS).ilog2();
        // While the slots double, the old half is held too.
        let row_bytes = bytes.saturating_sub(max_slots * size_of::<Slot>() * 3 / 2);
        let max_rows = (row_bytes / size_of::<Row>()).clamp(FIRST_SLOTS, NO_ROW as usize / (2 * WIDTH));
        Self {
            slots: vec![Slot::default(); FIRST_SLOTS],
            shapes: 0,
            max_slots,
            rows: Vec::with_capacity(max_rows),
            max_rows,
            spare_runs: [NO_ROW; 32],
            #[cfg(target_arch = "x86_64")]
            avx2: crate::processor::has_avx2(),
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize(FIRST_SLOTS, Slot::default());
        self.shapes = 0;
        self.rows.clear();
        self.spare_runs = [NO_ROW; 32];
    }

    /// The first slot to try for `shape`.
    #[inline(always)]
    fn home(&self, shape: u64) -> usize {
        (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (self.slots.len() as u64 - 1).leading_zeros()) as usize
    }

    /// Starts to fetch what is likely to be `shape`'s newest row, so that other work can go on meanwhile.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn prefetch(&self, shape: u64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let slot = self.slots[self.home(shape)];
        let newest = slot.first_row as usize + (slot.patterns as usize).saturating_sub(1) / WIDTH;
        // SAFETY: every x86-64 processor has the instruction, and it never faults.
        unsafe { _mm_prefetch(self.rows.as_ptr().wrapping_add(newest).cast(), _MM_HINT_T0) };
    }

    /// The slot that holds `shape`, or the empty one where it belongs.
    #[inline(always)]
    fn find(&self, shape: u64) -> usize {
        let (mut index, last) = (self.home(shape), self.slots.len() - 1);
        while self.slots[index].shape != shape && self.slots[index].shape != 0 {
            index = (index + 1) & last;
        }
        index
    }

    /// The row and place of a pattern in `slot` that answers `question`. The newest are tried first.
    #[inline(always)]
    fn scan(&self, slot: Slot, question: &Question) -> Option<(usize, usize)> {
        let rows = &self.rows[slot.first_row as usize..][..(slot.patterns as usize).div_ceil(WIDTH)];
        for (index, row) in rows.iter().enumerate().rev() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `avx2` is set only where the processor has it.
            let found = if self.avx2 { unsafe { row.matches_avx2(question) } } else { row.matches(question) };
            #[cfg(not(target_arch = "x86_64"))]
            let found = row.matches(question);
            if found != 0 {
                return Some((slot.first_row as usize + index, found.ilog2() as usize % WIDTH));
            }
        }
        None
    }

    /// [`Transpositions::answer`], leaving the table as it was.
    #[cfg(feature = "train")]
    pub fn peek(&self, question: &Question) -> Option<Verdict> {
        let (row, i) = self.scan(self.slots[self.find(question.shape)], question)?;
        Some(self.rows[row].verdict(i))
    }

    #[inline(always)]
    pub fn answer(&mut self, question: &Question) -> Option<Verdict> {
        let slot = self.slots[self.find(question.shape)];
        let (row, i) = self.scan(slot, question)?;
        let verdict = self.rows[row].verdict(i);
        // What was useful once is soon useful again, so it moves halfway to the front.
        let newest = slot.first_row as usize + (slot.patterns as usize - 1) / WIDTH;
        if newest - row > 1 {
            let (back, front) = self.rows.split_at_mut((row + newest) / 2);
            back[row].swap(i, &mut front[0], i);
        }
        Some(verdict)
    }

    #[inline(always)]
    pub fn record(&mut self, question: &Question, verdict: Verdict) {
        let mut index = self.find(question.shape);
        let patterns = self.slots[index].patterns as usize;
        if patterns == 0 || (patterns >= WIDTH && patterns.is_power_of_two()) {
            index = self.make_room(question.shape, index);
        }
        let slot = &mut self.slots[index];
        let row = &mut self.rows[slot.first_row as usize + slot.patterns as usize / WIDTH];
        let i = slot.patterns as usize % WIDTH;
        slot.patterns += 1;
        if i == 0 {
            *row = Row::EMPTY;
        }
        row.set(i, question, verdict);
    }

    /// Gives a new or full slot a longer run of rows, and returns where the slot now is.
    fn make_room(&mut self, shape: u64, mut index: usize) -> usize {
        let old = self.slots[index];
        let old_rows = old.patterns as usize / WIDTH;
        let crowded = old_rows == 0 && self.shapes * 2 >= self.slots.len();
        let run = if crowded && self.slots.len() == self.max_slots {
            None
        } else {
            self.take_run((old_rows * 2).max(1))
        };
        let Some(first_row) = run else {
            self.thin_out();
            return self.make_room(shape, self.find(shape));
        };
        if crowded {
            self.double_slots();
            index = self.find(shape);
        }
        if old_rows == 0 {
            self.shapes += 1;
        } else {
            let start = old.first_row as usize;
            self.rows.copy_within(start..start + old_rows, first_row as usize);
            let spare = &mut self.spare_runs[old_rows.ilog2() as usize];
            *self.rows[start].link() = u64::from(*spare);
            *spare = old.first_row;
        }
        self.slots[index] = Slot { shape, first_row, patterns: old.patterns };
        index
    }

    fn take_run(&mut self, length: usize) -> Option<u32> {
        let spare = &mut self.spare_runs[length.ilog2() as usize];
        if *spare != NO_ROW {
            let next = *self.rows[*spare as usize].link() as u32;
            return Some(std::mem::replace(spare, next));
        }
        let start = self.rows.len();
        (start + length <= self.max_rows).then(|| {
            self.rows.resize(start + length, Row::EMPTY);
            start as u32
        })
    }

    fn double_slots(&mut self) {
        let doubled = vec![Slot::default(); self.slots.len() * 2];
        for slot in std::mem::replace(&mut self.slots, doubled) {
            if slot.shape != 0 {
                let index = self.find(slot.shape);
                self.slots[index] = slot;
            }
        }
    }
}
