//! A season's table, from the standings of its nights.

use std::collections::BTreeMap;

use crate::{
    Entrant,
    standings::{self, Standing},
};

/// What a night is worth to each of its players: the share of the others whom they beat, from 0 to 100, with
/// ties as halves. `night` is best first.
pub fn worth(night: &[Standing]) -> Vec<(Entrant, f64)> {
    let others = night.len().saturating_sub(1).max(1) as f64;
    let mut worth = Vec::new();
    for equals in night.chunk_by(|a, b| a.place == b.place) {
        let beaten = (night.len() - worth.len() - equals.len()) as f64 + (equals.len() - 1) as f64 / 2.0;
        worth.extend(equals.iter().map(|standing| (standing.entrant, 100.0 * beaten / others)));
    }
    worth
}

/// Each player's `best` nights added up, best first. A person has the same number on every night.
pub fn table(nights: &[Vec<Standing>], best: usize) -> Vec<Standing> {
    let mut by_entrant = BTreeMap::<_, Vec<f64>>::new();
    for (entrant, worth) in nights.iter().flat_map(|night| worth(night)) {
        by_entrant.entry(entrant).or_default().push(worth);
    }
    let total = |(entrant, mut nights): (Entrant, Vec<f64>)| {
        nights.sort_by(|a, b| b.total_cmp(a));
        (entrant, nights.iter().take(best).sum())
    };
    standings::placed(by_entrant.into_iter().map(total).collect())
}
