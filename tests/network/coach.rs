//! Trying a card again, and "Show me".

use serde_json::{Value, json};

use crate::{
    Club,
    common::{Person, Socket},
    replay::finished_review,
};

/// West and North change hands. East deals and is sure to grand, so that South leads.
const DEALS: [&str; 2] = [
    "S:AK42.Q73.J85.962 987.JT92.T94.874 653.8654.7632.53 QJT.AK.AKQ.AKQJT",
    "S:AK42.Q73.J85.962 653.8654.7632.53 987.JT92.T94.874 QJT.AK.AKQ.AKQJT",
];

async fn on_lead(person: &mut Person, deal: &str) -> (String, Socket) {
    let practice = json!({"from": "deal", "deal": deal, "dealer": "E", "seat": "S"});
    let (rules, computers) = (json!({"preset": "minnesota"}), json!({"level": 1, "right": "otto"}));
    let request = json!({"kind": "computer", "rules": rules, "computers": computers, "practice": practice});
    let table = person.open_table(request).await;
    let mut socket = person.connect(&table).await;
    socket.act(json!({"type": "bid", "bid": "H3"})).await;
    socket.until(|socket| socket.next_action().is_some_and(|action| action["type"] == "play")).await;
    (table, socket)
}

fn leads(table: &str, index: usize, other: &str) -> Value {
    json!({"spot": {"table": table, "hand": 1, "index": index}, "better": "SA", "other": other})
}

#[tokio::test]
async fn during_a_hand_only_its_player_is_shown_a_layout_and_only_after_a_hint() {
    let club = Club::new().await;
    let (mut ann, mut bo) = (club.guest("Ann").await, club.guest("Bo").await);
    let mut shown = Vec::new();
    for deal in DEALS {
        let (table, mut socket) = on_lead(&mut ann, deal).await;
        assert_eq!(ann.post("/api/coach/show-me", leads(&table, 0, "C2")).await.status, 403);
        socket.act(json!({"type": "hint"})).await;
        assert_eq!(bo.post("/api/coach/show-me", leads(&table, 0, "C2")).await.status, 403);
        for (index, other, cause) in [(1, "C2", "late"), (0, "CA", "illegal")] {
            assert_eq!(
                ann.post("/api/coach/show-me", leads(&table, index, other)).await.json()["cause"],
                cause
            );
        }
        let attempt = json!({"spot": {"table": table, "hand": 1, "index": 0}, "card": "SA"});
        assert_eq!(ann.post("/api/coach/judge", attempt).await.status, 404);
        shown.push(ann.post("/api/coach/show-me", leads(&table, 0, "C2")).await.json());
    }
    assert_eq!(shown[0]["other"]["tricks"][0]["cards"][0], "C2");
    assert_eq!(shown[0], shown[1], "the hidden cards make no difference");
}

#[tokio::test]
async fn a_card_tried_again_is_judged_as_the_review_judges_it() {
    let club = Club::new().await;
    let mut ann = club.guest("Ann").await;
    let practice = json!({"from": "deal", "deal": DEALS[0], "dealer": "S", "seat": "S"});
    let request = json!({"kind": "computer", "computers": {"level": 1}, "practice": practice});
    let table = ann.open_table(request).await;
    ann.connect(&table).await.play_until(|socket| socket.cards_played() == 52).await;
    let review = finished_review(&mut ann, &format!("/api/review/{table}/1/S")).await;
    let attempt = |index: &Value, card: &Value| json!({"spot": {"table": table, "hand": 1, "index": index}, "card": card});
    for card in review["review"]["cards"].as_array().unwrap().iter().skip(6) {
        assert_eq!(&ann.post("/api/coach/judge", attempt(&card["index"], &card["card"])).await.json(), card);
    }
    assert_eq!(ann.post("/api/coach/judge", attempt(&json!(52), &json!("SA"))).await.status, 404);
}
