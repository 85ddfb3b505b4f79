//! Puts the same turns to each of the cast, to see how they differ.

pub mod habits;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::{CAST, Strategy, protocol};
use whist_rules::{Call, Card, CardSet, Match, Move, Preset, Seat, View};

pub const GAMES: [Preset; 2] = [Preset::Minnesota, Preset::Classic];

/// Turns with a real choice of card, from matches among players drawn from the cast.
pub fn free_choices(preset: Preset, count: usize, seed: u64) -> Vec<View> {
    let (mut rng, mut views) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    let mut game = Match::new(preset.into(), Seat::North);
    while views.len() < count {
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
            match protocol::answer(players[seat.index()], &view, seed) {
                Move::Bid(bid) => game.bid(seat, bid).unwrap(),
                Move::Play(card) => game.play(seat, card).unwrap(),
            }
        }
    }
    views.truncate(count);
    views
}

/// The card that `player` chooses, with those that touch it.
pub fn choice(player: &dyn Strategy, view: &View, seed: u64) -> CardSet {
    run_of(view, player.play(view, seed ^ view.hand.bits()))
}

/// The percentage of two players' choices that differ.
pub fn difference(one: &[CardSet], other: &[CardSet]) -> f64 {
    percentage(one.iter().zip(other).map(|(one, other)| one != other))
}

/// The percentage of Minnesota hands with which `player` grands.
pub fn grands(player: &dyn Strategy, deals: usize, seed: u64) -> f64 {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    percentage((0..deals).map(|deal| {
        let mut game = Match::new(Preset::Minnesota.into(), Seat::North);
        game.deal(game.shuffle(rng)).unwrap();
        let view = game.view(Seat::ALL[deal % 4]).unwrap();
        view.rules.minnesota().unwrap().call_of(player.bid(&view, seed)) == Call::Grand
    }))
}

fn percentage(cases: impl Iterator<Item = bool>) -> f64 {
    let (held, all) = cases.fold((0, 0), |(held, all), holds| (held + u32::from(holds), all + 1));
    100.0 * f64::from(held) / f64::from(all)
}

/// The seat's cards that touch `card`: no card that is unseen or on the table lies between.
fn run_of(view: &View, card: Card) -> CardSet {
    let live = view.unseen() | view.plays().unwrap().current().iter().copied().collect();
    let touches = |&other: &Card| {
        !live.into_iter().any(|between| (card.min(other)..card.max(other)).contains(&between))
    };
    view.hand.in_suit(card.suit()).into_iter().filter(touches).collect()
}
