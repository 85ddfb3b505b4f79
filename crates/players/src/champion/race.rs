//! Compares choices on common layouts, and drops those that have fallen clearly behind.

use super::equity::Ending;
use super::{Estimate, Mean};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Only the best choice matters.
    FindBest,
    /// Every choice is tried on every layout.
    WeighAll,
}

/// What the network believed before any play-out.
pub struct Prior {
    /// For each choice. Only differences mean anything.
    pub scores: Vec<f32>,
    /// How many layouts this belief is as good as.
    pub layouts: f32,
    /// An ending in the units of the scores, and the worth of one such unit there.
    pub measure: fn(&Ending) -> (f32, f32),
}

/// Layouts between two looks at the standings.
const BATCH: usize = 16;
/// A choice runs on while, given this many standard errors, it might beat the leader by more than a trifle.
const DOUBT: f32 = 2.5;
const TRIFLE: f32 = 0.01;
/// The standard errors, and the most units, by which a choice may trail and still count as level.
const BENEFIT: f32 = 1.0;
const MOST_BENEFIT: f32 = 0.015;

pub struct Race<T> {
    choices: Vec<T>,
    prior: Prior,
    goal: Goal,
    /// For each choice, its ending on each layout until it was dropped.
    endings: Vec<Vec<Ending>>,
    running: Vec<usize>,
    leader: usize,
    layouts: usize,
    next_look: usize,
    unit_worths: f32,
    /// The chance of each layout, if all were counted. Empty if they were drawn.
    chances: Vec<f32>,
}

/// How a choice compares with the leader, in worth.
struct Ranked {
    lead: f32,
    error: f32,
}

impl<T: Copy> Race<T> {
    pub fn new(choices: Vec<T>, prior: Prior, goal: Goal) -> Self {
        let count = prior.scores.len();
        let leader = super::math::arg_max(&prior.scores);
        let (endings, running) = (vec![Vec::new(); count], (0..count).collect());
        Self {
            choices,
            prior,
            goal,
            endings,
            running,
            leader,
            layouts: 0,
            next_look: BATCH,
            unit_worths: 0.0,
            chances: Vec::new(),
        }
    }

    /// Whether another layout is called for, given that `spent` says if the budget is gone.
    pub fn goes_on(&self, spent: bool) -> bool {
        self.layouts < 2 || !spent && (self.running.len() > 1 || self.goal == Goal::WeighAll)
    }

    /// Plays out every choice that is still running, on one layout.
    pub fn lap(&mut self, mut play_out: impl FnMut(T) -> Ending) {
        for &choice in &self.running {
            self.endings[choice].push(play_out(self.choices[choice]));
        }
        self.unit_worths += (self.prior.measure)(&self.endings[self.leader][self.layouts]).1;
        self.layouts += 1;
        if self.layouts == self.next_look && self.goal == Goal::FindBest {
            self.next_look += BATCH.max(self.layouts / 4);
            self.find_leader();
            let hopeful = |&choice: &usize| {
                let Ranked { lead, error } = self.standing(choice);
                choice == self.leader || lead + DOUBT * error > TRIFLE * self.unit_worth()
            };
            self.running = self.running.iter().copied().filter(hopeful).collect();
        }
    }

    /// In place of laps: plays out every choice on every layout that there is, given with its chance.
    pub fn count_all<L>(&mut self, layouts: &[(L, f32)], mut play_out: impl FnMut(T, &L) -> Ending) {
        for (endings, &choice) in self.endings.iter_mut().zip(&self.choices) {
            *endings = layouts.iter().map(|(layout, _)| play_out(choice, layout)).collect();
        }
        self.chances = layouts.iter().map(|&(_, chance)| chance).collect();
        self.layouts = layouts.len();
        self.unit_worths = self.leaders_mean(|ending| (self.prior.measure)(ending).1) * self.layouts as f32;
    }

    fn is_exact(&self) -> bool {
        !self.chances.is_empty()
    }

    fn expectation(&self, by_layout: impl Iterator<Item = f32>) -> f32 {
        by_layout.zip(&self.chances).map(|(value, chance)| value * chance).sum()
    }

    fn leaders_mean(&self, quantity: impl Fn(&Ending) -> f32) -> f32 {
        let values = self.endings[self.leader].iter().map(quantity);
        if self.is_exact() { self.expectation(values) } else { values.sum::<f32>() / self.layouts as f32 }
    }

    fn unit_worth(&self) -> f32 {
        self.unit_worths / self.layouts as f32
    }

    fn find_leader(&mut self) {
        let leads: Vec<_> = self.running.iter().map(|&choice| self.standing(choice).lead).collect();
        self.leader = self.running[super::math::arg_max(&leads)];
    }

    /// The mean of `quantity` for a choice less the leader's, on the layouts that both saw.
    fn difference(&self, choice: usize, quantity: impl Fn(&Ending) -> f32) -> Mean {
        let pairs = self.endings[choice].iter().zip(&self.endings[self.leader]);
        let gaps = pairs.map(|(own, leaders)| quantity(own) - quantity(leaders));
        if self.is_exact() {
            return Mean { value: self.expectation(gaps), error: 0.0 };
        }
        let (sum, squares) = gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        let count = self.endings[choice].len() as f32;
        let value = sum / count;
        Mean { value, error: ((squares / count - value * value).max(0.0) / (count - 1.0)).sqrt() }
    }

    /// The play-outs' verdict, less the part of it that the prior puts down to luck.
    fn standing(&self, choice: usize) -> Ranked {
        let count = self.endings[choice].len() as f32;
        let worth = self.difference(choice, |ending| ending.worth);
        if self.is_exact() {
            return Ranked { lead: worth.value, error: 0.0 };
        }
        let measured = self.difference(choice, |ending| (self.prior.measure)(ending).0);
        let expected = self.prior.scores[choice] - self.prior.scores[self.leader];
        let trust = self.prior.layouts / (self.prior.layouts + count);
        let lead = worth.value + trust * self.unit_worth() * (expected - measured.value);
        // A difference may be too rare to have shown yet, so allow for one unit that has not.
        let unseen = self.unit_worth() / count;
        Ranked { lead, error: ((worth.error * worth.error + unseen * unseen) * (1.0 - trust)).sqrt() }
    }

    /// Each choice's value in the prior's units, with the benefit of what doubt remains.
    pub fn values(mut self) -> Vec<(T, f32)> {
        self.find_leader();
        let value = |choice: usize| {
            let Ranked { lead, error } = self.standing(choice);
            let benefit = (BENEFIT * error / self.unit_worth()).min(MOST_BENEFIT);
            (self.choices[choice], (lead / self.unit_worth() + benefit).min(0.0))
        };
        (0..self.choices.len()).map(value).collect()
    }

    /// Best first.
    pub fn estimates(mut self) -> Vec<Estimate<T>> {
        self.find_leader();
        let mean = |choice: usize, quantity: fn(&Ending) -> f32| {
            let difference = self.difference(choice, quantity);
            Mean { value: self.leaders_mean(quantity) + difference.value, ..difference }
        };
        let estimate = |choice: usize| {
            let value = self.standing(choice).lead.min(0.0);
            let worth = Mean { value, ..self.difference(choice, |ending| ending.worth) };
            let (points, tricks) =
                (mean(choice, |ending| ending.points), mean(choice, |ending| ending.tricks));
            Estimate { choice: self.choices[choice], worth, points, tricks }
        };
        let others = (0..self.endings.len()).filter(|&choice| choice != self.leader);
        let mut estimates: Vec<_> = std::iter::once(self.leader).chain(others).map(estimate).collect();
        estimates.sort_by(|a, b| b.worth.value.total_cmp(&a.worth.value));
        estimates
    }
}
