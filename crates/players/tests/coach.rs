//! The coach's principles and reasons, checked against the real cards, which the coach cannot see.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::{
    Champion, Instinct, Random, Strategy,
    coach::{self, Lesson, Principle},
    protocol,
    puzzles::{Filter, Topic},
    review::{Verdict, judge_card},
};
use whist_rules::{
    BySeat, Call, Card, CardSet, Dealing, Hand, Match, Move, Play, Preset, Rank, Rules, Score, Seat, Suit,
    View,
};

fn dealt(rules: Rules, seed: u64) -> Hand {
    let mut game = Match::new(rules, Seat::North);
    game.deal(game.shuffle(&mut ChaCha8Rng::seed_from_u64(seed))).unwrap();
    *game.hand().unwrap()
}

/// Every turn of a low, a high or a trump hand, in which South plays at random.
fn turns(seed: u64) -> Vec<Hand> {
    let mut hand = dealt(if seed % 3 == 2 { Preset::Classic } else { Preset::Minnesota }.into(), seed);
    if hand.rules().minnesota().is_some() {
        let call = if seed % 3 == 1 { Call::Grand } else { Call::Low };
        hand.bid_all(BySeat::from_fn(|seat| Some(hand.view(seat).plain_bid(call)))).unwrap();
    }
    let turn = |number| {
        let (before, seat) = (hand, hand.to_play().unwrap());
        let player: &dyn Strategy = if seat == Seat::South { &Random } else { &Instinct };
        hand.play(seat, player.play(&hand.view(seat), seed << 6 | number)).unwrap();
        before
    };
    (0..52).map(turn).collect()
}

fn view(hand: &Hand) -> View {
    hand.view(hand.to_play().unwrap())
}

fn others(hand: &Hand) -> CardSet {
    hand.to_play().unwrap().clockwise()[1..].iter().flat_map(|&seat| hand.held()[seat]).collect()
}

/// The five that `docs/review.md` defines for outside use.
fn as_documented(id: &str, hand: &Hand, card: Card) -> bool {
    let (seat, plays) = (hand.to_play().unwrap(), hand.public().plays.unwrap());
    let (trick, is_high) = (plays.current(), plays.contract().play == Play::High);
    let mine: Vec<_> = hand.held()[seat].in_suit(card.suit()).into_iter().collect();
    let live = others(hand) | plays.winning().map(|(_, best)| best).into_iter().collect();
    let touches = |own: Card| !live.into_iter().any(|live| own.min(card) < live && live < own.max(card));
    let follows = plays.led() == Some(card.suit());
    let to_beat = trick.iter().copied().filter(|other| other.suit() == card.suit()).max();
    match id {
        "second_hand_low" => is_high && trick.len() == 1 && follows && touches(mine[0]),
        "third_hand_high" => {
            is_high && trick.len() == 2 && follows && touches(mine[mine.len() - 1]) && Some(card) > to_beat
        }
        "return_partners_suit" => {
            let mut leads = plays.tricks().filter(|trick| trick.leader == seat.partner());
            trick.is_empty() && leads.any(|trick| trick.cards[0].suit() == card.suit())
        }
        "duck_high" => {
            let highest_under = mine.iter().copied().filter(|&own| Some(own) < to_beat).max();
            !is_high && follows && highest_under.is_some_and(touches)
        }
        "short_suit" => {
            let lengths = Suit::ALL.map(|suit| hand.held()[seat].in_suit(suit).len());
            trick.is_empty() && lengths.iter().all(|&length| length == 0 || length >= mine.len())
        }
        _ => unreachable!(),
    }
}

#[test]
fn the_five_exact_principles_are_as_documented() {
    for hand in (0..90).flat_map(turns) {
        for id in ["second_hand_low", "third_hand_high", "return_partners_suit", "duck_high", "short_suit"] {
            for card in hand.legal_cards() {
                let holds = id.parse::<Principle>().unwrap().holds(&view(&hand), card);
                assert_eq!(holds, as_documented(id, &hand, card), "{id} of {card} in {hand:?}");
            }
        }
    }
}

/// Whether the seat's side takes the trick after `card`, however the real hands finish it.
fn is_sure(hand: &Hand, card: Card) -> bool {
    fn goes_to(mut hand: Hand, card: Card, seat: Seat) -> bool {
        hand.play(hand.to_play().unwrap(), card).unwrap();
        let plays = hand.public().plays.unwrap();
        match plays.current() {
            [] => plays.leader().side() == seat.side(),
            _ => hand.legal_cards().into_iter().all(|next| goes_to(hand, next, seat)),
        }
    }
    goes_to(*hand, card, hand.to_play().unwrap())
}

/// What a reason may say of the hidden cards or of the trick's end, and whether it is so.
fn claims(hand: &Hand, better: Card, other: Card) -> Vec<(String, bool)> {
    let (seat, held, out) = (hand.to_play().unwrap(), hand.held(), others(hand));
    let plays = hand.public().plays.unwrap();
    let winner = plays.winning().map(|(winner, _)| winner);
    let (good, bad, suit) = (better.name(), other.name(), better.suit());
    let one = suit.name().trim_end_matches('s');
    let lacks = |seat: Seat, suit| held[seat].in_suit(suit).is_empty();
    let opponents_out =
        |suit| [seat.left(), seat.right()].into_iter().filter(|&seat| lacks(seat, suit)).count();
    let higher = out.in_suit(suit).at_least(better.rank());
    let mut claims = vec![
        (format!("can beat the {good}"), higher.is_empty()),
        (format!("nobody else has a {one}"), out.in_suit(suit).is_empty()),
        (format!("neither opponent has a {one}"), opponents_out(suit) == 2),
        (format!("still out is higher than the {good}"), higher == out.in_suit(suit)),
        (format!("the {good} is your last"), held[seat].in_suit(suit).len() == 1),
        (format!("the {bad} is sure to land"), is_sure(hand, other)),
        (
            format!("throw the {good}"),
            plays.led().is_some_and(|led| led != suit) && plays.contract().trump != Some(suit),
        ),
        (" wins.".into(), is_sure(hand, better)),
        ("is enough to win,".into(), is_sure(hand, better)),
        ("takes this trick anyway".into(), hand.legal_cards().into_iter().all(|card| is_sure(hand, card))),
        (" is winning,".into(), winner == Some(seat.partner())),
        ("beats their ".into(), winner.is_some_and(|winner| winner.side() != seat.side())),
    ];
    let mut partners_suits = Suit::ALL.into_iter().filter(|&suit| lacks(seat.partner(), suit));
    claims.push(("partner has no ".into(), partners_suits.any(|lacking| lacking == suit)));
    for suit in Suit::ALL {
        claims.push((format!("opponent is out of {}", suit.name()), opponents_out(suit) > 0));
        claims.push((format!("opponent has no {}", suit.name()), opponents_out(suit) > 0));
    }
    claims
}

fn check(hand: &Hand, better: Card, other: Card, reason: &str) {
    let said = reason.to_lowercase();
    assert!(said.contains(&better.name()), "{reason}");
    for (claim, is_true) in claims(hand, better, other) {
        assert!(is_true || !said.contains(&claim), "{claim:?} is untrue: {reason} {hand:?}");
    }
    let plays = hand.public().plays.unwrap();
    let in_question = |suit| [better, other].iter().chain(plays.current()).any(|card| card.suit() == suit);
    for suit in Suit::ALL.into_iter().filter(|&suit| !in_question(suit)) {
        assert!(!said.contains(suit.name().trim_end_matches('s')), "{better} against {other}: {reason}");
    }
}

#[test]
fn every_principle_of_play_comes_up_and_is_told_briefly_and_truly() {
    let mut seen = BTreeSet::new();
    for hand in (0..90).flat_map(turns) {
        let (view, legal) = (view(&hand), hand.legal_cards());
        for principle in Principle::ALL {
            let keeping: CardSet = legal.into_iter().filter(|&card| principle.holds(&view, card)).collect();
            assert!(!(CardSet::PACK - legal).into_iter().any(|card| principle.holds(&view, card)));
            let Some(better) = keeping.lowest() else { continue };
            seen.insert(principle);
            if let Some(other) = (legal - keeping).highest() {
                let reason = coach::explain_as(principle, &view, better, other);
                assert!(reason.starts_with(&format!("{}. ", principle.name())), "{reason}");
                check(&hand, better, other, &reason);
            }
        }
    }
    let of_play = Principle::ALL.into_iter().filter(|principle| principle.lesson() != Lesson::Grand);
    assert_eq!(seen, of_play.collect());
}

#[test]
fn there_is_no_unblocking_for_a_partner_who_is_out_of_the_suit() {
    for hand in (1..900).step_by(3).flat_map(turns) {
        for card in
            hand.legal_cards().into_iter().filter(|card| others(&hand).in_suit(card.suit()).is_empty())
        {
            assert!(!Principle::Unblock.holds(&view(&hand), card), "{card} in {hand:?}");
        }
    }
}

#[test]
fn a_principle_that_is_given_is_true_of_the_better_card_and_not_of_the_other() {
    let (rng, mut given) = (&mut ChaCha8Rng::seed_from_u64(1), BTreeSet::new());
    for hand in (100..115).flat_map(turns) {
        let view = view(&hand);
        let better = Instinct.play(&view, 0);
        let Some(other) = (hand.legal_cards() - coach::touching(&view, better)).choose(rng) else { continue };
        let why = coach::explain(&view, better, other, rng.random());
        check(&hand, better, other, &why.reason);
        assert!(why.reason.to_lowercase().contains(&other.name()), "{}", why.reason);
        if let Some(principle) = why.principle {
            assert!(principle.holds(&view, better) && !principle.holds(&view, other), "{why:?}");
            given.insert(principle);
        }
    }
    assert!(given.len() >= 25, "{given:?}");
}

#[test]
fn a_review_gives_a_principle_of_the_champions_card_and_the_cost_of_the_players() {
    let mut mistakes = 0;
    for hands in (3..6).map(turns) {
        for pair in hands[24..].windows(2).filter(|pair| pair[0].to_play() == Some(Seat::South)) {
            let (view, played) = (view(&pair[0]), *pair[1].public().plays.unwrap().cards().last().unwrap());
            let review = judge_card(&view, played);
            assert!(review.principle.is_none_or(|principle| principle.holds(&view, review.champion)));
            if review.verdict == Verdict::Mistake {
                mistakes += 1;
                assert!(review.principle.is_none_or(|principle| !principle.holds(&view, played)));
                assert!(review.reason.contains(&format!("the {} costs", played.name())), "{}", review.reason);
            }
        }
    }
    assert!(mistakes > 0);
}

#[test]
fn a_hint_is_the_champions_card_with_a_short_and_true_reason() {
    for hand in (6..9).flat_map(turns) {
        let view = view(&hand);
        let (hint, card) = (coach::hint(&view, 9), Champion::default().play(&view, 9));
        assert_eq!(hint.choice, Move::Play(card));
        assert!(hint.reason.chars().count() <= 150, "{}", hint.reason);
        assert!(hint.principle.is_none_or(|principle| principle.holds(&view, card)));
        let rivals = hand.legal_cards() - coach::touching(&view, card);
        assert!(hint.other.map_or(rivals.is_empty(), |other| rivals.contains(other)), "{hint:?}");
        check(&hand, card, hint.other.unwrap_or(card), &(hint.reason + " " + &hint.more.unwrap_or_default()));
    }
}

#[test]
fn a_hint_speaks_to_what_a_club_player_would_ask() {
    for line in include_str!("hinted.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let view = protocol::read_request(&case["request"].to_string()).unwrap();
        for seed in 0..4 {
            let reason = coach::hint(&view, seed).reason;
            let has = |field: &str| reason.contains(case[field].as_str().unwrap());
            assert!(has("says") && !has("never"), "{reason}: {line}");
        }
    }
}

#[test]
fn a_hint_for_a_bid_says_what_a_set_costs_at_this_table() {
    let mut calls = BTreeSet::new();
    for (seed, (points, words)) in (0..12).zip([(1, "one point"), (2, "two points")].iter().cycle()) {
        let rules = serde_json::json!({"preset": "minnesota", "set_points": points});
        let view =
            dealt(serde_json::from_value(rules).unwrap(), seed).view(Seat::from_index(seed as usize % 4));
        let hint = coach::hint(&view, seed);
        let grands = hint.choice == Move::Bid(view.plain_bid(Call::Grand));
        let call = if grands { Call::Grand } else { Call::Low };
        assert!(hint.principle.is_none_or(|principle| principle.holds_for_call(&view, call)));
        assert!(hint.reason.contains(if grands { "Grand with " } else { "Bid low " }), "{}", hint.reason);
        assert!(hint.reason.contains(&format!("A set costs {words} for")), "{}", hint.reason);
        assert!(hint.reason.len() <= 150, "{}", hint.reason);
        calls.insert(grands);
    }
    assert_eq!(calls.len(), 2);
}

#[test]
fn a_low_bid_on_a_long_suit_speaks_of_that_suit() {
    let puzzles = Filter::Topic(Topic::Bidding).puzzles();
    let has_long_suit = |hand: CardSet| {
        Suit::ALL
            .map(|suit| hand.in_suit(suit))
            .iter()
            .any(|it| it.len() >= 6 && it.at_least(Rank::KING).len() == 2)
    };
    let reasons =
        puzzles.filter(|it| has_long_suit(it.view.hand)).map(|it| it.judge(it.answer).unwrap().reason);
    let low: Vec<_> = reasons.filter(|reason| reason.contains("Bid low")).collect();
    assert!(!low.is_empty());
    assert!(low.iter().all(|it| it.contains("in spite of") || it.contains("under six")), "{low:?}");
}

#[test]
fn a_hint_for_a_bid_describes_the_hand() {
    let deal = "N:AKQJT9.AK2.A2.32 8765.QJT.KQJ.AKQ 432.6543.543.654 .987.T9876.JT987".parse().unwrap();
    let dealing = Dealing { deal, turned: None };
    let hand = Hand::new(Preset::Minnesota.into(), Score::default(), Seat::North, dealing).unwrap();
    for (seat, opening) in [
        (Seat::North, "Count your tricks. Grand with three aces and four face cards."),
        (Seat::South, "Small cards go low. Bid low with eleven cards under six."),
    ] {
        let reason = coach::hint(&hand.view(seat), 1).reason;
        assert!(reason.starts_with(opening), "{reason}");
    }
}

#[test]
fn show_me_plays_both_cards_out_by_the_rules_on_a_layout_that_fits_the_view() {
    let mut gains = 0;
    for hand in (20..26).flat_map(turns).step_by(5) {
        let (view, plays) = (view(&hand), hand.public().plays.unwrap());
        let better = Instinct.play(&view, 0);
        let Some(other) = (hand.legal_cards() - coach::touching(&view, better)).highest() else { continue };
        let shown = coach::show_me(&view, better, other, 1);
        for seat in Seat::ALL {
            assert_eq!(shown.hands[seat].len(), hand.held()[seat].len());
            assert_eq!(shown.hands[seat] & view.known()[seat], view.known()[seat]);
            assert!((shown.hands[seat] & view.ruled_out()[seat]).is_empty());
        }
        for (line, card) in [(&shown.better, better), (&shown.other, other)] {
            let (mut held, mut plays) = (shown.hands, plays);
            for next in line.tricks.iter().flat_map(|trick| trick.cards).skip(shown.on_table.len()) {
                let seat = plays.to_play().unwrap();
                assert!(held[seat].playable(plays.led()).contains(next));
                held[seat].remove(next);
                plays.push(next);
            }
            assert!(plays.is_over() && plays.taken() == line.taken);
            assert_eq!(line.tricks[0].cards[shown.on_table.len()], card);
        }
        if shown.better_on > 3 * shown.worse_on + 20 {
            assert!(shown.better.points > shown.other.points, "{shown:?}");
            gains += 1;
        }
    }
    assert!(gains > 5);
}

#[test]
fn ids_are_the_same_in_json() {
    for principle in Principle::ALL {
        assert_eq!(serde_json::to_value(principle).unwrap(), principle.id());
    }
    for lesson in Lesson::ALL {
        assert_eq!(serde_json::to_value(lesson).unwrap(), lesson.id());
    }
}
