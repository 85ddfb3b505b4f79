use std::{collections::HashSet, mem::discriminant};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, Deal, Dealing, Match, Preset, Side};

use super::{
    facts::{Case, Fact},
    *,
};
use crate::{Instinct, Random};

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

/// The side that takes the trick in progress, for each way that the real hands could finish it.
fn takers(hand: &Hand, sides: &mut HashSet<Side>) {
    let plays = hand.public().plays.unwrap();
    if plays.current().is_empty() {
        sides.insert(plays.leader().side());
        return;
    }
    for card in hand.legal_cards() {
        takers(&after(hand, card), sides);
    }
}

fn after(hand: &Hand, card: Card) -> Hand {
    let mut next = *hand;
    next.play(hand.to_play().unwrap(), card).unwrap();
    next
}

/// Whether `side` takes the trick after `card`, however the real hands finish it.
pub fn is_sure(hand: &Hand, card: Card, side: Side) -> bool {
    let mut sides = HashSet::new();
    takers(&after(hand, card), &mut sides);
    sides == HashSet::from([side])
}

/// Checks a fact against the real cards, which its author could not see.
fn is_true(fact: Fact, hand: &Hand, card: Card) -> bool {
    let (seat, held, plays) = (hand.to_play().unwrap(), hand.held(), hand.public().plays.unwrap());
    let surely = |card, side| is_sure(hand, card, side);
    let (us, trump, suit) = (seat.side(), plays.contract().trump, card.suit());
    let mine = held[seat].in_suit(suit);
    let out = (held[seat.left()] | held[seat.partner()] | held[seat.right()]).in_suit(suit);
    let higher_out = out.at_least(card.rank());
    let lacks = |seat: Seat| held[seat].in_suit(suit).is_empty();
    let lengths = || whist_rules::Suit::ALL.into_iter().map(|suit| held[seat].in_suit(suit).len());
    let winning = plays.winning();
    let beats = |card: Card| winning.is_some_and(|(_, best)| card.beats(best, trump));
    let led_by = |side_is_ours: bool| {
        plays.tricks().any(|trick| {
            trick.cards[0].suit() == suit
                && if side_is_ours { trick.leader == seat.partner() } else { trick.leader.side() != us }
        })
    };
    let holds_above = |kept: Card| mine.contains(kept) && kept.rank() > card.rank();
    match fact {
        Fact::MakesSure | Fact::MakesSureCheaply => surely(card, us),
        Fact::Overpays(lower) => surely(lower, us) && lower.rank() < card.rank(),
        Fact::Concedes => surely(card, us.other()),
        Fact::ShedsOnOwnTrick | Fact::KeepsOnOwnTrick(_) => mine.into_iter().all(|card| surely(card, us)),
        Fact::WinsUnlessTrumped | Fact::ThrowsMaster => higher_out.is_empty(),
        Fact::Trumps => Some(suit) == trump && beats(card) && winning.unwrap().0.side() != us,
        Fact::Beats(best) => winning.unwrap().1 == best && beats(card),
        Fact::OvertakesPartner(best) => winning == Some((seat.partner(), best)) && beats(card),
        Fact::UnderPartner(best) => winning == Some((seat.partner(), best)) && !beats(card),
        Fact::HoldsBack(kept) | Fact::KeepsMaster(kept) => kept != card && held[seat].contains(kept),
        Fact::CannotBeat(_) => !mine.into_iter().any(beats),
        Fact::SpentInVain => !beats(card) && mine.lowest() != Some(card),
        Fact::Unguards(kept) => holds_above(kept) && mine.len() - 2 < out.at_least(kept.rank()).len(),
        Fact::PartnerIsVoid => lacks(seat.partner()),
        Fact::OpponentIsVoid => lacks(seat.left()) || lacks(seat.right()),
        Fact::DrawsTrumps(count) => Some(suit) == trump && out.len() == count,
        Fact::ReturnsPartnersSuit => led_by(true),
        Fact::OpponentsSuit => led_by(false),
        Fact::ForcesOut(rival) => higher_out == rival.into(),
        Fact::LongestSuit => lengths().max() == Some(mine.len()),
        Fact::ShortestSuit => lengths().filter(|&length| length > 0).min() == Some(mine.len()),
        Fact::EmptiesSuit => mine.len() == 1,
        Fact::CanBeBeaten(rival) => higher_out.contains(rival),
        Fact::LeadsAwayFrom(kept) => holds_above(kept),
        Fact::Ducks(_) | Fact::DucksHighest(_) | Fact::ShedsHighest => winning.is_some() && !beats(card),
        Fact::DucksTooLow(higher) => holds_above(higher) && !beats(higher),
        Fact::LowestOnOffer => mine.into_iter().all(beats),
        Fact::LeadsLowest | Fact::ThrowsLowest => !out.is_empty() && higher_out == out,
        Fact::KeepsLow(kept) => mine.contains(kept) && kept.rank() < card.rank(),
    }
}

#[test]
fn every_fact_holds_for_the_real_cards() {
    let mut kinds = HashSet::new();
    for seed in 0..60 {
        let (preset, calls) =
            [(Preset::Minnesota, LOW), (Preset::Minnesota, NORTH_GRANDS), (Preset::Classic, LOW)][seed % 3];
        let whole = played(preset, calls, &Random, seed as u64);
        for hand in (0..52).map(|cards| whole.rewound(cards)) {
            let view = hand.view(hand.to_play().unwrap());
            for card in hand.legal_cards() {
                let Case { merits, drawbacks } = Case::of(&view, card);
                for fact in merits.into_iter().chain(drawbacks) {
                    assert!(is_true(fact, &hand, card), "{fact:?} of {card} in {hand:?}");
                    kinds.insert(discriminant(&fact));
                }
            }
        }
    }
    assert_eq!(kinds.len(), 36, "each kind of fact came up");
}

#[test]
fn a_hint_for_a_bid_describes_the_hand() {
    let deal = "N:AKQJT9.AK2.A2.32 8765.QJT.KQJ.AKQ 432.6543.543.654 .987.T9876.JT987".parse().unwrap();
    let dealing = Dealing { deal, turned: None };
    let hand = Hand::new(Preset::Minnesota.into(), Default::default(), Seat::North, dealing).unwrap();
    for (seat, bid, opening) in [
        (Seat::North, "C2", "With three aces, two kings and six spades, a grand can expect"),
        (Seat::South, "H3", "With no aces, no kings and eleven cards under six, a grand can expect"),
    ] {
        let (choice, reason) = hint(&hand.view(seat), 1);
        assert_eq!(choice, Move::Bid(bid.parse().unwrap()));
        assert!(reason.starts_with(opening), "{reason}");
    }
}
