//! Deals for the tests, the benchmark and the trainer.
#![allow(dead_code, reason = "each program uses its own part")]

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, Card, CardSet, Play, Seat, Suit};
use whist_solver::Position;

/// The three kinds of play, by the names of their weights files.
pub const KINDS: [(&str, Play, Option<Suit>); 3] =
    [("no-trumps", Play::High, None), ("trumps", Play::High, Some(Suit::Spades)), ("low", Play::Low, None)];

pub fn check_all() -> bool {
    std::env::var_os("WHIST_CHECK_ALL").is_some()
}

pub fn hands(deal: &str) -> BySeat<CardSet> {
    let (first, hands) = deal.split_once(':').unwrap();
    let mut hands: Vec<CardSet> = hands.split(' ').map(|hand| hand.parse().unwrap()).collect();
    hands.rotate_right(first.parse::<Seat>().unwrap() as usize);
    BySeat(hands.try_into().unwrap())
}

pub fn random_hands(rng: &mut impl Rng, pack: CardSet, cards_each: usize) -> BySeat<CardSet> {
    let mut pack: Vec<Card> = pack.into_iter().collect();
    pack.shuffle(rng);
    BySeat([0, 1, 2, 3].map(|seat| pack[seat * cards_each..][..cards_each].iter().copied().collect()))
}

/// An endless run of deals with North to lead.
pub fn random_positions(
    seed: u64,
    cards_each: usize,
    play: Play,
    trump: Option<Suit>,
) -> impl Iterator<Item = Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat_with(move || {
        Position::new(random_hands(&mut rng, CardSet::PACK, cards_each), Seat::North, &[], play, trump)
            .unwrap()
    })
}
