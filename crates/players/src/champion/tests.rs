use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_rules::{
    BySeat, BySide, CardSet, Deal, Dealing, Hand, Match, Play, Preset, Rules, Score, Seat, Side,
};

use super::inference::{Belief, Clues};
use super::sampler::Sampler;
use super::seen::{Hands, each};
use super::trust::card_chance;
use super::walk::Walk;
use super::*;
use crate::{Random, builtin};

const QUICK: Champion = Champion::new(Budget(1_500));

fn all_rules() -> Vec<Rules> {
    let house_rules = [
        r#"{"preset": "minnesota", "target": 1, "set_points": 1}"#,
        r#"{"preset": "norwegian", "target": 5, "low_scoring": "lose"}"#,
        r#"{"preset": "minnesota", "target": 100, "low_scoring": "lose", "grand_lead": "right"}"#,
        r#"{"preset": "classic", "hands": 1}"#,
        r#"{"preset": "classic", "hands": 100}"#,
        r#"{"preset": "classic", "target": 100}"#,
        r#"{"preset": "rotating", "target": 30}"#,
        r#"{"preset": "rotating", "hands": 2, "ties": "stand", "trumps": [null, "C"]}"#,
        r#"{"preset": "minnesota", "hands": 4, "set_scoring": "granders_lose"}"#,
    ];
    let house_rules = house_rules.map(|json| serde_json::from_str(json).unwrap());
    Preset::ALL.map(Rules::from).into_iter().chain(house_rules).collect()
}

/// A hand after random bids and `cards` random cards.
fn random_hand(preset: Preset, cards: usize, rng: &mut ChaCha8Rng) -> Hand {
    let mut game = Match::new(preset.into(), *Seat::ALL.choose(rng).unwrap());
    game.deal(game.shuffle(rng)).unwrap();
    for seat in Seat::ALL.into_iter().filter(|_| Rules::from(preset).minnesota().is_some()) {
        game.bid(seat, Random.bid(&game.view(seat).unwrap(), rng.random())).unwrap();
    }
    for _ in 0..cards {
        let seat = game.to_play().unwrap();
        game.play(seat, Random.play(&game.view(seat).unwrap(), rng.random())).unwrap();
    }
    *game.hand().unwrap()
}

fn view_on_turn(hand: &Hand) -> View {
    hand.view(hand.to_play().unwrap())
}

/// The hand behind `view`, if the seats could now hold `held`. The rules' engine alone is the judge.
fn replay(view: &View, held: Hands) -> Option<Hand> {
    let plays = view.plays().unwrap();
    let mut dealt = BySeat(held.map(CardSet::from_bits));
    plays.by_seat().for_each(|(seat, card)| dealt[seat].insert(card));
    let dealing = Dealing { deal: Deal::new(dealt).ok()?, turned: view.public.turned };
    let mut hand = Hand::new(view.rules, view.score, view.public.dealer, dealing).ok()?;
    if view.rules.minnesota().is_some() {
        let mut bids = view.public.shown;
        bids[view.seat] = view.bid;
        hand.bid_all(bids).ok()?;
    }
    plays.by_seat().try_for_each(|(seat, card)| hand.play(seat, card)).ok()?;
    Some(hand)
}

/// North's view as the first to bid, at `total`.
fn bidder(deal: &str, total: [i32; 2]) -> View {
    let score = Score { total: BySide(total), ..Score::default() };
    let dealing = Dealing { deal: deal.parse().unwrap(), turned: None };
    Hand::new(Rules::default(), score, Seat::North, dealing).unwrap().view(Seat::North)
}

#[test]
fn the_sampler_numbers_exactly_the_layouts_that_the_rules_allow() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..80 {
        let view =
            view_on_turn(&random_hand([Preset::Minnesota, Preset::Classic][round % 2], 40 + round % 7, rng));
        let unseen: Vec<_> = each(view.unseen().bits()).collect();
        let layout = |number: usize| {
            let mut held = [0; 4];
            held[view.seat.index()] = view.hand.bits();
            for (place, card) in (0..).zip(&unseen) {
                held[view.seat.after(1 + number / 3usize.pow(place) % 3).index()] |= 1 << card;
            }
            held
        };
        let all = (0..3usize.pow(unseen.len() as u32)).map(layout);
        let allowed: BTreeSet<_> = all.filter(|&held| replay(&view, held).is_some()).collect();
        let sampler = Sampler::new(&view);
        assert_eq!(sampler.count(), allowed.len() as u64);
        assert_eq!(
            (0..sampler.count()).map(|number| sampler.layout(number)).collect::<BTreeSet<_>>(),
            allowed
        );
    }
}

#[test]
fn the_sampler_counts_a_whole_deal() {
    let view = view_on_turn(&random_hand(Preset::Rotating, 0, &mut ChaCha8Rng::seed_from_u64(2)));
    // 39! / 13!³
    assert_eq!(Sampler::new(&view).count(), 84_478_098_072_866_400);
}

#[test]
fn the_bitboards_agree_with_the_rules() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for round in 0..2_000 {
        let view = view_on_turn(&random_hand(Preset::ALL[round % Preset::ALL.len()], round % 52, rng));
        let (Knowledge { seen, hand, .. }, plays) =
            (Knowledge::on_turn(&view).unwrap(), view.plays().unwrap());
        assert_eq!((seen.seat(), seen.tricks), (view.seat.index(), plays.taken().0));
        let won = plays.tricks().filter(|trick| trick.winner.side() == Side::NorthSouth);
        assert_eq!(seen.captured, won.flat_map(|trick| trick.cards).collect::<CardSet>().bits());
        let runs = policy::choices(Weights::shipped(), &seen, hand).runs;
        assert_eq!(runs.iter().sum::<u64>(), view.legal_cards().bits());
        let rivals = view.unseen() | plays.winning().map_or(CardSet::EMPTY, |(_, card)| card.into());
        for run in runs {
            let span = (2 << seen::highest(run)) - (1 << seen::lowest(run));
            assert_eq!(span & rivals.bits(), 0, "a rival's card lies within a run");
        }
    }
}

#[test]
fn a_play_out_ends_as_the_policy_would_card_by_card() {
    let rng = &mut ChaCha8Rng::seed_from_u64(8);
    for round in 0..1_000 {
        let hand = random_hand(Preset::ALL[round % Preset::ALL.len()], round % 52, rng);
        let held = Seat::ALL.map(|seat| hand.view(seat).hand.bits());
        let mut slow = Knowledge::on_turn(&view_on_turn(&hand)).unwrap().seen;
        let mut quick = slow;
        policy::play_out(Weights::shipped(), &mut quick, &held);
        while slow.played < 52 {
            let choices = policy::choices(Weights::shipped(), &slow, held[slow.seat()] & slow.unplayed);
            slow.play(policy::usual_card(&slow, choices.runs[math::arg_max(&choices.scores)]));
        }
        assert_eq!((quick.tricks, quick.captured), (slow.tricks, slow.captured));
    }
}

#[test]
fn every_choice_is_legal_under_every_rule_set() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for rules in all_rules() {
        let mut players: [&dyn Strategy; 4] = [&QUICK, &Champion::new(Budget(0)), &Instinct, &Random];
        let mut game = Match::new(rules, Seat::North);
        while !game.is_over() && game.hands().len() < 12 {
            players.shuffle(rng);
            game.deal(game.shuffle(rng)).unwrap();
            for seat in Seat::ALL.into_iter().filter(|_| rules.minnesota().is_some()) {
                game.bid(seat, players[seat.index()].bid(&game.view(seat).unwrap(), rng.random())).unwrap();
            }
            while let Some(seat) = game.to_play() {
                game.play(seat, players[seat.index()].play(&game.view(seat).unwrap(), rng.random())).unwrap();
            }
            let chances = Side::ALL.map(|side| equity::match_chance(&rules, &game.score(), side));
            assert!((chances[0] + chances[1] - 1.0).abs() < 1e-3, "{chances:?} under {rules:?}");
        }
    }
}

#[test]
fn only_the_view_and_the_seed_matter() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    for round in 0..40 {
        let view = view_on_turn(&random_hand(Preset::ALL[round % Preset::ALL.len()], round, rng));
        let elsewhere = view_on_turn(&replay(&view, Sampler::new(&view).draw(rng)).unwrap());
        assert_eq!(QUICK.weigh_cards(&view, 9), QUICK.weigh_cards(&elsewhere, 9));
        assert_eq!(QUICK.play(&view, 9), QUICK.play(&elsewhere, 9));
    }
}

#[test]
fn estimates_and_probabilities_cover_the_legal_cards() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    for round in 0..104 {
        let hand = random_hand(Preset::ALL[round % Preset::ALL.len()], round % 52, rng);
        let view = view_on_turn(&hand);
        let estimates = QUICK.weigh_cards(&view, 1);
        assert_eq!(estimates.iter().map(|estimate| estimate.choice).collect::<CardSet>(), view.legal_cards());
        assert!(estimates.is_sorted_by(|a, b| a.worth.value >= b.worth.value));
        assert_eq!(estimates[0].worth, Mean { value: 0.0, error: 0.0 });
        let taken = f32::from(view.plays().unwrap().taken()[view.seat.side()]);
        let possible = taken - 1e-3..taken + view.hand.len() as f32 + 1e-3;
        assert!(
            estimates.iter().all(|each| possible.contains(&each.tricks.value) && each.points.error >= 0.0)
        );
        let Knowledge { seen, hand: held, .. } = Knowledge::on_turn(&view).unwrap();
        for style in 0..2 {
            let chance = |card| card_chance(Weights::shipped(), &seen, held, card)[style];
            let total: f32 = each(seen.legal(held)).map(chance).sum();
            assert!((total - 1.0).abs() < 1e-3);
        }
        let waiting = hand.view(view.seat.left());
        assert!(QUICK.weigh_cards(&waiting, 1).is_empty() && QUICK.weigh_calls(&waiting, 1).is_empty());
    }
}

#[test]
fn plain_hands_get_plain_bids() {
    let strong = bidder("N:AKQ2.AK3.KQ4.A32 JT9.QJT.AJT9.KQJ 876.9876.876.T98 543.542.532.7654", [0, 0]);
    let weak = bidder("N:543.542.532.7654 AKQ2.AK3.KQ4.A32 JT9.QJT.AJT9.KQJ 876.9876.876.T98", [0, 0]);
    for (view, call) in [(strong, Call::Grand), (weak, Call::Low)] {
        assert_eq!([Instinct.bid(&view, 0), QUICK.bid(&view, 0)], [view.plain_bid(call); 2]);
        let calls = Champion::default().weigh_calls(&view, 0);
        assert_eq!(calls[0].choice, call);
        assert!(calls[0].points.value > calls[1].points.value + 3.0 * calls[1].points.error);
    }
}

#[test]
fn a_grander_is_believed_to_hold_the_high_cards() {
    let deal = "N:AKQ2.AK3.KQ4.A32 543.542.532.7654 JT9.QJT.AJT9.KQJ 876.9876.876.T98";
    let dealing = Dealing { deal: deal.parse().unwrap(), turned: None };
    let mut hand = Hand::new(Rules::default(), Score::default(), Seat::North, dealing).unwrap();
    hand.bid_all(BySeat([Some("S2".parse().unwrap()), None, None, None])).unwrap();
    let (view, rng) = (view_on_turn(&hand), &mut ChaCha8Rng::seed_from_u64(7));
    let clues = Clues::in_play(Weights::shipped(), &view, &Knowledge::on_turn(&view).unwrap());
    let mut belief = Belief::new(clues, 9_000, rng);
    let aces: u32 = (0..400).map(|_| (belief.draw(rng)[0] & 0x1000_1000_1000_1000).count_ones()).sum();
    // Without the bid it would be 4 × 12/38 a layout, or 505.
    assert!(aces > 600, "{aces}");
}

#[test]
fn the_close_style_explains_the_policy_better_and_the_loose_one_a_beginner() {
    let rng = &mut ChaCha8Rng::seed_from_u64(9);
    let players: [&dyn Strategy; 2] = [&Instinct, builtin("pip").unwrap()];
    let mut log_odds_of_close = [0.0; 2];
    for preset in [Preset::Minnesota, Preset::Classic].repeat(50) {
        let mut hand = random_hand(preset, 0, rng);
        while let Some(seat) = hand.to_play() {
            let (view, side) = (hand.view(seat), seat.index() % 2);
            let card = players[side].play(&view, 0);
            let Knowledge { seen, hand: held, .. } = Knowledge::on_turn(&view).unwrap();
            let [close, loose] = card_chance(Weights::shipped(), &seen, held, card.index() as u8);
            log_odds_of_close[side] += (close / loose).ln();
            hand.play(seat, card).unwrap();
        }
    }
    assert!(log_odds_of_close[0] > 0.0 && log_odds_of_close[1] < 0.0, "{log_odds_of_close:?}");
}

#[test]
fn a_walk_meets_the_layouts_as_often_as_they_are_likely() {
    const DRAWS: usize = 4_000;
    let rng = &mut ChaCha8Rng::seed_from_u64(8);
    for preset in [Preset::Minnesota, Preset::Classic].repeat(4) {
        let view = view_on_turn(&random_hand(preset, 41, rng));
        let clues = Clues::in_play(Weights::shipped(), &view, &Knowledge::on_turn(&view).unwrap());
        let layouts = clues.all_layouts(u32::MAX, 0).unwrap();
        let (mut belief, mut walk) = (Belief::new(clues, 9_000, rng), Walk::default());
        let draws: Vec<_> = (0..DRAWS).map(|_| walk.draw(&mut belief, rng)).collect();
        assert!(draws.iter().all(|dealt| layouts.iter().any(|(layout, _)| layout == dealt)));
        for (card, seat) in each(view.unseen().bits()).flat_map(|card| (0..4).map(move |seat| (card, seat))) {
            let holds = |dealt: &Hands| dealt[seat] >> card & 1 == 1;
            let exact: f32 = layouts.iter().filter(|(dealt, _)| holds(dealt)).map(|(_, chance)| chance).sum();
            let met = draws.iter().filter(|dealt| holds(dealt)).count() as f32 / DRAWS as f32;
            assert!((met - exact).abs() < 0.05, "{met} of the draws, against {exact}");
        }
    }
}

#[test]
fn the_last_point_of_a_match_is_worth_more_than_any_beyond_it() {
    let view = bidder("N:AKQ2.AK3.KQ4.A32 JT9.QJT.AJT9.KQJ 876.9876.876.T98 543.542.532.7654", [12, 12]);
    let contract = whist_rules::Contract {
        play: Play::High,
        grander: Some(Seat::North),
        trump: None,
        leader: Seat::East,
    };
    let worth = |tricks: u8| {
        let mut end = knowledge::opening(contract);
        end.tricks = [tricks, 13 - tricks];
        equity::Stakes::new(&view, contract).ending(&end, &[0; 4]).worth
    };
    assert!(worth(7) - worth(6) > 10.0 * (worth(13) - worth(7)));
    assert!(worth(13) > worth(12));
}

#[test]
fn the_weights_file_reads_back_and_a_damaged_one_is_refused() {
    let bytes = Weights::shipped().to_bytes();
    assert!(bytes == include_bytes!("weights.bin"));
    assert!(Weights::from_bytes(&bytes[1..]).is_none());
    assert!(Weights::from_bytes(&[&bytes[..], &[0]].concat()).is_none());
}
