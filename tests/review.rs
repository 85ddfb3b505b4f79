//! `whist review`.

use std::{
    io::Write,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};
use whist_rules::{BySeat, Call, Dealing, HandRecord, Match, Preset, Record, Seat};

/// North has granded and thrown tricks away; the other bids are missing, and the second hand is unfinished.
fn record() -> Value {
    let deal = "N:AKQJT32.AK.AK.AK 97.QJ52.Q984.JT2 6.8763.762.97543 854.T94.JT53.Q86".parse().unwrap();
    let mut game = Match::new(Preset::Minnesota.into(), Seat::North);
    for cards in [52, 5] {
        game.deal(Dealing { deal, turned: None }).unwrap();
        let dealer = game.hand().unwrap().public().dealer;
        let grand = game.view(dealer).unwrap().plain_bid(Call::Grand);
        game.bid_all(BySeat::from_fn(|seat| (seat == dealer).then_some(grand))).unwrap();
        for _ in 0..cards {
            let card = game.hand().unwrap().legal_cards().lowest().unwrap();
            game.play(game.to_play().unwrap(), card).unwrap();
        }
    }
    let mut record = json!(Record::new(game.rules(), game.hands().iter().map(HandRecord::from).collect()));
    record["computers"] = json!(["E", "S", "W"]);
    record
}

fn review(input: &str, flags: &[&str]) -> (Output, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whist"));
    command.args(["review", "-"]).args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into());
    (output, out, errors)
}

#[test]
fn it_reviews_the_finished_hands_of_the_people() {
    let (output, out, errors) = review(&record().to_string(), &[]);
    assert!(output.status.success() && errors.is_empty(), "{errors}");
    assert!(
        out.starts_with("Hand 1, North: high, North granded.") && out.matches("Hand ").count() == 1,
        "{out}"
    );
    for words in ["Bid  grand    grand     best", "MISTAKE", ", a mistake. ", "of which the cards +"] {
        assert!(out.contains(words), "{words} in {out}");
    }
}

#[test]
fn a_broken_record_does_not_hide_the_next_and_a_missing_bid_is_null() {
    let (output, out, errors) = review(&format!("{{\"format\": 1\n{}", record()), &["--json", "--seat", "w"]);
    assert!(!output.status.success() && errors.contains("line 1: not valid JSON"), "{errors}");
    let report: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(json!(["line", "hand", "seat", "call"].map(|key| &report[key])), json!([2, 1, "W", null]));
    assert_eq!(report["cards"].as_array().unwrap().len(), 13);
}

#[test]
fn it_says_why_there_is_nothing_to_review() {
    let record = record().to_string();
    for (input, flags, words) in [
        ("", &[][..], "holds no match record"),
        (&record, &["--hand", "2"], "hand 2 is not finished"),
        (&record, &["--hand", "3"], "there is no hand 3"),
        (&record.replacen("\"plays\":[", "\"plays\":[\"SA\",", 1), &[], "hand 1, trick 1"),
    ] {
        let (output, out, errors) = review(input, flags);
        assert!(!output.status.success() && out.is_empty() && errors.contains(words), "{errors}");
    }
}
