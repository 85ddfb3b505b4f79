//! The solver against other solvers' answers for deals of our own.
//!
//! `high.tsv` has North-South's tricks after each lead, by DDS as shipped in `endplay` 0.5.12. One deal in five
//! has freakishly long suits. In `low.tsv`, two searches that share no code with the solver agree on every row.

mod common;

use whist_rules::Play;
use whist_solver::{Limit, Position, Solver};

fn rows<const COLUMNS: usize>(text: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    text.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>().try_into().expect(row))
}

#[test]
fn every_lead_in_high_play() {
    let (mut solver, mut checked) = (Solver::new(Solver::FULL_DEAL_BYTES), 0);
    for [deal, leader, trump, leads] in rows(include_str!("high.tsv")) {
        let (leader, trump) = (leader.parse().unwrap(), (trump != "-").then(|| trump.parse().unwrap()));
        let position = Position::new(common::hands(deal), leader, &[], Play::High, trump).unwrap();
        let leads = leads.split(' ').map(|lead| lead.split_once('=').unwrap());
        let mut expected: Vec<_> =
            leads.map(|(card, tricks)| (card.parse().unwrap(), tricks.parse().unwrap())).collect();
        expected.sort();
        assert_eq!(solver.card_values(&position, Limit::NONE).unwrap()[..], expected, "{deal}");
        checked += 1;
    }
    assert_eq!(checked, 40);
}

/// Beyond ten cards a hand, only the first three of each length, unless `WHIST_CHECK_ALL` is set.
#[test]
fn low_play() {
    let (mut solver, mut checked) = (Solver::new(Solver::FULL_DEAL_BYTES), [0; 14]);
    for [deal, leader, tricks] in rows(include_str!("low.tsv")) {
        let position =
            Position::new(common::hands(deal), leader.parse().unwrap(), &[], Play::Low, None).unwrap();
        let cards = usize::from(position.tricks_left());
        if cards <= 10 || checked[cards] < 3 || common::check_all() {
            solver.clear();
            assert_eq!(solver.ns_tricks(&position, Limit::NONE), Ok(tricks.parse().unwrap()), "{deal}");
            checked[cards] += 1;
        }
    }
    assert!(checked[5..].iter().all(|&count| count >= 3), "{checked:?}");
}
