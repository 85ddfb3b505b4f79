//! How well the review tells mistakes from sound cards, and how long it takes.
//!
//! `cargo bench -p whist-players --bench review -- [HANDS] [SEED]`

use std::env;

use cpu_time::ThreadTime;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::{
    Budget, Champion, Strategy,
    review::{Reviewer, Verdict, judge_card},
};
use whist_rules::{Card, CardSet, Hand, Match, Preset, Seat, View};

const GAMES: [Preset; 8] = {
    use Preset::*;
    [Minnesota, Classic, Minnesota, Rotating, Norwegian, Short, Minnesota, Robber]
};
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
    // Matches run on from hand to hand, so that the scores vary.
    let mut matches = GAMES.map(|preset| Match::new(preset.into(), Seat::North));
    let (mut planted, mut champions) = (Tally::default(), Tally::default());
    let (mut first_results, mut wholes, mut unsolved) = (Vec::new(), Vec::new(), 0);
    for number in 0..hands as usize {
        let hand = play_hand(&mut matches[number % GAMES.len()], rng);
        let seat = Seat::from_index(rng.random_range(0..4));

        // A third of the hands, which takes in each game in turn.
        if number % 3 == 0 {
            let (mut reviewer, start) = (Reviewer::new(&hand, seat).expect("it is over"), ThreadTime::now());
            while reviewer.review().cards.is_empty() {
                reviewer.step();
            }
            first_results.push(start.elapsed().as_secs_f64());
            while !reviewer.is_done() {
                reviewer.step();
            }
            wholes.push(start.elapsed().as_secs_f64());
            unsolved += usize::from(reviewer.review().all_seen[0].is_none());
        }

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
    println!("Reviews with the opening unknown with all cards seen: {unsolved} of {}", wholes.len());
    print_times("The bid and the first card", first_results);
    print_times("Whole review", wholes);
}

fn play_hand(game: &mut Match, rng: &mut ChaCha8Rng) -> Hand {
    if game.is_over() {
        *game = Match::new(game.rules(), Seat::North);
    }
    game.deal(game.shuffle(rng)).expect("the last hand is over");
    loop {
        let hand = *game.hand().expect("it was dealt");
        let Some(seat) = Seat::ALL.into_iter().find(|&seat| hand.awaits(seat)) else { return hand };
        let (view, champion) = (hand.view(seat), Champion::default());
        let done = if view.is_to_bid() {
            game.bid(seat, champion.bid(&view, rng.random()))
        } else {
            game.play(seat, champion.play(&view, rng.random()))
        };
        done.expect("the champion keeps the rules");
    }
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

fn print_times(what: &str, mut seconds: Vec<f64>) {
    seconds.sort_by(f64::total_cmp);
    println!(
        "{what}: median {:.2} s of CPU, most {:.2} s",
        seconds[seconds.len() / 2],
        seconds[seconds.len() - 1]
    );
}
