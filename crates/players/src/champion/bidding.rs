//! Chooses between grand and low: both are played out on the same likely deals.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_rules::{Call, CardSet, Contract, GrandLead, MinnesotaRules, Play, Seat, View};

use super::equity::Stakes;
use super::inference::{Belief, Clues};
use super::knowledge::{bid_setting, opening};
use super::network::Weights;
use super::policy::{grand_advantage, play_out};
use super::race::{Goal, Prior, Race};
use super::seen::{Hands, Seen};
use super::trust::grand_chance;
use super::{Budget, Estimate};

/// The bidding network errs by about as much as the mean of this many deals.
const PRIOR_LAYOUTS: f32 = 200.0;

/// Estimates for the calls, best first.
pub fn weigh(
    weights: &Weights,
    view: &View,
    Budget(budget): Budget,
    goal: Goal,
    seed: u64,
) -> Vec<Estimate<Call>> {
    let Some(rules) = view.rules.minnesota().filter(|_| view.is_to_bid()) else { return Vec::new() };
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let dealer = view.public.dealer;
    let bidders = rules.reveal_order(dealer).map(|seat| (seat, bid_setting(&rules, dealer, seat)));
    let setting = bid_setting(&rules, dealer, view.seat);
    // By the grander's place in the order, and last for a low hand.
    let contracts =
        [0, 1, 2, 3, 4].map(|order| contract(&rules, dealer, bidders.get(order).map(|bidder| bidder.0)));
    let stakes = contracts.map(|contract| Stakes::new(view, contract));
    let scores = vec![0.0, grand_advantage(weights, setting, view.hand.bits())];
    let prior =
        Prior { scores, layouts: PRIOR_LAYOUTS, measure: |ending| (ending.points, ending.point_worth) };
    let mut race = Race::new(vec![Call::Low, Call::Grand], prior, goal);
    let clues = Clues::in_bidding(weights, view, bidders.into_iter().take(setting.order));
    let mut belief = Belief::new(clues, budget, rng);
    let mut work = 0;
    while race.goes_on(work + belief.work >= budget) {
        let dealt = belief.draw(rng);
        let next_grand = (setting.order + 1..4).find(|&order| {
            let (seat, setting) = bidders[order];
            rng.random::<f32>() < grand_chance(weights, setting, dealt[seat.index()])
        });
        race.lap(|call| {
            let grand = if call == Call::Grand { setting.order } else { next_grand.unwrap_or(4) };
            let mut end = after_bids(&rules, dealer, contracts[grand], &dealt);
            play_out(weights, &mut end, &dealt);
            work += 52;
            stakes[grand].ending(&end, &dealt)
        });
    }
    race.estimates()
}

fn contract(rules: &MinnesotaRules, dealer: Seat, grander: Option<Seat>) -> Contract {
    let (play, leader) = match (grander, rules.grand_lead) {
        (None, _) => (Play::Low, dealer.left()),
        (Some(seat), GrandLead::Left) => (Play::High, seat.left()),
        (Some(seat), GrandLead::Right) => (Play::High, seat.right()),
    };
    Contract { play, grander, trump: None, leader }
}

fn after_bids(rules: &MinnesotaRules, dealer: Seat, contract: Contract, dealt: &Hands) -> Seen {
    let mut seen = opening(contract);
    for seat in rules.reveal_order(dealer) {
        let call = if contract.grander == Some(seat) { Call::Grand } else { Call::Low };
        if let Some(card) = rules.plain_bid(CardSet::from_bits(dealt[seat.index()]), call).card() {
            seen.show(seat.index(), card.index() as u8);
        }
        if call == Call::Grand {
            seen.grander = seat.index() as u8;
            break;
        }
        seen.low_bids |= 1 << seat.index();
    }
    seen
}
