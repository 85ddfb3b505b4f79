//! Rounds for any company and any past, found by swapping places until little is repeated.
//!
//! The work is counted in swaps and all sums are whole numbers, so a seed gives the same plan on every machine.

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use whist_rules::BySeat;

use super::{Round, turns::Turns};
use crate::Entrant;

/// How many swaps to try for each seat of each round, and the most for one stage.
const SWAPS_A_SEAT: usize = 1_000;
const MOST_SWAPS: usize = 1_500_000;
/// A small plan is made several times, since the draw for sitting out may spoil it.
const MOST_ATTEMPTS: usize = 8;
const SWAPS_FOR_ATTEMPTS: usize = 400_000;

/// What it costs to bring two players together again.
#[derive(Clone, Copy)]
struct Prices {
    /// For each time that they were partners before.
    partners: i64,
    /// For each time that they were opponents before.
    opponents: i64,
    /// For each of those past the second.
    opponents_too_often: i64,
}

/// First the promises are kept. Then the opponents are spread, at prices that let no promise be broken for it.
const PROMISES: Prices = Prices { partners: 1, opponents: 0, opponents_too_often: 1 };
const SPREAD: Prices = Prices { partners: 100_000, opponents: 1, opponents_too_often: 10_000 };
const PAIRS: Prices = Prices { partners: 0, opponents: 1, opponents_too_often: 0 };

/// `units` move as one: they are all single players, or all pairs.
pub fn plan(past: &[Round], units: &[&[Entrant]], rounds: usize, rng: &mut impl Rng) -> Vec<Round> {
    let (company, in_pairs) = (units.concat(), units[0].len() == 2);
    let numbers: BTreeMap<_, _> = company.iter().copied().zip(0..).collect();
    let mut before = Meetings { players: company.len(), counts: vec![[0; 2]; company.len().pow(2)] };
    for table in past.iter().flat_map(|round| &round.tables) {
        before.add_table(table.0.map(|entrant| numbers.get(&entrant).copied()), SPREAD);
    }
    let swaps = (SWAPS_A_SEAT * company.len() * rounds).min(MOST_SWAPS);
    let (turns, stages) = (Turns::after(past), if in_pairs { &[PAIRS][..] } else { &[PROMISES, SPREAD] });

    let mut best: Option<(i64, Vec<Round>)> = None;
    for _ in 0..(SWAPS_FOR_ATTEMPTS / swaps.max(1)).clamp(1, MOST_ATTEMPTS) {
        let mut plan = drawn(turns.clone(), units, rounds, rng);
        let mut seats: Vec<_> =
            plan.iter().flat_map(Round::seated).map(|entrant| numbers[&entrant]).collect();
        let mut cost = 0;
        for &prices in stages {
            let search = Search { meetings: before.clone(), seats: &mut seats, prices, in_pairs };
            cost = search.improve(company.len() / 4 * 4, swaps, rng);
        }
        let places = plan.iter_mut().flat_map(|round| &mut round.tables).flat_map(|table| &mut table.0);
        places.zip(seats).for_each(|(place, number)| *place = company[number]);
        if best.as_ref().is_none_or(|best| cost < best.0) {
            best = Some((cost, plan));
        }
        if cost == 0 {
            break;
        }
    }
    best.expect("there is an attempt").1
}

fn drawn(mut turns: Turns, units: &[&[Entrant]], rounds: usize, rng: &mut impl Rng) -> Vec<Round> {
    let round = |_| {
        let (playing, out) = turns.draw(units, rng);
        let tables =
            playing.concat().chunks(4).map(|four| BySeat([four[0], four[2], four[1], four[3]])).collect();
        let round = Round::new(tables, out);
        turns.note(&round);
        round
    };
    (0..rounds).map(round).collect()
}

/// How often each two players have been partners, and opponents.
#[derive(Clone)]
struct Meetings {
    players: usize,
    counts: Vec<[u8; 2]>,
}

impl Meetings {
    /// Adds one meeting or takes one away, and returns the change in cost.
    #[inline]
    fn change(&mut self, a: usize, b: usize, as_opponents: bool, by: i8, prices: Prices) -> i64 {
        let count = &mut self.counts[a.min(b) * self.players + a.max(b)][usize::from(as_opponents)];
        let others = i64::from(*count) - i64::from(by < 0);
        *count = count.wrapping_add_signed(by);
        let price = match as_opponents {
            true => others * prices.opponents + (others - 2).max(0) * prices.opponents_too_often,
            false => others * prices.partners,
        };
        price * i64::from(by)
    }

    /// Those who have left are `None`.
    fn add_table(&mut self, table: [Option<usize>; 4], prices: Prices) -> i64 {
        let seats = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter();
        seats.filter_map(|(a, b)| Some(self.change(table[a]?, table[b]?, b - a != 2, 1, prices))).sum()
    }
}

struct Search<'a> {
    meetings: Meetings,
    /// Round after round, table after table, clockwise. So a place's partner is at `place ^ 2`.
    seats: &'a mut [usize],
    prices: Prices,
    in_pairs: bool,
}

impl Search<'_> {
    /// Anneals: a swap that costs a little is sometimes kept, and ever more seldom. Returns the cost at the end.
    fn improve(mut self, seats_a_round: usize, swaps: usize, rng: &mut impl Rng) -> i64 {
        let tables = self.seats.as_chunks::<4>().0.iter();
        let mut cost: i64 = tables.map(|table| self.meetings.add_table(table.map(Some), self.prices)).sum();
        // Two pairs make four opponents.
        let least_cost = if self.in_pairs { 4 } else { 1 };
        for swap in 0..swaps {
            if cost == 0 {
                break;
            }
            let here = rng.random_range(0..self.seats.len() as u32) as usize;
            let there = here - here % seats_a_round + rng.random_range(0..seats_a_round as u32) as usize;
            if here | 2 == there | 2 {
                continue;
            }
            let change = self.swap_units(here, there);
            // Each step of cost halves the chance this many times.
            let chill = 4 + (swap / swaps.div_ceil(12)) as i64;
            if change <= 0 || change * chill <= least_cost * i64::from(rng.next_u32().leading_zeros()) {
                cost += change;
            } else {
                self.swap_units(here, there);
            }
        }
        cost
    }

    fn swap_units(&mut self, here: usize, there: usize) -> i64 {
        self.swap(here, there) + if self.in_pairs { self.swap(here ^ 2, there ^ 2) } else { 0 }
    }

    fn swap(&mut self, here: usize, there: usize) -> i64 {
        let parted = self.meet(here, there, -1) + self.meet(there, here, -1);
        self.seats.swap(here, there);
        parted + self.meet(here, there, 1) + self.meet(there, here, 1)
    }

    /// Changes the meetings of the player at `place` with the rest of the table, but for the one swapped with.
    fn meet(&mut self, place: usize, swapped: usize, by: i8) -> i64 {
        let others = [place ^ 1, place ^ 2, place ^ 3].into_iter().filter(|&other| other != swapped);
        let (seats, prices) = (&*self.seats, self.prices);
        others
            .map(|other| self.meetings.change(seats[place], seats[other], other != place ^ 2, by, prices))
            .sum()
    }
}
