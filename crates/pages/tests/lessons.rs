//! Every lesson is legal, and its advice is sound.

use whist_pages::learn::{
    lesson::{LEARNER, Turn, cards},
    scripts::script,
};
use whist_players::{
    builtin,
    coach::{Lesson, Principle},
    review::{BidReview, Reviewer, Verdict, judge_card},
};
use whist_rules::{BySeat, Call, Hand, Move};

/// The rules crate plays each script here, and an illegal card panics.
fn turns(lesson: Lesson) -> Vec<Turn> {
    script(lesson).examples.iter().flat_map(|example| example.turns()).collect()
}

fn every_turn() -> impl Iterator<Item = Turn> {
    Lesson::ALL.into_iter().flat_map(turns)
}

fn played_out(mut hand: Hand) -> Hand {
    while let Some(seat) = hand.to_play() {
        hand.play(seat, hand.legal_cards().lowest().unwrap()).unwrap();
    }
    hand
}

/// The review weighs both calls from the cards as dealt, however the hand went on.
fn review_of_bid(mut hand: Hand) -> BidReview {
    hand.bid_all(BySeat::from_fn(|seat| Some(hand.view(seat).plain_bid(Call::Low)))).unwrap();
    let mut reviewer = Reviewer::new(&played_out(hand), LEARNER).unwrap();
    reviewer.step();
    reviewer.review().bid.clone().unwrap()
}

#[test]
fn each_step_is_one_turn_with_a_reply_to_every_choice() {
    for example in Lesson::ALL.into_iter().flat_map(|lesson| script(lesson).examples) {
        let turns = example.turns();
        assert_eq!(turns.len(), example.steps.len(), "{}", example.deal);
        for (index, turn) in turns.iter().enumerate() {
            let (step, view, question) = (turn.step, turn.view(), turn.question());
            assert_eq!(cards(step.trick).count(), if view.is_to_bid() { 0 } else { 4 }, "{}", step.prompt);
            assert!(step.also.is_empty() || index + 1 == turns.len(), "nothing follows: {}", step.prompt);
            assert!(turn.right.iter().all(|&choice| view.allows(choice)), "{}", step.prompt);
            for card in step.replies.iter().flat_map(|(list, _)| cards(list)).map(Move::Play) {
                assert!(view.allows(card) && !turn.right.contains(&card), "{card:?}: {}", step.prompt);
            }
            let mut winners: Vec<_> =
                question.choices.iter().flat_map(|it| &it.then).map(|it| &it.winners).collect();
            winners.dedup();
            assert_eq!(winners.len(), 1, "one praise must fit every right card: {}", step.prompt);
            for words in question.choices.iter().map(|choice| &choice.reply).chain([&question.prompt]) {
                // More would need scrolling on a small phone.
                assert!((10..=160).contains(&words.chars().count()), "{words:?} at {}", step.prompt);
            }
        }
    }
}

#[test]
fn no_card_or_bid_that_a_lesson_asks_for_is_a_mistake() {
    let mut faults = Vec::new();
    for turn in every_turn() {
        let view = turn.view();
        for &choice in &turn.right {
            let better = match choice {
                Move::Play(card) => {
                    let review = judge_card(&view, card);
                    eprintln!(
                        "DBG {} {card} {:?} {} {}",
                        turn.step.trick, review.verdict, review.champion, review.cost
                    );
                    (review.verdict == Verdict::Mistake)
                        .then(|| format!("{} by {}", review.champion, review.cost))
                }
                Move::Bid(bid) => {
                    let (review, call) =
                        (review_of_bid(turn.hand), view.rules.minnesota().unwrap().call_of(bid));
                    (review.champion != call).then(|| format!("{:?} by {}", review.champion, review.cost))
                }
            };
            faults.extend(
                better.map(|better| format!("{choice:?} is beaten by {better}: {}", turn.step.prompt)),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_principle_is_true_of_the_card_that_it_is_taught_by() {
    let mut faults = Vec::new();
    for turn in every_turn() {
        let Some(principle) = turn.step.principle else { continue };
        if !principle.holds(&turn.view(), turn.right[0].card().unwrap()) {
            faults.push(format!("{principle:?}: {}", turn.step.prompt));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_lesson_plays_out_some_of_its_own_principles() {
    for lesson in Lesson::ALL {
        let own: Vec<_> = Principle::ALL.into_iter().filter(|it| it.lesson() == lesson).collect();
        let taught =
            own.iter().filter(|&&it| turns(lesson).iter().any(|turn| turn.step.principle == Some(it)));
        assert!(taught.count() >= own.len().min(2), "{lesson:?} has {own:?}");
    }
}

#[test]
fn the_first_hand_is_played_to_the_score_that_it_tells() {
    let hand = played_out(turns(Lesson::FirstHand).pop().unwrap().hand);
    assert_eq!((hand.outcome().unwrap().tricks.0, hand.score().unwrap().points.0), ([9, 4], [3, 0]));
}

#[test]
fn tilda_really_plays_the_cards_whose_meaning_is_taught() {
    let tilda = builtin("tilda").unwrap();
    let mut faults = Vec::new();
    for example in script(Lesson::Partner).examples {
        let mut hand = example.turns()[0].hand.rewound(0);
        for card in example.steps.iter().flat_map(|step| cards(step.trick)) {
            let seat = hand.to_play().unwrap();
            if seat == LEARNER.partner() && tilda.play(&hand.view(seat), 0) != card {
                faults.push(format!("{} for {card} in {}", tilda.play(&hand.view(seat), 0), example.deal));
            }
            hand.play(seat, card).unwrap();
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
