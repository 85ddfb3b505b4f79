//! What the networks see: one-hot features, each of which names a row of weights.
//!
//! Ranks are counted among the cards still in play and seats from the player, and no feature names a
//! suit, so that a lesson learned in one place holds in all that are like it.

/// Gives each feature the first of its own range of rows.
macro_rules! rows {
    ($start:expr; $name:ident: $size:expr, $($rest:tt)*) => {
        const $name: usize = $start;
        rows!($name + $size; $($rest)*);
    };
    ($start:expr;) => {
        const _: () = assert!($start <= ROWS);
    };
}

mod bids;
mod high;
mod holding;

use super::seen::{Mark, NONE, PlayKind, Seen, highest, lowest, ranks, suit_of};
pub use bids::{BidSetting, describe_bid};
use holding::Holding;

/// Takes the rows of one decision. A candidate's rows are the context's, its suit's and its own.
pub trait Sink {
    fn context(&mut self, rows: &[usize]);
    fn suit(&mut self, rows: &[usize]);
    fn more_of_suit(&mut self, rows: &[usize]);
    /// `run` holds touching cards, which are one choice.
    fn candidate(&mut self, run: u64, rows: &[usize]);
}

/// Leading, following suit and discarding have a network each in every game, and bidding has one.
pub const NETWORKS: usize = 10;
pub const BIDDING: usize = 9;

/// A power of two, so that a mask does for a bounds check.
pub const ROWS: usize = 4096;

rows!(0;
    STAGE: 13 * 4,
    BIDS: 5 * 8,
    OUTLINE: 2 * 7 * 8 * 3,
    TRUMP_LENGTHS: 8 * 10,
    TRUMP_HISTORY: 5 * 8,
    TRICK: 4 * 2 * 2 * 4 * 4,
    LED: 4 * 8,
    TOP: 2 * 128,
    BOTTOM: 128,
    LENGTHS: 2 * 9 * 14,
    VOIDS: 2 * 8 * 8,
    OPENED: 2 * 5 * 4,
    MARKS: 3 * Mark::KINDS * 4 * 3,
    AMONG_UNSEEN: 2 * 8 * 8,
    AMONG_MINE: 5 * 5 * 3,
    GAPS: 4 * 4 * 4,
    IN_TRICK: 2 * 4 * 2 * 2 * 2 * 4 * 2,
    HIGH_ONLY: 0,
);

#[inline(always)]
fn count(bits: u32, most: usize) -> usize {
    (bits.count_ones() as usize).min(most)
}

/// A seat counted clockwise from the player, or 4 for nobody.
#[inline(always)]
fn relative(seen: &Seen, seat: u8) -> usize {
    usize::from(if seat == NONE { NONE } else { seat.wrapping_sub(seen.turn) & 3 })
}

/// Of a bit for each seat, those of the left opponent, partner and the right opponent.
#[inline(always)]
fn others(seen: &Seen, seats: u8) -> usize {
    (usize::from(seats) * 0x11) >> (seen.seat() + 1) & 7
}

/// The cards that keep two of mine from touching: the unseen ones, and the one to beat.
#[inline(always)]
fn dividers(seen: &Seen, hand: u64) -> u64 {
    seen.unplayed & !hand | u64::from(seen.position() != 0) << (seen.best & 63)
}

/// The lowest of `cards` with all that touch it.
#[inline(always)]
pub fn lowest_run(cards: u64, dividers: u64) -> u64 {
    const SUIT_ENDS: u64 = 0x2000_2000_2000_2000;
    let stops = (dividers | SUIT_ENDS) & (cards ^ cards.wrapping_neg());
    cards & (stops ^ stops.wrapping_sub(1))
}

/// The legal cards if they all touch, so that there is nothing to decide.
#[inline(always)]
pub fn only_run(seen: &Seen, hand: u64) -> Option<u64> {
    let legal = seen.legal(hand);
    (lowest_run(legal, dividers(seen, hand)) == legal).then_some(legal)
}

/// Which network decides for the player on turn.
#[inline(always)]
pub fn network_for(seen: &Seen, hand: u64) -> usize {
    let phase = if seen.position() == 0 { 0 } else { 1 + usize::from(ranks(hand, suit_of(seen.led)) == 0) };
    seen.game as usize * 3 + phase
}

/// Describes the choices of the player on turn, who holds `hand`.
#[inline(always)]
pub fn describe_play(seen: &Seen, hand: u64, sink: &mut impl Sink) {
    let holdings = [
        Holding::new(seen, hand, 0),
        Holding::new(seen, hand, 1),
        Holding::new(seen, hand, 2),
        Holding::new(seen, hand, 3),
    ];
    describe_context(seen, &holdings, sink);
    if seen.game == PlayKind::High {
        high::describe_context(seen, hand, &holdings, sink);
    }
    let dividers = dividers(seen, hand);
    let beating = if seen.position() == 0 { 0 } else { seen.beating() & hand };
    let mut legal = seen.legal(hand);
    while legal != 0 {
        let suit = suit_of(lowest(legal));
        let holding = &holdings[suit];
        sink.suit(&suit_rows(seen, holding, suit));
        if seen.game == PlayKind::High {
            high::describe_suit(seen, holding, suit, sink);
        }
        while ranks(legal, suit) != 0 {
            let run = lowest_run(legal, dividers);
            legal ^= run;
            sink.candidate(run, &run_rows(seen, holding, ranks(run, suit), ranks(beating, suit)));
        }
    }
}

#[inline(always)]
fn describe_context(seen: &Seen, holdings: &[Holding; 4], sink: &mut impl Sink) {
    let position = seen.position();
    sink.context(&[
        STAGE + usize::from(seen.played),
        BIDS + relative(seen, seen.grander) * 8 + others(seen, seen.low_bids),
        outline(seen, &holdings[0]),
        outline(seen, &holdings[1]),
        outline(seen, &holdings[2]),
        outline(seen, &holdings[3]),
    ]);
    if seen.trump != NONE {
        let trump = usize::from(seen.trump & 3);
        sink.context(&[
            TRUMP_LENGTHS + count(holdings[trump].mine, 7) * 10 + count(holdings[trump].unseen, 9),
            TRUMP_HISTORY + relative(seen, seen.opener[trump]) * 8 + others(seen, seen.voids[trump]),
        ]);
    }
    if position != 0 {
        let unseen_over = |card: u8, most| count(holdings[suit_of(card)].unseen >> (card & 15), most);
        let partner_wins = usize::from(seen.best_seat ^ seen.turn == 2);
        let ruffed = usize::from(suit_of(seen.best) != suit_of(seen.led));
        let voids_behind = others(seen, seen.voids[suit_of(seen.led)]) & ((1 << (3 - position)) - 1);
        let state = (position * 2 + partner_wins) * 2 + ruffed;
        sink.context(&[
            TRICK + (state * 4 + unseen_over(seen.best, 3)) * 4 + voids_behind,
            LED + position * 8 + unseen_over(seen.led, 7),
        ]);
    }
}

#[inline(always)]
fn outline(seen: &Seen, holding: &Holding) -> usize {
    let length = holding.is_trump * 7 + count(holding.mine, 6);
    OUTLINE + (length * 8 + holding.end(seen.game)) * 3 + count(holding.unseen, 4).div_ceil(3)
}

/// What the left opponent, partner and the right opponent did in a suit.
#[inline(always)]
fn mark_rows(seen: &Seen, holding: &Holding, marks: &[Mark; 4], first_row: usize) -> [usize; 3] {
    let mark = |other: usize| {
        let Mark { kind, rank } = marks[(seen.seat() + 1 + other) & 3];
        let over = count(holding.unseen >> (rank & 15), 3);
        let under = count(holding.unseen & ((1 << (rank & 15)) - 1), 2);
        first_row + ((other * Mark::KINDS + usize::from(kind)) * 4 + over) * 3 + under
    };
    [mark(0), mark(1), mark(2)]
}

#[inline(always)]
fn suit_rows(seen: &Seen, holding: &Holding, suit: usize) -> [usize; 8] {
    let trump = holding.is_trump;
    let no_trumps = if seen.trump == NONE { 0 } else { seen.voids[usize::from(seen.trump & 3)] };
    let [left, partner, right] = mark_rows(seen, holding, &seen.marks[suit], MARKS);
    [
        TOP + trump * 128 + holding.top(),
        BOTTOM + holding.bottom(),
        LENGTHS + (trump * 9 + count(holding.mine, 8)) * 14 + count(holding.unseen, 13),
        VOIDS + (trump * 8 + others(seen, seen.voids[suit])) * 8 + others(seen, no_trumps),
        OPENED + (trump * 5 + relative(seen, seen.opener[suit])) * 4 + usize::from(seen.rounds[suit].min(3)),
        left,
        partner,
        right,
    ]
}

#[inline(always)]
fn run_rows(seen: &Seen, holding: &Holding, run: u32, beating: u32) -> [usize; 4] {
    let under = (run & run.wrapping_neg()) - 1;
    let over = !(under | run);
    let (mine_over, mine_under) = (holding.mine & over, holding.mine & under);
    let (unseen_over, unseen_under) = (holding.unseen & over, holding.unseen & under);
    let gap_over = count(unseen_over & (mine_over ^ mine_over.wrapping_sub(1)), 3);
    let gap_under = count(unseen_under >> highest(u64::from(mine_under)), 3);
    let beats = run & beating != 0;
    // The cheapest winner and the highest loser are the usual choices.
    let at_edge = if beats { mine_under & beating == 0 } else { mine_over & !beating == 0 };
    let partner_wins = seen.position() != 0 && seen.best_seat ^ seen.turn == 2;
    let state = (holding.is_trump * 4 + seen.position()) * 2 + usize::from(partner_wins);
    let effect = (state * 2 + usize::from(beats)) * 2 + usize::from(at_edge);
    [
        AMONG_UNSEEN + (holding.is_trump * 8 + count(unseen_over, 7)) * 8 + count(unseen_under, 7),
        AMONG_MINE + (count(mine_over, 4) * 5 + count(mine_under, 4)) * 3 + count(run, 3) - 1,
        GAPS + (gap_over * 4 + gap_under) * 4 + count(unseen_over, 3),
        IN_TRICK + (effect * 4 + count(unseen_over, 3)) * 2 + usize::from(mine_under == 0),
    ]
}
