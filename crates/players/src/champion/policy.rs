//! The learned policy: scores for a player's choices, and whole play-outs by the best of them.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::features::{BIDDING, BidSetting, describe_bid, describe_play, network_for, only_run};
use super::network::{SCORE_SCALE, Scorer, Weights};
use super::seen::{Hands, PlayKind, Seen, highest, lowest};

/// The points that one unit of the bidding network's score stands for.
pub const BID_POINTS: f32 = 8.0;

/// Compiles a function for each width of SIMD, and chooses among them at run time.
macro_rules! with_simd {
    ($function:item) => {
        #[multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512vl+avx2+bmi1+bmi2+lzcnt+popcnt",
            "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt",
        ))]
        $function
    };
}

/// A player's choices: runs of touching cards, each with a score in tricks. Only differences mean anything.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub runs: ArrayVec<u64, 13>,
    pub scores: ArrayVec<f32, 13>,
}

with_simd! {
    pub fn choices(weights: &Weights, seen: &Seen, hand: u64) -> Choices {
        let mut choices = Choices::default();
        let mut note = |run, score| {
            choices.runs.push(run);
            choices.scores.push(score as f32 / SCORE_SCALE);
        };
        match only_run(seen, hand) {
            Some(run) => note(run, 0),
            None => describe_play(seen, hand, &mut Scorer::new(&weights.0[network_for(seen, hand)], note)),
        }
        choices
    }
}

with_simd! {
    /// By how many points a grand beats a low bid, given that every earlier bid is low.
    pub fn grand_advantage(weights: &Weights, setting: BidSetting, hand: u64) -> f32 {
        let mut difference = 0;
        let note = |_, score| difference = score - difference;
        describe_bid(setting, hand, &mut Scorer::new(&weights.0[BIDDING], note));
        difference as f32 * (BID_POINTS / SCORE_SCALE)
    }
}

with_simd! {
    /// Finishes the hand with each seat playing its best-scored card, knowing only its own.
    pub fn play_out(weights: &Weights, seen: &mut Seen, hands: &Hands) {
        while seen.played < 52 {
            let hand = hands[seen.seat()] & seen.unplayed;
            if seen.position() == 0 && seen.game == PlayKind::High && all_win(hand, seen.unplayed & !hand) {
                return seen.claim();
            }
            let mut best = (0, i32::MIN);
            match only_run(seen, hand) {
                Some(run) => best.0 = run,
                None => {
                    let keep_best = |run, score| best = std::hint::select_unpredictable(score > best.1, (run, score), best);
                    describe_play(seen, hand, &mut Scorer::new(&weights.0[network_for(seen, hand)], keep_best));
                }
            }
            seen.play(usual_card(seen, best.0));
        }
    }
}

/// Whether no card of `hand` is under one of the `others` in its suit.
#[inline(always)]
fn all_win(hand: u64, others: u64) -> bool {
    const TWOS: u64 = 0x0001_0001_0001_0001;
    const ABOVE_ACES: u64 = TWOS << 13;
    let stops = hand | ABOVE_ACES;
    let under_my_lowest = (stops - TWOS) & !stops;
    others & !under_my_lowest == 0
}

/// Which of some touching cards whist players choose: the highest in a low hand and when they lead
/// from a sequence of honours, and otherwise the lowest.
#[inline(always)]
pub fn usual_card(seen: &Seen, run: u64) -> u8 {
    const TEN: u8 = 8;
    let top = highest(run);
    let from_top = (seen.game == PlayKind::Low) | ((seen.position() == 0) & (top & 15 >= TEN));
    if from_top { top } else { lowest(run) }
}
