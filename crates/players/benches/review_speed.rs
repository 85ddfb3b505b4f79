//! How long a review takes, and how often the solver's budget is too small for it.
//!
//! `cargo bench -p whist-players --bench review_speed -- [HANDS] [SEED]`

mod matches;

use std::env;

use cpu_time::ThreadTime;
use matches::Matches;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::review::{Review, Reviewer};
use whist_rules::{Play, Seat};

/// A review, and the CPU seconds that it had taken at each stage.
struct Timed {
    review: Review,
    is_low: bool,
    first_card: f64,
    before_solver: f64,
    whole: f64,
}

fn main() {
    let mut numbers = env::args().filter_map(|argument| argument.parse::<u64>().ok());
    let (hands, seed) = (numbers.next().unwrap_or(200), numbers.next().unwrap_or(1));
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut matches = Matches::new();
    let reviews: Vec<Timed> = (0..hands).map(|_| review_next_hand(&mut matches, rng)).collect();

    let count = |what: &str, counts: fn(&Timed) -> bool| {
        println!("{what}: {} of {hands}", reviews.iter().filter(|timed| counts(timed)).count());
    };
    count("Low hands", |timed| timed.is_low);
    count("The opening is known with all cards seen", |timed| timed.review.all_seen[0].is_some());
    count("So are both calls, if there was a bid", |Timed { review, .. }| {
        let mut calls = review.bid.iter().flat_map(|bid| [bid.all_seen_grand, bid.all_seen_low]);
        review.all_seen[0].is_some() && calls.all(|tricks| tricks.is_some())
    });
    count("Done within 1 s of CPU", |timed| timed.whole <= 1.0);

    let times = |what: &str, of: fn(&Timed) -> f64| {
        let mut seconds: Vec<f64> = reviews.iter().map(of).collect();
        seconds.sort_by(f64::total_cmp);
        let (median, most) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
        let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
        println!("{what}: median {median:.2} s of CPU, mean {mean:.2} s, most {most:.2} s");
    };
    times("The bid and the first card", |timed| timed.first_card);
    times("The champion's part", |timed| timed.before_solver);
    times("The solver's part", |timed| timed.whole - timed.before_solver);
    times("Whole review", |timed| timed.whole);
}

fn review_next_hand(matches: &mut Matches, rng: &mut ChaCha8Rng) -> Timed {
    let hand = matches.play_hand(rng);
    let seat = Seat::from_index(rng.random_range(0..4));
    let (start, mut reviewer) = (ThreadTime::now(), Reviewer::new(&hand, seat).expect("it is over"));
    let mut seconds_until = |reached: fn(&Reviewer) -> bool| {
        while !reached(&reviewer) {
            reviewer.step();
        }
        start.elapsed().as_secs_f64()
    };
    Timed {
        first_card: seconds_until(|reviewer| !reviewer.review().cards.is_empty()),
        before_solver: seconds_until(|reviewer| reviewer.review().shares.is_some()),
        whole: seconds_until(Reviewer::is_done),
        is_low: hand.public().plays.is_some_and(|plays| plays.contract().play == Play::Low),
        review: reviewer.review().clone(),
    }
}
