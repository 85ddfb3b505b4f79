//! A hand that is sent to a friend.

use serde_json::json;
use whist_store::testing::TestDatabase;

use crate::{
    Club, all_play_until,
    common::{Answer, Person, Server, Socket},
    friends, gather, start,
};

pub async fn submit(person: &mut Person, path: &str, fields: &str) -> Answer {
    person.send("POST", path, "application/x-www-form-urlencoded", fields.into()).await.unwrap()
}

pub fn table_in(answer: &Answer) -> String {
    let table = answer.header("location").strip_prefix("/t/");
    table.unwrap_or_else(|| panic!("no table: {answer:?} {}", answer.text())).into()
}

/// Always bids low, and plays the first card that it may.
pub async fn play_plainly(socket: &mut Socket, done: impl Fn(&Socket) -> bool) {
    while !done(socket) {
        let mine = &socket.now["hand"]["mine"];
        match socket.next_action() {
            Some(action) if action["type"] == "bid" => {
                socket.act(json!({"type": "bid", "bid": mine["low"]})).await
            }
            Some(action) if action["type"] == "play" => {
                socket.act(json!({"type": "play", "card": mine["legal"][0]})).await
            }
            Some(action) => socket.act(action).await,
            None => drop(socket.receive().await.expect("the socket stays open")),
        }
    }
}

pub fn is_closed(socket: &Socket) -> bool {
    socket.table["stage"] == "closed"
}

async fn link_to(person: &mut Person, table: &str, hand: u32) -> String {
    let answer = person.get(&format!("/t/{table}/hands/{hand}/challenge")).await;
    assert_eq!(answer.status, 303, "{}", answer.text());
    answer.header("location").into()
}

#[tokio::test]
async fn a_friend_plays_the_hand_unseen_and_both_see_the_two_plays() {
    let club = Club::new().await;
    let (mut ann, table, mut first) = club.alone(json!({"preset": "rotating", "target": 100})).await;
    assert_eq!(ann.get(&format!("/t/{table}/hands/1/challenge")).await.status, 404);
    play_plainly(&mut first, |socket| socket.now["score"]["hands"] == 2).await;
    let link = link_to(&mut ann, &table, 2).await;
    assert_eq!((link_to(&mut ann, &table, 2).await, link.len()), (link.clone(), "/challenge/".len() + 12));

    let mut bo = club.guest("Bo").await;
    assert_eq!(bo.get(&format!("/t/{table}/hands/2/challenge")).await.status, 403);
    let page = bo.get(&link).await.text();
    assert!(page.contains("Ann") && page.contains("Play the hand") && !page.contains(&table), "{page}");
    assert_eq!(bo.get(&format!("{link}/replay")).await.status, 403);
    let bos = table_in(&submit(&mut bo, &link, "").await);
    assert_eq!(table_in(&submit(&mut bo, &link, "").await), bos);
    assert_eq!(ann.get(&format!("/t/{bos}")).await.header("location"), link);
    assert_eq!(bo.get(&format!("/t/{bos}/record.json")).await.json()["hands"].as_array().unwrap().len(), 1);

    let mut second = bo.connect(&bos).await;
    assert_eq!((second.seat(), &second.table["can_practise"]), (first.seat(), &json!(false)));
    play_plainly(&mut second, is_closed).await;
    assert_eq!(second.history, first.history);
    assert_eq!(submit(&mut bo, &link, "").await.header("location"), link);
    assert!(bo.get(&link).await.text().contains("You and <bdi>Ann</bdi> did equally well"));
    let page = ann.get(&link).await.text();
    assert!(page.contains("You and <bdi>Bo</bdi> did equally well") && page.contains(&bos), "{page}");
    assert!(ann.get("/challenge").await.text().contains("Played by 1 friend"));

    let replay = bo.get(&format!("{link}/replay")).await;
    let copy = &table_in(&replay)[..12];
    let replay = bo.get(&format!("/api/replay/{copy}/2")).await.json();
    assert_eq!(
        (&replay["hand"], &replay["players"][first.seat()]["name"]),
        (&first.history[1], &json!("Ann"))
    );
    assert_eq!(bo.get(&format!("/t/{copy}")).await.header("location"), link);
    assert_eq!(bo.get("/api/unfinished").await.json(), json!([]));

    assert_eq!(ann.get("/account/data.json").await.json()["player"]["challenges"][0], link[11..]);
    club.store.delete_player(whist_table::PlayerId(first.hello["me"]["id"].as_i64().unwrap())).await.unwrap();
    assert_eq!(bo.get(&link).await.status, 404);
}

#[tokio::test]
async fn computer_players_take_the_seats_that_people_had_and_reply_as_they_did() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let (table, mut sockets) = gather(&mut people, friends()).await;
    start(&mut sockets).await;
    let (ann, others) = sockets.split_at_mut(1);
    tokio::join!(play_plainly(&mut ann[0], Socket::is_over), all_play_until(others, Socket::is_over));

    let (link, mut cy) = (link_to(&mut people[0], &table, 1).await, club.guest("Cy").await);
    assert!(cy.get(&link).await.text().contains("Computer players take the other seats"));
    let cys = table_in(&submit(&mut cy, &link, "").await);
    let mut socket = cy.connect(&cys).await;
    play_plainly(&mut socket, is_closed).await;
    assert_eq!(socket.history, sockets[0].history);
}

#[tokio::test]
async fn a_link_from_a_game_that_nobody_can_reach_opens_on_a_server_and_is_answered() {
    let (club, database) = (Club::new().await, TestDatabase::sqlite());
    let private = Server::private(database.url());
    let mut owner = Person::guest(&private.url, "Åse").await;
    let table = owner.open_table(json!({"kind": "computer", "computers": {"level": 1}})).await;
    play_plainly(&mut owner.connect(&table).await, |socket| socket.now["score"]["hands"] == 1).await;
    let link = link_to(&mut owner, &table, 1).await;

    let mut bo = club.guest("Bo").await;
    let damaged = bo.get(&link[..link.len() - 20]).await;
    assert!(damaged.status == 400 && damaged.text().contains("link is damaged"), "{}", damaged.text());
    let pasted = submit(&mut bo, "/challenge", &format!("link=Try+this:+{}{link}.", private.url)).await;
    assert_eq!(pasted.header("location"), link);
    let bos = table_in(&submit(&mut bo, &link, "").await);
    bo.connect(&bos).await.play_until(is_closed).await;
    let page = bo.get(&link).await.text();
    assert!(page.contains("<bdi>Åse</bdi>") && page.contains("Send your play back"), "{page}");

    let page = owner.get(&link_to(&mut bo, &bos, 1).await).await.text();
    assert!(page.contains("Replay <bdi>Bo</bdi>") && page.contains(&format!("/t/{table}/hands/1")), "{page}");
}
