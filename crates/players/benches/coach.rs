//! How many of the weaker players' mistakes have a principle, and how many hints say something of the cards.
//!
//! `cargo bench --profile dev -p whist-players --bench coach -- --help`

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::Result;
use clap::Parser;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whist_players::{
    Budget, CAST, Champion,
    coach::{self, Principle},
    review::{Verdict, judge_card},
};
use whist_rules::{Card, Hand, Match, Play, Preset, Seat, View};

const KINDS: [&str; 3] = ["high", "low", "trumps"];
/// Passes over the cards that cost less than half of what a mistake must.
const SCOUT: Champion = Champion::new(Budget(30_000));

#[derive(Parser)]
struct Args {
    /// Mistakes, and hints, in each of high, low and trumps
    #[arg(long, default_value_t = 200)]
    each: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print this many mistakes, chosen at random, beside their positions
    #[arg(long, default_value_t = 0)]
    read: usize,
    /// The same of hints
    #[arg(long, default_value_t = 0)]
    read_hints: usize,
    /// Print the mistakes that have no principle
    #[arg(long)]
    unexplained: bool,
    /// Keep the mistakes in this file, and take them from it next time
    #[arg(long)]
    keep: Option<PathBuf>,
    #[arg(long, hide = true)]
    bench: bool,
}

/// The seed of a hand, the number of cards before the mistake, and the champion's card.
type Mistake = (u64, usize, Card);

fn main() -> Result<()> {
    let args = Args::parse();
    let rng = &mut ChaCha8Rng::seed_from_u64(args.seed);
    let mistakes = match args.keep.as_ref().filter(|file| file.exists()) {
        Some(file) => serde_json::from_slice(&fs::read(file)?)?,
        None => find_mistakes(args.each, &mut ChaCha8Rng::seed_from_u64(rng.clone().random())),
    };
    if let Some(file) = &args.keep {
        fs::write(file, serde_json::to_vec(&mistakes)?)?;
    }
    let explain = |&(seed, index, better): &Mistake| {
        let (view, played) = turn(&play_hand(seed), index);
        let why = coach::explain(&view, better, played, seed);
        (kind(&view), why.principle, format!("{}{played}, better {better}: {}", position(&view), why.reason))
    };
    let explained: Vec<_> = mistakes.iter().map(explain).collect();
    report("Mistakes", &explained, args.read, rng);
    let unexplained = explained.iter().filter(|each| args.unexplained && each.1.is_none());
    unexplained.for_each(|each| println!("{}", each.2));
    report("Hints with a real choice", &hints(args.each, rng), args.read_hints, rng);
    Ok(())
}

/// Four of the four weakest players, in any mix.
fn play_hand(seed: u64) -> Hand {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let preset = if seed.is_multiple_of(3) { Preset::Classic } else { Preset::Minnesota };
    let mut game = Match::new(preset.into(), Seat::North);
    game.deal(game.shuffle(rng)).expect("the match is new");
    let mut hand = *game.hand().expect("it was dealt");
    let players = Seat::ALL.map(|_| CAST[rng.random_range(0..4)].strategy());
    while let Some(seat) = Seat::ALL.into_iter().find(|&seat| hand.awaits(seat)) {
        let (view, player) = (hand.view(seat), players[seat.index()]);
        let done = match view.is_to_bid() {
            true => hand.bid(seat, player.bid(&view, rng.random())),
            false => hand.play(seat, player.play(&view, rng.random())),
        };
        done.expect("the players keep the rules");
    }
    hand
}

fn turn(hand: &Hand, index: usize) -> (View, Card) {
    let (seat, card) = hand.public().plays.and_then(|plays| plays.by_seat().nth(index)).expect("it is over");
    (hand.rewound(index).view(seat), card)
}

fn kind(view: &View) -> usize {
    let contract = view.plays().expect("the bidding is over").contract();
    if contract.trump.is_some() { 2 } else { usize::from(contract.play == Play::Low) }
}

fn has_choice(view: &View, card: Card) -> bool {
    coach::touching(view, card) != view.legal_cards()
}

fn find_mistakes(each: usize, rng: &mut ChaCha8Rng) -> Vec<Mistake> {
    let mut found = [const { Vec::new() }; 3];
    while found.iter().any(|found| found.len() < each) {
        let seed = rng.random();
        let hand = play_hand(seed);
        // One card of each trick, so that the mistakes come from many hands.
        for index in (0..13).map(|trick| 4 * trick + rng.random_range(0..4)) {
            let (view, card) = turn(&hand, index);
            let found = &mut found[kind(&view)];
            if found.len() < each && has_choice(&view, card) && is_suspect(&view, card, seed) {
                let review = judge_card(&view, card);
                found.extend((review.verdict == Verdict::Mistake).then_some((seed, index, review.champion)));
            }
        }
    }
    found.concat()
}

fn is_suspect(view: &View, card: Card, seed: u64) -> bool {
    let estimates = SCOUT.weigh_cards(view, seed);
    estimates.iter().any(|each| each.choice == card && estimates[0].points.value - each.points.value >= 0.2)
}

type Reason = (usize, Option<Principle>, String);

fn hints(each: usize, rng: &mut ChaCha8Rng) -> Vec<Reason> {
    let mut found = [const { Vec::new() }; 3];
    while found.iter().any(|found| found.len() < each) {
        let (view, card) = turn(&play_hand(rng.random()), rng.random_range(0..52));
        if found[kind(&view)].len() < each && has_choice(&view, card) {
            let hint = coach::hint(&view, rng.random());
            let text = format!("{}{} | {}", position(&view), hint.reason, hint.more.unwrap_or_default());
            found[kind(&view)].push((kind(&view), hint.principle, text));
        }
    }
    found.concat()
}

fn report(what: &str, reasons: &[Reason], to_read: usize, rng: &mut ChaCha8Rng) {
    let share = |count: usize| format!("{count} ({:.1}%)", 100.0 * count as f64 / reasons.len() as f64);
    let mut counts = BTreeMap::new();
    reasons.iter().filter_map(|each| each.1).for_each(|each| *counts.entry(each.id()).or_insert(0) += 1);
    println!("\n{what}: {}. With a principle: {}", reasons.len(), share(counts.values().sum()));
    for (kind, name) in KINDS.iter().enumerate() {
        println!("  in {name}: {}", reasons.iter().filter(|each| each.0 == kind && each.1.is_some()).count());
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let listed: Vec<_> = counts.iter().map(|&(id, count)| format!("{id} {}", share(count))).collect();
    println!("{} principles: {}", counts.len(), listed.join(", "));
    reasons.sample(rng, to_read).for_each(|each| println!("{}", each.2));
}

fn position(view: &View) -> String {
    let plays = view.plays().expect("the bidding is over");
    let words = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
    let tricks: String =
        plays.tricks().map(|trick| format!("{}: {}; ", trick.leader, words(&trick.cards))).collect();
    let trump = plays.contract().trump.map_or(String::new(), |suit| format!(" {suit}"));
    let (seat, hand, out) = (view.seat, view.hand, view.unseen());
    let (kind, trick) = (KINDS[kind(view)], words(plays.current()));
    format!("\n{kind}{trump}. {tricks}\n{seat} holds {hand}, with {out} out and [{trick}] on the table\n")
}
