//! The features of a Minnesota bid.

use super::{ROWS, Sink, count};
use crate::champion::seen::ranks;

rows!(0;
    BID_SETTING: 4 * 2 * 2 * 2,
    BID_TOP: 64,
    BID_BOTTOM: 128,
    BID_SHAPE: 9 * 16,
    BID_GUARDS: 9 * 16,
    BID_STRENGTH: 38,
    BID_CHOICE: 2,
);

/// The circumstances of a Minnesota bid.
#[derive(Clone, Copy, Debug)]
pub struct BidSetting {
    /// How many bids are turned over before this one.
    pub order: usize,
    pub dealer_first: bool,
    pub right_leads: bool,
    pub set_doubles: bool,
}

/// Describes two candidates: low, then grand.
#[inline(always)]
pub fn describe_bid(setting: BidSetting, hand: u64, sink: &mut impl Sink) {
    let mut strength = 0;
    for suit in 0..4 {
        let held = ranks(hand, suit) as usize;
        let length = count(held as u32, 8);
        strength += (0..4).map(|honour| (held >> (9 + honour) & 1) * (honour + 1)).sum::<usize>();
        sink.context(&[
            BID_TOP + (held >> 7),
            BID_BOTTOM + (held & 127),
            BID_SHAPE + length * 16 + (held >> 9),
            BID_GUARDS + length * 16 + (held & 15),
        ]);
    }
    let rules = [setting.dealer_first, setting.right_leads, setting.set_doubles];
    let circumstances = rules.iter().fold(setting.order, |row, &rule| row * 2 + usize::from(rule));
    sink.suit(&[BID_SETTING + circumstances, BID_STRENGTH + strength]);
    sink.candidate(0, &[BID_CHOICE]);
    sink.candidate(0, &[BID_CHOICE + 1]);
}
