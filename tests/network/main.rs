//! The server as its clients meet it. Set `WHIST_TEST_POSTGRES` to run this on PostgreSQL.

#[path = "../common/mod.rs"]
mod common;

mod challenges;
#[cfg(target_os = "linux")]
mod clock;
mod coach;
#[cfg(target_os = "linux")]
mod daily;
mod family;
mod faults;
mod friends;
#[cfg(target_os = "linux")]
mod log;
mod moves;
mod nights;
mod nodes;
mod patience;
mod practice;
mod private_game;
mod readers;
mod replay;
mod safety;
mod shares;
mod soak;
mod strangers;

use common::{Person, Server, Socket};
use futures_util::future::join_all;
use serde_json::{Value, json};
use whist_store::{Store, testing::TestDatabase};

/// A central server on a fresh database.
struct Club {
    server: Server,
    store: Store,
    database: TestDatabase,
}

impl Club {
    async fn new() -> Club {
        Club::with(&[]).await
    }

    async fn with(flags: &[&str]) -> Club {
        let database = TestDatabase::new().await;
        let server = Server::central_with(database.url(), flags);
        Club { server, store: Store::open(database.url()).await.unwrap(), database }
    }

    async fn guest(&self, name: &str) -> Person {
        Person::guest(&self.server.url, name).await
    }

    async fn member(&self, name: &str) -> Person {
        Person::member(&self.server.url, &self.store, name).await.0
    }

    async fn guests(&self, count: usize) -> Vec<Person> {
        join_all(["Ann", "Bo", "Cy", "Di"][..count].iter().map(|name| self.guest(name))).await
    }

    /// One guest at a table of computer players.
    async fn alone(&self, rules: Value) -> (Person, String, Socket) {
        let mut person = self.guest("Ann").await;
        let table =
            person.open_table(json!({"kind": "computer", "rules": rules, "computers": {"level": 1}})).await;
        let socket = person.connect(&table).await;
        (person, table, socket)
    }
}

/// The first opens a table, and all sit down at it.
async fn gather(people: &mut [Person], request: Value) -> (String, Vec<Socket>) {
    let table = people[0].open_table(request).await;
    let mut sockets = Vec::new();
    for person in people {
        let mut socket = person.connect(&table).await;
        socket.act(json!({"type": "sit", "seat": null})).await;
        sockets.push(socket);
    }
    (table, sockets)
}

async fn start(sockets: &mut [Socket]) {
    sockets[0].act(json!({"type": "start"})).await;
    join_all(sockets.iter_mut().map(|socket| socket.until(|socket| socket.table["stage"] == "playing")))
        .await;
}

async fn all_play_until(sockets: &mut [Socket], done: impl Fn(&Socket) -> bool) {
    join_all(sockets.iter_mut().map(|socket| socket.play_until(&done))).await;
}

/// A private table for a match of one hand.
fn friends() -> Value {
    json!({"kind": "friends", "rules": {"preset": "minnesota", "target": 1}, "computers": {"level": 1}})
}

/// What every screen at a table must agree on.
fn public(socket: &Socket) -> Value {
    let mut now = socket.now.clone();
    (now["hand"]["mine"], now["time_left"]) = (Value::Null, Value::Null);
    now
}
