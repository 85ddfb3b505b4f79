//! The solver against a search with no shortcuts, on seeded endings.

mod common;

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, Card, CardSet, Play, Seat, Suit};
use whist_solver::{Limit, Position, Solver};

#[derive(Clone, Debug)]
struct Ending {
    hands: [CardSet; 4],
    leader: usize,
    table: Vec<Card>,
    play: Play,
    trump: Option<Suit>,
}

/// The values of whole positions between tricks, of one ending.
type Known = HashMap<([CardSet; 4], usize), u8>;

impl Ending {
    fn seat(&self) -> usize {
        (self.leader + self.table.len()) % 4
    }

    fn legal(&self) -> CardSet {
        self.hands[self.seat()].playable(self.table.first().map(|led| led.suit()))
    }

    fn lay(&mut self, card: Card) {
        self.hands[self.seat()].remove(card);
        self.table.push(card);
    }

    fn value_of(&self, card: Card, known: &mut Known) -> u8 {
        let mut next = self.clone();
        next.lay(card);
        if next.table.len() < 4 {
            return next.value(known);
        }
        let best = (1..4)
            .fold(0, |best, i| if next.table[i].beats(next.table[best], self.trump) { i } else { best });
        next.leader = (self.leader + best) % 4;
        next.table.clear();
        let key = (next.hands, next.leader);
        let rest = known.get(&key).copied().unwrap_or_else(|| next.value(known));
        known.insert(key, rest);
        rest + u8::from(next.leader.is_multiple_of(2))
    }

    fn value(&self, known: &mut Known) -> u8 {
        let values = self.legal().into_iter().map(|card| self.value_of(card, known));
        let wants_more = self.seat().is_multiple_of(2) == (self.play == Play::High);
        if wants_more { values.max() } else { values.min() }.unwrap_or(0)
    }
}

/// One solver meets every ending, so a table entry that claims too much is soon found out.
fn agrees_with_minimax(play: Play, with_trumps: bool, table_bytes: usize) {
    let scale = if common::check_all() { 15 } else { 1 };
    let mut rng = ChaCha8Rng::seed_from_u64(table_bytes as u64);
    let mut solver = Solver::new(table_bytes);
    for (cards, endings) in [(1, 50), (2, 300), (3, 600), (4, 300), (5, 30), (6, 2)] {
        for _ in 0..endings * scale {
            // With fewer suits there are more fights over rank.
            let pack = CardSet::from_bits(CardSet::PACK.bits() >> (16 * rng.random_range(0..3)));
            let mut ending = Ending {
                hands: common::random_hands(&mut rng, pack, cards).0,
                leader: rng.random_range(0..4),
                table: Vec::new(),
                play,
                trump: with_trumps.then(|| Suit::ALL[rng.random_range(0..4)]),
            };
            for _ in 0..rng.random_range(0..4) {
                ending.lay(ending.legal().choose(&mut rng).unwrap());
            }
            let leader = Seat::ALL[ending.leader];
            let position =
                Position::new(BySeat(ending.hands), leader, &ending.table, play, ending.trump).unwrap();
            let known = &mut Known::new();
            let values: Vec<_> =
                ending.legal().into_iter().map(|card| (card, ending.value_of(card, known))).collect();
            let best = ending.value(known);
            let (_, one) = values[rng.random_range(0..values.len())];
            assert_eq!(solver.ns_tricks_given(&position, one, Limit::NONE), Ok(best), "{ending:?}");
            let reaches = |tricks: u8| tricks == one || (tricks > one) == position.wants_ns_tricks();
            let reaching = values.iter().filter(|value| reaches(value.1)).map(|value| value.0).collect();
            assert_eq!(solver.cards_reaching(&position, one, Limit::NONE), Ok(reaching), "{ending:?}");
            assert_eq!(solver.ns_tricks(&position, Limit::NONE), Ok(best), "{ending:?}");
            assert_eq!(solver.card_values(&position, Limit::NONE).unwrap()[..], values, "{ending:?}");
        }
    }
}

#[test]
fn high() {
    agrees_with_minimax(Play::High, false, 1 << 24);
}

#[test]
fn high_with_trumps() {
    agrees_with_minimax(Play::High, true, 1 << 24);
}

#[test]
fn low() {
    agrees_with_minimax(Play::Low, false, 1 << 24);
}

#[test]
fn low_with_trumps_and_a_table_that_keeps_filling() {
    agrees_with_minimax(Play::Low, true, 0);
}
