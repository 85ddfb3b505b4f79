use serde_json::{Value, json};

use crate::{Person, Server, Site};

async fn puzzle(person: &mut Person, query: &str) -> Value {
    person.get(&format!("/api/coach/puzzle?{query}")).await.says(200, "").json()
}

#[tokio::test]
async fn the_next_step_is_the_first_lesson_not_done_and_then_the_puzzles() {
    let site = Site::central().await;
    let mut newcomer = site.visitor();
    let mut next = json!("first-hand");
    while let Some(id) = next.as_str().map(String::from) {
        newcomer.get("/learn").await.says(200, &format!("href=\"/learn/{id}\">Start the lesson"));
        newcomer.get(&format!("/learn/{id}")).await.says(200, "js/learn/main.js");
        next = newcomer.get(&format!("/api/lessons/{id}")).await.json()["next"].take();
        assert_eq!(newcomer.cookie.is_none(), id == "first-hand", "only finishing makes a guest");
        newcomer.post("/api/learning", json!({"lesson": id})).await.says(200, "");
    }
    newcomer.get("/learn").await.says(200, "href=\"/puzzles\">Solve a puzzle");
}

#[tokio::test]
async fn a_puzzle_comes_round_again_until_it_is_solved() {
    let site = Site::central().await;
    let mut ann = site.visitor();
    let first = puzzle(&mut ann, "topic=low").await["puzzle"].take();
    let (id, question) = (first["id"].as_str().unwrap(), &first["question"]);
    assert_eq!(question["sight"]["contract"]["play"], "low");
    assert_ne!(puzzle(&mut ann, &format!("topic=low&after={id}")).await["puzzle"]["id"], id);
    assert_eq!(puzzle(&mut ann, "topic=low").await["puzzle"]["id"], id);

    let shown = format!("/api/coach/puzzles/{id}/");
    ann.get(&format!("{shown}{}", first["tempting"].as_str().unwrap())).await.says(200, "");
    ann.get(&format!("{shown}X1")).await.says(422, "cannot be played");

    ann.post("/api/learning", json!({"puzzle": id})).await.says(200, "");
    let next = puzzle(&mut ann, "topic=low").await;
    assert!(next["solved"] == 1 && next["puzzle"]["id"] != id, "{next}");
    assert_eq!(puzzle(&mut ann, "topic=low&again").await["puzzle"]["id"], id);
}

#[tokio::test]
async fn an_unknown_lesson_or_kind_of_puzzle_is_named() {
    let site = Site::central().await;
    site.visitor().get("/learn/bridge").await.says(404, "no such lesson");
    site.visitor().get("/puzzles?topic=bridge").await.says(404, "that topic");
    site.visitor().get("/puzzles?principle=luck").await.says(404, "that principle");
    assert_eq!(puzzle(&mut site.visitor(), "own").await["puzzle"], Value::Null);
}

#[tokio::test]
async fn lessons_and_puzzles_lead_back_to_the_own_match() {
    let site = Site::start(Server::private).await;
    let mut owner = site.visitor();
    let table = owner.get("/").await.table();
    owner.get("/learn").await.says(200, &format!("href=\"/t/{table}\""));
    assert_eq!(owner.get("/api/lessons/low").await.json()["learner"]["own_match"], table);
    assert_eq!(puzzle(&mut owner, "").await["learner"]["own_match"], table);
}
