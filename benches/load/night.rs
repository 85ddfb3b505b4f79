//! A club's night online: how long after the organiser's press every screen has its cards for the next round.

use std::time::Instant;

use futures_util::future::join_all;
use serde_json::json;
use whist_store::Store;

use crate::{
    Waits,
    common::{Evening, Person, Server, Socket},
    tables::household,
};

const ROUNDS: u32 = 6;

pub async fn measure(database: &str, players: usize) {
    assert!(players.is_multiple_of(4), "everyone must have a seat");
    let server = Server::central_with(database, &["--trusted-proxy", "127.0.0.1"]);
    let organiser = Person::member(&server.url, &Store::open(database).await.unwrap(), "Organiser").await.0;
    let rounds = ROUNDS.to_string();
    let evening = Evening::begin(organiser, players, &[("duplicate", "on"), ("rounds", &rounds)]).await;
    let mut people: Vec<_> = (0..players).map(|number| household(&server.url, number)).collect();
    for (member, person) in (0..).zip(&mut people) {
        assert_eq!(evening.pick(person, member).await.status, 303);
        person.post("/api/settings", json!({"speed": "instant"})).await;
    }
    println!("A duplicate mixer of {players}. From the organiser's press until a screen has its cards:");
    for round in 1..=ROUNDS {
        let pages =
            join_all(people.iter().map(|person| async { person.clone().get(&evening.address).await.text() }))
                .await;
        let (waits, pressed) = (Waits::default(), std::cell::Cell::new(Instant::now()));
        let screens = people.iter().zip(pages).map(async |(person, page)| {
            let socket = wait_for_table(&evening, person.clone(), page).await;
            waits.add(pressed.get().elapsed());
            socket
        });
        let press = async {
            // Until every page is waiting.
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            pressed.set(Instant::now());
            if round == 1 {
                evening.step("start", 1, &[]).await
            } else {
                evening.step("next", round - 1, &[]).await
            }
        };
        let (mut sockets, ()) = tokio::join!(join_all(screens), press);
        println!("round {round}: {}", waits.take());
        join_all(sockets.iter_mut().map(|socket| socket.play_until(Socket::is_over))).await;
    }
}

/// Asks what a night's page asks, and then what the table's does, whose files a browser has kept.
async fn wait_for_table(evening: &Evening, mut person: Person, mut page: String) -> Socket {
    let attribute =
        |page: &str, name| page.split_once(name).unwrap().1.split('"').nth(1).unwrap().to_string();
    loop {
        person.get(&evening.page(&format!("changed?seen={}", attribute(&page, "data-seen=")))).await;
        let place = person.get(&format!("/night/{}/place?seen=0", evening.id)).await.text();
        if place != attribute(&page, "data-place=") {
            break;
        }
        page = person.get(&evening.address).await.text();
    }
    let table = evening.lead(&person).await.unwrap();
    assert_eq!(person.get(&format!("/t/{table}")).await.status, 200);
    let socket = person.connect(&table).await;
    assert_eq!(socket.now["hand"]["mine"]["cards"].as_array().unwrap().len(), 13);
    socket
}
