//! Arithmetic that gives the same bits on every platform, which the standard `exp` does not promise.

use std::array::from_fn;

/// Close to e^x for x at most 0: (1 + x/256)^256.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let mut power = 1.0 + x.max(-40.0) / 256.0;
    for _ in 0..8 {
        power *= power;
    }
    power
}

/// The probability that a softmax gives to the score at `index`, at each of some temperatures.
#[inline(always)]
pub fn shares<const N: usize>(scores: &[f32], index: usize, temperatures: [f32; N]) -> [f32; N] {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let weigh = |score: f32| temperatures.map(|temperature| exp((score - top) / temperature));
    let add = |totals: [f32; N], weights: [f32; N]| from_fn(|each| totals[each] + weights[each]);
    let (own, totals) = (weigh(scores[index]), scores.iter().copied().map(weigh).fold([0.0; N], add));
    from_fn(|each| own[each] / totals[each])
}

/// Turns scores into probabilities, in place.
#[cfg(feature = "train")]
#[inline(always)]
pub fn softmax(scores: &mut [f32], temperature: f32) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for score in scores.iter_mut() {
        *score = exp((*score - top) / temperature);
        total += *score;
    }
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The index of the first greatest value.
pub fn arg_max(values: &[f32]) -> usize {
    (1..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

/// Close to 1 / (1 + e^-x).
pub fn logistic(x: f32) -> f32 {
    let less_likely = 1.0 - 1.0 / (1.0 + exp(-x.abs()));
    if x < 0.0 { less_likely } else { 1.0 - less_likely }
}
