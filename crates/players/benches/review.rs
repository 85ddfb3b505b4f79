//! How well the review tells mistakes from sound cards.
//!
//! `cargo bench -p whist-players --bench review -- [HANDS] [SEED]`

mod matches;

use std::env;

use matches::Matches;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::{
    Budget, Champion,
    review::{Verdict, judge_card},
};
use whist_rules::{Card, CardSet, Seat, View};

/// Twenty-five times the review's usual measure, on other layouts.
const REFERENCE: Champion = Champion::new(Budget(10_000_000));
/// Passes over the positions where no card comes near to costing a point.
const SCOUT: Champion = Champion::new(Budget(60_000));

#[derive(Default)]
struct Tally {
    cards: u32,
    flagged: u32,
}

impl Tally {
    fn add(&mut self, verdict: Verdict) {
        self.cards += u32::from(verdict != Verdict::Forced);
        self.flagged += u32::from(verdict == Verdict::Mistake);
    }

    fn print(&self, what: &str) {
        let share = 100.0 * f64::from(self.flagged) / f64::from(self.cards);
        println!("{what}: {} of {} flagged ({share:.1}%)", self.flagged, self.cards);
    }
}

fn main() {
    let mut numbers = env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (hands, seed) = (numbers.next().unwrap_or(64), numbers.next().unwrap_or(1));
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut matches = Matches::new();
    let (mut planted, mut champions) = (Tally::default(), Tally::default());
    for _ in 0..hands {
        let hand = matches.play_hand(rng);
        let seat = Seat::from_index(rng.random_range(0..4));

        let plays = hand.public().plays.expect("it is over");
        for (index, (player, card)) in plays.by_seat().enumerate() {
            let view = hand.rewound(index).view(player);
            if player == seat || player == seat.left() {
                champions.add(judge_card(&view, card).verdict);
            }
            if rng.random_ratio(1, 8)
                && let Some(poor) = cards_costing_a_point(&view, rng).choose(rng)
            {
                planted.add(judge_card(&view, poor).verdict);
            }
        }
    }
    planted.print("Planted cards that cost a point or more");
    champions.print("The champion's own cards, where it had a choice");
}

fn cards_costing_a_point(view: &View, rng: &mut ChaCha8Rng) -> CardSet {
    let mut costing = |judge: Champion, least: f32| -> Vec<Card> {
        let estimates = judge.weigh_cards(view, rng.random());
        let dear = estimates.iter().filter(|each| estimates[0].points.value - each.points.value >= least);
        dear.map(|each| each.choice).collect()
    };
    if costing(SCOUT, 0.6).is_empty() {
        CardSet::EMPTY
    } else {
        costing(REFERENCE, 1.0).into_iter().collect()
    }
}
