//! Finds the cards of an ending that are plainly wrong: another does as well on every layout that fits, and
//! better on some, with all cards seen. No likelihood, prior or convention has a say in that.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use whist_rules::{CardSet, Game, View};

use super::knowledge::Knowledge;
use super::open_play::OpenPlay;
use super::sampler::Sampler;
use super::seen::{Hands, Seen, lowest, ranks};
use super::{Estimate, Mean};

/// With this many tricks left there are at most 34,650 layouts.
const TRICKS: usize = 4;
/// A prime that divides no count of layouts. Neighbouring layouts are alike, so a stride meets the one that
/// settles a question sooner.
const STRIDE: u64 = 1_000_003;

/// By their suits' lengths, the layouts that were searched: the cards that mattered, and who held those.
type Settled = BTreeMap<u64, Vec<(u64, Hands)>>;

pub struct SmallEnding {
    seen: Seen,
    sampler: Sampler,
}

impl SmallEnding {
    /// `None` earlier in the hand, and while there are honours to capture, which may be worth a trick.
    pub fn of(view: &View, knowledge: &Knowledge) -> Option<Self> {
        let under_way = view.plays()?.current().iter().copied().collect::<CardSet>();
        let honours = view.rules.honours(knowledge.contract.trump) & (view.unseen() | view.hand | under_way);
        let only_tricks_count = view.rules.game() != Game::Robber || honours.is_empty();
        (view.hand.len() <= TRICKS && only_tricks_count)
            .then(|| Self { seen: knowledge.seen, sampler: Sampler::new(view) })
    }

    /// The cards of those `runs` that are never worse than `run`, and sometimes better.
    pub fn outclassing(&self, run: u64, runs: impl IntoIterator<Item = u64>) -> u64 {
        let mut never_worse: ArrayVec<u64, TRICKS> = runs.into_iter().filter(|&other| other != run).collect();
        let (count, mut settled) = (self.sampler.count(), Settled::default());
        let (mut ever_better, mut tricks) = (0, 1);
        for hands in (0..count).map(|number| self.sampler.layout(number * STRIDE % count)) {
            if never_worse.is_empty() {
                break;
            }
            let alike = settled.entry(lengths(&hands)).or_default();
            if alike.iter().any(|(matter, earlier)| hands.map(|hand| hand & matter) == *earlier) {
                continue;
            }
            let mut open = OpenPlay::new(&self.seen, hands);
            tricks = open.tricks(lowest(run), tricks);
            never_worse.retain(|other| open.makes(lowest(*other), tricks));
            for &other in &never_worse {
                if ever_better & other == 0 && open.makes(lowest(other), tricks + 1) {
                    ever_better |= other;
                }
            }
            let matter = open.cards_that_matter();
            alike.push((matter, hands.map(|hand| hand & matter)));
        }
        never_worse.iter().sum::<u64>() & ever_better
    }

    /// Sees to it that no outclassed run is put above one that outclasses it, as faulty play-outs might.
    pub fn correct(&self, estimates: &mut [Estimate<u64>]) {
        let runs: Vec<_> = estimates.iter().map(|estimate| estimate.choice).collect();
        let mut ranked: Vec<_> = estimates
            .iter()
            .map(|&each| (self.outclassing(each.choice, runs.iter().copied()), each))
            .collect();
        // Whatever outclasses a run is outclassed by fewer cards, so it is settled first.
        ranked.sort_by_key(|(outclassing, _)| outclassing.count_ones());
        for index in 0..ranked.len() {
            let (outclassing, Estimate { choice, .. }) = ranked[index];
            for earlier in 0..index {
                let (better, own) = (ranked[earlier].1, ranked[index].1);
                if better.choice & outclassing != 0 && own.worth.value > better.worth.value {
                    ranked[index].1 = Estimate { choice, ..better };
                }
            }
        }
        ranked.sort_by(|a, b| b.1.worth.value.total_cmp(&a.1.worth.value));
        let best = ranked[0].1.worth.value;
        for (estimate, (_, corrected)) in estimates.iter_mut().zip(ranked) {
            let worth = Mean { value: corrected.worth.value - best, ..corrected.worth };
            *estimate = Estimate { worth, ..corrected };
        }
        estimates[0].worth.error = 0.0;
    }
}

/// The length of every suit in every hand.
fn lengths(hands: &Hands) -> u64 {
    let each = hands.iter().flat_map(|&hand| (0..4).map(move |suit| ranks(hand, suit).count_ones()));
    each.fold(0, |lengths, length| lengths << 4 | u64::from(length))
}
