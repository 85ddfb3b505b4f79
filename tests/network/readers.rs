//! The routes that show a finished hand, for tests of deals that must stay secret.

use serde_json::{Value, json};

use crate::common::Person;

pub fn again(table: &str) -> Value {
    json!({"kind": "computer", "practice": {"from": "hand", "table": table, "hand": 1, "seat": "S"}})
}

/// Every route that shows the first hand of `table`, with how it answers.
async fn routes(person: &mut Person, table: &str) -> Vec<(String, u16)> {
    let mut answers = Vec::new();
    for path in [
        "/t/ID/record.json",
        "/t/ID/hands/1",
        "/t/ID/hands/1/hand.pbn",
        "/api/replay/ID/1",
        "/api/review/ID/1/S",
        "/t/ID/review",
    ] {
        answers.push((path.into(), person.get(&path.replace("ID", table)).await.status));
    }
    answers.push(("again".into(), person.post("/api/tables", again(table)).await.status));
    answers
}

pub async fn assert_routes(person: &Person, table: &str, status: u16) {
    let answers = routes(&mut person.clone(), table).await;
    assert!(answers.iter().all(|(_, found)| *found == status), "{answers:?}");
}

/// How the coach answers about South's first card, which `finished` tells.
pub async fn coach(person: &Person, table: &str, finished: &Value) -> [u16; 2] {
    let leader = finished["contract"]["leader"].as_str().unwrap();
    let index = "SENW".find(leader).unwrap();
    let (spot, card) = (json!({"table": table, "hand": 1, "index": index}), &finished["plays"][index]);
    let judged = person.clone().post("/api/coach/judge", json!({"spot": spot, "card": card})).await;
    let shown = json!({"spot": spot, "better": card, "other": card});
    [judged.status, person.clone().post("/api/coach/show-me", shown).await.status]
}
