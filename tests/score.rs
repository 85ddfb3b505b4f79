//! `whist score`.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

use serde_json::{Value, json};

const MATCHES: &str = include_str!("data/matches.jsonl");

fn score(input: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_ref()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_whist"));
    command.args(["score", "-"]).args(flags).stdin(Stdio::from(file.reopen().unwrap())).output().unwrap()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn scores(input: impl AsRef<[u8]>) -> Vec<Value> {
    let output = score(input, &["--json"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    lines(&String::from_utf8(output.stdout).unwrap())
}

fn refusal(input: impl ToString) -> String {
    let output = score(input.to_string(), &["--json"]);
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

fn record(preset: &str) -> Value {
    lines(MATCHES).into_iter().find(|record| record["rules"]["preset"] == preset).unwrap()
}

#[test]
fn agrees_with_an_independent_referee() {
    assert_eq!(scores(MATCHES), lines(include_str!("data/scores.jsonl")));
    assert_eq!(
        scores(include_str!("data/house-matches.jsonl")),
        lines(include_str!("data/house-scores.jsonl"))
    );
    let vectors = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/vectors");
    for set in ["", "house-"] {
        let read = |name: &str| fs::read_to_string(vectors.join(format!("{set}{name}.jsonl")));
        match read("matches") {
            Ok(all) => assert_eq!(scores(all), lines(&read("scores").unwrap())),
            Err(_) => println!("skipped the full set: ../shared is not here"),
        }
    }
}

#[test]
fn reads_records_as_people_save_them() {
    let clean = record("minnesota");
    let pretty = serde_json::to_string_pretty(&clean).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let loose = clean
        .to_string()
        .replace('T', "10")
        .replace("\"S1", "\"s1")
        .replace("\"HA\"", "\"ha\"")
        .replace("N:", "n:");
    for saved in
        [format!("\u{feff}\r\n\r\n{}\r\n\r\n", pretty.replace('\n', "\r\n")).into(), utf16, loose.into()]
    {
        assert_eq!(scores(saved), scores(clean.to_string()));
    }
}

#[test]
fn unturned_bids_may_be_left_out_and_other_fields_added() {
    let game = whist_rules::record::read(&record("minnesota").to_string())
        .next()
        .unwrap()
        .1
        .unwrap()
        .replay()
        .unwrap();
    let mut sparse = record("minnesota");
    for (written, hand) in sparse["hands"].as_array_mut().unwrap().iter_mut().zip(game.hands()) {
        written["bids"]
            .as_object_mut()
            .unwrap()
            .retain(|seat, _| hand.public().shown[seat.parse().unwrap()].is_some());
        written["note"] = json!("a fine hand");
    }
    sparse["names"] = json!({"N": "Ann"});
    assert!(
        sparse["hands"].as_array().unwrap().iter().any(|hand| hand["bids"].as_object().unwrap().len() < 4)
    );
    assert_eq!(scores(sparse.to_string()), scores(record("minnesota").to_string()));
}

#[test]
fn names_the_place_and_the_cause_of_a_fault() {
    let first_play = record("minnesota")["hands"][1]["plays"][0].clone();
    let cases = [
        ("minnesota", "/hands/1/plays/9", first_play, "hand 2, trick 3: ", "does not hold"),
        ("minnesota", "/hands/0/plays/4", json!("S1"), "hand 1, trick 2: ", "\"S1\" is not a card"),
        (
            "minnesota",
            "/hands/1/dealer",
            record("minnesota")["hands"][0]["dealer"].clone(),
            "hand 2: ",
            "the deal is",
        ),
        ("minnesota", "/hands/0/plays", json!([]), "hand 2: ", "not finished"),
        ("minnesota", "/hands/0/bids", json!({}), "hand 1, bids: ", "bid is missing"),
        ("minnesota", "/hands/0/bids/N", json!("grand"), "hand 1, bids: ", "instead of a marker"),
        ("minnesota", "/hands/0/deal", json!("N:A... K... Q... J..."), "hand 1, deal: ", "not 13"),
        ("minnesota", "/format", json!(2), "", "format 2"),
        ("minnesota", "/rules", json!({"preset": "bridge"}), "rules, preset: ", "is not a preset"),
        ("minnesota", "/rules", json!({"preset": "minnesota", "targt": 7}), "rules", "unknown field `targt`"),
        ("minnesota", "/rules", json!({"preset": "minnesota", "target": 101}), "rules: ", "from 1 to 100"),
        ("minnesota", "/rules", json!({"preset": "minnesota", "target": 1}), "hand 2: ", "already over"),
        ("classic", "/rules", json!({"preset": "classic", "hands": 4, "target": 7}), "rules: ", "not both"),
        ("classic", "/rules", json!({"preset": "classic", "set_points": 1}), "rules: ", "not an option"),
        ("classic", "/hands/0/turned", Value::Null, "hand 1: ", "needs a turned card"),
    ];
    for (preset, pointer, value, place, cause) in cases {
        let mut broken = record(preset);
        *broken.pointer_mut(pointer).unwrap() = value;
        let message = refusal(broken);
        assert!(
            message.contains(&format!("line 1: {place}")) && message.contains(cause),
            "{pointer}: {message}"
        );
    }
    assert!(refusal(" \n").contains("holds no match record"));
}

#[test]
fn a_bad_line_does_not_hide_the_others() {
    let good = record("short").to_string();
    let output = score(format!("{good}\n{}\n{good}\n", &good[..100]), &["--json"]);
    assert!(
        !output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("line 2: not valid JSON")
    );
    assert_eq!(String::from_utf8_lossy(&output.stdout).lines().count(), 2);
}

#[test]
fn checks_a_deal_against_its_hash() {
    let mut hand = json!({
        "dealer": "N", "deal": "N:J4.T72.J.AKQ9864 9.KJ43.QT9763.J5 AK732.AQ96.42.72 QT865.85.AK85.T3", "turned": "DJ",
        "plays": [], "salt": "ab".repeat(32), "hash": "e1a6bcf25bfda2272022135fcfdac056f137f1c46b665bd9082a2714b5e95ad0",
    });
    let with =
        |hand: &Value| json!({"format": 1, "rules": {"preset": "classic"}, "hands": [hand]}).to_string();
    scores(with(&hand));
    hand["turned"] = json!("SJ");
    assert!(refusal(with(&hand)).contains("do not give the hash"));
}

#[test]
fn prints_a_sheet_for_people() {
    let sheet = String::from_utf8(score(record("minnesota").to_string(), &[]).stdout).unwrap();
    assert!(
        sheet.contains("high, East granded")
            && sheet.contains("Total: North-South 16, East-West 7. North-South win."),
        "{sheet}"
    );
}
