//! Who sits where in each round.
//!
//! Each planner takes the rounds already played and those present now. A night asks [`remaining`] or [`drive`]
//! before each round, and need store no plan.

mod designs;
mod drive;
mod search;
mod turns;

use std::collections::BTreeSet;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::BySeat;

pub use drive::{Movers, drive};

use crate::{Entrant, limits::MOST_PLAYERS};

/// Enough for 100 pairs to meet twice.
pub const MOST_ROUNDS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    pub tables: Vec<BySeat<Entrant>>,
    /// Those who are present and sit out, in the order of their numbers.
    pub out: Vec<Entrant>,
}

impl Round {
    fn new(tables: Vec<BySeat<Entrant>>, mut out: Vec<Entrant>) -> Round {
        out.sort();
        Round { tables, out }
    }

    pub fn seated(&self) -> impl Iterator<Item = Entrant> {
        self.tables.iter().flat_map(|table| table.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    #[error("a table needs 4 players, and there are only {0}")]
    TooFewPlayers(usize),
    #[error("that is more than the limit of {MOST_PLAYERS} players")]
    TooManyPlayers,
    #[error("that is more than the limit of {MOST_ROUNDS} rounds")]
    TooManyRounds,
    #[error("a player is listed twice")]
    ListedTwice(Entrant),
    #[error("a drive's next round needs the result of every table in the last")]
    ResultsMissing,
}

/// How many rounds a mixer takes for everyone to partner each other once and oppose each other twice, if it can.
pub fn full_mixer(players: usize) -> Option<usize> {
    designs::has_mixer(players).then(|| players - 1 + players % 4)
}

/// For how many rounds any mixer gives no partner twice, and no opponent more than three times.
pub fn fair_mixer(players: usize) -> usize {
    (players / 2).min(24)
}

/// How many rounds it takes for every pair to meet each other once.
pub fn full_pairs(pairs: usize) -> usize {
    pairs.saturating_sub(1) + pairs % 2
}

/// Those present, in any order.
#[derive(Clone, Copy, Debug)]
pub enum Company<'a> {
    Mixer(&'a [Entrant]),
    Pairs(&'a [[Entrant; 2]]),
}

/// The rounds that remain of a night of `total`. While the company stays the same, each call continues the same
/// schedule. When it changes, or a round was not seated as planned, the rest is planned afresh.
pub fn remaining(company: Company, past: &[Round], total: usize, seed: u64) -> Result<Vec<Round>, PlanError> {
    let (mut present, mut partners) = match company {
        Company::Mixer(present) => (present.to_vec(), Vec::new()),
        Company::Pairs(partners) => (partners.concat(), partners.to_vec()),
    };
    present.sort();
    partners.iter_mut().for_each(|pair| pair.sort());
    partners.sort();
    let plan_after = |played: usize| {
        let (rounds, rng) = (total.saturating_sub(played), &mut ChaCha8Rng::seed_from_u64(seed));
        match company {
            Company::Mixer(_) => mixer(&past[..played], &present, rounds, rng),
            Company::Pairs(_) => pairs(&past[..played], &partners, rounds, rng),
        }
    };
    let has_company = |round: &Round| {
        let all: BTreeSet<_> = round.seated().chain(round.out.iter().copied()).collect();
        all.iter().eq(&present)
    };
    let since = past.iter().rposition(|round| !has_company(round)).map_or(0, |round| round + 1);
    match plan_after(since)?.strip_prefix(&past[since..]) {
        Some(rest) => Ok(rest.to_vec()),
        None => plan_after(past.len()),
    }
}

/// The next `rounds` rounds, with partners and opponents repeated as little as can be found.
pub fn mixer(
    past: &[Round],
    present: &[Entrant],
    rounds: usize,
    rng: &mut impl Rng,
) -> Result<Vec<Round>, PlanError> {
    check(present, past.len().saturating_add(rounds))?;
    let Some(full) = full_mixer(present.len()).filter(|_| past.is_empty()) else {
        let singles: Vec<_> = present.iter().map(std::slice::from_ref).collect();
        return Ok(search::plan(past, &singles, rounds, rng));
    };
    let mut drawn = present.to_vec();
    let round = |number| {
        if number % full == 0 {
            drawn.shuffle(rng);
        }
        designs::mixer(&drawn, number % full)
    };
    Ok((0..rounds).map(round).collect())
}

/// The next `rounds` rounds for fixed partners, who meet again as little as can be found.
pub fn pairs(
    past: &[Round],
    present: &[[Entrant; 2]],
    rounds: usize,
    rng: &mut impl Rng,
) -> Result<Vec<Round>, PlanError> {
    check(present.as_flattened(), past.len().saturating_add(rounds))?;
    if !past.is_empty() {
        let pairs: Vec<_> = present.iter().map(|pair| &pair[..]).collect();
        return Ok(search::plan(past, &pairs, rounds, rng));
    }
    let mut drawn = present.to_vec();
    drawn.shuffle(rng);
    Ok((0..rounds).map(|number| designs::pairs(&drawn, number)).collect())
}

fn check(present: &[Entrant], rounds: usize) -> Result<(), PlanError> {
    let mut seen = BTreeSet::new();
    match present.len() {
        players @ ..4 => Err(PlanError::TooFewPlayers(players)),
        players if players > MOST_PLAYERS => Err(PlanError::TooManyPlayers),
        _ if rounds > MOST_ROUNDS => Err(PlanError::TooManyRounds),
        _ => present
            .iter()
            .find(|&entrant| !seen.insert(entrant))
            .map_or(Ok(()), |&twice| Err(PlanError::ListedTwice(twice))),
    }
}
