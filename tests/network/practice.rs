//! Hints, take-backs and playing a deal again.

use serde_json::json;
use whist_rules::Card;
use whist_table::{
    PlayerId,
    results::{Pool, Statistics},
};

use crate::{Club, common::Socket, friends, gather, start};

fn player_at(socket: &Socket) -> PlayerId {
    PlayerId(socket.hello["me"]["id"].as_i64().unwrap())
}

async fn hands_counted(club: &Club, socket: &Socket, pool: Pool) -> u32 {
    club.store.statistics(player_at(socket), pool).await.unwrap().hands.high_hands
}

#[tokio::test]
async fn hints_and_take_backs_mark_a_hand_which_still_counts() {
    let club = Club::new().await;
    let (mut person, table, mut socket) =
        club.alone(json!({"preset": "classic", "hands": 3, "ties": "stand"})).await;
    socket.until(|socket| socket.next_action().is_some()).await;
    socket.refused(json!({"type": "take_back"}), "illegal").await;
    let before = socket.now.clone();
    socket.act(socket.next_action().unwrap()).await;
    socket.until(|socket| socket.next_action().is_some()).await;
    socket.act(json!({"type": "take_back"})).await;
    assert_eq!(
        (&socket.now["hand"]["plays"], &socket.now["hand"]["mine"]),
        (&before["hand"]["plays"], &before["hand"]["mine"])
    );
    assert!(socket.now["position"].as_u64() > before["position"].as_u64());

    socket.play_until(|socket| socket.now["hand"]["number"] == 2 && socket.next_action().is_some()).await;
    socket.act(json!({"type": "hint"})).await;
    let hint = socket.hear("hint").await;
    let card: Card = hint["choice"].as_str().unwrap().parse().unwrap();
    assert!(hint["reason"].as_str().unwrap().contains(&card.name()), "{hint}");
    socket.act(json!({"type": "play", "card": hint["choice"]})).await;
    socket.play_until(|socket| socket.now["score"]["hands"] == 3).await;

    let record = person.get(&format!("/t/{table}/record.json")).await.json();
    assert_eq!([0, 1, 2].map(|hand| record["hands"][hand]["practice"] == true), [true, true, false]);
    let id = player_at(&socket);
    let Statistics { hands, matches, .. } = club.store.statistics(id, Pool::Trump).await.unwrap();
    assert_eq!([hands.played(), hands.helped, matches.played, matches.helped], [3, 2, 1, 1]);
    let page = person.get(&format!("/players/{id}")).await.text();
    assert!(page.contains("Matches with help") && page.contains(">with help<"), "{page}");
}

#[tokio::test]
async fn a_finished_deal_is_played_again_with_its_trump_and_score() {
    let club = Club::new().await;
    let (mut person, table, mut first) = club.alone(json!({"preset": "rotating", "target": 100})).await;
    first.play_until(|socket| socket.now["hand"]["number"] == 2).await;
    let dealt = first.now.clone();
    let again = json!({"kind": "computer", "practice": {"from": "hand", "table": table, "hand": 2, "seat": first.seat()}});
    assert_eq!(person.post("/api/tables", again.clone()).await.status, 404);
    first.play_until(|socket| socket.now["score"]["hands"] == 2).await;

    let practice = person.open_table(again).await;
    let mut second = person.connect(&practice).await;
    assert_eq!(
        (&second.now["hand"]["contract"], &second.now["score"]),
        (&dealt["hand"]["contract"], &dealt["score"])
    );
    assert_eq!(second.now["hand"]["mine"]["cards"], dealt["hand"]["mine"]["cards"]);
    assert_eq!(second.table["origin"], table);
    second.play_until(|socket| socket.now["score"]["hands"] == 2).await;
    assert_eq!(second.table["stage"], "closed");
    second.refused(json!({"type": "next_hand"}), "late").await;
    assert_eq!(hands_counted(&club, &second, Pool::Trump).await, 2);
    let unfinished = club.store.unfinished_matches(player_at(&second)).await.unwrap();
    assert!(unfinished.iter().map(|each| each.id.to_string()).eq([table]));
}

#[tokio::test]
async fn there_is_no_help_against_people() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(2).await, friends()).await;
    start(&mut sockets).await;
    sockets[0].refused(json!({"type": "hint"}), "forbidden").await;
}
