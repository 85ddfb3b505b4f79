//! The server's wall clock, set back and forward by an hour.

use std::{fs, time::Duration};

use serde_json::json;
use tempfile::TempDir;
use whist_store::{Store, now, testing::TestDatabase};

use crate::common::{Person, Server, fake_clock};

pub struct Clock(TempDir);

impl Clock {
    pub fn new() -> Clock {
        let clock = Clock(TempDir::new().unwrap());
        clock.set(0);
        clock
    }

    pub fn set(&self, hours: i64) {
        fs::write(self.0.path().join("next"), format!("{hours:+}h")).unwrap();
        fs::rename(self.0.path().join("next"), self.0.path().join("offset")).unwrap();
    }

    pub fn start(&self, args: &[&str]) -> Server {
        let mut wrapper =
            fake_clock(&format!("FAKETIME_TIMESTAMP_FILE={}", self.0.path().join("offset").display()));
        wrapper.push("FAKETIME_NO_CACHE=1".into());
        Server::start_under(wrapper, args)
    }
}

#[tokio::test]
async fn play_goes_on_and_nobody_loses_a_turn() {
    let (database, clock) = (TestDatabase::new().await, Clock::new());
    let mut server = clock.start(&["serve", "--log", "error", "--database", database.url()]);
    let store = Store::open(database.url()).await.unwrap();
    let (mut ann, _) = Person::member(&server.url, &store, "Ann").await;
    // A rated match has a turn clock, and does not pause.
    let request =
        json!({"kind": "computer", "rated": true, "rules": {"preset": "classic"}, "computers": {"level": 1}});
    let table = ann.open_table(request).await;
    let mut socket = ann.connect(&table).await;
    for (hours, restart) in [(-1, false), (-2, true), (1, false), (2, true)] {
        socket.until(|socket| socket.next_action().is_some()).await;
        let cards = socket.cards_played();
        clock.set(hours);
        if restart {
            server.restart();
            Person::visitor(&server.url).connect(&table).await;
            socket = ann.connect(&table).await;
        }
        socket.act(json!({"type": "resume"})).await;
        assert_eq!(socket.cards_played(), cards);
        socket.play_until(|socket| socket.cards_played() >= cards + 8).await;
        let steps = store.steps(table.parse().unwrap(), 0).await.unwrap();
        assert_eq!(((steps.last().unwrap().at - now()) as f64 / 3_600_000.0).round(), hours as f64);
        assert!(steps.iter().all(|step| !step.body.contains("covered")));
    }
}

#[tokio::test]
async fn the_private_game_quits_when_idle_by_a_steady_clock() {
    let (database, clock) = (TestDatabase::sqlite(), Clock::new());
    let start =
        |seconds| clock.start(&["--no-open", "--database", database.url(), "--quit-when-idle", seconds]);
    let server = start("600");
    clock.set(1);
    tokio::time::sleep(Duration::from_millis(2500)).await;
    assert_eq!(Person::visitor(&server.url).get("/healthz").await.status, 200);
    drop(server);

    let mut server = start("2");
    clock.set(0);
    assert!(server.wait().success());
}
