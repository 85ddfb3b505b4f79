//! What this deal has taught so far: the cards that worked where the network's first choice did not.

use crate::node::{lane_start, lowest};
use crate::turn::Turn;

/// A bonus never passes this.
const MOST: i32 = 1000;
/// How many of a bonus's units make one of the network's.
const UNITS: i16 = 16;

/// A bonus for each card in each situation.
#[derive(Clone)]
pub struct History([[i16; 64]; 10]);

impl History {
    pub const EMPTY: Self = Self([[0; 64]; 10]);

    #[inline(always)]
    fn situation(turn: &Turn) -> usize {
        if turn.is_void() {
            6 + lane_start(turn.trick.led) as usize / 16
        } else if turn.seat >= 2 && turn.trick.winner == turn.seat - 2 {
            turn.seat + 2
        } else {
            turn.seat
        }
    }

    #[inline(always)]
    pub fn bonus(&self, turn: &Turn, card: u64) -> i16 {
        self.0[Self::situation(turn)][turn.names.of(card)] / UNITS
    }

    /// `card` worked after `wasted` nodes had gone on the cards that `failed`.
    #[inline(always)]
    pub fn learn(&mut self, turn: &Turn, card: u64, mut failed: u64, wasted: u64) {
        let depth = (wasted + 1).ilog2() as i32;
        let step = (12 + 6 * depth * depth).min(MOST);
        let (bonuses, names) = (&mut self.0[Self::situation(turn)], turn.names);
        let mut nudge = |card: u64, towards: i32| {
            let bonus = &mut bonuses[names.of(card)];
            *bonus += ((towards - i32::from(*bonus)) * step / MOST) as i16;
        };
        nudge(card, MOST);
        while failed != 0 {
            nudge(lowest(failed), -MOST);
            failed &= failed - 1;
        }
    }
}
