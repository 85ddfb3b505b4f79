//! Tables of one person and three champions, with no pauses for animation: each wait is the server's own.

use std::time::{Duration, Instant};

use serde_json::json;
use tokio::{task::JoinSet, time::sleep};

use crate::{
    Waits,
    common::{Person, Server, free_port, metric},
    tables::household,
};

/// On average, how long the person thinks.
const THINKING: Duration = Duration::from_secs(1);

pub async fn measure(database: &str, tables: usize, window: Duration) {
    let metrics = format!("127.0.0.1:{}", free_port());
    let server =
        Server::central_with(database, &["--trusted-proxy", "127.0.0.1", "--metrics-listen", &metrics]);
    let (answers, cards, mut tasks) = (Waits::default(), Waits::default(), JoinSet::new());
    for number in 0..tables {
        let mut person = household(&server.url, number);
        person.post("/api/settings", json!({"speed": "instant"})).await;
        tasks.spawn(play(person, answers.clone(), cards.clone()));
    }
    sleep(3 * THINKING).await;
    let fallbacks = async || metric(&format!("http://{metrics}"), "whist_fallbacks_total").await;
    let (before, _, _) = (fallbacks().await, answers.take(), cards.take());
    sleep(window).await;
    let (cards, answers) = (cards.take(), answers.take());
    assert!(tasks.try_join_next().is_none(), "a table failed, so the figures do not stand");
    println!(
        "{tables} tables of champions\npeople's moves answered: {answers}\nwait for a champion's move: {cards}"
    );
    println!(
        "{:.0}% of {} moves came from the learned policy alone",
        100.0 * (fallbacks().await - before) / cards.count as f64,
        cards.count
    );
    tasks.shutdown().await;
}

async fn play(mut person: Person, answers: Waits, cards: Waits) {
    let champions = json!({"partner": "aurora", "left": "aurora", "right": "aurora"});
    loop {
        let table = person.open_table(json!({"kind": "computer", "computers": champions})).await;
        let mut socket = person.connect(&table).await;
        while !socket.is_over() {
            let action = socket.next_action();
            if action.is_some() {
                sleep(THINKING.mul_f64(2.0 * rand::random::<f64>())).await;
            }
            let began = Instant::now();
            if let Some(action) = action {
                socket.act(action).await;
                answers.add(began.elapsed());
            } else {
                socket.receive().await.expect("the socket is open");
                cards.add(began.elapsed());
            }
        }
    }
}
