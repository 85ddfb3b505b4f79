//! Best play of the last few tricks with all cards seen.
//!
//! The solver is built for whole deals. These searches are tiny, and there are thousands for one choice, so
//! they do without its table and its learned order, and tell which other layouts they also settle.

use super::features::lowest_run;
use super::seen::{Hands, NONE, PlayKind, SUIT, Seen, lowest};

/// A layout from the side of the player on turn. A trick is good if it is won in high, or lost in low.
pub struct OpenPlay {
    hands: Hands,
    trumps: u64,
    start: Turn,
    /// The side whose tricks are good.
    taker: u8,
    /// The cards that won by their rank, in the lines that the answers so far rest on.
    decisive: u64,
}

#[derive(Clone, Copy)]
struct Turn {
    unplayed: u64,
    /// The suit led to the trick, its best card so far as a bit, and whose that is.
    led: u64,
    best: u64,
    best_seat: u8,
    /// Whether the best card has met another of its suit.
    by_rank: bool,
    seat: u8,
    cards_left: u8,
}

/// Whether the tricks are made, and the cards that won by their rank in the proof.
type Answer = (bool, u64);

impl OpenPlay {
    pub fn new(seen: &Seen, hands: Hands) -> Self {
        let start = Turn {
            unplayed: seen.unplayed,
            led: SUIT << (seen.led & 48),
            best: 1 << seen.best,
            best_seat: seen.best_seat,
            by_rank: false,
            seat: seen.turn,
            cards_left: 52 - seen.played,
        };
        let trumps = if seen.trump == NONE { 0 } else { SUIT << (16 * seen.trump) };
        Self {
            hands,
            trumps,
            start,
            taker: seen.turn & 1 ^ u8::from(seen.game == PlayKind::Low),
            decisive: 0,
        }
    }

    /// Whether the side is sure of so many good tricks after `card`, counting the one under way.
    pub fn makes(&mut self, card: u8, tricks: u8) -> bool {
        if tricks == 0 || tricks > self.start.cards_left.div_ceil(4) {
            return tricks == 0;
        }
        let (made, decisive) = self.after(self.start, 1 << card, tricks);
        self.decisive |= decisive;
        made
    }

    /// The good tricks after `card`. A close `guess` saves time.
    pub fn tricks(&mut self, card: u8, guess: u8) -> u8 {
        if self.makes(card, guess) {
            (guess..).find(|tricks| !self.makes(card, tricks + 1)).expect("the tricks run out")
        } else {
            (1..guess).rev().find(|&tricks| self.makes(card, tricks)).unwrap_or(0)
        }
    }

    /// The answers so far hold wherever these cards lie as they do here, and each seat's suits are as long.
    pub fn cards_that_matter(&self) -> u64 {
        let from_the_lowest = |suit: u32| {
            let decisive = self.decisive & SUIT << (16 * suit);
            (decisive | decisive.wrapping_neg()) & SUIT << (16 * suit)
        };
        (0..4).map(from_the_lowest).sum()
    }

    #[inline(always)]
    fn after(&self, turn: Turn, card: u64, needed: u8) -> Answer {
        let mut turn = self.play(turn, card);
        if !turn.cards_left.is_multiple_of(4) {
            return self.search(turn, needed);
        }
        let (good, decisive) = self.result(turn);
        let needed = needed - u8::from(good);
        turn.seat = turn.best_seat;
        let (made, later) = if needed == 0 || 4 * needed > turn.cards_left {
            (needed == 0, 0)
        } else if turn.cards_left == 4 {
            self.result((0..4).fold(turn, |turn, _| self.play(turn, self.held(turn))))
        } else {
            self.search(turn, needed)
        };
        (made, decisive | later)
    }

    /// Of the trick that has just ended.
    #[inline(always)]
    fn result(&self, turn: Turn) -> Answer {
        (turn.best_seat & 1 == self.taker, if turn.by_rank { turn.best } else { 0 })
    }

    #[inline(always)]
    fn held(&self, turn: Turn) -> u64 {
        self.hands[usize::from(turn.seat & 3)] & turn.unplayed
    }

    #[inline(always)]
    fn play(&self, turn: Turn, card: u64) -> Turn {
        let (suit, leads) = (SUIT << (lowest(card) & 48), turn.cards_left.is_multiple_of(4));
        let meets = !leads & (suit & turn.best != 0);
        let wins = leads | if meets { card > turn.best } else { suit == self.trumps };
        Turn {
            unplayed: turn.unplayed ^ card,
            led: if leads { suit } else { turn.led },
            best: if wins { card } else { turn.best },
            best_seat: if wins { turn.seat } else { turn.best_seat },
            by_rank: meets | !wins & turn.by_rank,
            seat: (turn.seat + 1) & 3,
            cards_left: turn.cards_left - 1,
        }
    }

    fn search(&self, turn: Turn, needed: u8) -> Answer {
        let (held, leads) = (self.held(turn), turn.cards_left.is_multiple_of(4));
        let mut legal = if leads || held & turn.led == 0 { held } else { held & turn.led };
        let dividers = turn.unplayed ^ held | if leads { 0 } else { turn.best };
        let (is_ours, mut all_decisive) = ((turn.seat ^ self.start.seat) & 1 == 0, 0);
        while legal != 0 {
            let run = lowest_run(legal, dividers);
            legal ^= run;
            let (made, decisive) = self.after(turn, run & run.wrapping_neg(), needed);
            if made == is_ours {
                return (made, decisive);
            }
            // One card stood for the whole run, so if any of them matters, they must go on touching.
            all_decisive |= decisive | if decisive & run == 0 { 0 } else { run };
        }
        (!is_ours, all_decisive)
    }
}
