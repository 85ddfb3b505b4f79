//! Databases that releases wrote must open whole. Each release has a folder here, with its databases and what
//! its own binary said about them (see `record.py`). Set `WHIST_TEST_POSTGRES` to move them to PostgreSQL first.
//!
//! The server runs at the database's own date, under libfaketime, so these pass in any year.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod compare;
mod released;

use common::Socket;
use futures_util::future::join_all;
use released::{InPlay, Released};
use serde_json::json;
use whist_store::CleanedUp;

const YEAR: i64 = 365 * 86_400_000;

#[tokio::test]
async fn a_servers_database_opens_whole_and_its_matches_go_on() {
    opens_whole_and_goes_on("3dc08ba/friends").await;
}

#[tokio::test]
async fn a_private_games_database_opens_whole_and_its_matches_go_on() {
    opens_whole_and_goes_on("3dc08ba/private").await;
}

#[tokio::test]
async fn a_clean_up_and_a_rebuild_of_the_ratings_change_nothing() {
    for name in Released::ALL {
        let released = Released::unpack(name).await;
        let store = released.store().await;
        assert_eq!(store.clean_up(released.now).await.unwrap(), CleanedUp::default());
        store.close().await;
        released.run(&["admin", "rebuild-ratings"]);
        released.check(&released.serve(), |_| true).await;
    }
}

#[tokio::test]
async fn finished_matches_outlast_a_clean_up_ten_years_on() {
    for name in Released::ALL {
        let released = Released::unpack(name).await;
        let store = released.store().await;
        assert!(store.clean_up(released.now + 10 * YEAR).await.unwrap().tables > 0);
        store.close().await;
        let is_kept = |path: &str| {
            path.starts_with("/leaderboard") || released.finished.iter().any(|id| path.contains(id))
        };
        released.check(&released.serve(), is_kept).await;
    }
}

async fn opens_whole_and_goes_on(name: &str) {
    let released = Released::unpack(name).await;
    let server = released.serve();
    released.check(&server, |_| true).await;
    assert!(!released.in_play.is_empty());
    join_all(released.in_play.iter().map(|table| go_on(&server.url, table))).await;
}

/// Everyone comes back to their seat and plays to the end of a hand, with the cards that they had.
async fn go_on(url: &str, table: &InPlay) {
    let mut sockets = Vec::new();
    for (seat, token) in &table.tokens {
        let mut person = released::holder(url, token);
        assert_eq!(person.post("/api/settings", json!({"speed": "instant"})).await.status, 200);
        let socket = person.connect(&table.id).await;
        assert_eq!(socket.seat(), seat);
        sockets.push(socket);
    }
    for seat in &table.gone {
        sockets[0].act(json!({"type": "cover", "seat": seat})).await;
    }
    let hand_was_over = table.plays.len() == 52;
    join_all(sockets.iter_mut().map(|socket| async move {
        if hand_was_over {
            play_until(socket, |socket| socket.cards_played() < 52).await;
        }
        play_until(socket, |socket| socket.cards_played() == 52).await;
    }))
    .await;

    let record = common::Person::visitor(url).get(&format!("/t/{}/record.json", table.id)).await.json();
    let hands = record["hands"].as_array().unwrap();
    let hand = hands.iter().find(|hand| hand["deal"] == *table.deal);
    let plays =
        hand.unwrap_or_else(|| panic!("{} is not in {record}", table.deal))["plays"].as_array().unwrap();
    assert_eq!(plays[..table.plays.len()], table.plays);
    assert_eq!(hands.last().unwrap()["plays"].as_array().unwrap().len(), 52);
}

/// A move may come too late, since a computer was playing some of these seats.
async fn play_until(socket: &mut Socket, done: fn(&Socket) -> bool) {
    while !done(socket) {
        let Some(action) = socket.next_action() else {
            socket.receive().await.expect("the socket stays open");
            continue;
        };
        let answer = socket.ask(&socket.command(action)).await.expect("an answer");
        assert!(answer["type"] == "ack" || answer["cause"] == "late", "{answer}");
    }
}
