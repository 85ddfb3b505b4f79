//! What the ordering network sees. Changing any of it calls for new weights.

use crate::kind;
use crate::node::{SUIT, lane_start, run_from, seen_from};
use crate::turn::Turn;

// Each group of features starts where the one before it ends.
const MARGINS: usize = 0;
const TRICK: usize = MARGINS + 64;
const ANY_LENGTHS: usize = TRICK + 128;
const ANY_OWNERS: usize = ANY_LENGTHS + 256;
const TRUMP_LENGTHS: usize = ANY_OWNERS + 64;
const TRUMP_OWNERS: usize = TRUMP_LENGTHS + 256;
const LED_LENGTHS: usize = TRUMP_OWNERS + 64;
const OUR_LENGTHS: usize = LED_LENGTHS + 64;
const THEIR_LENGTHS: usize = OUR_LENGTHS + 128;
const TOP_OWNERS: usize = THEIR_LENGTHS + 64;
const MORE_OWNERS: usize = TOP_OWNERS + 64;
const OWN_CARDS: usize = MORE_OWNERS + 64;
const HIGHER: usize = OWN_CARDS + 128;
const LOWER: usize = HIGHER + 64;
pub const FEATURES: usize = LOWER + 64;

pub trait Sink {
    fn add(&mut self, feature: usize);
}

/// A turn as its player sees it: that hand first, and the cards on the table gone from the hands.
pub struct Features<'a> {
    turn: &'a Turn<'a>,
    hands: [u64; 4],
    shape: u64,
    /// Two bit planes that spell each card's owner.
    odd: u64,
    far: u64,
}

/// In each lane's low byte, the suit's four lengths, each cut down to 3.
#[inline(always)]
fn short_lengths(shape: u64) -> u64 {
    let over = (shape >> 2 | shape >> 3) & 0x1111_1111_1111_1111;
    let capped = (shape | (over * 3)) & 0x3333_3333_3333_3333;
    let pairs = (capped | capped >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    pairs | pairs >> 4
}

#[inline(always)]
fn count_to_three(cards: u64) -> usize {
    cards.count_ones().min(3) as usize
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn new(turn: &'a Turn<'a>) -> Self {
        let Turn { node, trick, seat, .. } = *turn;
        let mut hands = [0; 4];
        for (i, hand) in hands.iter_mut().enumerate() {
            *hand = node.hands[(seat + i) & 3];
        }
        let (odd, far) = (hands[1] | hands[3], hands[2] | hands[3]);
        for hand in &mut hands {
            *hand &= !trick.played;
        }
        Self { turn, hands, shape: seen_from(node.shape - trick.shape, seat), odd, far }
    }

    /// The owners of three ranks, from bit `from` up.
    #[inline(always)]
    fn owners(&self, from: u32) -> usize {
        (self.odd >> from & 7 | (self.far >> from & 7) << 3) as usize
    }

    /// The owners of a suit's three lowest cards.
    #[inline(always)]
    fn bottom_owners(&self, lane: u32) -> usize {
        let cards = (self.odd | self.far | self.hands[0]) >> lane;
        self.owners(lane + (cards | 1 << 10).trailing_zeros())
    }

    #[inline(always)]
    pub fn of_turn(&self, sink: &mut impl Sink) {
        let Turn { node, trick, seat, need, kind, .. } = *self.turn;
        let (leaders, others) = (need.clamp(1, 8) - 1, (node.tricks_left - need).clamp(0, 7));
        let (ours, theirs) = if seat.is_multiple_of(2) { (leaders, others) } else { (others, leaders) };
        sink.add(MARGINS + (ours * 8 + theirs) as usize);

        if seat > 0 {
            // Whether each hand still to play can beat the best card, and whether it must.
            let mut state = 0;
            for hand in &self.hands[1..4 - seat] {
                let legal = trick.legal(*hand);
                state = state * 4
                    + usize::from(legal & trick.beaters != 0) * 2
                    + usize::from(legal & !trick.beaters != 0);
            }
            let ruffed = usize::from(trick.best & trick.led == 0);
            let partner_wins = usize::from(trick.winner == seat ^ 2);
            sink.add(TRICK + ((state & 15) << 3 | usize::from(seat == 1) << 2 | ruffed << 1 | partner_wins));
        }

        let short = short_lengths(self.shape);
        let lengths = |lane: u32| usize::from((short >> lane) as u8);
        if self.turn.is_void() {
            sink.add(LED_LENGTHS + (lengths(lane_start(trick.led)) >> 2));
        }
        for suit in 0..4 {
            let is_trumps = kind == kind::TRUMPS && suit == 0;
            let owners =
                if kind == kind::LOW { self.bottom_owners(16 * suit) } else { self.owners(16 * suit + 10) };
            sink.add(if is_trumps { TRUMP_LENGTHS } else { ANY_LENGTHS } + lengths(16 * suit));
            sink.add(if is_trumps { TRUMP_OWNERS } else { ANY_OWNERS } + owners);
        }
    }

    /// `cards` are some of the suit's.
    #[inline(always)]
    pub fn of_suit(&self, cards: u64, sink: &mut impl Sink) {
        let lane = lane_start(cards);
        let shape = self.shape >> lane;
        let length = |seat: usize| (shape >> (4 * seat) & 15).min(7) as usize;
        let is_trumps = usize::from(self.turn.kind == kind::TRUMPS && lane == 0);
        sink.add(OUR_LENGTHS + is_trumps * 64 + length(0) * 8 + length(2));
        sink.add(THEIR_LENGTHS + length(1) * 8 + length(3));
        sink.add(TOP_OWNERS + self.owners(lane + 10));
        let more = if self.turn.kind == kind::LOW { self.bottom_owners(lane) } else { self.owners(lane + 7) };
        sink.add(MORE_OWNERS + more);
    }

    #[inline(always)]
    pub fn of_card(&self, card: u64, sink: &mut impl Sink) {
        let suit = SUIT << lane_start(card);
        let (below, above) = (suit & (card - 1), suit & card.wrapping_neg());
        let [own, left, partner, right] = self.hands;
        let run = run_from(card, own);
        let wins = usize::from(card & self.turn.trick.beaters != 0);
        let place = count_to_three(own & below) << 2 | count_to_three(own & above & !run);
        sink.add(OWN_CARDS + (wins << 6 | count_to_three(run) << 4 | place));
        for (group, ranks) in [(HIGHER, above), (LOWER, below)] {
            let counts = count_to_three(left & ranks) << 4
                | count_to_three(partner & ranks) << 2
                | count_to_three(right & ranks);
            sink.add(group + counts);
        }
    }
}
