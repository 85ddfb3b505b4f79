//! What the networks see: one-hot features, each of which names a row of weights.
//!
//! Ranks are counted among the cards still in play and seats from the player, and no feature names a
//! suit, so that a lesson learned in one place holds in all that are like it.

use super::seen::{Mark, NONE, PlayKind, Seen, highest, lowest, ranks, suit_of};

/// Takes the rows of one decision. A candidate's rows are the context's, its suit's and its own.
pub trait Sink {
    fn context(&mut self, rows: &[usize]);
    fn suit(&mut self, rows: &[usize]);
    /// `run` holds touching cards, which are one choice.
    fn candidate(&mut self, run: u64, rows: &[usize]);
}

/// Leading, following suit and discarding have a network each in every game, and bidding has one.
pub const NETWORKS: usize = 10;
pub const BIDDING: usize = 9;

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
);

rows!(0;
    BID_SETTING: 4 * 2 * 2 * 2,
    BID_TOP: 64,
    BID_BOTTOM: 128,
    BID_SHAPE: 9 * 16,
    BID_GUARDS: 9 * 16,
    BID_STRENGTH: 38,
    BID_CHOICE: 2,
);

/// `PACKED[mask][bits]`: the bits under a 7-bit mask, moved together.
static PACKED: [[u8; 128]; 128] = {
    let mut packed = [[0; 128]; 128];
    let mut index = 128;
    while index < 128 * 128 {
        let (mask, bits) = (index / 128, index % 128);
        let rest = packed[mask >> 1][bits >> 1];
        packed[mask][bits] = if mask & 1 == 1 { rest << 1 | (bits & 1) as u8 } else { rest };
        index += 1;
    }
    packed
};

#[inline(always)]
fn count(bits: u32, most: usize) -> usize {
    (bits.count_ones() as usize).min(most)
}

/// One suit as a player sees it.
#[derive(Clone, Copy)]
struct Holding {
    mine: u32,
    unseen: u32,
    /// A bit for each card still in play, lowest first: set if it is mine.
    pattern: usize,
    live: usize,
    is_trump: usize,
}

impl Holding {
    #[inline(always)]
    fn new(seen: &Seen, hand: u64, suit: usize) -> Self {
        let (mine, live) = (ranks(hand, suit), ranks(seen.unplayed, suit));
        let pack = |shift: u32| PACKED[(live >> shift & 127) as usize][(mine >> shift & 127) as usize];
        Self {
            mine,
            unseen: live & !mine,
            pattern: usize::from(pack(0)) | usize::from(pack(7)) << (live & 127).count_ones(),
            live: live.count_ones() as usize,
            is_trump: usize::from(suit == usize::from(seen.trump)),
        }
    }

    /// Which of the six highest cards are mine, under a leading 1 that tells how many there are.
    #[inline(always)]
    fn top(&self) -> usize {
        (self.pattern | 1 << self.live) >> self.live.saturating_sub(6)
    }

    #[inline(always)]
    fn bottom(&self) -> usize {
        self.pattern & 63 | 1 << self.live.min(6)
    }

    /// The length, and the three cards at the end that matters in this game.
    #[inline(always)]
    fn outline(&self, game: PlayKind) -> usize {
        let end = if game == PlayKind::Low { self.pattern & 7 } else { self.pattern << 3 >> self.live };
        let others = count(self.unseen, 4).div_ceil(3);
        OUTLINE + ((self.is_trump * 7 + count(self.mine, 6)) * 8 + end) * 3 + others
    }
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
    let dividers = dividers(seen, hand);
    let beating = if seen.position() == 0 { 0 } else { seen.beating() & hand };
    let mut legal = seen.legal(hand);
    while legal != 0 {
        let suit = suit_of(lowest(legal));
        let holding = &holdings[suit];
        sink.suit(&suit_rows(seen, holding, suit));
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
        holdings[0].outline(seen.game),
        holdings[1].outline(seen.game),
        holdings[2].outline(seen.game),
        holdings[3].outline(seen.game),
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
fn suit_rows(seen: &Seen, holding: &Holding, suit: usize) -> [usize; 8] {
    let trump = holding.is_trump;
    let no_trumps = if seen.trump == NONE { 0 } else { seen.voids[usize::from(seen.trump & 3)] };
    let mark = |other: usize| {
        let Mark { kind, rank } = seen.marks[suit][(seen.seat() + 1 + other) & 3];
        let over = count(holding.unseen >> (rank & 15), 3);
        let under = count(holding.unseen & ((1 << (rank & 15)) - 1), 2);
        MARKS + ((other * Mark::KINDS + usize::from(kind)) * 4 + over) * 3 + under
    };
    [
        TOP + trump * 128 + holding.top(),
        BOTTOM + holding.bottom(),
        LENGTHS + (trump * 9 + count(holding.mine, 8)) * 14 + count(holding.unseen, 13),
        VOIDS + (trump * 8 + others(seen, seen.voids[suit])) * 8 + others(seen, no_trumps),
        OPENED + (trump * 5 + relative(seen, seen.opener[suit])) * 4 + usize::from(seen.rounds[suit].min(3)),
        mark(0),
        mark(1),
        mark(2),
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
