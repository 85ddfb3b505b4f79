//! One visitor cannot take what all share.

use futures_util::future::join_all;
use serde_json::json;

use crate::{
    Club,
    common::{Person, Socket},
};

async fn behind_a_proxy() -> Club {
    Club::with(&["--trusted-proxy", "127.0.0.1", "--search-threads", "1"]).await
}

/// As from a proxy that adds the client's port.
fn from(person: &Person, address: u8) -> Person {
    person.with("x-forwarded-for", &format!("192.0.2.{address}:{}", rand::random::<u16>()))
}

#[tokio::test]
async fn the_lobby_prefers_those_present_and_gives_each_address_its_turn() {
    let club = behind_a_proxy().await;
    let open = || json!({"kind": "open"});
    let mut ann = from(&club.guest("Ann").await, 1);
    let anns = ann.open_table(open()).await;
    let _waiting = ann.connect(&anns).await;
    let lobby = async || Person::visitor(&club.server.url).get("/lobby").await.text();

    let mut restless = from(&club.guest("Bo").await, 2);
    for _ in 0..10 {
        restless.open_table(open()).await;
    }
    let refused = restless.post("/api/tables", open()).await;
    assert!(refused.status == 429 && refused.text().contains("10 for one player"), "{}", refused.text());
    assert_eq!(lobby().await.matches("</li>").count(), 3);

    let mut present = Vec::new();
    for number in 0..70 {
        // Half of them are deserted, each at an address of its own. The others are at one address.
        let mut guest = from(&Person::visitor(&club.server.url), if number < 35 { 3 } else { number });
        let table = guest.open_table(open()).await;
        if number < 35 {
            present.push(guest.connect(&table).await);
        }
    }
    let lobby = lobby().await;
    assert!(lobby.contains(&anns) && lobby.matches("</li>").count() == 30, "{lobby}");
}

#[tokio::test]
async fn rated_opponents_are_counted_before_anyone_connects() {
    let club = behind_a_proxy().await;
    let request = json!({"kind": "computer", "rated": true, "computers": {"partner": "aurora"}});
    let mut greedy = from(&club.member("Greedy").await, 1);
    for _ in 0..3 {
        greedy.open_table(request.clone()).await;
    }
    assert!(greedy.post("/api/tables", request.clone()).await.text().contains("3 unfinished for one player"));
    let table = greedy
        .open_table(json!({"kind": "friends", "rated": true, "computers": {"partner": "aurora"}}))
        .await;
    let mut socket = greedy.connect(&table).await;
    if !socket.table["seats"].to_string().contains("Aurora") {
        socket.act(json!({"type": "assign", "seat": "N", "computer": "aurora"})).await;
    }
    assert!(socket.refused(json!({"type": "start"}), "too_many").await.contains("for one player"));
    from(&club.member("Neighbour").await, 1).open_table(request).await;
}

#[tokio::test]
async fn a_crowd_of_watchers_keeps_nobody_from_a_seat() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let club = Club::new().await;
    let (mut ann, bo, nobody) =
        (club.guest("Ann").await, club.guest("Bo").await, Person::visitor(&club.server.url));
    let table = ann.open_table(json!({"kind": "friends"})).await;
    let mut first = nobody.connect(&table).await;
    let _crowd = join_all((1..300).map(|_| nobody.connect(&table))).await;

    let mut returning = Socket::open(&nobody, &table, "resume=true").await.unwrap();
    assert!(returning.hear("error").await["message"].as_str().unwrap().contains("300 watchers"));
    let _newcomer = nobody.connect(&table).await;
    assert_eq!(first.hear("error").await["cause"], "too_many");
    first.until_closed().await;
    bo.connect(&table).await.act(json!({"type": "sit", "seat": null})).await;
    ann.connect(&table).await.act(json!({"type": "start"})).await;
}

#[tokio::test]
async fn a_player_has_only_so_many_sockets_and_records() {
    let club = Club::new().await;
    let (mut ann, mut bo) = (club.guest("Ann").await, club.guest("Bo").await);
    let table = bo.open_table(json!({"kind": "friends"})).await;
    let _sockets = join_all((0..50).map(|_| ann.connect(&table))).await;
    let refusal = Socket::open(&ann, &table, "").await.unwrap().hear("error").await;
    assert!(refusal["message"].as_str().unwrap().contains("50 for one player"), "{refusal}");
    bo.connect(&table).await;

    let (record, mut read) = (format!("/t/{table}/record.json"), 0);
    while ann.get(&record).await.status == 200 {
        read += 1;
        assert!(read < 2000, "there is no limit");
    }
    assert!(read >= 300 && bo.get(&record).await.status == 200, "{read}");
}
