//! The solver against the DDS project's own lists, where `../shared` stands beside the repository.
//! `solved.rs` does not need them.
//!
//! A sample runs by default. `WHIST_CHECK_ALL=1` runs everything, which takes some minutes.

mod common;

use whist_rules::{Card, Play, Rank, Seat, Suit};
use whist_solver::{Limit, Position, Solver};

const LISTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/outside/dds");

/// A deal from the DDS project's lists, with the numbers on its `PBN`, `FUT` and `TABLE` lines.
struct DdsRecord {
    deal: String,
    heading: Vec<usize>,
    leads: Vec<usize>,
    table: Vec<usize>,
}

fn dds_records(sample: usize) -> Vec<DdsRecord> {
    let mut records = Vec::new();
    if !std::path::Path::new(LISTS).exists() {
        eprintln!("skipped: there is no ../shared/outside/dds");
        return records;
    }
    for list in ["list100", "list1000"] {
        let text = std::fs::read_to_string(format!("{LISTS}/{list}.txt")).unwrap();
        let before = records.len();
        for record in text.split("\nPBN ").skip(1) {
            let numbers = |line: &str| line.split(' ').map_while(|word| word.parse().ok()).collect();
            let line = |label| numbers(record.lines().find_map(|line| line.strip_prefix(label)).unwrap());
            let deal = record.split('"').nth(1).unwrap().into();
            records.push(DdsRecord {
                deal,
                heading: numbers(record),
                leads: line("FUT "),
                table: line("TABLE "),
            });
        }
        assert!(text.starts_with(&format!("NUMBER {} ", records.len() - before)));
    }
    records.truncate(if common::check_all() { usize::MAX } else { sample });
    records
}

impl DdsRecord {
    fn position(&self, strain: usize, leader: usize) -> Position {
        let trump = Suit::ALL.get(strain).copied();
        Position::new(common::hands(&self.deal), Seat::from_index(leader), &[], Play::High, trump).unwrap()
    }
}

fn ns_tricks(seat: usize, tricks: usize) -> u8 {
    (if seat.is_multiple_of(2) { tricks } else { 13 - tricks }) as u8
}

#[test]
fn dds_tables() {
    let mut solver = Solver::new(Solver::FULL_DEAL_BYTES);
    for (done, record) in dds_records(5).into_iter().enumerate() {
        if done.is_multiple_of(50) {
            eprintln!("{done} tables agree");
        }
        assert_eq!(record.table.len(), 20);
        for (entry, &tricks) in record.table.iter().enumerate() {
            let (strain, declarer) = (entry / 4, entry % 4);
            if declarer == 0 {
                solver.clear();
            }
            let found = solver.ns_tricks(&record.position(strain, declarer + 1), Limit::NONE);
            assert_eq!(found, Ok(ns_tricks(declarer, tricks)), "{} entry {entry}", record.deal);
        }
    }
}

#[test]
fn dds_leads() {
    let mut solver = Solver::new(Solver::FULL_DEAL_BYTES);
    for record in dds_records(20) {
        let (strain, leader) = (record.heading[2], record.heading[3]);
        let columns: Vec<_> = record.leads[1..].chunks(record.leads[0]).collect();
        let mut expected = Vec::new();
        for (i, &tricks) in columns[3].iter().enumerate() {
            let ranks = 1 << columns[1][i] | columns[2][i];
            for rank in (2..=14).filter(|rank| ranks >> rank & 1 == 1) {
                let card = Card::new(Suit::from_index(columns[0][i]), Rank::from_index(rank - 2));
                expected.push((card, ns_tricks(leader, tricks)));
            }
        }
        expected.sort();
        solver.clear();
        let found = solver.card_values(&record.position(strain, leader), Limit::NONE).unwrap();
        assert_eq!(found[..], expected, "{}", record.deal);
    }
}
