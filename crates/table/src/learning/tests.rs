use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_players::review::{MomentKind, Reviewer, Verdict};
use whist_rules::{Call, Preset, Seat};

use super::*;
use crate::{
    Occupant, PlayerId, Table, TableKind,
    log::{self, Event, Opening, StoredStep, Terms},
    seating,
};

const ID: MatchId = MatchId(1);
const ANN: PlayerId = PlayerId(12);
const BO: PlayerId = PlayerId(99);

/// A hand in which everyone bids low and plays their lowest card. Ann, who is South, should have granded.
struct Logged {
    table: Table,
    log: Vec<StoredStep>,
}

impl Logged {
    fn bid(known: bool) -> Logged {
        let rules = Preset::Minnesota.into();
        let terms = Terms { rules, cut_for_partners: false, clock: None, rated: false, level: None };
        let opening = Opening::new(TableKind::Friends, terms);
        let mut it = Logged { table: Table::new(ID, opening.clone(), 0), log: Vec::new() };
        it.add(Event::Opened(opening.into()));
        Seat::ALL.into_iter().for_each(|seat| it.seat(seat, PlayerId(10 + seat.index() as i64)));
        for mut event in seating::start(&it.table, &mut ChaCha8Rng::seed_from_u64(3)) {
            if let Event::Dealt { known: chosen, .. } = &mut event {
                *chosen = known;
            }
            it.add(event);
        }
        for seat in Seat::ALL {
            let bid = it.table.hand().unwrap().view(seat).plain_bid(Call::Low);
            it.add(Event::Bid { seat, bid, command: Some(1) });
        }
        it
    }

    fn add(&mut self, event: Event) {
        let (events, seq) = ([event], self.table.seq);
        self.table = self.table.after(&events, 0).unwrap();
        self.log.push(StoredStep { seq, at: seq.into(), body: log::encode(&events) });
    }

    fn seat(&mut self, seat: Seat, player: PlayerId) {
        self.add(Event::Seated { seat, occupant: Some(Occupant::Person(player)) });
    }

    fn play(&mut self, tricks: usize, command: Option<u32>) {
        for _ in 0..4 * tricks {
            let hand = self.table.hand().unwrap();
            let (seat, card) = (hand.to_play().unwrap(), hand.legal_cards().lowest().unwrap());
            self.add(Event::Played { seat, card, command });
        }
    }

    fn findings(&self, player: PlayerId) -> Findings {
        let mut judge = Judge::new(OwnHand::all(ID, &self.log, player).unwrap().remove(0));
        std::iter::repeat_with(|| judge.step()).flatten().next().unwrap()
    }
}

#[test]
fn findings_agree_with_the_review_and_hold_only_a_persons_own_moves() {
    let mut hand = Logged::bid(false);
    hand.play(3, Some(1));
    assert!(OwnHand::all(ID, &hand.log, ANN).unwrap().is_empty(), "a hand in play is secret");
    // Her third card is taken back, and a computer plays that trick and the next for her.
    hand.add(Event::TookBack { seat: Seat::South, cards: 8, command: 2 });
    hand.play(2, None);
    hand.play(3, Some(1));
    hand.seat(Seat::South, BO);
    hand.play(6, Some(1));
    let (ann, bo) = (hand.findings(ANN), hand.findings(BO));
    assert_eq!((ann.cards, bo.cards, ann.at), (5, 6, hand.log.last().unwrap().at));
    assert_eq!(hand.findings(PlayerId(5)).cards, 0);

    let mut reviewer = Reviewer::new(hand.table.hand().unwrap(), Seat::South).unwrap();
    while reviewer.review().cards.len() < 13 {
        reviewer.step();
    }
    let review = reviewer.review();
    let in_review = |tricks: &[usize]| -> Vec<_> {
        let cards = review.cards.iter().filter(|card| tricks.contains(&(card.index / 4)));
        cards.filter(|card| card.verdict == Verdict::Mistake).map(|card| (card.index, card.cost)).collect()
    };
    let found = |findings: &Findings| -> Vec<_> {
        findings.mistakes.iter().filter_map(|it| Some((usize::from(it.index?), it.cost))).collect()
    };
    assert_eq!(found(&ann), in_review(&[0, 1, 4, 5, 6]));
    assert_eq!(found(&bo), in_review(&[7, 8, 9, 10, 11, 12]));
    assert!(
        !found(&ann).is_empty() && !in_review(&[2, 3]).is_empty(),
        "{:?}",
        in_review(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])
    );
    let bad_bid = review.moments.iter().any(|it| it.index.is_none() && it.kind == MomentKind::Mistake);
    assert!(
        bad_bid && ann.mistakes[0].index.is_none() && bo.mistakes.iter().all(|it| it.index.is_some()),
        "{:?}",
        review.bid
    );

    for mistake in &ann.mistakes {
        let view = ann.revisit(mistake, &hand.table).unwrap().view;
        assert_eq!(view.plays().map(|plays| plays.cards().len() as u8), mistake.index);
        let elsewhere = Mistake { index: Some(51), ..mistake.clone() };
        assert!(ann.revisit(&elsewhere, &hand.table).is_none());
    }
}

#[test]
fn a_chosen_deal_is_not_judged() {
    let mut hand = Logged::bid(true);
    hand.play(13, Some(1));
    assert_eq!((hand.findings(ANN).cards, hand.findings(ANN).mistakes), (0, Vec::new()));
}

fn findings(table: i64, hand: u32, at: i64) -> Findings {
    let (played, better) = (Choice::Call(Call::Grand), Choice::Call(Call::Low));
    let mistake = Mistake { index: None, played, better, cost: at as f32, principle: None, solved: false };
    let (table, seat) = (MatchId(table), Seat::South);
    Findings { table, hand, seat, at, version: VERSION, cards: 13, mistakes: vec![mistake] }
}

#[test]
fn a_mistake_stays_solved_when_a_newer_coach_judges_the_hand_again() {
    let mut learning = Learning::default();
    learning.keep(Findings { version: VERSION - 1, ..findings(1, 1, 5) });
    learning.keep(findings(1, 2, 3));
    assert_eq!(learning.lacking(&[(ID, 3)], 9), [(ID, 3), (ID, 1)]);
    assert_eq!(learning.due().iter().map(|(hand, _)| hand.hand).collect::<Vec<_>>(), [1, 2]);
    learning.mark(&Mark::Mistake(Place { table: ID, hand: 1, index: None })).unwrap();
    let old = learning.clone();
    learning.keep(findings(1, 1, 5));
    learning.merge(old);
    assert_eq!((learning.due().len(), learning.lacking(&[(ID, 2)], 9)), (1, vec![]));
}

#[test]
fn the_size_is_bounded_and_an_old_match_can_still_be_judged_whole() {
    let mut learning = Learning::default();
    (100..500).for_each(|table| learning.keep(findings(table, 1, table)));
    (1..=200).for_each(|hand| learning.keep(findings(1, hand, 0)));
    let recent: Vec<_> = (100..500).rev().map(|table| (MatchId(table), 1)).collect();
    assert_eq!(learning.hands.len(), MOST_HANDS);
    assert_eq!(learning.lacking(&[(ID, 200)], Scope::Match(ID).most_hands()), []);
    assert_eq!(learning.lacking(&recent, Scope::Recent.most_hands()), []);

    let marked = (0..3000).filter(|id| learning.mark(&Mark::Puzzle(id.to_string())).is_ok());
    assert_eq!(marked.count(), MOST_PUZZLES);
    for id in [String::new(), "x".repeat(41), "a\nb".into()] {
        assert_eq!(learning.mark(&Mark::Lesson(id)).unwrap_err().cause, Cause::Malformed);
    }
}

#[test]
fn what_was_stored_is_read() {
    let stored = r#"{"lessons":["low"],"puzzles":["0123456789ab"],"hands":[{"table":"000000000001","hand":2,"seat":"S","at":9,"version":1,"cards":13,"mistakes":[{"index":null,"played":"grand","better":"low","cost":1.5,"principle":null,"solved":true},{"index":6,"played":"H7","better":"HJ","cost":0.75,"principle":"third_hand_high","solved":false}]}]}"#;
    let learning: Learning = serde_json::from_str(stored).unwrap();
    assert_eq!(serde_json::to_string(&learning).unwrap(), stored);
    assert_eq!((learning.hands[0].points_lost(), learning.due().len()), (2.25, 1));
}

#[test]
fn the_principles_that_cost_most_are_those_of_the_latest_hands() {
    let mut learning = Learning::default();
    for at in 1..=70 {
        let mut hand = findings(at, 1, at);
        let (id, cost) = match at {
            ..=10 => ("duck_high", 9.0),
            11 => ("third_hand_high", 5.0),
            12..=14 => ("second_hand_low", 2.0),
            _ => ("since_forgotten", 1.0),
        };
        (hand.mistakes[0].principle, hand.mistakes[0].cost) = (Some(id.into()), cost);
        learning.keep(hand);
    }
    let found: Vec<_> =
        learning.weaknesses().iter().map(|it| (it.principle.id(), it.mistakes, it.points)).collect();
    assert_eq!(found, [("second_hand_low", 3, 6.0), ("third_hand_high", 1, 5.0)]);
}
