use std::time::Duration;

use serde_json::{Value, json};

use crate::{Answer, PASSWORD, Person, Site};

/// Opens the page again and again, as someone without script would.
async fn once_judged(person: &mut Person, path: &str) -> Answer {
    for _ in 0..240 {
        let page = person.get(path).await;
        if !page.text().contains("Look again") {
            return page;
        }
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    panic!("the hands were never judged");
}

#[tokio::test]
async fn a_players_findings_come_unasked_agree_with_the_review_and_are_private() {
    let site = Site::central().await;
    let (mut ann, mut bo) = (site.guest("Ann").await, site.guest("Bo").await);
    let (table, _) =
        ann.play_match(json!({"rules": {"preset": "classic", "hands": 2, "ties": "stand"}})).await;
    let id = ann.id().await.unwrap();
    let (profile, review) = (format!("/players/{id}"), format!("/t/{table}/review"));
    ann.get(&profile).await.says(200, "2 hands to go").says(200, &review);
    once_judged(&mut ann, &profile).await.says(200, "In your last 2 hands").says(200, "The ladder");

    let hand = site.store.learning(id).await.unwrap().hands.remove(1);
    let reviewed = loop {
        let state = ann.get(&format!("/api/review/{table}/2/{}", hand.seat)).await.json();
        match state["review"]["cards"].as_array().unwrap() {
            cards if cards.len() == 13 => break cards.clone(),
            _ => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    };
    let facts = |it: &Value| json!([it["index"], it["cost"], it["principle"]]);
    let exported = ann.get("/account/data.json").await.json();
    let found = exported["player"]["learning"]["hands"][1]["mistakes"].as_array().unwrap().iter().map(facts);
    let expected = reviewed.iter().filter(|card| card["verdict"] == "mistake").map(facts);
    assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());

    bo.get(&profile).await.says(200, "Matches won").lacks("Your progress").lacks(&review);
    for mut stranger in [site.visitor(), bo] {
        stranger.get(&review).await.says(200, "You played no cards").lacks("mistake").lacks("Try it again");
        assert_eq!(stranger.get(&format!("/api/review/own/{table}")).await.json(), json!({"left": 0}));
    }

    // The deals are random, so the two ways that the page can look are set up.
    let set = async |mistakes: Value| {
        let mistakes: Vec<_> = serde_json::from_value(mistakes).unwrap();
        let change = |learning: &mut whist_table::learning::Learning| {
            (learning.hands[0].mistakes, learning.hands[1].mistakes) = (Vec::new(), mistakes.clone());
        };
        site.store.change_learning(id, change).await.unwrap();
    };
    set(json!([])).await;
    ann.get(&review).await.says(200, "Well played!").lacks("Try it again");
    let mistake = |index, cost| json!({"index": index, "played": "H7", "better": "HJ", "cost": cost, "principle": "third_hand_high"});
    set(json!([mistake(2, 1.0), mistake(6, 0.5), mistake(10, 3.0), mistake(14, 2.0)])).await;
    let page = ann.get(&review).await;
    page.says(200, "4 mistakes, worth about 6.5 points").lacks("jack").lacks("Well played");
    let text = page.text();
    let tries: Vec<_> = text.split("&amp;try=").skip(1).filter_map(|rest| rest.split('&').next()).collect();
    assert_eq!(tries, ["10", "14", "2"]);
    ann.post("/api/learning", json!({"mistake": {"table": table, "hand": 2, "index": 10}})).await;
    ann.get(&profile).await.says(200, "3 mistakes of your own").says(200, "/learn/high");
}

#[tokio::test]
async fn a_newcomers_lessons_are_kept_and_follow_them_into_an_account() {
    let site = Site::central().await;
    let ann = site.account("Ann").await.id().await.unwrap();
    let mut visitor = site.visitor();
    assert_eq!(visitor.post("/api/learning", json!({"lesson": "x".repeat(99)})).await.status, 400);
    assert_eq!(visitor.id().await, None);
    visitor.post("/api/learning", json!({"lesson": "low"})).await;
    visitor.sign_in("Ann", PASSWORD).await.leads_to("/home");
    assert_eq!(site.store.learning(ann).await.unwrap().lessons, ["low".to_owned()].into());
}
