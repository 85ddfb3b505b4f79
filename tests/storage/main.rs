//! The database's real faults, as an operator meets them. Where `WHIST_TEST_POSTGRES` is set, those that need
//! PostgreSQL run too, each on a cluster of its own.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;

mod clock;
mod cluster;
mod full_disk;
mod interruptions;
mod outages;
mod urls;

use std::{
    io::Write,
    process::Command,
    time::{Duration, Instant},
};

use common::{PATIENCE, Person, Server};
use serde_json::json;

/// Past the test runner, which hides what a passing test prints.
fn not_run(need: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("NOT RUN: {test} needs {need}\n").as_bytes()).unwrap();
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| word.to_string()).collect()
}

/// The output, or the error.
fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
    if output.status.success() { Ok(text) } else { Err(text) }
}

fn signal(name: &str, pid: u32) {
    // The process may just have ended.
    let _ = outcome(Command::new("bash").args(["-c", &format!("kill -{name} {pid}")]));
}

async fn until(what: &str, mut done: impl AsyncFnMut() -> bool) {
    let start = Instant::now();
    while !done().await {
        assert!(start.elapsed() < PATIENCE / 4, "waited in vain until {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

async fn health(server: &Server) -> u16 {
    Person::visitor(&server.url).get("/healthz").await.status
}

/// The first answer that cannot rest on a verdict from before the fault must be 503. Returns the wait for it.
async fn assert_unhealthy(server: &Server) -> Duration {
    tokio::time::sleep(Duration::from_millis(600)).await;
    let start = Instant::now();
    assert_eq!(health(server).await, 503);
    start.elapsed()
}

/// Waits for 200, and then stores a new guest, a table and some moves.
async fn assert_recovers(server: &Server) {
    until("the server is healthy", async || health(server).await == 200).await;
    let mut person = Person::visitor(&server.url);
    let settings = json!({"speed": "instant"});
    until("a guest is stored", async || {
        person.post("/api/profile", json!({"name": "Ann"})).await.status == 200
    })
    .await;
    until("settings are stored", async || person.post("/api/settings", settings.clone()).await.status == 200)
        .await;
    let table = person.open_table(json!({"kind": "computer", "computers": {"level": 1}})).await;
    person.connect(&table).await.play_until(|socket| socket.cards_played() >= 4).await;
}
