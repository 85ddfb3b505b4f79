//! Replays, reviews, and deals in and out.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use whist_players::review::VERSION;
use whist_rules::{Seat, written};

use crate::{
    Club,
    common::{PATIENCE, Person},
};

/// North deals and is sure to grand, so that no other bid is turned. North takes every trick.
const DEAL: &str = "N:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432";

pub async fn finished_review(person: &mut Person, path: &str) -> Value {
    let start = Instant::now();
    loop {
        let state = person.get(path).await.json();
        if state["done"] == true {
            return state;
        }
        assert!(state["progress"].as_f64().is_some() && start.elapsed() < PATIENCE, "{state}");
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

#[tokio::test]
async fn secrets_are_shown_only_when_their_time_has_come() {
    let club = Club::new().await;
    let (mut ann, mut stranger) = (club.guest("Ann").await, Person::visitor(&club.server.url));
    let practice = json!({"from": "deal", "deal": DEAL, "dealer": "N", "seat": "S"});
    let rules = json!({"preset": "minnesota", "target": 99});
    let mut request =
        json!({"kind": "computer", "rules": rules, "computers": {"level": 2}, "practice": practice});
    let table = ann.open_table(request.clone()).await;
    let paths = |hand: &str| {
        [
            format!("/t/{table}/hands/{hand}"),
            format!("/t/{table}/hands/{hand}/hand.pbn"),
            format!("/api/replay/{table}/{hand}"),
            format!("/api/review/{table}/{hand}/S"),
        ]
    };
    let [page, file, replay, review] = paths("1");
    let mut socket = ann.connect(&table).await;
    socket.act(json!({"type": "bid", "bid": "C6"})).await;
    socket.play_until(|socket| socket.cards_played() >= 48 && socket.next_action().is_some()).await;
    for path in ["1", "2", "0", "-1", "x", "99999999999"].into_iter().flat_map(paths) {
        assert_eq!(ann.get(&path).await.status, 404, "{path}");
    }

    socket.play_until(|socket| socket.cards_played() == 52).await;
    for path in paths("2") {
        assert_eq!(ann.get(&path).await.status, 404, "{path}");
    }
    assert_eq!(stranger.get(&page).await.status, 200);
    let (own, shared) = (ann.get(&replay).await.json(), stranger.get(&replay).await.json());
    assert_eq!((&shared["deal"], &shared["hand"]["contract"]["grander"]), (&json!(DEAL), &json!("N")));
    assert_eq!(shared["calls"], json!({"N": "grand", "E": null, "S": null, "W": null}));
    assert_eq!(["E", "S", "W"].map(|seat| shared["bids"][seat].is_null()), [true; 3]);
    assert_eq!(["E", "S", "W"].map(|seat| own["bids"][seat].as_str()), [None, Some("C6"), None]);
    let saved = written::read(&stranger.get(&file).await.text()).unwrap().boards.remove(0).unwrap();
    assert_eq!(saved.deal_string(), DEAL);

    // South's grand was foolish, but it stayed face down.
    let state = finished_review(&mut stranger, &review).await;
    assert_eq!(state["review"]["cards"].as_array().unwrap().len(), 13);
    assert!(state["review"]["moments"].as_array().unwrap().iter().all(|moment| !moment["index"].is_null()));
    assert_eq!(ann.get(&review).await.json(), state);
    let start = Instant::now();
    while club.store.review(table.parse().unwrap(), 1, Seat::South, VERSION).await.unwrap().is_none() {
        assert!(start.elapsed() < PATIENCE, "the review is never stored");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }

    request["rules"]["target"] = json!(1);
    let decided = ann.open_table(request).await;
    let mut socket = ann.connect(&decided).await;
    socket.act(json!({"type": "bid", "bid": "C6"})).await;
    socket.play_until(|socket| socket.cards_played() == 52).await;
    assert_eq!(stranger.get(&format!("/api/replay/{decided}/1")).await.json()["bids"]["S"], "C6");
}

#[tokio::test]
async fn a_stored_review_is_served_unless_it_is_of_another_version() {
    let club = Club::new().await;
    let (mut ann, table, mut socket) = club.alone(json!({"preset": "classic", "hands": 1})).await;
    socket.play_until(|socket| socket.is_over()).await;
    for (seat, version) in [(Seat::North, VERSION), (Seat::East, VERSION + 1)] {
        club.store.save_review(table.parse().unwrap(), 1, seat, version, "\"kept\"").await.unwrap();
        let state = ann.get(&format!("/api/review/{table}/1/{seat}")).await.json();
        assert_eq!(state == "kept", version == VERSION, "{state}");
    }
}

#[tokio::test]
async fn deals_are_read_as_saved_and_bad_ones_are_named() {
    let club = Club::new().await;
    let mut read = {
        let mut visitor = Person::visitor(&club.server.url);
        async move |bytes: Vec<u8>| {
            visitor.send("POST", "/api/deals", "text/plain", bytes).await.unwrap().json()
        }
    };
    let repeated = DEAL.replacen("T98.", "A98.", 1);
    let text =
        format!("[Board \"Åse\"]\r\n[Dealer \"W\"]\r\n[Deal \"{DEAL}\"]\r\n\r\n[Deal \"{repeated}\"]\r\n");
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|letter| letter as u8).collect();
    for bytes in [text.clone().into_bytes(), utf16, latin1] {
        let found = read(bytes).await;
        assert_eq!([&found[0]["label"], &found[0]["dealer"], &found[0]["deal"]], ["Åse", "W", DEAL]);
        assert_eq!(found[1]["line"], 5);
        assert!(found[1]["cause"].as_str().unwrap().contains("ace of spades"), "{found}");
    }
    for (bytes, words) in [
        (Vec::new(), "no deal"),
        (format!("{DEAL}\n").repeat(1001).into_bytes(), "1000 deals"),
        (vec![b' '; (1 << 20) + 1], "1 MB"),
    ] {
        let refusal = read(bytes).await;
        assert!(refusal["message"].as_str().unwrap().contains(words), "{refusal}");
    }
}
