//! The people at one table, who play a match of one hand through whatever happens, or walk away from it.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;
use whist_table::MatchId;

use crate::common::{Person, Socket};

const THINKING: Duration = Duration::from_millis(300);
const RETRY: Duration = Duration::from_millis(500);

pub async fn visit(url: String, number: usize) -> MatchId {
    let (kind, people, stay) = [
        ("friends", 4, true),
        ("computer", 1, true),
        ("friends", 2, true),
        ("open", 1, false),
        ("quick", 1, false),
    ][number % 5];
    let visitor = Person::visitor(&url).with("x-forwarded-for", &format!("2001:db8:{number:x}::1"));
    let mut people = vec![visitor; people];
    for person in &mut people {
        insist(person, "/api/settings", json!({"speed": "instant"})).await;
    }
    let rules = json!({"preset": "classic", "hands": 1});
    let request = json!({"kind": kind, "rules": rules, "computers": {"level": 1}});
    let table = insist(&mut people[0], "/api/tables", request).await["id"].as_str().unwrap().to_owned();
    // "Play now" is asked for, and its page never opened.
    if kind != "quick" {
        let attend = async |person| {
            while play(person, &table, people.len(), stay).await.is_none() {
                sleep(RETRY).await;
            }
        };
        join_all(people.iter().map(attend)).await;
    }
    if stay {
        for path in [format!("/t/{table}/record.json"), format!("/api/replay/{table}/1"), "/home".into()] {
            people[0].get(&path).await;
        }
    }
    table.parse().unwrap()
}

async fn insist(person: &mut Person, path: &str, body: Value) -> Value {
    loop {
        match person.try_post(path, &body).await.expect("the server is running") {
            answer if answer.status == 200 => return answer.json(),
            answer => assert!([408, 429, 503].contains(&answer.status), "{}", answer.text()),
        }
        sleep(RETRY).await;
    }
}

/// `None` if the connection is lost, as now and then it is on purpose.
async fn play(person: &Person, table: &str, people: usize, stay: bool) -> Option<()> {
    let mut socket = Socket::open(person, table, "tab=one&resume=true").await.ok()?;
    while !socket.is_over() {
        let leaving = !stay && socket.table["stage"] == "playing";
        let Some(action) = (if leaving { Some(json!({"type": "leave"})) } else { wanted(&socket, people) })
        else {
            socket.receive().await?;
            continue;
        };
        sleep(THINKING).await;
        if rand::random_ratio(1, 30) {
            return None;
        }
        if rand::random_ratio(1, 20) {
            socket.ask(&socket.command(json!({"type": "chat", "text": "Uff da"}))).await?;
        }
        let answer = socket.ask(&socket.command(action)).await?;
        if leaving && answer["type"] == "ack" {
            break;
        }
    }
    Some(())
}

fn wanted(socket: &Socket, people: usize) -> Option<Value> {
    if socket.table["stage"] != "waiting" {
        return socket.next_action();
    }
    let seated =
        socket.table["seats"].as_object()?.values().filter(|seat| seat["player"].is_number()).count();
    match socket.table["you"] {
        Value::Null => Some(json!({"type": "sit", "seat": null})),
        _ => (socket.table["can_start"] == true && seated == people).then(|| json!({"type": "start"})),
    }
}
