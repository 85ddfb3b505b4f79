//! Plays deals and turns each decision into a lesson: what every choice led to on the true deal.

use arrayvec::ArrayVec;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::champion::train::{
    BID_POINTS, BIDDING, BidSetting, Hands, NONE, PACK, PlayKind, SUIT, Seen, Weights, arg_max, choices,
    describe_bid, describe_play, each, exp, grand_advantage, lowest_ranked, network_for, play_out, softmax,
    usual_card,
};

use crate::custom;
use crate::learner::Lesson;

const RED: u64 = SUIT << 16 | SUIT << 32;
/// Each seat's temperature, in tricks, is one of these. The careless ones show the policy positions
/// that it would not reach by itself, and keep it from trusting a private code.
const TEMPERATURES: [f32; 4] = [0.01, 0.02, 0.04, 0.1];
/// A choice that scores this much under the best is played out e times less often.
const FOCUS: f32 = 0.25;
/// One seat in four plays by the book: the reward for custom weighs this many times more with it.
const BOOKISHNESS: f32 = 5.0;

pub fn lessons(weights: &Weights, only: Option<PlayKind>, seed: u64) -> Vec<Lesson> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let hands = deal(rng);
    let mut lessons = Vec::with_capacity(48);
    let seen = match rng.random_range(0..12) {
        0..2 => unbid(PlayKind::High, &hands, rng),
        2..4 => unbid(PlayKind::Low, &hands, rng),
        4..8 => unbid(PlayKind::Trumps, &hands, rng),
        _ => bid(weights, &hands, rng, &mut lessons),
    };
    if only.is_some() {
        // The bids only set the scene.
        lessons.clear();
    }
    if only.is_none_or(|game| game == seen.game) {
        play(weights, seen, &hands, rng, &mut lessons);
    }
    lessons
}

fn deal(rng: &mut ChaCha8Rng) -> Hands {
    let mut pack: ArrayVec<u8, 52> = each(PACK).collect();
    pack.shuffle(rng);
    std::array::from_fn(|seat| pack[13 * seat..][..13].iter().map(|card| 1 << card).sum())
}

/// A table where seat 0 dealt and no bid was shown.
fn unbid(game: PlayKind, hands: &Hands, rng: &mut ChaCha8Rng) -> Seen {
    let mut seen = Seen::new(game, NONE, 1);
    if game == PlayKind::Trumps {
        seen.trump = rng.random_range(0..4);
        if rng.random_ratio(3, 4) {
            let turned = each(hands[0]).choose(rng).expect("a hand has cards");
            seen.trump = turned >> 4;
            seen.show(0, turned);
        }
    }
    seen
}

/// Bids under random house rules, with seat 0 turned over first.
fn bid(weights: &Weights, hands: &Hands, rng: &mut ChaCha8Rng, lessons: &mut Vec<Lesson>) -> Seen {
    let rules = BidSetting {
        order: 0,
        dealer_first: rng.random_ratio(2, 3),
        right_leads: rng.random_ratio(1, 3),
        set_doubles: rng.random_ratio(4, 5),
    };
    let advantages =
        [0, 1, 2, 3].map(|order| grand_advantage(weights, BidSetting { order, ..rules }, hands[order]));
    let grands = advantages.map(|advantage| advantage + rng.random_range(-0.8..0.8) > 0.0);
    let grander_from = |first: usize| (first..4).find(|&seat| grands[seat]);
    let opening_for = |grander: Option<usize>| {
        let mut seen = match grander {
            Some(seat) => Seen::new(PlayKind::High, NONE, (seat + if rules.right_leads { 3 } else { 1 }) % 4),
            None => Seen::new(PlayKind::Low, NONE, usize::from(rules.dealer_first)),
        };
        seen.grander = grander.map_or(NONE, |seat| seat as u8);
        seen.low_bids = (1 << seen.grander) - 1;
        for (seat, hand) in hands.iter().enumerate().take(usize::from(seen.grander) + 1) {
            if let Some(card) = lowest_ranked(hand & if Some(seat) == grander { !RED } else { RED }) {
                seen.show(seat, card);
            }
        }
        seen
    };
    let points = |grander: Option<usize>, seat: usize| {
        let mut seen = opening_for(grander);
        play_out(weights, &mut seen, hands);
        let winner = usize::from(seen.tricks[1] > 6);
        let odd = f32::from(seen.tricks[winner] - 6);
        let worth = match grander {
            None => -odd,
            Some(grander) if grander % 2 != winner && rules.set_doubles => 2.0 * odd,
            Some(_) => odd,
        };
        (if winner == seat % 2 { worth } else { -worth }) / BID_POINTS
    };
    for (order, &hand) in hands.iter().enumerate().take(grander_from(0).unwrap_or(3) + 1) {
        let mut lesson = Lesson::new(BIDDING);
        describe_bid(BidSetting { order, ..rules }, hand, &mut lesson);
        lesson.set_outcome(0, points(grander_from(order + 1), order), 1.0);
        lesson.set_outcome(1, points(Some(order), order), 1.0);
        lessons.push(lesson);
    }
    opening_for(grander_from(0))
}

fn play(weights: &Weights, mut seen: Seen, hands: &Hands, rng: &mut ChaCha8Rng, lessons: &mut Vec<Lesson>) {
    let temperatures = [(); 4].map(|()| TEMPERATURES[rng.random_range(0..TEMPERATURES.len())]);
    let bookish = [(); 4].map(|()| rng.random_ratio(1, 4));
    // Where the policy's own choices lead from here, if a play-out has already shown it.
    let mut foreseen: Option<Seen> = None;
    while seen.played < 48 {
        let seat = seen.seat();
        let hand = hands[seat] & seen.unplayed;
        let choices = choices(weights, &seen, hand);
        let best = arg_max(&choices.scores);
        let mut ends = [None; 13];
        ends[best] = foreseen;
        if choices.runs.len() > 1 {
            let mut lesson = Lesson::new(network_for(&seen, hand));
            describe_play(&seen, hand, &mut lesson);
            let mut tried = 0;
            for (index, &run) in choices.runs.iter().enumerate() {
                let chance = exp((choices.scores[index] - choices.scores[best]) / FOCUS).max(0.05);
                if rng.random::<f32>() < chance {
                    let end = ends[index].get_or_insert_with(|| {
                        let mut end = seen;
                        end.play(usual_card(&seen, run));
                        play_out(weights, &mut end, hands);
                        end
                    });
                    lesson.set_outcome(
                        index,
                        end.gain(seat) as f32 + custom::reward(&seen, hand, run),
                        chance,
                    );
                    tried += 1;
                }
            }
            if tried > 1 {
                lessons.push(lesson);
            }
        }
        let mut liking = choices.scores;
        for (score, &run) in liking.iter_mut().zip(&choices.runs).filter(|_| bookish[seat]) {
            *score += BOOKISHNESS * custom::reward(&seen, hand, run);
        }
        let chosen = draw(liking, temperatures[seat], rng);
        let usual = usual_card(&seen, choices.runs[chosen]);
        let careless = rng.random::<f32>() < 5.0 * temperatures[seat];
        let card = each(choices.runs[chosen]).choose(rng).filter(|_| careless).unwrap_or(usual);
        foreseen = ends[chosen].filter(|_| card == usual);
        seen.play(card);
    }
}

fn draw(mut scores: ArrayVec<f32, 13>, temperature: f32, rng: &mut ChaCha8Rng) -> usize {
    softmax(&mut scores, temperature);
    let mut left: f32 = rng.random();
    let reached = scores.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    reached.unwrap_or(0)
}

/// By how many tricks a hand one policy beats another in high, low and trumps, on duplicate deals.
pub fn edges(weights: &Weights, rival: &Weights) -> [f32; 3] {
    const PAIRS: i32 = 200_000;
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    [PlayKind::High, PlayKind::Low, PlayKind::Trumps].map(|game| {
        let mut total = 0;
        for _ in 0..PAIRS {
            let hands = deal(rng);
            let start = unbid(game, &hands, rng);
            for side in 0..2 {
                let mut seen = start;
                while seen.played < 52 {
                    let player = if seen.seat() % 2 == side { weights } else { rival };
                    let choices = choices(player, &seen, hands[seen.seat()] & seen.unplayed);
                    seen.play(usual_card(&seen, choices.runs[arg_max(&choices.scores)]));
                }
                total += seen.gain(side) - seen.gain(side + 1);
            }
        }
        total as f32 / (4 * PAIRS) as f32
    })
}
