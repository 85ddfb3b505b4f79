//! Chooses a card: each candidate is played out by the policy on the same likely layouts.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::View;

use super::equity::{Ending, Stakes};
use super::inference::{Belief, Clues};
use super::knowledge::Knowledge;
use super::network::Weights;
use super::policy::{choices, play_out, usual_card};
use super::race::{Goal, Prior, Race};
use super::seen::{Hands, PlayKind, each};
use super::walk::Walk;
use super::{Budget, card_at};
use crate::conventions;

/// The policy's scores err by about as much as the mean of this many layouts, times the square of the
/// tricks left: a long play-out is noisy, and a short one sees more than the policy does.
const PRIOR_LAYOUTS: f32 = 0.4;

/// Races the runs of touching cards.
pub fn race(
    weights: &Weights,
    view: &View,
    knowledge: &Knowledge,
    Budget(budget): Budget,
    goal: Goal,
    seed: u64,
) -> Race<u64> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let seen = &knowledge.seen;
    let choices = choices(weights, seen, knowledge.hand);
    let measure: fn(&Ending) -> _ = match seen.game {
        PlayKind::Low => |ending| (-ending.tricks, ending.trick_worth),
        _ => |ending| (ending.tricks, ending.trick_worth),
    };
    let layouts = PRIOR_LAYOUTS * knowledge.hand.count_ones().pow(2) as f32;
    let mut race =
        Race::new(choices.runs.to_vec(), Prior { scores: choices.scores.to_vec(), layouts, measure }, goal);
    if goal == Goal::FindBest {
        let allowance = conventions::allowances(view);
        race.allow(|run| each(run).map(card_at).map(&allowance).fold(f32::MIN, f32::max));
    }
    let stakes = Stakes::new(view, knowledge.contract);
    let finish = |run, dealt: &Hands| {
        let mut end = *seen;
        end.play(usual_card(seen, run));
        play_out(weights, &mut end, dealt);
        stakes.ending(&end, dealt)
    };
    let (clues, cards_left) = (Clues::in_play(weights, view, knowledge), u32::from(52 - seen.played));
    if let Some(layouts) = clues.all_layouts(budget, choices.runs.len() as u32 * cards_left) {
        race.count_all(&layouts, finish);
        return race;
    }
    let mut belief = Belief::new(clues, budget, rng);
    let (mut walk, mut work) = (Walk::default(), 0);
    let mut run_until = |race: &mut Race<u64>, limit: u32| {
        while race.goes_on(work + belief.work >= limit) {
            let dealt = match goal {
                Goal::FindBest => walk.draw(&mut belief, rng),
                Goal::WeighAll => belief.draw(rng),
            };
            race.lap(|run| {
                work += cards_left;
                finish(run, &dealt)
            });
        }
    };
    run_until(&mut race, budget);
    if goal == Goal::FindBest && race.calls_for_a_run_off() {
        run_until(&mut race, budget.saturating_mul(2));
    }
    race
}
