use std::collections::HashSet;

use whist_rules::{Bid, Card, Move, View};

use super::{
    fairness::{LONG, Lead},
    notation::{Entry, read_position},
    *,
};
use crate::protocol::{read_request, write_request};

fn position(fields: &str) -> View {
    read_position(&mut fields.split('|')).unwrap()
}

fn play(card: &str) -> Move {
    Move::Play(card.parse().unwrap())
}

#[test]
fn every_puzzle_could_arise_and_its_principle_sets_the_answer_apart() {
    for (puzzle, line) in all().iter().zip(include_str!("set.tsv").lines()) {
        let Puzzle { view, answer, tempting, .. } = puzzle;
        assert_eq!(Entry::read(line).unwrap().write(), line);
        // The bots' reader refuses any view that no deal could give.
        assert_eq!(read_request(&write_request(view)).unwrap().public, view.public, "{line}");
        assert!(!are_alike(view, *answer, *tempting), "{line}");
        let holds = |choice: &Move| puzzle.principle.unwrap().holds(view, choice.card().unwrap());
        assert!(holds(answer) && !holds(tempting), "run `puzzles choose` to label it afresh: {line}");
    }
}

#[test]
fn the_set_is_large_and_varied_and_runs_from_easy_to_hard() {
    assert!(all().len() >= 300);
    assert_eq!(all().iter().map(|puzzle| &puzzle.id).collect::<HashSet<_>>().len(), all().len());
    assert!(all().is_sorted_by_key(|puzzle| puzzle.difficulty));
    for topic in Topic::ALL {
        let levels: HashSet<_> = Filter::Topic(topic).puzzles().map(|puzzle| puzzle.difficulty).collect();
        assert!(Filter::Topic(topic).puzzles().count() >= 30 && levels.len() >= 2, "{topic:?}");
    }
    let counts = Principle::ALL.map(|principle| Filter::Principle(principle).puzzles().count());
    assert!(counts.iter().filter(|&&count| count > 0).count() >= 30);
    assert!(counts.iter().all(|&count| count < 24), "{counts:?}");
}

#[test]
fn a_sample_is_fair_on_fresh_layouts_and_only_its_answers_are_right() {
    for puzzle in all().iter().step_by(all().len() / 16) {
        let lead = Lead::measure(&puzzle.view, LONG, 2026);
        assert!(lead.proves(&puzzle.view, puzzle.answer), "{puzzle:?}");
        assert!(!lead.proves(&puzzle.view, puzzle.tempting));
        let judgements = puzzle.judge_all();
        assert_eq!(
            judgements.len(),
            if puzzle.view.is_to_bid() { 2 } else { puzzle.view.legal_cards().len() }
        );
        for Judgement { choice, right, principle, reason } in judgements {
            assert_eq!(right, are_alike(&puzzle.view, choice, puzzle.answer));
            if choice == puzzle.answer || choice == puzzle.tempting {
                assert_eq!(principle, puzzle.principle);
                assert!(reason.contains(principle.unwrap().name()), "{reason}");
            }
        }
    }
}

#[test]
fn beside_ones_own_mistake_every_card_that_does_as_well_is_right() {
    // Either suit of winners may be cashed first, and either of the others gives the lead away.
    let view = position("high|E|C5|AKQJT.AKQJ.2.432|");
    let puzzle = Puzzle::from_mistake(view, play("SA"), play("C2"), None);
    let judged = |card| puzzle.judge(play(card)).map(|judgement| judgement.right);
    assert_eq!(["SA", "ST", "HA"].map(judged), [Some(true); 3]);
    assert_eq!(["C2", "C4", "D2", "DA"].map(judged), [Some(false), Some(false), Some(false), None]);
    assert!(
        !Lead::measure(&view, LONG, 1).proves(&view, puzzle.answer),
        "two good cards make no fair puzzle"
    );
}

#[test]
fn a_bid_is_judged_by_its_colour() {
    let puzzle = Filter::Topic(Topic::Bidding).puzzles().next().unwrap();
    let colour = |card: Card| card.suit().colour();
    for card in puzzle.view.hand.into_iter().step_by(4) {
        let right = puzzle.judge(Move::Bid(Bid::Card(card))).unwrap().right;
        assert_eq!(right, colour(card) == colour(puzzle.answer.card().unwrap()));
    }
}

#[test]
fn an_id_stays_what_players_have_stored() {
    assert_eq!(id_of(&position("high|S|D5S2|.76.A9875.A8653|HQD3HA8")), "2307df7c0b66");
}

#[test]
fn the_next_puzzle_is_the_easiest_unsolved_and_missed_ones_come_round() {
    let filter = Filter::Topic(Topic::Low);
    let low: Vec<_> = filter.puzzles().collect();
    assert_eq!(next(Filter::All, |_| false, None), all().first());
    assert_eq!(next(filter, |puzzle| puzzle == low[0], Some("gone")), Some(low[1]));
    assert_eq!(next(filter, |puzzle| puzzle == low[2], Some(&low[1].id)), Some(low[3]));
    assert_eq!(next(filter, |puzzle| puzzle != low[1], Some(&low[5].id)), Some(low[1]));
    assert_eq!(next(filter, |_| true, None), None);
    assert_eq!(find(&low[7].id), Some(low[7]));
}
