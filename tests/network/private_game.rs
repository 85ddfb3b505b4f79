//! `whist` by itself.

use std::{
    net::{SocketAddr, TcpListener},
    process::Stdio,
};

use serde_json::json;
use tempfile::TempDir;
use whist_server::{App, Config, Door};
use whist_store::{Store, testing::TestDatabase};

use crate::common::{Person, Server, Socket, whist};

async fn first_table(owner: &mut Person) -> String {
    owner.get("/").await.header("location").strip_prefix("/t/").expect("straight to a table").into()
}

fn failure(command: &mut std::process::Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn continue_leads_to_the_match_last_played_and_not_to_one_only_looked_at() {
    let club = crate::Club::new().await;
    let (mut person, first, mut socket) = club.alone(json!({"preset": "classic"})).await;
    socket.play_until(|socket| socket.cards_played() >= 4).await;
    let second = person.open_table(json!({"kind": "computer", "rules": {"preset": "classic"}})).await;
    let mut other = person.connect(&second).await;
    other.until(|socket| socket.next_action().is_some()).await;
    assert_eq!(person.get("/api/unfinished").await.json(), json!([first, second]));
    other.play_until(|socket| socket.cards_played() >= 4).await;
    assert_eq!(person.get("/api/unfinished").await.json(), json!([second, first]));
    socket.play_until(|socket| socket.cards_played() >= 12).await;
    assert_eq!(person.get("/api/unfinished").await.json(), json!([first, second]));
}

#[tokio::test]
async fn a_match_survives_a_kill_and_a_change_of_port() {
    let database = TestDatabase::sqlite();
    let mut server = Server::private(database.url());
    let mut owner = Person::guest(&server.url, "Ann").await;
    let table = first_table(&mut owner).await;
    let mut socket = owner.connect(&table).await;
    socket.play_until(|socket| socket.cards_played() > 8 && socket.next_action().is_some()).await;
    server.kill();

    let server = Server::private(database.url());
    let mut other_browser = Person::visitor(&server.url);
    assert_eq!(first_table(&mut other_browser).await, table);
    let mut resumed = other_browser.connect(&table).await;
    assert_eq!((&resumed.now, &resumed.hello["me"]["name"]), (&socket.now, &json!("Ann")));
    resumed.play_until(Socket::is_over).await;
    assert_ne!(first_table(&mut other_browser).await, table);
}

#[tokio::test]
async fn the_choice_of_game_is_remembered() {
    let database = TestDatabase::sqlite();
    let server = Server::private(database.url());
    let mut owner = Person::guest(&server.url, "Ann").await;
    let rules = json!({"preset": "classic", "target": 7});
    owner
        .open_table(
            json!({"kind": "computer", "rules": rules, "computers": {"partner": "pip", "left": "bruno"}}),
        )
        .await;
    let table = owner.open_table(json!({"kind": "computer"})).await;
    let seen = owner.connect(&table).await.table;
    assert_eq!(seen["setup"]["rules"], rules);
    assert_eq!(["N", "W"].map(|seat| &seen["seats"][seat]["name"]), ["Pip", "Bruno"]);
}

#[tokio::test]
async fn a_second_start_finds_the_first_and_quit_ends_it() {
    let database = TestDatabase::sqlite();
    let mut server = Server::private(database.url());
    let second = whist().args(["--no-open", "--database", database.url()]).output().unwrap();
    assert!(second.status.success() && String::from_utf8_lossy(&second.stdout).contains(&server.url));
    assert_eq!(Person::visitor(&server.url).post("/api/quit", json!({})).await.status, 200);
    assert!(server.wait().success());
}

#[tokio::test]
async fn a_game_from_a_menu_does_not_linger() {
    let database = TestDatabase::sqlite();
    assert!(
        Server::start(&["--no-open", "--quit-when-idle", "1", "--database", database.url()]).wait().success()
    );
}

#[tokio::test]
async fn foreign_hosts_and_origins_are_refused() {
    let database = TestDatabase::sqlite();
    let server = Server::private(database.url());
    let mut owner = Person::visitor(&server.url);
    let table = first_table(&mut owner).await;
    for (header, value) in [
        ("host", "whist.example"),
        ("origin", "http://whist.example"),
        ("origin", "http://127.0.0.1:1"),
        ("origin", "null"),
    ] {
        let mut foreign = owner.with(header, value);
        assert_eq!(foreign.get("/").await.status, 403, "{value}");
        assert_eq!(foreign.post("/api/quit", json!({})).await.status, 403, "{value}");
        assert!(Socket::open(&foreign, &table, "").await.is_err(), "{value}");
    }
    owner.with("origin", &server.url).connect(&table).await;
}

#[test]
fn trouble_at_start_gets_a_sentence_that_says_what_to_do() {
    let database = TestDatabase::sqlite();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    for command in ["--no-open", "serve"] {
        let message = failure(whist().args([command, "--database", database.url(), "--listen", &address]));
        assert!(message.contains("already in use") && message.contains("--listen"), "{message}");
    }
    let message = failure(whist().args(["--no-open", "--database", database.url(), "--listen", "0.0.0.0:0"]));
    assert!(message.contains("only on loopback"), "{message}");

    // Even root cannot make a folder inside a file.
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = failure(whist().args([
        "--no-open",
        "--database",
        &format!("sqlite://{}/whist.db", file.path().display()),
    ]));
    assert!(message.contains("Make it writable"), "{message}");
    if cfg!(target_os = "linux") {
        let message = failure(whist().arg("--no-open").env("XDG_DATA_HOME", file.path()));
        assert!(message.contains("data folder") && message.contains("--database"), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_browser_the_player_is_told_where_to_go() {
    let home = TempDir::new().unwrap();
    let mut command = whist();
    command.env_clear().env("HOME", home.path()).env("PATH", home.path()).stdout(Stdio::null());
    let output = command.args(["--listen", "127.0.0.1:0", "--quit-when-idle", "2"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        message.contains("No browser could be opened") && message.contains("http://127.0.0.1:"),
        "{message}"
    );
}

/// In this process and on loopback, since a test machine need not have a home network.
#[tokio::test]
async fn visitors_from_the_home_network_are_guests() {
    let database = TestDatabase::sqlite();
    let app = App::start(Store::open(database.url()).await.unwrap(), Config::default()).await;
    let open = async |door: fn(SocketAddr) -> Door| {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        app.listen(listener, door(address));
        Person::visitor(&format!("http://{address}"))
    };
    let (mut owner, mut visitor) =
        (open(|address| Door::Owner(address.port())).await, open(Door::HomeNetwork).await);
    let table = owner.open_table(json!({"kind": "friends"})).await;
    let seen = visitor.connect(&table).await;
    assert!(
        seen.hello["me"].is_null() && seen.table["you"].is_null() && seen.hello["server"]["owner"] == false
    );
    assert_eq!(visitor.post("/api/quit", json!({})).await.status, 403);
    assert_eq!(visitor.with("host", "whist.example").get("/").await.status, 403);

    visitor.post("/api/profile", json!({"name": "Bo"})).await;
    let mut guest = visitor.connect(&table).await;
    guest.act(json!({"type": "sit", "seat": null})).await;
    assert_eq!((guest.seat(), owner.connect(&table).await.seat()), ("N", "S"));
}
