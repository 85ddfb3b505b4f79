//! How often each two of the cast choose different cards, and how long each takes.

use std::time::{Duration, Instant};

use clap::Parser;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use whist_players::{CAST, protocol};
use whist_rules::{Card, CardSet, Match, Move, Preset, Seat, View};

#[derive(Parser)]
struct Args {
    /// Free choices for each game
    #[arg(long, default_value_t = 1000)]
    choices: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let args = Args::parse();
    for preset in [Preset::Minnesota, Preset::Classic].into_iter().filter(|_| args.bench) {
        let answer = |view: &View| {
            CAST.each_ref().map(|character| {
                let started = Instant::now();
                let card = character.strategy().play(view, args.seed ^ view.hand.bits());
                (run_of(view, card), started.elapsed())
            })
        };
        let answers: Vec<_> = free_choices(preset, &args).par_iter().map(answer).collect();
        println!("{}: % of {} free choices that differ", preset.title(), answers.len());
        println!(
            "{:8}{}  ms a choice",
            "",
            CAST.each_ref().map(|character| format!("{:>7}", character.name)).concat()
        );
        for (row, character) in CAST.iter().enumerate() {
            print!("{:8}", character.name);
            for column in 0..CAST.len() {
                let differing = answers.iter().filter(|cards| cards[row].0 != cards[column].0).count();
                print!("{:7.1}", 100.0 * differing as f64 / answers.len() as f64);
            }
            let time: Duration = answers.iter().map(|cards| cards[row].1).sum();
            println!("{:13.3}", 1e3 * time.as_secs_f64() / answers.len() as f64);
        }
        println!();
    }
}

/// Turns with a real choice, from matches among players drawn from the cast.
fn free_choices(preset: Preset, args: &Args) -> Vec<View> {
    let (mut rng, mut views) = (ChaCha8Rng::seed_from_u64(args.seed), Vec::new());
    let mut game = Match::new(preset.into(), Seat::North);
    while views.len() < args.choices {
        if game.is_over() {
            game = Match::new(preset.into(), game.next_dealer());
        }
        game.deal(game.shuffle(&mut rng)).unwrap();
        let players = Seat::ALL.map(|_| CAST[rng.random_range(0..CAST.len())].quick_strategy());
        while let Some(seat) = Seat::ALL.into_iter().find(|&seat| game.hand().unwrap().awaits(seat)) {
            let view = game.view(seat).unwrap();
            // One turn in four, so that the choices come from many deals.
            if view.legal_cards().into_iter().any(|card| run_of(&view, card) != view.legal_cards())
                && rng.random_ratio(1, 4)
            {
                views.push(view);
            }
            match protocol::answer(players[seat.index()], &view, args.seed) {
                Move::Bid(bid) => game.bid(seat, bid).unwrap(),
                Move::Play(card) => game.play(seat, card).unwrap(),
            }
        }
    }
    views.truncate(args.choices);
    views
}

/// The seat's cards that touch `card`: no card that is unseen or on the table lies between.
fn run_of(view: &View, card: Card) -> CardSet {
    let live = view.unseen() | view.plays().unwrap().current().iter().copied().collect();
    let touches = |&other: &Card| {
        !live.into_iter().any(|between| (card.min(other)..card.max(other)).contains(&between))
    };
    view.hand.in_suit(card.suit()).into_iter().filter(touches).collect()
}
