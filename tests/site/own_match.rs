//! One's own match and settings are never lost, nor made twice.

use serde_json::{Value, json};
use whist_table::results::{MatchOutcome, Pool};

use crate::{Server, Site, between, common::Person};

const DEAL: &str = "N:AKQ4.J72.T6.K953 J97.AK5.Q984.JT2 T62.Q863.AK7.A74 853.T94.J532.Q86";

fn own_deal() -> Value {
    json!({"kind": "computer", "practice": {"from": "deal", "deal": DEAL, "dealer": "N", "seat": "S"}})
}

fn against_pip(rules: Value) -> Value {
    json!({"kind": "computer", "rules": rules, "computers": {"partner": "pip", "left": "bruno", "right": "magnus"}})
}

async fn put_away(person: &mut Person, table: &str, warning: &str) {
    let path = format!("/put-away/{table}");
    person.get(&path).await.says(200, warning);
    for _tap in 0..2 {
        person.submit(&path, &[]).await.leads_to("/home");
    }
    person.get("/home").await.lacks(&format!("own-{table}"));
    person.get(&path).await.leads_to("/home");
}

#[tokio::test]
async fn continue_comes_first_with_the_score_and_every_page_leads_back() {
    let site = Site::central().await;
    let mut ann = site.guest("Ann").await;
    ann.get("/rules").await.lacks("Back to your match");
    let table = ann.open_table(against_pip(json!({"preset": "classic", "target": 50}))).await;
    let mut socket = ann.connect(&table).await;
    socket.play_until(|socket| socket.now["score"]["hands"] == 1).await;
    let practice = ann.open_table(own_deal()).await;

    let home = ann.get("/").await.text();
    let first = between(&home, "<main>", "Play the computer").unwrap();
    let total = &socket.now["score"]["total"];
    assert!(first.contains(&format!("Us {}, them {}, after 1 hand<", total["NS"], total["EW"])), "{first}");
    assert!(first.contains(&table) && !first.contains(&practice) && home.contains(&practice));
    let results = format!("/players/{}", ann.id().await.unwrap());
    for path in ["/rules", "/computers", "/deals", "/account", "/leaderboard", "/join", "/sign-in", &results]
    {
        ann.get(path).await.says(200, "Back to your match").says(200, &format!("href=\"/t/{table}\""));
    }
    assert_eq!(ann.get("/api/unfinished").await.json(), json!([table]));

    put_away(&mut ann, &table, "neither a win nor a loss").await;
    socket.until(|socket| socket.table["stage"] == "closed").await;
    let statistics = site.store.statistics(ann.id().await.unwrap(), Pool::Trump).await.unwrap();
    assert_eq!((statistics.hands.played(), statistics.matches.played), (1, 0));
    ann.get("/rules").await.lacks("Back to your match");
}

#[tokio::test]
async fn the_private_game_opens_the_real_match() {
    let site = Site::start(Server::private).await;
    let mut owner = site.visitor();
    let table = owner.get("/").await.table();
    owner.open_table(own_deal()).await;
    assert_eq!(owner.get("/").await.table(), table);
    let newer = owner.open_table(json!({"kind": "computer"})).await;
    put_away(&mut owner, &newer, "It ends here").await;
    owner.get("/").await.leads_to("/home");
    put_away(&mut owner, &table, "It ends here").await;
    assert_ne!(owner.get("/").await.table(), table);
}

#[tokio::test]
async fn putting_away_does_not_dodge_a_rated_loss() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    ann.post("/api/settings", json!({"speed": "instant"})).await;
    let request =
        json!({"kind": "computer", "rules": {"preset": "classic"}, "computers": {"level": 1}, "rated": true});
    let table = ann.open_table(request).await;
    let mut watcher = site.visitor().connect(&table).await;
    put_away(&mut ann, &table, "lowers your rating").await;
    watcher.until(|socket| socket.is_over()).await;
    let past = site.store.history(ann.id().await.unwrap(), None, 1).await.unwrap().matches.remove(0);
    assert_eq!(past.outcome, MatchOutcome::Abandoned);
    assert!(past.rating.is_some_and(|change| change.after < change.before));
}

#[tokio::test]
async fn putting_away_leaves_others_their_match() {
    let site = Site::central().await;
    let (mut ann, mut bo, mut cy) = (site.guest("Ann").await, site.guest("Bo").await, site.guest("Cy").await);
    let table = ann.open_table(json!({"kind": "friends"})).await;
    let (mut host, mut friend) = (ann.connect(&table).await, bo.connect(&table).await);
    friend.act(json!({"type": "sit", "seat": null})).await;
    host.act(json!({"type": "start"})).await;
    cy.submit(&format!("/put-away/{table}"), &[]).await.leads_to("/home");

    put_away(&mut ann, &table, "it does not end").await;
    friend.play_until(|socket| socket.cards_played() >= 8).await;
    bo.get("/home").await.says(200, &format!("own-{table}"));
    bo.get(&format!("/put-away/{table}")).await.says(200, "It ends here");

    host.act(json!({"type": "resume"})).await;
    ann.get("/home").await.says(200, &format!("own-{table}"));
    bo.get(&format!("/put-away/{table}")).await.says(200, "it does not end");
}

#[tokio::test]
async fn a_table_asked_for_twice_is_made_once() {
    let site = Site::central().await;
    let (mut ann, mut bo) = (site.guest("Ann").await, site.guest("Bo").await);
    let mut other_tab = Person { cookie: ann.cookie.clone(), ..site.visitor() };
    for (key, mut request) in
        [json!({"kind": "computer"}), json!({"kind": "friends"}), own_deal()].into_iter().enumerate()
    {
        request["key"] = json!(key.to_string());
        let (first, second) =
            tokio::join!(ann.open_table(request.clone()), other_tab.open_table(request.clone()));
        assert_eq!(first, second);
        assert_ne!(bo.open_table(request).await, first);
    }
    let form = [("kind", "computer"), ("key", "form")];
    assert_eq!(ann.submit("/play", &form).await.table(), ann.submit("/play", &form).await.table());
    assert_eq!(site.store.unfinished_matches(ann.id().await.unwrap()).await.unwrap().len(), 4);
}

#[tokio::test]
async fn only_what_was_changed_is_saved_and_a_trial_is_a_trial() {
    let site = Site::central().await;
    let mut ann = site.account("Ann").await;
    let mut other_tab = Person { cookie: ann.cookie.clone(), ..site.visitor() };
    let chosen = against_pip(json!({"preset": "classic", "target": 9}));
    ann.open_table(chosen.clone()).await;
    tokio::join!(
        ann.post("/api/settings", json!({"muted": true})),
        other_tab.post("/api/settings", json!({"theme": "lake"}))
    );
    ann.submit("/play", &[("kind", "computer"), ("preset", "norwegian")]).await.table();
    ann.submit("/play", &[("kind", "computer"), ("partner", "saga")]).await.table();
    ann.open_table(json!({"kind": "computer", "rated": true})).await;
    assert_eq!(ann.post("/api/settings", json!({"muted": false, "theme": "plaid"})).await.status, 400);

    let settings = ann.post("/api/settings", json!({})).await.json()["settings"].take();
    assert_eq!((&settings["rules"], &settings["computers"]["partner"]), (&chosen["rules"], &json!("pip")));
    assert_eq!((&settings["muted"], &settings["theme"]), (&json!(true), &json!("lake")));
}
