//! Positions with known answers, and the solver's limits and refusals.

mod common;

use std::sync::atomic::{AtomicBool, Ordering};

use whist_rules::{Card, Play, Seat, Suit};
use whist_solver::{Limit, Position, PositionError, Solver, Stopped};

/// Far harder than a random deal in low play.
const FREAK: &str = "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962";

fn low(deal: &str, leader: &str) -> Position {
    Position::new(common::hands(deal), leader.parse().unwrap(), &[], Play::Low, None).unwrap()
}

fn check_low(rows: &[(&str, &str, u8)]) {
    let mut solver = Solver::new(Solver::FULL_DEAL_BYTES);
    for &(deal, leader, tricks) in rows {
        assert_eq!(solver.ns_tricks(&low(deal, leader), Limit::NONE), Ok(tricks), "{deal}");
    }
}

#[test]
fn tempting_shortcuts_in_low_play_are_not_taken() {
    check_low(&[
        ("N:A..J. ...J4 .2..9 .5..2", "S", 1),     // Low is the total less high.
        ("N:4..Q. 9..2. A...5 .J.J.", "W", 1),     // Low is high with the ranks reversed.
        ("N:84... T.J.. .9.A. 2.4..", "S", 0),     // Top cards are sure tricks.
        ("N:A2... 3.3.. .T.K. J...8", "W", 0),     // Discard only a suit's lowest.
        ("N:A7.3.. 2..65. J..K.9 6.6.7.", "E", 2), // Discard only a suit's highest.
        ("N:.J4.5. T..T3. .Q8..5 .K5.8.", "S", 1), // Duck only with the highest card that ducks.
        ("N:T.2.. 95... A3... .K.Q.", "E", 1),     // Always duck an opponent's card.
        ("N:..Q.K ..J8. ..K3. A4...", "S", 1),     // Lead only a suit's lowest.
        ("N:9..J.QT T...KJ2 3.94.3. 6.73..3", "W", 2), // Fourth hand wins only with its highest.
    ]);
}

#[test]
fn a_hand_that_plays_before_the_high_cards_cannot_duck_just_under_them() {
    check_low(&[("N:T2... 85... J4... Q6...", "E", 1)]);
}

#[test]
fn longer_low_endings() {
    check_low(&[
        ("N:..A4.Q54 A..J97.2 .Q82.5.7 T.T5.2.3", "W", 2),
        ("N:K.K.QT8.A .A4.A5.Q8 82.9..972 .Q6.KJ4.T", "W", 4),
        ("N:.2.KJ84.K4 A74..52.AJ Q.Q73.A.Q8 T9.A54.3.7", "W", 5),
        ("N:K4.72.J8.T8 Q763.T9.Q.A 98.K84.T4.4 T2.5.A7.Q72", "E", 5),
        ("N:J964.Q..QT43 K8532.KT2..9 T.J954.KJ72. A7.3.A3.AK62", "S", 6),
        ("N:54.K3.K8.JT82 83.6.AJT75.73 T97.9854.4.94 AJ62..Q932.Q6", "W", 7),
        ("N:A8.QJ543..A942 J52.T982.3.J65 KQT97.6.KT9.QT 643.AK.QJ2.K87", "W", 6),
        ("N:AKQ87.JT.K4.983 5.A3.AJ2.KQJT42 T9.Q754.T765.A7 J432.K82.Q983.5", "S", 8),
    ]);
}

#[test]
fn the_duke_of_cumberland_should_not_have_led_a_trump() {
    let deal = common::hands("N:JT9876.T9876.QJ.- 5432.5432.-.65432 AKQ.AKQJ.AK.KJ97 -.-.T98765432.AQT8");
    let position = Position::new(deal, Seat::South, &[], Play::High, Some(Suit::Clubs)).unwrap();
    let values = Solver::new(1 << 24).card_values(&position, Limit::NONE).unwrap();
    assert_eq!(values.len(), 13);
    for (card, tricks) in values {
        assert_eq!(tricks, [6, 6, 1, 0][card.suit().index()], "{card}");
    }
}

#[test]
fn a_budget_stops_the_search_close_to_its_count() {
    for budget in [0, 1, 5_000, 50_000] {
        let mut solver = Solver::new(1 << 20);
        assert_eq!(solver.card_values(&low(FREAK, "W"), Limit::nodes(budget)), Err(Stopped::OutOfNodes));
        assert!((budget..budget + 2_000).contains(&solver.nodes()), "{} for {budget}", solver.nodes());
    }
}

#[test]
fn a_stopped_search_leaves_nothing_false_behind() {
    for (_, play, trump) in common::KINDS {
        for position in common::random_positions(1, 8, play, trump).take(30) {
            let expected = Solver::new(1 << 22).card_values(&position, Limit::NONE).unwrap();
            let mut solver = Solver::new(1 << 22);
            let resumed = (1..).find_map(|step| solver.card_values(&position, Limit::nodes(step * 20)).ok());
            assert_eq!(resumed, Some(expected));
        }
    }
}

#[test]
fn a_search_in_steps_gets_on_although_its_table_keeps_filling() {
    for position in common::random_positions(3, 10, Play::Low, None).take(5) {
        let mut roomy = Solver::new(1 << 24);
        let expected = roomy.ns_tricks(&position, Limit::NONE).ok();
        let mut cramped = Solver::new(1 << 17);
        let found =
            (0..200).find_map(|_| cramped.ns_tricks(&position, Limit::nodes(roomy.nodes() / 10)).ok());
        assert_eq!(found, expected);
    }
}

#[test]
fn another_thread_can_cancel() {
    let cancel = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let limit = Limit::NONE.or_cancelled(&cancel);
        let search = scope.spawn(move || Solver::new(1 << 20).ns_tricks(&low(FREAK, "W"), limit));
        std::thread::sleep(std::time::Duration::from_millis(20));
        cancel.store(true, Ordering::Relaxed);
        assert_eq!(search.join().unwrap(), Err(Stopped::Cancelled));
    });
}

#[test]
fn a_cleared_solver_repeats_its_search() {
    let position = common::random_positions(2, 9, Play::Low, None).next().unwrap();
    let mut solver = Solver::new(1 << 22);
    solver.ns_tricks(&position, Limit::NONE).unwrap();
    let first = solver.nodes();
    solver.clear();
    solver.ns_tricks(&position, Limit::NONE).unwrap();
    assert_eq!(solver.nodes(), 2 * first);
}

#[test]
fn a_finished_hand_has_no_tricks_and_no_cards() {
    let (over, mut solver) = (low("N:... ... ... ...", "N"), Solver::new(0));
    assert_eq!(solver.ns_tricks(&over, Limit::NONE), Ok(0));
    assert!(solver.card_values(&over, Limit::NONE).unwrap().is_empty());
}

#[test]
fn impossible_positions_are_refused() {
    let card = |name: &str| name.parse::<Card>().unwrap();
    let refusal = |deal, table: &[&str]| {
        let table: Vec<Card> = table.iter().map(|name| card(name)).collect();
        Position::new(common::hands(deal), Seat::North, &table, Play::High, None).unwrap_err()
    };
    assert_eq!(refusal("N:A... K... Q... J2...", &[]), PositionError::UnequalHands);
    assert_eq!(refusal("N:A... K... Q... J...", &["S2"]), PositionError::UnequalHands);
    assert_eq!(refusal("N:A... K... Q... A...", &[]), PositionError::RepeatedCard(card("SA")));
    assert_eq!(refusal("N:... K... Q... J...", &["SQ"]), PositionError::RepeatedCard(card("SQ")));
    assert_eq!(refusal("N:A... K... Q3... J4...", &["S2", "H2"]), PositionError::Revoke(card("H2")));
    assert_eq!(refusal("N:... ... ... ...", &["S2", "S3", "S4", "S5"]), PositionError::TrickOver);
}
