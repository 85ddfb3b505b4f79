//! Scores, places and prizes.

use std::collections::BTreeMap;

use whist_rules::{BySide, Side};

use crate::{Count, Entrant, Results, Scoring, TableResult};

/// Scores closer than this are equal. Means are fractions, and sums of them round differently in each order.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 1. Equal scores share a place, and the next is skipped.
    pub place: usize,
    pub entrant: Entrant,
    pub score: f64,
}

/// Who wins each prize. Those who tie share it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prizes {
    pub top: Vec<Standing>,
    /// With the scores of that half. A night of one round has no halves, and an odd round goes to the first.
    pub halves: Option<[Vec<Standing>; 2]>,
    /// Nobody, if all are level.
    pub lowest: Vec<Standing>,
}

/// Everyone who played or sat out, best first.
pub fn of(results: &Results, scoring: Scoring) -> Vec<Standing> {
    over(&by_round(results, scoring))
}

pub fn prizes(results: &Results, scoring: Scoring) -> Prizes {
    let rounds = by_round(results, scoring);
    let in_place = |standings: &[Standing], place| -> Vec<_> {
        standings.iter().copied().filter(|standing| standing.place == place).collect()
    };
    let (all, (first, second)) = (over(&rounds), rounds.split_at(rounds.len().div_ceil(2)));
    let last = all.last().map(|standing| standing.place).filter(|&place| place > 1);
    Prizes {
        top: in_place(&all, 1),
        halves: (!second.is_empty()).then(|| [first, second].map(|half| in_place(&over(half), 1))),
        lowest: last.map_or(Vec::new(), |place| in_place(&all, place)),
    }
}

pub(crate) type Scores = BTreeMap<Entrant, f64>;

fn over(rounds: &[Scores]) -> Vec<Standing> {
    let mut totals = Scores::new();
    for (&entrant, score) in rounds.iter().flatten() {
        *totals.entry(entrant).or_default() += score;
    }
    placed(totals)
}

/// Best first, and among equals in the order of their numbers.
pub(crate) fn placed(scores: Scores) -> Vec<Standing> {
    let mut scores: Vec<_> = scores.into_iter().collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut standings = Vec::new();
    for equals in scores.chunk_by(|a, b| a.1 - b.1 < ROUNDING) {
        // Adding zero takes the sign from a negative zero.
        let (place, score) = (standings.len() + 1, (equals[0].1 * 1e9).round() / 1e9 + 0.0);
        standings.extend(equals.iter().map(|&(entrant, _)| Standing { place, entrant, score }));
    }
    standings.sort_by_key(|standing| (standing.place, standing.entrant));
    standings
}

/// Each round's scores, in order.
fn by_round(results: &Results, scoring: Scoring) -> Vec<Scores> {
    let result = |table: &TableResult, side: Side| {
        let is_net = scoring.duplicate && scoring.count == Count::Points;
        table.won[side].hundredths() - if is_net { table.won[side.other()].hundredths() } else { 0 }
    };
    // How many tables played each deal, and all that each side made of it.
    let mut fields = BTreeMap::<_, (i64, BySide<i64>)>::new();
    for table in results.tables.iter().filter(|_| scoring.duplicate) {
        let (tables, sums) = fields.entry((table.round, &table.deal)).or_default();
        *tables += 1;
        *sums = BySide::from_fn(|side| sums[side] + result(table, side));
    }

    let mut rounds = BTreeMap::<u32, Scores>::new();
    for table in &results.tables {
        let (tables, sums) = fields.get(&(table.round, &table.deal)).copied().unwrap_or((1, BySide([0; 2])));
        for (seat, &entrant) in table.seats.iter().filter(|&(_, &entrant)| entrant != Entrant::COMPUTER) {
            let figure =
                (result(table, seat.side()) * tables - sums[seat.side()]) as f64 / (100 * tables) as f64;
            *rounds.entry(table.round).or_default().entry(entrant).or_default() += figure;
        }
    }
    let mean = |scores: &Scores| scores.values().sum::<f64>() / scores.len() as f64;
    let means: BTreeMap<_, _> = rounds.iter().map(|(&round, scores)| (round, mean(scores))).collect();
    for &(round, entrant) in &results.out {
        rounds.entry(round).or_default().entry(entrant).or_insert(means.get(&round).copied().unwrap_or(0.0));
    }
    rounds.into_values().collect()
}
