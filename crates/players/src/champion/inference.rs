//! Draws layouts in proportion to how well they explain the bids and cards that were seen.

use rand::{Rng, RngExt};
use whist_rules::{Call, CardSet, Seat, View};

use super::features::BidSetting;
use super::knowledge::{Knowledge, PlayedCard, bid_setting};
use super::math::{logistic, softmax};
use super::network::Weights;
use super::policy::{choices, grand_advantage, usual_card};
use super::sampler::Sampler;
use super::seen::{Hands, Seen};

/// How closely a player is taken to follow the policy.
#[derive(Clone, Copy)]
pub struct Trust {
    /// A card that is this many tricks worse is e times less likely.
    temperature: f32,
    /// The share of cards that follow no reason, so that one odd play rules nothing out.
    whims: f32,
    /// How often the usual one of touching cards is chosen on purpose.
    habit: f32,
}

impl Trust {
    pub const PARTNER: Self = Self { temperature: 0.05, whims: 0.05, habit: 0.8 };
    const OPPONENT: Self = Self { temperature: 0.06, whims: 0.07, habit: 0.6 };
}

/// In points: players differ by about this much on where a grand begins.
const BID_SPREAD: f32 = 0.7;
/// The least share of layouts that is accepted.
const ACCEPTANCE: f32 = 0.04;

/// How likely the player on turn is to choose `card` from `hand`.
pub fn card_chance(weights: &Weights, seen: &Seen, hand: u64, card: u8, trust: Trust) -> f32 {
    let mut choices = choices(weights, seen, hand);
    softmax(&mut choices.scores, trust.temperature);
    let Some(index) = choices.runs.iter().position(|run| run >> card & 1 == 1) else { return trust.whims };
    let run = choices.runs[index];
    let habit = if card == usual_card(seen, run) { trust.habit } else { 0.0 };
    let within_run = habit + (1.0 - trust.habit) / run.count_ones() as f32;
    (1.0 - trust.whims) * choices.scores[index] * within_run
        + trust.whims / seen.legal(hand).count_ones() as f32
}

/// How likely a player is to grand.
pub fn grand_chance(weights: &Weights, setting: BidSetting, hand: u64) -> f32 {
    0.01 + 0.98 * logistic(grand_advantage(weights, setting, hand) / BID_SPREAD)
}

/// Something that a seat did, which is likelier with some hands than with others.
enum Deed {
    Card(PlayedCard, Trust),
    Call(Call, BidSetting),
    /// The bid card is nearly always the lowest of its colour, so these are probably not held.
    PassedOver(u64),
}

struct Clue {
    seat: usize,
    deed: Deed,
    /// The highest chance that the trial layouts gave it.
    ceiling: f32,
}

impl Clue {
    fn new(seat: usize, deed: Deed) -> Self {
        Self { seat, deed, ceiling: 1.0 }
    }

    fn chance(&self, weights: &Weights, dealt: &Hands) -> f32 {
        let hand = dealt[self.seat];
        match self.deed {
            Deed::Card(PlayedCard { ref seen, card }, trust) => {
                card_chance(weights, seen, hand & seen.unplayed, card, trust)
            }
            Deed::Call(Call::Grand, setting) => grand_chance(weights, setting, hand),
            Deed::Call(Call::Low, setting) => 1.0 - grand_chance(weights, setting, hand),
            Deed::PassedOver(cards) => {
                if hand & cards == 0 {
                    1.0
                } else {
                    0.02
                }
            }
        }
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
        each.extend(others_moves.map(|&played| {
            let seat = played.seen.seat();
            Clue::new(seat, Deed::Card(played, if seat ^ me == 2 { Trust::PARTNER } else { Trust::OPPONENT }))
        }));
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
        let likelihood =
            |dealt| self.each.iter().map(|clue| f64::from(clue.chance(self.weights, dealt))).product();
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
    /// A layout that is at least this likely is always accepted.
    bar: f32,
    /// The simulated cards that this has cost.
    pub work: u32,
}

impl<'a> Belief<'a> {
    pub fn new(mut clues: Clues<'a>, budget: u32, rng: &mut impl Rng) -> Self {
        let (weights, unranked) = (clues.weights, std::mem::take(&mut clues.each));
        let mut belief = Self { clues, bar: 0.0, work: 0 };
        let count = (budget as usize / 16 / (unranked.len() + 1)).clamp(16, 256);
        let trials: Vec<_> = (0..count).map(|_| belief.deal(rng)).collect();
        belief.work += (count * unranked.len()) as u32;
        let mut likelihoods = vec![1.0; count];
        let mut ranked = Vec::new();
        for mut clue in unranked {
            let chances: Vec<_> = trials.iter().map(|dealt| clue.chance(weights, dealt)).collect();
            clue.ceiling = chances.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            likelihoods.iter_mut().zip(&chances).for_each(|(total, chance)| *total *= chance / clue.ceiling);
            ranked.push((chances.iter().sum::<f32>() / clue.ceiling, clue));
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        belief.clues.each = ranked.into_iter().map(|(_, clue)| clue).collect();
        belief.bar = bar_for(&likelihoods, ACCEPTANCE.max(3.0 / count as f32));
        belief
    }

    fn deal(&mut self, rng: &mut impl Rng) -> Hands {
        self.work += 1;
        self.clues.as_dealt(self.clues.sampler.draw(rng))
    }

    /// See [`Sampler::exchange`].
    pub fn exchange(&mut self, dealt: &mut Hands, rng: &mut impl Rng) -> Option<[usize; 2]> {
        self.work += 1;
        self.clues.sampler.exchange(dealt, rng)
    }

    /// How well the cards of `seat` explain what it did. The reckoning stops once that falls under `needed`.
    pub fn likelihood(&mut self, seat: usize, dealt: &Hands, needed: f32) -> f32 {
        let mut likelihood = 1.0;
        for clue in self.clues.each.iter().filter(|clue| clue.seat == seat) {
            self.work += 1;
            likelihood *= clue.chance(self.clues.weights, dealt) / clue.ceiling;
            if likelihood < needed {
                break;
            }
        }
        likelihood
    }

    /// A likely deal, with the cards that have been played.
    pub fn draw(&mut self, rng: &mut impl Rng) -> Hands {
        // The bar comes from few trials and may be too high, so it sinks while nothing clears it.
        const PATIENCE: usize = 400;
        loop {
            for _ in 0..PATIENCE {
                let dealt = self.deal(rng);
                let needed = self.bar * rng.random::<f32>();
                let mut likelihood = 1.0;
                let accepted = self.clues.each.iter().all(|clue| {
                    self.work += 1;
                    likelihood *= clue.chance(self.clues.weights, &dealt) / clue.ceiling;
                    likelihood >= needed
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
