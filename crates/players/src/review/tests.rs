use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, Deal, Dealing, Match, Preset, Side};

use super::*;
use crate::{Instinct, Random, Strategy};

/// A finished hand, in which South plays as `south` and the rest by instinct.
pub fn played(preset: Preset, calls: [Call; 4], south: &dyn Strategy, seed: u64) -> Hand {
    let mut game = Match::new(preset.into(), Seat::North);
    game.deal(game.shuffle(&mut ChaCha8Rng::seed_from_u64(seed))).unwrap();
    let mut hand = *game.hand().unwrap();
    if hand.rules().minnesota().is_some() {
        hand.bid_all(BySeat::from_fn(|seat| Some(hand.view(seat).plain_bid(calls[seat.index()])))).unwrap();
    }
    for seed in seed << 6.. {
        let Some(seat) = hand.to_play() else { break };
        let player = if seat == Seat::South { south } else { &Instinct };
        hand.play(seat, player.play(&hand.view(seat), seed)).unwrap();
    }
    hand
}

pub const LOW: [Call; 4] = [Call::Low; 4];
pub const NORTH_GRANDS: [Call; 4] = [Call::Grand, Call::Low, Call::Low, Call::Low];

fn finish(mut reviewer: Reviewer) -> Review {
    let mut progress = 0.0;
    while !reviewer.is_done() {
        reviewer.step();
        assert!(reviewer.progress() >= progress - 0.05 && reviewer.progress() <= 1.0);
        progress = reviewer.progress();
    }
    reviewer.review
}

fn review(hand: &Hand) -> Review {
    finish(Reviewer::new(hand, Seat::South).unwrap())
}

fn cards_of(hand: &Hand) -> Vec<(Seat, Card)> {
    hand.public().plays.unwrap().by_seat().collect()
}

#[test]
fn a_review_adds_up_and_ignores_unturned_bids() {
    let hand = played(Preset::Minnesota, NORTH_GRANDS, &Random, 3);
    let found = review(&hand);
    let other_bids = played(Preset::Minnesota, [Call::Grand; 4], &Random, 3);
    assert_ne!(hand.bids(), other_bids.bids());
    assert_eq!(found, review(&other_bids));

    assert_eq!(found.cards.len(), 13);
    assert_eq!(found.cards[12].verdict, Verdict::Forced);
    assert!(found.cards.iter().any(|card| card.verdict == Verdict::Mistake), "South played at random");
    assert!((1..=3).contains(&found.moments.len()));
    let line: Vec<_> = found.all_seen.iter().map(|tricks| i32::from(tricks.unwrap())).collect();
    assert_eq!(line[52], i32::from(hand.outcome().unwrap().tricks[Side::NorthSouth]));
    let gain =
        |swing: &Swing| i32::from(swing.tricks) * if swing.seat.side() == Side::EastWest { 1 } else { -1 };
    assert_eq!(line[0] + found.swings.iter().map(gain).sum::<i32>(), line[52]);
    assert!(found.swings.iter().all(|swing| !swing.best.is_empty() && !swing.best.contains(&swing.card)));
    let shares = found.shares.unwrap();
    assert!((shares.cards + shares.play - shares.points as f32).abs() < 0.011);
}

/// The same first `cards` cards, from a deal that differs only where South cannot see, played on to the end.
fn with_other_hidden_cards(hand: &Hand, cards: usize, rng: &mut ChaCha8Rng) -> Hand {
    let (then, dealing) = (hand.rewound(cards), hand.dealing());
    let known = then.view(Seat::South).known();
    let hidden = BySeat::from_fn(|seat| then.held()[seat] - known[seat]);
    loop {
        let mut pack: Vec<Card> = hidden.0.into_iter().flatten().collect();
        pack.shuffle(rng);
        let mut pack = pack.into_iter();
        let hands = BySeat::from_fn(|seat| {
            (dealing.deal[seat] - hidden[seat]) | pack.by_ref().take(hidden[seat].len()).collect()
        });
        let dealing = Dealing { deal: Deal::new(hands).unwrap(), ..dealing };
        let mut other = Hand::new(hand.rules(), hand.score_before(), Seat::North, dealing).unwrap();
        if hand.rules().minnesota().is_some() {
            other.bid_all(hand.public().shown).unwrap();
        }
        if cards_of(&then).into_iter().all(|(seat, card)| other.play(seat, card).is_ok()) {
            while let Some(seat) = other.to_play() {
                other.play(seat, other.legal_cards().lowest().unwrap()).unwrap();
            }
            return other;
        }
    }
}

#[test]
fn hidden_cards_do_not_change_a_verdict() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let first_verdicts = |hand: &Hand| {
        let mut reviewer = Reviewer::new(hand, Seat::South).unwrap();
        while reviewer.review.cards.len() < 4 {
            reviewer.step();
        }
        (reviewer.review.bid, reviewer.review.cards)
    };
    for (preset, calls) in [(Preset::Minnesota, LOW), (Preset::Classic, LOW)] {
        let hand = played(preset, calls, &Random, 5);
        let other = with_other_hidden_cards(&hand, 16, rng);
        assert_ne!(hand.dealing().deal, other.dealing().deal);
        assert_eq!(first_verdicts(&hand), first_verdicts(&other));
    }
}

#[test]
fn what_the_solver_cannot_reach_is_unknown() {
    let hand = played(Preset::Minnesota, [Call::Low, Call::Low, Call::Grand, Call::Low], &Instinct, 2);
    let mut reviewer = Reviewer::new(&hand, Seat::South).unwrap();
    reviewer.all_seen = AllSeen::new(&hand, Seat::South, 2_000);
    let found = finish(reviewer);
    assert_eq!((found.all_seen[0], found.bid.unwrap().all_seen_low), (None, None));
    assert!(found.all_seen[40].is_some());
}

#[test]
fn an_unfinished_hand_has_no_review() {
    assert!(Reviewer::new(&played(Preset::Classic, LOW, &Instinct, 1).rewound(51), Seat::South).is_none());
}
