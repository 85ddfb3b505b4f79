//! Cookies, origins, limits and operating the central server.

use serde_json::json;
use whist_table::PlayerId;

use crate::{
    Club,
    common::{Person, Socket, free_port},
    friends, gather, start,
};

#[tokio::test]
async fn cookies_and_pages_are_locked_down() {
    let club = Club::with(&["--trusted-proxy", "127.0.0.1"]).await;
    let visitor = Person::visitor(&club.server.url);
    let plain = visitor.clone().post("/api/profile", json!({"name": "Ann"})).await;
    let cookie = plain.header("set-cookie");
    assert!(
        cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax") && !cookie.contains("Secure"),
        "{cookie}"
    );
    assert!(plain.header("content-security-policy").starts_with("default-src 'none'; script-src 'self';"));
    let behind_tls =
        visitor.with("x-forwarded-proto", "https").post("/api/profile", json!({"name": "Bo"})).await;
    assert!(behind_tls.header("set-cookie").contains("; Secure"));
}

#[tokio::test]
async fn other_sites_and_other_players_cannot_act() {
    let club = Club::new().await;
    let (mut person, table, _socket) = club.alone(json!({"preset": "minnesota"})).await;
    for mut foreign in
        [person.with("origin", "https://elsewhere.example"), person.with("sec-fetch-site", "cross-site")]
    {
        assert_eq!(foreign.post("/api/profile", json!({"name": "Mallory"})).await.status, 403);
    }
    assert!(Socket::open(&person.with("origin", "https://elsewhere.example"), &table, "").await.is_err());
    assert_eq!(person.post("/api/quit", json!({})).await.status, 403);
    assert_eq!(person.post("/api/network", json!({"open": true})).await.status, 403);
    assert_eq!(person.get("/metrics").await.status, 404);
    assert_eq!(person.get("/t/000000000000").await.status, 404);
    assert_eq!(
        Socket::open(&person, "000000000000", "").await.unwrap().hear("error").await["cause"],
        "not_found"
    );
}

#[tokio::test]
async fn input_past_a_limit_is_refused() {
    let club = Club::new().await;
    let (mut person, table, mut socket) = club.alone(json!({"preset": "minnesota"})).await;
    assert_eq!(person.post("/api/profile", json!({"name": "x".repeat(20_000)})).await.status, 413);
    assert_eq!(person.post("/api/profile", json!({"name": "x".repeat(25)})).await.status, 400);

    let ping = socket.command(json!({"type": "ping"}));
    for _ in 0..600 {
        socket.send(&ping).await;
    }
    assert_eq!(socket.hear("error").await["cause"], "too_many");
    let mut socket = person.connect(&table).await;
    socket.send("x".repeat(5000)).await;
    socket.until_closed().await;

    let mut statuses = Vec::new();
    while statuses.len() < 100 && statuses.last() != Some(&429) {
        statuses.push(person.post("/api/tables", json!({"kind": "computer"})).await.status);
    }
    assert!(statuses.len() >= 30 && statuses.last() == Some(&429), "{statuses:?}");
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let metrics = format!("127.0.0.1:{}", free_port());
    let club = Club::with(&["--metrics-listen", &metrics]).await;
    let mut monitor = Person::visitor(&format!("http://{metrics}"));
    let (_, table, _) = club.alone(json!({"preset": "minnesota"})).await;
    let mut deaf = Person::visitor(&club.server.url).connect(&table).await;
    // Each of these is answered, and the answers pile up unread until the server gives the socket up.
    let flood = async { while deaf.send("x").await.is_some() {} };
    let others_play = async {
        let (_, mut sockets) = gather(&mut club.guests(1).await, friends()).await;
        start(&mut sockets).await;
        sockets[0].play_until(Socket::is_over).await;
    };
    tokio::time::timeout(crate::common::PATIENCE, async { tokio::join!(flood, others_play) }).await.unwrap();
    let report = monitor.get("/metrics").await.text();
    assert!(
        report.contains("whist_matches_total 1\n") && report.contains("whist_commit_seconds_bucket"),
        "{report}"
    );
}

#[tokio::test]
async fn a_ban_closes_open_sockets() {
    let club = Club::new().await;
    let (person, table, mut socket) = club.alone(json!({"preset": "minnesota"})).await;
    club.store.set_banned(PlayerId(socket.hello["me"]["id"].as_i64().unwrap()), true).await.unwrap();
    socket.until_closed().await;
    assert!(person.connect(&table).await.table["you"].is_null());
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_stops_the_server_gracefully() {
    let mut club = Club::new().await;
    let (mut person, table, mut socket) = club.alone(json!({"preset": "classic", "hands": 1})).await;
    assert_eq!(person.get("/healthz").await.status, 200);
    socket.play_until(|socket| socket.cards_played() > 4).await;
    std::process::Command::new("kill").arg(club.server.pid().to_string()).status().unwrap();
    socket.until_closed().await;
    assert!(club.server.wait().success());
    club.server.restart();
    person.connect(&table).await.play_until(Socket::is_over).await;
}
