//! Measures one partnership against another in duplicate: every deal is played twice, with the sides swapped.
//!
//! This crate is internal to `whist`: its interface may change in any release.

mod entrant;
mod outside;
mod room;
mod tally;

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    sync::{
        atomic::{AtomicBool, AtomicU32, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

pub use entrant::{Entrant, Partnership};
pub use outside::Fault;
pub use room::Played;
use room::Room;
use tally::Tally;
pub use tally::{Estimate, MoveTime, MoveTimes, Report};
use whist_rules::{Play, Rules, Side};

/// How much to play. Each deal or match is played at both tables, and that pair is one observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Each is the first hand of a fresh match.
    Deals(u32),
    Matches(u32),
}

impl Length {
    pub fn pairs(self) -> u32 {
        let (Length::Deals(pairs) | Length::Matches(pairs)) = self;
        pairs
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub rules: Rules,
    /// Settles the bidding without asking anyone, and shows no bid.
    pub play: Option<Play>,
    pub length: Length,
    pub seed: u64,
    pub threads: NonZeroUsize,
    /// How long an outside bot may take over one reply.
    pub patience: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("`{0}` has no low hands")]
    NoLowHands(whist_rules::Preset),
    #[error("{name} {fault}\nThe request was: {request}")]
    Player { name: String, fault: Fault, request: String },
    #[error("the run was stopped")]
    Stopped,
}

/// One deal or match at both tables: first with A North-South, then East-West.
pub type Pair = [Played; 2];

impl Arena {
    /// With free bidding, on all cores.
    pub fn new(rules: Rules, length: Length, seed: u64) -> Arena {
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Arena { rules, play: None, length, seed, threads, patience: Duration::from_secs(10) }
    }

    /// Refuses settings that cannot be played.
    pub fn check(&self) -> Result<(), ArenaError> {
        if self.play == Some(Play::Low) && self.rules.minnesota().is_none() {
            return Err(ArenaError::NoLowHands(self.rules.preset()));
        }
        Ok(())
    }

    /// How `a` does against `b`.
    pub fn run(&self, a: &Partnership, b: &Partnership) -> Result<Report, ArenaError> {
        self.run_watched(a, b, &AtomicBool::new(false), || (), |_| ())
    }

    /// Calls `progress` as each pair ends, and `each` with the pairs in the order of their deals.
    /// Setting `stop` ends the run within a move.
    pub fn run_watched(
        &self,
        a: &Partnership,
        b: &Partnership,
        stop: &AtomicBool,
        mut progress: impl FnMut(),
        mut each: impl FnMut(&Pair),
    ) -> Result<Report, ArenaError> {
        self.check()?;
        let next_pair = AtomicU32::new(0);
        let (sender, results) = mpsc::sync_channel(256);
        thread::scope(|scope| {
            for _ in 0..self.threads.get().min(self.length.pairs() as usize) {
                let (sender, next_pair) = (sender.clone(), &next_pair);
                scope.spawn(move || self.work(a, b, next_pair, stop, &sender));
            }
            drop(sender);
            let (mut tally, mut early) = (Tally::default(), BTreeMap::new());
            for (index, pair) in results {
                early.insert(index, pair.inspect_err(|_| stop.store(true, Ordering::Relaxed))?);
                progress();
                while let Some(pair) = early.remove(&tally.pairs()) {
                    tally.add(&pair);
                    each(&pair);
                }
            }
            Ok(tally.report(self.length))
        })
    }

    fn work(
        &self,
        a: &Partnership,
        b: &Partnership,
        next_pair: &AtomicU32,
        stop: &AtomicBool,
        results: &mpsc::SyncSender<(u32, Result<Pair, ArenaError>)>,
    ) {
        // An outside bot may keep state, such as a random generator. Its processes are therefore started
        // afresh for each batch, and the batches are the same for any number of threads.
        let pairs = self.length.pairs();
        let batch = if a.has_outsider() || b.has_outsider() { pairs.isqrt() } else { 1 };
        loop {
            let first = next_pair.fetch_add(batch, Ordering::Relaxed);
            if first >= pairs {
                return;
            }
            let [mut open, mut closed] = Side::ALL.map(|side| Room::new(self, a, side, b, stop));
            for index in first..pairs.min(first + batch) {
                let pair = open.play(index).and_then(|played| Ok([played, closed.play(index)?]));
                let failed = pair.is_err();
                if results.send((index, pair)).is_err() || failed {
                    return;
                }
            }
        }
    }
}
