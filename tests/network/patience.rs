//! Whatever is left alone is let go: connections, requests and tables. The server runs in this process, with
//! short waits.

use std::{sync::Arc, time::Duration};

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use whist_server::{App, Config, Door, Waits};
use whist_store::{Store, testing::TestDatabase};

use crate::common::{PATIENCE, Person, metric};

struct Hasty {
    app: Arc<App>,
    url: String,
    metrics: String,
    database: TestDatabase,
}

impl Hasty {
    async fn new(waits: Waits) -> Hasty {
        let database = TestDatabase::new().await;
        let app =
            App::start(Store::open(database.url()).await.unwrap(), Config { waits, ..Config::default() })
                .await;
        let listen = async || {
            let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
            (format!("http://{}", listener.local_addr().unwrap()), listener)
        };
        let ((url, players), (metrics, monitors)) = (listen().await, listen().await);
        app.listen(players, Door::Central);
        app.listen_for_metrics(monitors);
        Hasty { app, url, metrics, database }
    }

    async fn until_tables(&self, count: f64) {
        let reached = async {
            while metric(&self.metrics, "whist_tables").await != count {
                sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(PATIENCE / 4, reached).await.unwrap_or_else(|_| panic!("never {count} tables"));
    }
}

impl Drop for Hasty {
    fn drop(&mut self) {
        self.app.stop();
    }
}

/// All that the server says, until it closes the connection.
async fn answer_to(url: &str, request: &str) -> String {
    let (mut stream, mut answer) =
        (TcpStream::connect(&url["http://".len()..]).await.unwrap(), String::new());
    stream.write_all(request.as_bytes()).await.unwrap();
    timeout(PATIENCE / 4, stream.read_to_string(&mut answer)).await.expect("it is closed").unwrap();
    answer
}

fn brief() -> Waits {
    Waits { connection: Duration::from_secs(2), request: Duration::from_millis(1500), ..Waits::default() }
}

const GET: &str = "GET /api/catalogue HTTP/1.1\r\nhost: localhost\r\n";

#[tokio::test]
async fn a_connection_that_falls_silent_is_closed_but_a_socket_is_not() {
    let server = Hasty::new(brief()).await;
    let mut person = Person::guest(&server.url, "Ann").await;
    let table = person.open_table(json!({"kind": "friends"})).await;
    let mut socket = person.connect(&table).await;
    let whole = format!("{GET}\r\n");
    let slow = "POST /api/profile HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\ncontent-length: 99\r\n\r\n{";
    let (nothing, monitor, half, idle, slow) = tokio::join!(
        answer_to(&server.url, ""),
        answer_to(&server.metrics, ""),
        answer_to(&server.url, GET),
        answer_to(&server.url, &whole),
        answer_to(&server.url, slow),
    );
    assert_eq!([nothing, monitor], ["", ""]);
    assert!(half.starts_with("HTTP/1.1 408") && half.contains("within 2 seconds"), "{half}");
    assert!(idle.starts_with("HTTP/1.1 200") && idle.matches("HTTP/1.1").count() == 1, "{idle}");
    assert!(slow.starts_with("HTTP/1.1 408") && slow.contains("limit of 1.5 seconds"), "{slow}");
    socket.act(json!({"type": "start"})).await;
}

#[tokio::test]
async fn a_client_that_asks_and_never_reads_is_dropped() {
    let server = Hasty::new(brief()).await;
    let mut stream = TcpStream::connect(&server.url["http://".len()..]).await.unwrap();
    let requests = "GET /rules HTTP/1.1\r\nhost: localhost\r\n\r\n".repeat(1000);
    let asking = async { while stream.write_all(requests.as_bytes()).await.is_ok() {} };
    timeout(PATIENCE, asking).await.expect("it is closed");
}

#[tokio::test]
async fn what_is_too_large_is_told_the_limit() {
    let server = Hasty::new(Waits::default()).await;
    let with = |headers: String| format!("{GET}connection: close\r\n{headers}\r\n");
    let cookie = |bytes| format!("cookie: a={}\r\n", "b".repeat(bytes));
    assert!(answer_to(&server.url, &with(cookie(32_000))).await.starts_with("HTTP/1.1 200"));
    let long_address = format!("GET /{} HTTP/1.1\r\n\r\n", "a".repeat(100_000));
    for request in [with(cookie(33_000)), with(cookie(1 << 20)), with("a: b\r\n".repeat(99)), long_address] {
        let answer = answer_to(&server.url, &request).await;
        assert!(answer.starts_with("HTTP/1.1 431") && answer.matches("HTTP/1.1").count() == 1, "{answer}");
        assert!(answer.contains("100 headers, and 32 KiB"), "{answer}");
    }
    for (path, kind, limit) in [
        ("/api/profile", "application/json", "16 KiB"),
        ("/sign-in", "application/x-www-form-urlencoded", "16 KiB"),
    ] {
        let answer =
            Person::visitor(&server.url).send("POST", path, kind, vec![b' '; 1 << 20]).await.unwrap();
        assert!(answer.status == 413 && answer.text().contains(limit), "{}", answer.text());
    }
}

/// On PostgreSQL each loaded table is polled every two seconds, so it must linger for longer than that here.
#[tokio::test]
async fn a_table_that_is_left_leaves_memory() {
    let server = Hasty::new(Waits { linger: Duration::from_secs(3), ..Waits::default() }).await;
    let mut person = Person::guest(&server.url, "Ann").await;
    let mut sockets = Vec::new();
    for kind in ["friends", "computer", "computer"] {
        let rules = json!({"preset": "classic", "hands": 1});
        let table = person.open_table(json!({"kind": kind, "rules": rules, "computers": {"level": 1}})).await;
        sockets.push(person.connect(&table).await);
    }
    sockets[2].play_until(|socket| socket.is_over()).await;
    server.until_tables(3.0).await;
    drop(sockets);
    server.until_tables(0.0).await;
}

#[tokio::test]
async fn a_public_table_that_nobody_opens_is_woken_whatever_its_date() {
    let server = Hasty::new(Waits { stalled: Duration::from_millis(1500), ..Waits::default() }).await;
    let mut person = Person::guest(&server.url, "Ann").await;
    person.open_table(json!({"kind": "open"})).await;
    server.database.execute("UPDATE steps SET at = at + 3600000").await;
    person.open_table(json!({"kind": "open"})).await;
    server.until_tables(2.0).await;
}
