//! Endings, and a judge of them that uses only the rules and the solver.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whist_players::{CAST, protocol};
use whist_rules::{Bid, BySeat, Card, CardSet, Match, Move, Play, Preset, Seat, Side, View};
use whist_solver::{Limit, Position, Solver};

/// High, low and classic.
pub const GAMES: usize = 3;

/// A turn with a real choice in the last four tricks of a hand among the cast. The games take turns.
pub fn ending(seed: u64, number: u64) -> View {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(number);
    let games: [_; GAMES] =
        [(Preset::Minnesota, Play::High), (Preset::Minnesota, Play::Low), (Preset::Classic, Play::High)];
    let (preset, play) = games[number as usize % GAMES];
    loop {
        let mut game = Match::new(preset.into(), Seat::from_index(rng.random_range(0..4)));
        game.deal(game.shuffle(rng)).unwrap();
        let players = Seat::ALL.map(|_| CAST.choose(rng).unwrap().quick_strategy());
        let (mut hand, played) = (game.hands()[0], rng.random_range(36..48));
        let view = loop {
            let seat = Seat::ALL.into_iter().find(|&seat| hand.awaits(seat)).unwrap();
            let view = hand.view(seat);
            if view.plays().is_some_and(|plays| plays.cards().len() == played) {
                break view;
            }
            match protocol::answer(players[seat.index()], &view, seed) {
                Move::Bid(bid) => hand.bid(seat, bid).unwrap(),
                Move::Play(card) => hand.play(seat, card).unwrap(),
            }
        };
        if view.plays().unwrap().contract().play == play && has_a_real_choice(&view) {
            return view;
        }
    }
}

fn has_a_real_choice(view: &View) -> bool {
    let legal = view.legal_cards();
    let (low, high) = (legal.into_iter().min().unwrap(), legal.into_iter().max().unwrap());
    let mut live = view.unseen().into_iter().chain(view.plays().unwrap().current().iter().copied());
    low.suit() != high.suit() || live.any(|card| (low..high).contains(&card))
}

/// The cards that equal `card` on every layout that fits, and beat it on some, with all cards seen.
pub fn never_worse_than(view: &View, card: Card) -> CardSet {
    let (plays, mut solver) = (view.plays().unwrap(), Solver::new(1 << 16));
    let wants_ns_tricks = (view.seat.side() == Side::NorthSouth) == (plays.contract().play == Play::High);
    let (mut never_worse, mut ever_better) = (view.legal_cards() - card.into(), CardSet::EMPTY);
    let mut compare = |hands| {
        let mut value = |card| {
            let (mut plays, mut hands): (_, BySeat<CardSet>) = (*plays, hands);
            plays.push(card);
            hands[view.seat] = view.hand - card.into();
            let to_come = solver.ns_tricks(&Position::after(&plays, hands).unwrap(), Limit::NONE).unwrap();
            let tricks = i32::from(plays.taken()[Side::NorthSouth] + to_come);
            if wants_ns_tricks { tricks } else { -tricks }
        };
        let own = value(card);
        for other in never_worse {
            match value(other) - own {
                ..0 => never_worse -= other.into(),
                0 => {}
                1.. => ever_better.insert(other),
            }
        }
        if never_worse.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let _ = each_layout(&Facts::of(view), view.unseen(), BySeat::default(), &mut compare);
    never_worse & ever_better
}

/// How many cards each other seat holds, and which it may.
struct Facts {
    size: BySeat<usize>,
    possible: BySeat<CardSet>,
}

impl Facts {
    fn of(view: &View) -> Self {
        let mut facts = Self { size: BySeat([13; 4]), possible: BySeat([CardSet::PACK; 4]) };
        let plays = view.plays().unwrap();
        for (index, (seat, card)) in plays.by_seat().enumerate() {
            facts.size[seat] -= 1;
            let led = plays.cards()[index / 4 * 4].suit();
            if card.suit() != led {
                facts.possible[seat] -= CardSet::PACK.in_suit(led);
            }
        }
        let bids = Seat::ALL.map(|seat| (seat, view.public.shown[seat].and_then(Bid::card)));
        for (holder, card) in bids.into_iter().chain([(view.public.dealer, view.public.turned)]) {
            for seat in Seat::ALL.into_iter().filter(|&seat| seat != holder) {
                facts.possible[seat] -= card.into_iter().collect::<CardSet>();
            }
        }
        for seat in Seat::ALL {
            if let (Some(Bid::Marker(call)), Some(rules)) = (view.public.shown[seat], view.rules.minnesota())
            {
                facts.possible[seat] -= CardSet::PACK.in_colour(rules.colour_of(call));
            }
        }
        facts.size[view.seat] = 0;
        facts
    }
}

fn each_layout(
    facts: &Facts,
    left: CardSet,
    hands: BySeat<CardSet>,
    visit: &mut impl FnMut(BySeat<CardSet>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(card) = left.into_iter().next() else { return visit(hands) };
    for seat in Seat::ALL {
        if hands[seat].len() < facts.size[seat] && facts.possible[seat].contains(card) {
            let mut hands = hands;
            hands[seat].insert(card);
            each_layout(facts, left - card.into(), hands, visit)?;
        }
    }
    ControlFlow::Continue(())
}
