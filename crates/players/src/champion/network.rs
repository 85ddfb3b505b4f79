//! The networks, in whole numbers, and their file.
//!
//! A candidate's score is `output · relu(sum of its rows)`. Whole numbers keep it the same with and
//! without SIMD.

use std::sync::LazyLock;

use super::features::{NETWORKS, ROWS, Sink};

/// Hidden units.
pub const WIDTH: usize = 64;
/// What a weight of 1 is stored as, in a row and in the output.
pub const ROW_SCALE: f32 = 96.0;
pub const OUTPUT_SCALE: f32 = 4096.0;
/// What a score of one trick is computed as.
pub const SCORE_SCALE: f32 = ROW_SCALE * OUTPUT_SCALE;

/// One cache line.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [i8; WIDTH]);

const UNUSED: Row = Row([0; WIDTH]);

#[derive(Clone, PartialEq)]
pub struct Network {
    pub output: [i16; WIDTH],
    pub rows: [Row; ROWS],
}

/// All the networks, as `features::network_for` numbers them.
#[derive(Clone, PartialEq)]
pub struct Weights(pub Vec<Network>);

impl Weights {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights.bin")).expect("weights.bin fits the features")
        });
        &SHIPPED
    }

    pub fn zero() -> Self {
        Self(vec![Network { output: [0; WIDTH], rows: [UNUSED; ROWS] }; NETWORKS])
    }

    /// For each network: the output, a bit for each row that is in use, and those rows.
    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for network in &self.0 {
            bytes.extend(network.output.iter().flat_map(|weight| weight.to_le_bytes()));
            let in_use =
                |rows: &[Row]| rows.iter().rfold(0, |bits, row| bits << 1 | u8::from(*row != UNUSED));
            bytes.extend(network.rows.chunks(8).map(in_use));
            let used = network.rows.iter().filter(|&row| *row != UNUSED);
            bytes.extend(used.flat_map(|row| row.0.map(i8::cast_unsigned)));
        }
        bytes
    }

    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut weights = Self::zero();
        for network in &mut weights.0 {
            let (output, _) = bytes.split_off(..2 * WIDTH)?.as_chunks();
            network.output = std::array::from_fn(|unit| i16::from_le_bytes(output[unit]));
            let in_use = bytes.split_off(..ROWS / 8)?;
            for index in (0..ROWS).filter(|index| in_use[index / 8] >> (index % 8) & 1 == 1) {
                let row = bytes.split_off(..WIDTH)?;
                network.rows[index] = Row(std::array::from_fn(|unit| row[unit].cast_signed()));
            }
        }
        bytes.is_empty().then_some(weights)
    }
}

/// Scores each candidate that is described to it, and hands it on.
pub struct Scorer<'a, F> {
    network: &'a Network,
    context: [i16; WIDTH],
    suit: [i16; WIDTH],
    scored: F,
}

impl<'a, F: FnMut(u64, i32)> Scorer<'a, F> {
    #[inline(always)]
    pub fn new(network: &'a Network, scored: F) -> Self {
        Self { network, context: [0; WIDTH], suit: [0; WIDTH], scored }
    }

    #[inline(always)]
    fn add(&self, mut sum: [i16; WIDTH], rows: &[usize]) -> [i16; WIDTH] {
        for &row in rows {
            for (unit, &weight) in sum.iter_mut().zip(&self.network.rows[row % ROWS].0) {
                *unit = unit.wrapping_add(i16::from(weight));
            }
        }
        sum
    }
}

impl<F: FnMut(u64, i32)> Sink for Scorer<'_, F> {
    #[inline(always)]
    fn context(&mut self, rows: &[usize]) {
        self.context = self.add(self.context, rows);
    }

    #[inline(always)]
    fn suit(&mut self, rows: &[usize]) {
        self.suit = self.add(self.context, rows);
    }

    #[inline(always)]
    fn more_of_suit(&mut self, rows: &[usize]) {
        self.suit = self.add(self.suit, rows);
    }

    #[inline(always)]
    fn candidate(&mut self, run: u64, rows: &[usize]) {
        let hidden = self.add(self.suit, rows);
        let mut score = 0i32;
        for (&unit, &weight) in hidden.iter().zip(&self.network.output) {
            score = score.wrapping_add(i32::from(unit.max(0)) * i32::from(weight));
        }
        (self.scored)(run, score);
    }
}
