//! The path of a move, and what is refused on it.

use futures_util::{SinkExt, future::join_all};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;
use whist_rules::{Preset, record};

use crate::{Club, all_play_until, common::Socket, friends, gather, public, start};

#[tokio::test]
async fn every_preset_is_played_and_its_record_scores_the_same() {
    let club = Club::new().await;
    join_all(Preset::ALL.map(async |preset| {
        let (mut person, table, mut socket) = club.alone(json!({"preset": preset})).await;
        socket.play_until(|socket| socket.is_over() || socket.now["score"]["hands"] == 2).await;
        let text = person.get(&format!("/t/{table}/record.json")).await.text();
        let record = record::read(&text).next().unwrap().1.unwrap();
        assert_eq!(json!(record.replay().unwrap().score()), socket.now["score"], "{preset}");
        assert_eq!(json!(record.hands.last().unwrap().seal()), socket.now["hand"]["hash"]);
    }))
    .await;
}

#[tokio::test]
async fn four_bids_at_once_are_each_taken_once() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(4).await, friends()).await;
    start(&mut sockets).await;
    let position = sockets[0].now["position"].as_u64().unwrap();
    let bids: Vec<_> = sockets.iter().map(|socket| socket.command(socket.next_action().unwrap())).collect();
    join_all(sockets.iter_mut().zip(&bids).map(async |(socket, bid)| {
        socket.send(bid).await;
        socket.send(bid).await;
        assert_eq!(socket.answer(bid).await.unwrap()["type"], "ack");
        assert_eq!(socket.answer(bid).await.unwrap()["cause"], "repeated");
        socket.until(|socket| socket.now["position"] == position + 1).await;
        assert_eq!(socket.now["hand"]["mine"]["bid"], bid["action"]["bid"]);
    }))
    .await;
}

#[tokio::test]
async fn a_second_tap_does_not_lead_to_the_next_trick() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(4).await, json!({"kind": "friends"})).await;
    start(&mut sockets).await;
    join_all(sockets.iter_mut().map(async |socket| {
        loop {
            socket.play_until(|socket| socket.cards_played() == 52 || fourth_hand(socket)).await;
            let Some(action) = socket.next_action().filter(|_| fourth_hand(socket)) else { break };
            let mut second_tap = socket.command(json!(null));
            socket.act(action).await;
            second_tap["action"] = json!({"type": "play", "card": socket.now["hand"]["mine"]["cards"].get(0).unwrap_or(&json!("SA"))});
            assert_eq!(socket.ask(&second_tap).await.unwrap()["cause"], "late");
        }
    }))
    .await;
}

fn fourth_hand(socket: &Socket) -> bool {
    socket.cards_played() % 4 == 3 && socket.next_action().is_some()
}

fn a_card_not_in(cards: &Value) -> String {
    let mut pack = whist_rules::CardSet::PACK.into_iter().map(|card| card.to_string());
    pack.find(|card| !cards.as_array().unwrap().contains(&json!(card))).unwrap()
}

#[tokio::test]
async fn bad_commands_change_nothing_and_name_their_cause() {
    let club = Club::new().await;
    let (_, _, mut socket) = club.alone(json!({"preset": "classic"})).await;
    socket.until(|socket| socket.next_action().is_some()).await;
    let (before, mine) = (socket.now.clone(), socket.now["hand"]["mine"].clone());

    let message =
        socket.refused(json!({"type": "play", "card": a_card_not_in(&mine["cards"])}), "illegal").await;
    assert!(message.starts_with("You do not hold the "), "{message}");
    assert!(socket.refused(json!({"type": "bid", "bid": "grand"}), "illegal").await.contains("no bidding"));
    assert!(socket.refused(json!({"type": "next_hand"}), "illegal").await.contains("not finished"));
    assert!(socket.refused(json!({"type": "start"}), "late").await.contains("already begun"));
    assert!(
        socket
            .refused(json!({"type": "play", "card": "X1"}), "malformed")
            .await
            .contains("\"X1\" is not a card")
    );
    assert!(socket.refused(json!({"type": "shuffle"}), "malformed").await.contains("shuffle"));
    assert!(
        socket
            .refused(json!({"type": "play", "card": "SA", "twice": true}), "malformed")
            .await
            .contains("twice")
    );
    for frame in [Message::text("{"), Message::text("[]"), Message::binary(vec![1, 2])] {
        socket.stream.send(frame).await.unwrap();
        assert_eq!(socket.hear("error").await["cause"], "malformed");
    }
    assert_eq!(socket.now, before);

    let must_follow = |socket: &Socket| {
        let mine = &socket.now["hand"]["mine"];
        mine["legal"] != json!([]) && mine["legal"] != mine["cards"]
    };
    socket.play_until(must_follow).await;
    let mine = socket.now["hand"]["mine"].clone();
    let revoke = mine["cards"]
        .as_array()
        .unwrap()
        .iter()
        .find(|card| !mine["legal"].as_array().unwrap().contains(card));
    assert!(
        socket
            .refused(json!({"type": "play", "card": revoke}), "illegal")
            .await
            .starts_with("You must follow suit")
    );
}

#[tokio::test]
async fn watchers_and_records_have_only_what_is_public() {
    let club = Club::new().await;
    let mut people = club.guests(4).await;
    let request = json!({"kind": "friends", "rules": {"preset": "minnesota", "target": 100}});
    let (table, mut sockets) = gather(&mut people, request).await;
    start(&mut sockets).await;
    let mut stranger = club.guest("Ann").await;
    let mut watcher = stranger.connect(&table).await;
    assert!(
        watcher.table["you"].is_null()
            && watcher.table["code"].is_null()
            && watcher.now["hand"]["mine"].is_null()
    );
    watcher.refused(json!({"type": "sit", "seat": sockets[0].seat()}), "forbidden").await;
    watcher.refused(sockets[0].next_action().unwrap(), "forbidden").await;

    for socket in &mut sockets {
        socket.act(json!({"type": "bid", "bid": socket.now["hand"]["mine"]["grand"]})).await;
    }
    let path = format!("/t/{table}/record.json");
    all_play_until(&mut sockets, |socket| socket.cards_played() >= 51).await;
    assert_eq!(stranger.get(&path).await.json()["hands"], json!([]));
    all_play_until(&mut sockets, |socket| socket.cards_played() == 52).await;
    assert_eq!(stranger.get(&path).await.json()["hands"][0]["bids"].as_object().unwrap().len(), 1);
    watcher.until(|watcher| watcher.cards_played() == 52).await;
    assert_eq!(public(&watcher), public(&sockets[0]));
}

#[tokio::test]
async fn moves_are_refused_while_the_database_is_locked_and_play_then_resumes() {
    let club = Club::new().await;
    let (_, _, mut socket) = club.alone(json!({"preset": "classic", "hands": 1})).await;
    socket.play_until(|socket| socket.cards_played() > 4 && socket.next_action().is_some()).await;
    let (before, lock) = (socket.now.clone(), club.database.lock().await);
    let message = socket.refused(socket.next_action().unwrap(), "unavailable").await;
    assert!(message.contains("cannot be saved"), "{message}");
    assert_eq!(socket.now, before);
    lock.release().await;
    socket.play_until(Socket::is_over).await;
}
