//! The features that only high hands have: where the unseen cards are likely to lie.
//!
//! Without trumps a hand is a race to run a long suit, so it turns on who has the length and who the entries.

use super::{HIGH_ONLY, Holding, ROWS, Sink, count, mark_rows, others, relative};
use crate::champion::seen::{Mark, Seen, highest, ranks};

rows!(HIGH_ONLY;
    PROSPECTS: 12 * 8 * 4,
    ENTRIES: 8 * 4 * 3,
    EARLIER_MARKS: 3 * Mark::KINDS * 4 * 3,
    HOLDERS: 8 * 8 * 2,
    ROOM: 4 * 4 * 4,
    SPARE: 3 * 3 * 3,
    OPENERS: 2 * 5 * 4,
);

/// The unseen cards that the left opponent, partner and the right opponent have not denied.
#[derive(Clone, Copy)]
struct Possible([u64; 3]);

impl Possible {
    #[inline(always)]
    fn among(seen: &Seen, unseen: u64) -> Self {
        let of = |other: usize| unseen & !seen.hints.denied[(seen.seat() + other) & 3];
        Self([of(1), of(2), of(3)])
    }

    /// A bit for each seat that may hold the highest of these ranks in `suit`.
    #[inline(always)]
    fn of_highest(self, ranks: u32, suit: usize) -> usize {
        let card = 16 * suit + usize::from(highest(ranks.into()));
        let may_hold = |other: usize| (self.0[other] >> card & 1) as usize;
        may_hold(0) | may_hold(1) << 1 | may_hold(2) << 2
    }

    /// One digit in this `base` for each seat.
    #[inline(always)]
    fn digits(self, base: usize, digit: impl Fn(u64) -> usize) -> usize {
        (digit(self.0[0]) * base + digit(self.0[1])) * base + digit(self.0[2])
    }
}

#[inline(always)]
pub fn describe_context(seen: &Seen, hand: u64, holdings: &[Holding; 4], sink: &mut impl Sink) {
    let possible = Possible::among(seen, seen.unplayed & !hand);
    // A seat with few cards to spare must hold most of those that it may.
    let spare =
        |cards: u64| (cards.count_ones().saturating_sub(hand.count_ones()) as usize).div_ceil(4).min(2);
    sink.context(&[
        prospects(seen, &holdings[0], 0),
        prospects(seen, &holdings[1], 1),
        prospects(seen, &holdings[2], 2),
        prospects(seen, &holdings[3], 3),
        entries(possible, &holdings[0], 0),
        entries(possible, &holdings[1], 1),
        entries(possible, &holdings[2], 2),
        entries(possible, &holdings[3], 3),
        SPARE + possible.digits(3, spare),
    ]);
}

/// Whose suit this is, how much of it is left to run, and whether I can stop it.
#[inline(always)]
fn prospects(seen: &Seen, holding: &Holding, suit: usize) -> usize {
    let voids = others(seen, seen.voids[suit]);
    let owner = if voids == 0 { relative(seen, seen.opener[suit]) } else { 4 + voids };
    let length = holding.mine.count_ones();
    let over = (holding.unseen >> highest(holding.mine.into())).count_ones();
    let guard = usize::from(length > 0) * (1 + usize::from(length > over) + usize::from(over == 0));
    PROSPECTS + (owner * 8 + count(holding.unseen, 7)) * 4 + guard
}

/// Who may get the lead in this suit.
#[inline(always)]
fn entries(possible: Possible, &Holding { mine, unseen, .. }: &Holding, suit: usize) -> usize {
    let strength = usize::from(mine > 0) + usize::from(mine > unseen) + usize::from(mine.count_ones() > 2);
    ENTRIES + (possible.of_highest(unseen, suit) * 4 + strength) * 3 + count(unseen, 6).div_ceil(3)
}

#[inline(always)]
pub fn describe_suit(seen: &Seen, holding: &Holding, suit: usize, sink: &mut impl Sink) {
    let Holding { mine, unseen, .. } = *holding;
    let possible = Possible::among(seen, u64::from(unseen) << (16 * suit));
    let under_top = unseen & !(1 << highest(unseen.into()));
    let top_two = possible.of_highest(unseen, suit) * 8 + possible.of_highest(under_top, suit);
    let [left, partner, right] = mark_rows(seen, holding, &seen.hints.earlier_marks[suit], EARLIER_MARKS);
    let opener = relative(seen, seen.opener[suit]);
    let first_choice = usize::from(seen.hints.first_choices >> suit & 1);
    sink.more_of_suit(&[
        left,
        partner,
        right,
        HOLDERS + top_two * 2 + usize::from(mine > unseen),
        ROOM + possible.digits(4, |cards| count(ranks(cards, suit), 5).div_ceil(2)),
        OPENERS + (first_choice * 5 + opener) * 4 + count(unseen, 6).div_ceil(2),
    ]);
}
