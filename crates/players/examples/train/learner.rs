//! One network in floating point, and how it learns: weighted regression on play-outs, by Adam.

use arrayvec::ArrayVec;
use multiversion::multiversion;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::champion::train::{BIDDING, Network, OUTPUT_SCALE, ROW_SCALE, ROWS, Sink, WIDTH, softmax};

type Vector = [f32; WIDTH];

/// Where the output weights are kept, after the rows.
const OUTPUT: usize = ROWS;
const BATCH: usize = 1024;
const RATE: f32 = 0.0025;
/// A candidate that scores this much under the best counts e times less in the loss.
const TEMPERATURE: f32 = 0.1;
/// The size of a bid's advantage matters too, not only its sign.
const BID_TEMPERATURE: f32 = 0.5;
/// A row that one lesson in this many names is never coarsened.
const FINE_SHARE: u64 = 10;

struct Candidate {
    suit: u8,
    rows: ArrayVec<u16, 4>,
    outcome: f32,
    /// How likely this candidate was to be played out, or 0 if it was not.
    chance: f32,
}

/// A decision's features, and what its candidates led to.
pub struct Lesson {
    pub network: usize,
    context: ArrayVec<u16, 17>,
    suits: ArrayVec<ArrayVec<u16, 14>, 4>,
    candidates: ArrayVec<Candidate, 13>,
}

impl Lesson {
    pub fn new(network: usize) -> Self {
        Self { network, context: ArrayVec::new(), suits: ArrayVec::new(), candidates: ArrayVec::new() }
    }

    pub fn set_outcome(&mut self, candidate: usize, outcome: f32, chance: f32) {
        self.candidates[candidate].outcome = outcome;
        self.candidates[candidate].chance = chance;
    }
}

fn narrow(rows: &[usize]) -> impl Iterator<Item = u16> {
    rows.iter().map(|&row| row as u16)
}

impl Sink for Lesson {
    fn context(&mut self, rows: &[usize]) {
        self.context.extend(narrow(rows));
    }

    fn suit(&mut self, rows: &[usize]) {
        self.suits.push(narrow(rows).collect());
    }

    fn more_of_suit(&mut self, rows: &[usize]) {
        self.suits.last_mut().expect("a suit was begun").extend(narrow(rows));
    }

    fn candidate(&mut self, _run: u64, rows: &[usize]) {
        let suit = self.suits.len() as u8 - 1;
        self.candidates.push(Candidate { suit, rows: narrow(rows).collect(), outcome: 0.0, chance: 0.0 });
    }
}

#[derive(Clone)]
#[repr(align(64))]
struct Aligned(Vector);

pub struct Learner {
    weights: Vec<Aligned>,
    gradient: Vec<Aligned>,
    /// Adam's running means of the gradient and of its square.
    moments: Vec<[Aligned; 2]>,
    /// How often lessons have named each row. Those that none names stay out of the file.
    uses: Vec<u64>,
    /// Lessons since the last step.
    pending: usize,
    steps: u32,
    temperature: f32,
    decay: f32,
}

impl Learner {
    pub fn new(network: usize, decay: f32, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut random_row = |_| Aligned(std::array::from_fn(|_| rng.random_range(-0.05..0.05)));
        let mut weights: Vec<_> = (0..ROWS).map(&mut random_row).collect();
        weights.push(Aligned(std::array::from_fn(|unit| if unit % 2 == 0 { 0.05 } else { -0.05 })));
        let zero = Aligned([0.0; WIDTH]);
        Self {
            weights,
            gradient: vec![zero.clone(); ROWS + 1],
            moments: vec![[zero.clone(), zero]; ROWS + 1],
            uses: (0..=ROWS).map(|row| u64::from(row == OUTPUT)).collect(),
            pending: 0,
            steps: 0,
            temperature: if network == BIDDING { BID_TEMPERATURE } else { TEMPERATURE },
            decay,
        }
    }

    /// `pace` scales the step.
    pub fn learn(&mut self, lesson: &Lesson, pace: f32) {
        let suits = lesson.suits.iter().flatten();
        let candidates = lesson.candidates.iter().flat_map(|candidate| &candidate.rows);
        for &row in lesson.context.iter().chain(suits).chain(candidates) {
            self.uses[usize::from(row)] += 1;
        }
        add_gradient(&self.weights, lesson, self.temperature, &mut self.gradient);
        self.pending += 1;
        if self.pending == BATCH {
            self.pending = 0;
            self.steps += 1;
            let warmth = (self.steps as f32 / 100.0).min(1.0);
            take_step(self, RATE * pace * warmth);
        }
    }

    pub fn import(&mut self, network: &Network) {
        self.weights[OUTPUT].0 = network.output.map(|weight| f32::from(weight) / OUTPUT_SCALE);
        for (weights, row) in self.weights.iter_mut().zip(&network.rows) {
            weights.0 = row.0.map(|weight| f32::from(weight) / ROW_SCALE);
        }
    }

    pub fn export(&self, network: &mut Network) {
        // Adding a half away from zero rounds, and is much quicker than `round` without SSE4.
        let nearest = |value: f32| value + 0.5f32.copysign(value);
        network.output = self.weights[OUTPUT].0.map(|weight| nearest(weight * OUTPUT_SCALE) as i16);
        for row in (0..ROWS).filter(|&row| self.uses[row] > 0) {
            network.rows[row].0 = self.weights[row].0.map(|weight| nearest(weight * ROW_SCALE) as i8);
        }
    }

    /// Rounds each row of an export so that all add about as much error: the rarer a row, the coarser.
    pub fn coarsen(&self, network: &mut Network) {
        let lessons = u64::from(self.steps) * BATCH as u64;
        for (row, &uses) in network.rows.iter_mut().zip(&self.uses) {
            let is_enough = |&step: &i16| uses * FINE_SHARE * step.pow(2) as u64 >= lessons;
            let step = [1, 2, 4, 8, 16].into_iter().find(is_enough).unwrap_or(32);
            let round = |size: i16| ((size + (step - 1) / 2) / step * step).min(128 - step) as i8;
            row.0 = row.0.map(|weight| weight.signum() * round(i16::from(weight).abs()));
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn take_step(learner: &mut Learner, rate: f32) {
    const LIMIT: f32 = 127.0 / ROW_SCALE;
    let decay = learner.decay;
    for row in (0..=ROWS).filter(|&row| learner.uses[row] > 0) {
        let rate = if row == OUTPUT { rate / 10.0 } else { rate };
        let [Aligned(mean), Aligned(square)] = &mut learner.moments[row];
        let gradient = std::mem::replace(&mut learner.gradient[row].0, [0.0; WIDTH]);
        let weights = &mut learner.weights[row].0;
        for unit in 0..WIDTH {
            // The tiny terms keep idle rows clear of subnormal numbers, which are slow.
            mean[unit] = 0.9 * mean[unit] + 0.1 * gradient[unit] + 1e-20;
            square[unit] = 0.998 * square[unit] + 0.002 * gradient[unit] * gradient[unit] + 1e-20;
            let step = mean[unit] / (square[unit].sqrt() + 0.02) + decay * weights[unit];
            weights[unit] = (weights[unit] - rate * step).clamp(-LIMIT, LIMIT);
        }
    }
}

#[inline(always)]
fn add(sum: &mut Vector, other: &Vector) {
    sum.iter_mut().zip(other).for_each(|(unit, other)| *unit += other);
}

#[inline(always)]
fn gather(mut sum: Vector, weights: &[Aligned], rows: &[u16]) -> Vector {
    for &row in rows {
        add(&mut sum, &weights[usize::from(row)].0);
    }
    sum
}

#[inline(always)]
fn scatter(gradient: &mut [Aligned], rows: &[u16], change: Vector) {
    for &row in rows {
        add(&mut gradient[usize::from(row)].0, &change);
    }
}

/// In a fixed order, so that every width of SIMD rounds alike.
#[inline(always)]
fn dot(left: &Vector, right: &Vector) -> f32 {
    let mut lanes = [0.0; 16];
    for unit in 0..WIDTH {
        lanes[unit % 16] += left[unit] * right[unit];
    }
    lanes.iter().sum()
}

/// The loss is the variance of `score - outcome` among the candidates, weighted towards those that the
/// policy likes. At the policy's own temperature that is the entropy-regularised policy gradient.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_gradient(weights: &[Aligned], lesson: &Lesson, temperature: f32, gradient: &mut [Aligned]) {
    let output = &weights[OUTPUT].0;
    let context = gather([0.0; WIDTH], weights, &lesson.context);
    let mut suits = ArrayVec::<Vector, 4>::new();
    for rows in &lesson.suits {
        suits.push(gather(context, weights, rows));
    }
    let mut hidden = ArrayVec::<Vector, 13>::new();
    let mut scores = ArrayVec::<f32, 13>::new();
    for candidate in &lesson.candidates {
        let mut units = gather(suits[usize::from(candidate.suit)], weights, &candidate.rows);
        units.iter_mut().for_each(|unit| *unit = if *unit > 0.0 { *unit } else { 0.0 });
        scores.push(dot(&units, output));
        hidden.push(units);
    }
    let mut shares = scores.clone();
    softmax(&mut shares, temperature);
    let (mut total, mut total_error) = (0.0, 0.0);
    for (index, candidate) in lesson.candidates.iter().enumerate() {
        shares[index] =
            if candidate.chance > 0.0 { (shares[index] / candidate.chance).min(1.0) } else { 0.0 };
        total += shares[index];
        total_error += shares[index] * (scores[index] - candidate.outcome);
    }
    let mut changes = [[0.0; WIDTH]; 4];
    for (index, candidate) in lesson.candidates.iter().enumerate().filter(|&(index, _)| shares[index] > 0.0) {
        let slope = shares[index] * ((scores[index] - candidate.outcome) * total - total_error);
        let mut change = [0.0; WIDTH];
        let output_gradient = &mut gradient[OUTPUT].0;
        for unit in 0..WIDTH {
            change[unit] = if hidden[index][unit] > 0.0 { slope } else { 0.0 } * output[unit];
            output_gradient[unit] += slope * hidden[index][unit];
        }
        scatter(gradient, &candidate.rows, change);
        add(&mut changes[usize::from(candidate.suit)], &change);
    }
    let mut all = [0.0; WIDTH];
    for (rows, change) in lesson.suits.iter().zip(&changes) {
        scatter(gradient, rows, *change);
        add(&mut all, change);
    }
    scatter(gradient, &lesson.context, all);
}
