//! `whist bot` and `whist bots`, as their users run them.

use std::{
    io::{Seek, Write},
    process::{Command, Output},
};

use serde_json::{Value, json};

fn whist(args: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_whist")).args(args).stdin(file).output().unwrap()
}

fn lines_of(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
}

/// The manual's request, with some fields changed: South is to follow to East's six of diamonds.
fn request(changes: Value) -> String {
    let line = include_str!("../docs/bots.md").lines().find(|line| line.starts_with("{\"ask\"")).unwrap();
    let mut request: Value = line.parse().unwrap();
    request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    format!("{request}\n")
}

#[test]
fn every_listed_player_answers_and_so_do_the_three_unlisted() {
    let listed = lines_of(&whist(&["bots", "--json"], ""));
    assert_eq!(listed.len(), 8);
    assert!(listed.is_sorted_by_key(|player| player["level"].as_u64().unwrap()));
    let names = listed.iter().map(|player| player["name"].as_str().unwrap());
    for name in names.chain(["random", "baseline", "champion", "Tilda"]) {
        let replies = lines_of(&whist(&["bot", name], request(json!({}))));
        assert!(replies == [json!({"choice": "D2"})] || replies == [json!({"choice": "D4"})], "{name}");
    }
    assert!(String::from_utf8_lossy(&whist(&["bots"], "").stdout).contains("Aurora"));
}

#[test]
fn one_seed_gives_one_reply_however_the_request_is_written() {
    let plain = request(json!({}));
    let dressed =
        request(json!({"mood": [1], "rules": {"preset": "classic", "jokers": 0}, "legal": ["d2", "D4"]}));
    let input = format!("\u{feff}{plain}\n{}{}", dressed.replace('\n', "\r\n"), plain.trim());
    let choices = (0..12).map(|seed| {
        let replies = lines_of(&whist(&["bot", "random", "--seed", &seed.to_string()], &input));
        assert_eq!(replies, [&replies[0]; 3].map(Value::clone));
        replies[0].to_string()
    });
    assert_eq!(choices.collect::<std::collections::HashSet<_>>().len(), 2);
}

#[test]
fn a_request_is_decoded_like_any_other_text() {
    let line = request(json!({"name": "Bjørn"}));
    let latin1: Vec<u8> = line.chars().map(|letter| letter as u8).collect();
    for input in [latin1, format!("\u{feff}{line}").into()] {
        assert_eq!(lines_of(&whist(&["bot", "baseline"], input.repeat(2))), vec![json!({"choice": "D2"}); 2]);
    }
}

#[test]
fn a_bad_request_is_refused_with_its_line_and_cause() {
    let minnesota = |mut changes: Value| {
        for (field, value) in
            [("rules", json!({"preset": "minnesota"})), ("turned", json!(null)), ("trump", json!(null))]
        {
            changes[field] = value;
        }
        request(changes)
    };
    for (bad, cause) in [
        ("{\"ask\": \n".into(), "not valid JSON"),
        ("[1]\n".into(), "a request is a JSON object"),
        ("{\0}\0\n".into(), "requests must be in UTF-8"),
        ("{}\n".into(), "missing field `ask`"),
        (" ".repeat(100_000), "at most 64 KB"),
        (request(json!({"seat": "X"})), "`seat`: "),
        (request(json!({"plays": ["D1"]})), "`plays[0]`: "),
        (request(json!({"ask": "bid"})), "this game has no bidding"),
        (request(json!({"seat": "W"})), "it is South's turn, not West's"),
        (request(json!({"plays": ["D4"]})), "the four of diamonds appears twice"),
        (request(json!({"plays": vec!["D6"; 60]})), "the hand is over"),
        (request(json!({"hand": ["D2", "D4"]})), "`hand` has 2 different cards, where 13 are due"),
        (request(json!({"legal": ["SA"]})), "`legal` should be D4, D2"),
        (request(json!({"trump": "H"})), "`trump` is not the suit of `turned`"),
        (request(json!({"turned": "C7"})), "North showed the seven of clubs, which is not theirs"),
        (request(json!({"play": "low"})), "this game has no bidding"),
        (request(json!({"score": {"NS": -1, "EW": 0}})), "`score` must be from 0"),
        (request(json!({"rules": {"preset": "robber"}, "games": {"NS": 1, "EW": 1}})), "the rubber is over"),
        (minnesota(json!({"grander": "N", "score": {"NS": 13, "EW": 0}})), "`score` must be from 0 to 12"),
        (minnesota(json!({})), "a high hand has a `grander`"),
        (minnesota(json!({"grander": "N", "shown": {"N": "H2"}})), "does not agree with `grander`"),
        (minnesota(json!({"play": "low", "shown": {"E": "low"}})), "East holds a red card"),
        (
            request(json!({"leader": "W", "plays": ["C3", "H2", "H3"]})),
            "trick 1: North must follow suit in clubs",
        ),
        (
            request(json!({"leader": "S", "dealer": "E", "plays": ["DA", "H2", "H3", "H4"],
                "hand": ["SA", "SK", "S7", "S3", "S2", "HA", "HQ", "H9", "H6", "D4", "C7", "C2"]})),
            "no layout of the unseen cards fits",
        ),
    ] {
        let output = whist(&["bot", "baseline"], request(json!({})) + &bad);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.starts_with("whist: line 2: ") && message.contains(cause), "{cause}: {message}");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"{\"choice\":\"D2\"}\n"[..]));
    }
}
