//! Draws layouts in proportion to how well they explain the bids and cards that were seen.

use rand::{Rng, RngExt};
use whist_rules::{Call, CardSet, Seat, View};

use super::features::BidSetting;
use super::knowledge::{Knowledge, PlayedCard, bid_setting};
use super::memo::Memo;
use super::network::Weights;
use super::sampler::Sampler;
use super::seen::Hands;
use super::trust::{AT_FIRST, ByStyle, card_chance, grand_chance};

/// The least share of layouts that is accepted.
const ACCEPTANCE: f32 = 0.04;

/// Something that a seat did, which is likelier with some hands than with others.
enum Deed {
    Card(PlayedCard),
    Call(Call, BidSetting),
    /// The bid card is nearly always the lowest of its colour, so these are probably not held.
    PassedOver(u64),
}

struct Clue {
    seat: usize,
    deed: Deed,
}

impl Clue {
    fn new(seat: usize, deed: Deed) -> Self {
        Self { seat, deed }
    }

    fn chance(&self, weights: &Weights, dealt: &Hands) -> ByStyle {
        let hand = dealt[self.seat];
        match self.deed {
            Deed::Card(PlayedCard { ref seen, card }) => {
                card_chance(weights, seen, hand & seen.unplayed, card)
            }
            Deed::Call(Call::Grand, setting) => [grand_chance(weights, setting, hand); 2],
            Deed::Call(Call::Low, setting) => [1.0 - grand_chance(weights, setting, hand); 2],
            Deed::PassedOver(cards) => [if hand & cards == 0 { 1.0 } else { 0.02 }; 2],
        }
    }
}

/// How well a layout explains the clues so far. A seat keeps to one style, so once it has strayed from the policy,
/// less is read into all of its cards.
#[derive(Clone, Copy)]
struct Fit([ByStyle; 4]);

impl Fit {
    const UNTRIED: Self = Self([AT_FIRST; 4]);

    fn note(&mut self, seat: usize, chances: ByStyle) {
        self.0[seat].iter_mut().zip(chances).for_each(|(so_far, chance)| *so_far *= chance);
    }

    fn of(&self, seat: usize) -> f32 {
        self.0[seat].iter().sum()
    }

    fn in_all(&self) -> f32 {
        (0..4).map(|seat| self.of(seat)).product()
    }
}

/// What a seat has to go on: the layouts that fit, and what the others did.
pub struct Clues<'a> {
    weights: &'a Weights,
    sampler: Sampler,
    played: Hands,
    each: Vec<Clue>,
}

impl<'a> Clues<'a> {
    /// For the player on turn.
    pub fn in_play(weights: &'a Weights, view: &View, knowledge: &Knowledge) -> Self {
        let me = view.seat.index();
        let others_moves = knowledge.moves.iter().filter(|played| played.seen.seat() != me);
        let mut each = shown_bids(view);
        each.extend(others_moves.map(|&played| Clue::new(played.seen.seat(), Deed::Card(played))));
        Self { weights, sampler: Sampler::new(view), played: knowledge.played, each }
    }

    /// For a bidder, whose bid counts only if the `earlier` ones are low.
    pub fn in_bidding(
        weights: &'a Weights,
        view: &View,
        earlier: impl Iterator<Item = (Seat, BidSetting)>,
    ) -> Self {
        let each = earlier.map(|(seat, setting)| Clue::new(seat.index(), Deed::Call(Call::Low, setting)));
        Self { weights, sampler: Sampler::new(view), played: [0; 4], each: each.collect() }
    }

    /// Every deal that fits, with its chance, if `budget` also allows so much more work on each.
    pub fn all_layouts(&self, budget: u32, work_on_each: u32) -> Option<Vec<(Hands, f32)>> {
        let affordable = budget / (self.each.len() as u32 + work_on_each);
        let count = Some(self.sampler.count()).filter(|count| (1..=affordable.into()).contains(count))?;
        let deals: Vec<_> = (0..count).map(|number| self.as_dealt(self.sampler.layout(number))).collect();
        let likelihood = |dealt| {
            let mut fit = Fit::UNTRIED;
            self.each.iter().for_each(|clue| fit.note(clue.seat, clue.chance(self.weights, dealt)));
            // The product may be too small for an `f32`.
            (0..4).map(|seat| f64::from(fit.of(seat))).product()
        };
        let likelihoods: Vec<f64> = deals.iter().map(likelihood).collect();
        let total: f64 = likelihoods.iter().sum();
        Some(
            deals.into_iter().zip(likelihoods.iter().map(|likelihood| (likelihood / total) as f32)).collect(),
        )
    }

    /// All 52 cards, from those that are still `held`.
    fn as_dealt(&self, held: Hands) -> Hands {
        std::array::from_fn(|seat| held[seat] | self.played[seat])
    }
}

/// A source of likely layouts: rejection sampling against a bar that trial layouts set.
pub struct Belief<'a> {
    /// The most telling first, so that a poor layout is rejected early.
    clues: Clues<'a>,
    /// For each clue, the highest chance that the trial layouts gave it.
    ceilings: Vec<f32>,
    memo: Memo,
    /// A layout that is at least this likely is always accepted.
    bar: f32,
    /// The simulated cards that this has cost.
    pub work: u32,
}

impl<'a> Belief<'a> {
    pub fn new(mut clues: Clues<'a>, budget: u32, rng: &mut impl Rng) -> Self {
        let (weights, unranked) = (clues.weights, std::mem::take(&mut clues.each));
        let memo = Memo::new(budget as usize);
        let mut belief = Self { clues, ceilings: Vec::new(), memo, bar: 0.0, work: 0 };
        let count = (budget as usize / 16 / (unranked.len() + 1)).clamp(16, 256);
        let trials: Vec<_> = (0..count).map(|_| belief.deal(rng)).collect();
        belief.work += (count * unranked.len()) as u32;
        let mut fits = vec![Fit::UNTRIED; count];
        let mut ranked = Vec::new();
        for clue in unranked {
            let chances: Vec<_> = trials.iter().map(|dealt| clue.chance(weights, dealt)).collect();
            let ceiling = chances.as_flattened().iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            for (fit, chances) in fits.iter_mut().zip(&chances) {
                fit.note(clue.seat, chances.map(|chance| chance / ceiling));
            }
            ranked.push((chances.as_flattened().iter().sum::<f32>() / ceiling, (clue, ceiling)));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        (belief.clues.each, belief.ceilings) = ranked.into_iter().map(|(_, clue)| clue).unzip();
        let likelihoods: Vec<_> = fits.iter().map(Fit::in_all).collect();
        belief.bar = bar_for(&likelihoods, ACCEPTANCE.max(3.0 / count as f32));
        belief
    }

    fn deal(&mut self, rng: &mut impl Rng) -> Hands {
        self.work += 1;
        self.clues.as_dealt(self.clues.sampler.draw(rng))
    }

    /// Adds the clue with this `index` to `fit`.
    fn note(&mut self, index: usize, dealt: &Hands, fit: &mut Fit) {
        self.work += 1;
        let clue = &self.clues.each[index];
        let work_out = || clue.chance(self.clues.weights, dealt).map(|chance| chance / self.ceilings[index]);
        fit.note(clue.seat, self.memo.recall(index, dealt[clue.seat], work_out));
    }

    /// See [`Sampler::exchange`].
    pub fn exchange(&mut self, dealt: &mut Hands, rng: &mut impl Rng) -> Option<[usize; 2]> {
        self.work += 1;
        self.clues.sampler.exchange(dealt, rng)
    }

    /// How well the cards of `seat` explain what it did. The reckoning stops once that falls under `needed`.
    pub fn likelihood(&mut self, seat: usize, dealt: &Hands, needed: f32) -> f32 {
        let mut fit = Fit::UNTRIED;
        for index in 0..self.clues.each.len() {
            if self.clues.each[index].seat != seat {
                continue;
            }
            self.note(index, dealt, &mut fit);
            if fit.of(seat) < needed {
                break;
            }
        }
        fit.of(seat)
    }

    /// A likely deal, with the cards that have been played.
    pub fn draw(&mut self, rng: &mut impl Rng) -> Hands {
        // The bar comes from few trials and may be too high, so it sinks while nothing clears it.
        const PATIENCE: usize = 400;
        loop {
            for _ in 0..PATIENCE {
                let dealt = self.deal(rng);
                let needed = self.bar * rng.random::<f32>();
                let mut fit = Fit::UNTRIED;
                let accepted = (0..self.clues.each.len()).all(|index| {
                    self.note(index, &dealt, &mut fit);
                    fit.in_all() >= needed
                });
                if accepted {
                    return dealt;
                }
            }
            self.bar /= 2.0;
        }
    }
}

/// The highest bar that still accepts this share of layouts. Exact sampling would put it at the top, but
/// might then accept one in thousands.
fn bar_for(likelihoods: &[f32], share: f32) -> f32 {
    let accepted = |bar: f32| likelihoods.iter().map(|likelihood| (likelihood / bar).min(1.0)).sum::<f32>();
    let mut bar = likelihoods.iter().copied().fold(0.0, f32::max);
    while bar > f32::MIN_POSITIVE && accepted(bar) < share * likelihoods.len() as f32 {
        bar *= 0.75;
    }
    bar
}

fn shown_bids(view: &View) -> Vec<Clue> {
    let Some(rules) = view.rules.minnesota() else { return Vec::new() };
    let mut clues = Vec::new();
    for seat in Seat::ALL.into_iter().filter(|&seat| seat != view.seat) {
        let Some(bid) = view.public.shown[seat] else { continue };
        let setting = bid_setting(&rules, view.public.dealer, seat);
        clues.push(Clue::new(seat.index(), Deed::Call(rules.call_of(bid), setting)));
        if let Some(card) = bid.card() {
            let colour = CardSet::PACK.in_colour(card.suit().colour());
            clues.push(Clue::new(
                seat.index(),
                Deed::PassedOver((colour - colour.at_least(card.rank())).bits()),
            ));
        }
    }
    clues
}
