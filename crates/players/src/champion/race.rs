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
    /// For each choice, in the prior's units.
    head_starts: Vec<f32>,
    goal: Goal,
    /// For each choice, its ending on each layout until it was dropped.
    endings: Vec<Vec<Ending>>,
    running: Vec<usize>,
    /// Each choice's value when it was dropped. A later leader is better still, whatever the early layouts said.
    ceilings: Vec<f32>,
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
            head_starts: vec![0.0; count],
            goal,
            endings,
            running,
            ceilings: vec![0.0; count],
            leader,
            layouts: 0,
            next_look: BATCH,
            unit_worths: 0.0,
            chances: Vec::new(),
        }
    }

    /// Gives each choice what it will be allowed afterwards, so that the layouts go to the question that will
    /// be asked. The [values](Self::values) leave it out again.
    pub fn allow(&mut self, allowance: impl Fn(T) -> f32) {
        self.head_starts = self.choices.iter().copied().map(allowance).collect();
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
            self.keep(|race, choice| {
                let Ranked { lead, error } = race.standing(choice);
                lead + DOUBT * error > TRIFLE * race.unit_worth()
            });
        }
    }

    /// Drops all but the leader and the `hopeful`.
    fn keep(&mut self, hopeful: impl Fn(&Self, usize) -> bool) {
        let stays = |&choice: &usize| choice == self.leader || hopeful(self, choice);
        let (running, dropped): (_, Vec<_>) = self.running.iter().copied().partition(stays);
        self.running = running;
        for choice in dropped {
            self.ceilings[choice] = self.value(choice);
        }
    }

    /// Whether the leader may only be lucky to be ahead of a choice with a bigger head start. If so, only
    /// such choices run on with it.
    pub fn calls_for_a_run_off(&mut self) -> bool {
        self.find_leader();
        let is_favoured =
            |race: &Self, choice: usize| race.head_starts[choice] > race.head_starts[race.leader];
        let is_called_for = self.running.iter().any(|&choice| is_favoured(self, choice));
        if is_called_for {
            self.keep(is_favoured);
        }
        is_called_for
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
        let head_start = self.unit_worth() * (self.head_starts[choice] - self.head_starts[self.leader]);
        if self.is_exact() {
            return Ranked { lead: worth.value + head_start, error: 0.0 };
        }
        let measured = self.difference(choice, |ending| (self.prior.measure)(ending).0);
        let expected = self.prior.scores[choice] - self.prior.scores[self.leader];
        let trust = self.prior.layouts / (self.prior.layouts + count);
        let lead = worth.value + head_start + trust * self.unit_worth() * (expected - measured.value);
        // A difference may be too rare to have shown yet, so allow for one unit that has not.
        let unseen = self.unit_worth() / count;
        Ranked { lead, error: ((worth.error * worth.error + unseen * unseen) * (1.0 - trust)).sqrt() }
    }

    /// How a choice compares with the leader in the prior's units, with the benefit of what doubt remains.
    fn value(&self, choice: usize) -> f32 {
        let Ranked { lead, error } = self.standing(choice);
        let benefit = (BENEFIT * error / self.unit_worth()).min(MOST_BENEFIT);
        (lead / self.unit_worth() + benefit).min(self.ceilings[choice])
    }

    pub fn values(mut self) -> Vec<(T, f32)> {
        self.find_leader();
        let value = |choice: usize| (self.choices[choice], self.value(choice) - self.head_starts[choice]);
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
