//! Means and intervals. A pair of tables is one observation.

use std::{collections::BTreeMap, time::Duration};

use serde::Serialize;
use whist_rules::{Play, Winner};

use crate::{Length, Pair};

/// How A did against B.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The different deals that were played.
    pub deals: u64,
    /// By how much A's tricks beat 6.5 in a hand: more in high, fewer in low.
    pub tricks: Estimate,
    /// A's points less B's, per hand.
    pub points: Estimate,
    /// A's share of the matches, with a draw as half.
    pub match_wins: Option<Estimate>,
    pub move_ms: MoveTimes,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// `None` after a single pair.
    pub ci95: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct MoveTimes {
    pub a: MoveTime,
    pub b: MoveTime,
}

/// In milliseconds on the clock.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct MoveTime {
    pub mean: f64,
    pub p99: f64,
}

#[derive(Default)]
pub(crate) struct Tally {
    deals: u64,
    tricks: Ratio,
    points: Ratio,
    wins: Ratio,
    times_of_a: Histogram,
    times_of_b: Histogram,
}

impl Tally {
    pub fn pairs(&self) -> u32 {
        self.wins.count
    }

    pub fn add(&mut self, pair: &Pair) {
        let (mut tricks, mut points, mut wins) = (0.0, 0.0, 0.0);
        for played in pair {
            let (a, b) = (played.a, played.a.other());
            for (outcome, score) in
                played.game.hands().iter().filter_map(|hand| hand.outcome().zip(hand.score()))
            {
                let surplus = f64::from(outcome.tricks[a]) - 6.5;
                tricks += if outcome.contract.play == Play::High { surplus } else { -surplus };
                points += f64::from(score.points[a] - score.points[b]);
            }
            wins +=
                played.game.score().winner.and_then(Winner::side).map_or(0.5, |side| f64::from(side == a));
            self.times_of_a.add(&played.move_times[a]);
            self.times_of_b.add(&played.move_times[b]);
        }
        let [open, closed] = pair.each_ref().map(|played| played.game.score().hands);
        self.deals += u64::from(open.max(closed));
        self.tricks.add(tricks, (open + closed).into());
        self.points.add(points, (open + closed).into());
        self.wins.add(wins, 2.0);
    }

    pub fn report(&self, length: Length) -> Report {
        Report {
            deals: self.deals,
            tricks: self.tricks.estimate(),
            points: self.points.estimate(),
            match_wins: matches!(length, Length::Matches(_)).then(|| self.wins.share()),
            move_ms: MoveTimes { a: self.times_of_a.summary(), b: self.times_of_b.summary() },
        }
    }
}

/// Sums for a mean of `y` per `x`, where observations differ in `x`: matches differ in their number of hands.
#[derive(Default)]
struct Ratio {
    count: u32,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Ratio {
    fn add(&mut self, y: f64, x: f64) {
        self.count += 1;
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
        self.yy += y * y;
    }

    fn estimate(&self) -> Estimate {
        let (mean, count) = (self.y / self.x, f64::from(self.count));
        let residual = (self.yy - 2.0 * mean * self.xy + mean * mean * self.xx).max(0.0);
        let ci95 = (self.count > 1).then(|| {
            let margin = student_975(self.count - 1) * (residual * count / (count - 1.0)).sqrt() / self.x;
            [mean - margin, mean + margin]
        });
        Estimate { mean, ci95 }
    }

    /// For a mean between 0 and 1. A clean sweep shows no spread, so it gets the exact binomial bound.
    fn share(&self) -> Estimate {
        let Estimate { mean, ci95 } = self.estimate();
        let sweep = 0.025_f64.powf(1.0 / f64::from(self.count));
        let ci95 = ci95.map(|ends| match mean {
            0.0 => [0.0, 1.0 - sweep],
            1.0 => [sweep, 1.0],
            _ => ends.map(|end| end.clamp(0.0, 1.0)),
        });
        Estimate { mean, ci95 }
    }
}

/// The 97.5th percentile of Student's t: from a table, then by its series in the degrees of freedom.
fn student_975(freedom: u32) -> f64 {
    let n = f64::from(freedom);
    let series = 1.959_964 + 2.372_3 / n + 2.822_5 / n.powi(2) + 2.555_8 / n.powi(3) + 1.589_5 / n.powi(4);
    [12.706, 4.303, 3.182].get(freedom as usize - 1).copied().unwrap_or(series)
}

/// Counts times, rounded down by less than 1% so that a run of any length fits.
#[derive(Default)]
struct Histogram {
    counts: BTreeMap<u64, u64>,
    total: Duration,
}

impl Histogram {
    fn add(&mut self, times: &[Duration]) {
        for &time in times {
            let nanos = time.as_nanos() as u64;
            let dropped_bits = nanos.max(1).ilog2().saturating_sub(7);
            *self.counts.entry(nanos >> dropped_bits << dropped_bits).or_default() += 1;
            self.total += time;
        }
    }

    fn summary(&self) -> MoveTime {
        let (moves, mut slower) = (self.counts.values().sum::<u64>(), 0);
        let p99 = self.counts.iter().rev().find(|&(_, count)| {
            slower += count;
            slower * 100 > moves
        });
        let mean = self.total.as_nanos() / u128::from(moves.max(1));
        MoveTime { mean: mean as f64 / 1e6, p99: p99.map_or(0.0, |(&nanos, _)| nanos as f64 / 1e6) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(observations: &[f64]) -> Ratio {
        let mut ratio = Ratio::default();
        observations.iter().for_each(|&y| ratio.add(y, 2.0));
        ratio
    }

    #[test]
    fn the_interval_is_students() {
        // Per hand these are 1 to 6: a standard error of 0.7638, and t is 2.5706 at five degrees of freedom.
        let Estimate { mean, ci95 } = ratio(&[2.0, 4.0, 6.0, 8.0, 10.0, 12.0]).estimate();
        assert_eq!(mean, 3.5);
        assert!((ci95.unwrap()[1] - 5.4633).abs() < 1e-3, "{ci95:?}");
        assert_eq!(ratio(&[3.0]).estimate(), Estimate { mean: 1.5, ci95: None });
    }

    #[test]
    fn a_clean_sweep_leaves_room_for_doubt() {
        let [low, high] = ratio(&[2.0; 10]).share().ci95.unwrap();
        assert!((low - 0.6915).abs() < 1e-4 && high == 1.0);
    }

    #[test]
    fn the_99th_percentile_ignores_the_slowest_hundredth() {
        let mut times = Histogram::default();
        times.add(&(1..=200).map(Duration::from_millis).collect::<Vec<_>>());
        let MoveTime { mean, p99 } = times.summary();
        assert_eq!(mean, 100.5);
        assert!((197.0..=198.0).contains(&p99), "{p99}");
    }
}
