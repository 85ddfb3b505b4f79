//! "Play now", blocks and rated matches.

use futures_util::future::join_all;
use serde_json::json;

use crate::{Club, all_play_until, common::Socket, gather, start};

#[tokio::test]
async fn play_now_brings_four_together_even_if_all_ask_at_once() {
    let club = Club::new().await;
    let mut other_game = club.guest("Eve").await;
    let elsewhere = other_game.open_table(json!({"kind": "quick", "rules": {"preset": "classic"}})).await;
    let mut people = club.guests(4).await;
    let tables = join_all(people.iter_mut().map(async |person| {
        let mut table = person.open_table(json!({"kind": "quick"})).await;
        let mut socket = person.connect(&table).await;
        while socket.table["stage"] != "playing" {
            if let Some(next) = socket.receive().await.unwrap()["table"].as_str() {
                table = next.into();
                socket = person.connect(&table).await;
            }
        }
        assert!(socket.table["seats"].as_object().unwrap().values().all(|seat| seat["player"].is_number()));
        assert_eq!(socket.table["setup"]["clock"], 45);
        table
    }))
    .await;
    assert!(tables.iter().all(|table| *table == tables[0] && *table != elsewhere));
}

#[tokio::test]
async fn play_now_keeps_the_blocked_apart_and_then_offers_computers() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let (_, mut met) = gather(&mut people, json!({"kind": "friends"})).await;
    let other = met[1].hello["me"]["id"].clone();
    met[0].act(json!({"type": "relate", "player": other, "relation": "blocked"})).await;

    let table = people[0].open_table(json!({"kind": "quick"})).await;
    let mut waiting = people[0].connect(&table).await;
    assert_eq!(people[0].open_table(json!({"kind": "quick"})).await, table);
    assert_ne!(people[1].open_table(json!({"kind": "quick"})).await, table);
    people[1].connect(&table).await.refused(json!({"type": "sit", "seat": null}), "forbidden").await;
    waiting.until(|socket| socket.table["can_start"] == true).await;
    waiting.act(json!({"type": "start"})).await;
    assert_eq!(waiting.table["stage"], "playing");
}

#[tokio::test]
async fn a_rated_match_keeps_its_terms_and_the_one_who_leaves_bears_the_loss() {
    let club = Club::new().await;
    let mut people = join_all(["Ann", "Bo", "Cy", "Di"].map(|name| club.member(name))).await;
    let mut guest = club.guest("Eve").await;
    assert_eq!(guest.post("/api/tables", json!({"kind": "computer", "rated": true})).await.status, 403);
    let house_rules =
        json!({"kind": "friends", "rated": true, "rules": {"preset": "minnesota", "target": 7}});
    assert!(people[0].post("/api/tables", house_rules).await.text().contains("house rules"));

    let (_, mut sockets) = gather(&mut people, json!({"kind": "friends", "rated": true})).await;
    assert_eq!(sockets[3].table["seats"]["S"]["rating"]["provisional"], true);
    start(&mut sockets).await;
    let mut leaver = sockets.pop().unwrap();
    let mine = leaver.now["hand"]["mine"].clone();
    let signal =
        mine["cards"].as_array().unwrap().iter().find(|&card| *card != mine["grand"] && *card != mine["low"]);
    assert!(leaver.refused(json!({"type": "bid", "bid": signal}), "illegal").await.contains("lowest card"));
    leaver.refused(json!({"type": "hint"}), "forbidden").await;
    leaver.refused(json!({"type": "take_back"}), "forbidden").await;
    leaver.refused(json!({"type": "chat", "text": "Lead a spade"}), "forbidden").await;
    leaver.act(json!({"type": "chat", "text": "Goodbye!"})).await;
    leaver.act(json!({"type": "leave"})).await;

    all_play_until(&mut sockets, Socket::is_over).await;
    let seats = sockets[0].table["seats"].as_object().unwrap();
    let left = &seats[leaver.seat()]["rating"];
    assert!(
        left["change"].as_i64().unwrap() < 0 && left["note"].as_str().unwrap().contains("Counted as a loss"),
        "{left}"
    );
    assert!(seats.values().all(|seat| seat["rating"]["change"] != 0 || seat["rating"]["note"].is_string()));
}

#[tokio::test]
async fn rated_tables_of_champions_are_limited() {
    let club = Club::with(&["--search-threads", "1", "--trusted-proxy", "127.0.0.1"]).await;
    let request = json!({"kind": "computer", "rated": true, "computers": {"partner": "aurora"}});
    let mut sockets = Vec::new();
    for number in 0..40 {
        let mut person = club
            .member(&format!("Member {number}"))
            .await
            .with("x-forwarded-for", &format!("192.0.2.{number}"));
        let table = person.open_table(request.clone()).await;
        sockets.push(person.connect(&table).await);
    }
    let mut late = club.member("Late").await;
    assert_eq!(late.post("/api/tables", request).await.status, 429);
    late.open_table(json!({"kind": "computer", "computers": {"partner": "aurora"}})).await;
}
