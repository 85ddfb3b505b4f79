//! The transposition table: for each shape, the patterns of top cards whose answer is known.
//!
//! Keys are whole, never hashes alone, so a hit is always right. A full table starts again from empty.

use crate::node::{DECK, Node, Verdict};

const FIRST_SLOTS: usize = 64;
const WIDTH: usize = 4;
const NO_ROW: u32 = u32::MAX;

/// The bit between the lanes that says "the need is at most `k`", for `k` from 1 to 12.
const fn at_most(k: i32) -> u64 {
    if k == 0 { 0 } else { 1 << (13 + (k - 1) / 4 + (k - 1) % 4 * 16) }
}

/// For each need, its own bit and the bits of all that are true of it.
const NEEDS: [(u64, u64); 16] = {
    let mut needs = [(0, 0); 16];
    let mut need = 12;
    while need > 0 {
        needs[need] = (at_most(need as i32), at_most(need as i32) | needs[need + 1].1);
        need -= 1;
    }
    needs
};

/// A position and a need, as two bit planes that spell each card's owner.
///
/// The need rides in the spare bits, so one masked comparison tests both the cards and the bound: a need
/// that was made holds for all that are at most it, and one that failed for all that are not at most one less.
#[derive(Clone, Copy)]
pub struct Question {
    shape: u64,
    odd: u64,
    far: u64,
    need: usize,
}

impl Question {
    /// `need` is from 1 to 12.
    #[inline(always)]
    pub fn new(node: &Node, need: i32) -> Self {
        let [_, second, third, fourth] = node.hands;
        let need = need as usize & 15;
        Self { shape: node.shape, odd: second | fourth | NEEDS[need].1, far: third | fourth, need }
    }
}

/// Patterns side by side, to be compared in one vector.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Row {
    mask: [u64; WIDTH],
    odd: [u64; WIDTH],
    far: [u64; WIDTH],
}

impl Row {
    /// Matches nothing.
    const EMPTY: Self = Self { mask: [0; WIDTH], odd: [1; WIDTH], far: [0; WIDTH] };

    #[inline(always)]
    fn matches(&self, question: &Question) -> u32 {
        let mut found = 0;
        for i in 0..WIDTH {
            let differences =
                (question.odd & self.mask[i] ^ self.odd[i]) | (question.far & self.mask[i] ^ self.far[i]);
            found |= u32::from(differences == 0) << i;
        }
        found
    }
}

/// A shape's patterns, in a run of rows that doubles as it fills. No position has the shape 0.
#[derive(Clone, Copy, Default)]
struct Slot {
    shape: u64,
    first_row: u32,
    patterns: u32,
}

pub struct Table {
    slots: Vec<Slot>,
    shapes: usize,
    max_slots: usize,
    rows: Vec<Row>,
    max_rows: usize,
    /// Outgrown runs of 1, 2, 4… rows, each linked to the next through its first mask.
    spare_runs: [u32; 32],
}

impl Table {
    /// Memory is touched only as it is needed, so small searches stay in the processor's cache.
    pub fn new(bytes: usize) -> Self {
        let max_slots = 1 << (bytes / 6 / size_of::<Slot>()).max(FIRST_SLOTS).ilog2();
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
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize(FIRST_SLOTS, Slot::default());
        self.shapes = 0;
        self.rows.clear();
        self.spare_runs = [NO_ROW; 32];
    }

    /// The slot that holds `shape`, or the empty one where it belongs.
    #[inline(always)]
    fn find(&self, shape: u64) -> usize {
        let last = self.slots.len() - 1;
        let mut index = (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> last.leading_zeros()) as usize;
        while self.slots[index].shape != shape && self.slots[index].shape != 0 {
            index = (index + 1) & last;
        }
        index
    }

    #[inline(always)]
    pub fn answer(&self, question: &Question) -> Option<Verdict> {
        let slot = self.slots[self.find(question.shape)];
        let rows = &self.rows[slot.first_row as usize..][..(slot.patterns as usize).div_ceil(WIDTH)];
        for row in rows.iter().rev() {
            let found = row.matches(question);
            if found != 0 {
                let i = found.ilog2() as usize % WIDTH;
                return Some(Verdict { made: row.odd[i] & !DECK != 0, ranks: row.mask[i] & DECK });
            }
        }
        None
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
        let mask = verdict.ranks | NEEDS[question.need - usize::from(!verdict.made)].0;
        (row.mask[i], row.odd[i], row.far[i]) = (mask, question.odd & mask, question.far & mask);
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
            self.clear();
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
            self.rows[start].mask[0] = u64::from(*spare);
            *spare = old.first_row;
        }
        self.slots[index] = Slot { shape, first_row, patterns: old.patterns };
        index
    }

    fn take_run(&mut self, length: usize) -> Option<u32> {
        let spare = &mut self.spare_runs[length.ilog2() as usize];
        if *spare != NO_ROW {
            let next = self.rows[*spare as usize].mask[0] as u32;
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
