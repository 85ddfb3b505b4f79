//! Several nodes on one PostgreSQL database. These tests run only where `WHIST_TEST_POSTGRES` is set.

use std::{
    fs,
    net::TcpStream,
    process::{Child, Command},
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use serde_json::json;
use tempfile::TempDir;
use tokio::task::block_in_place;
use whist_store::Store;

use crate::{
    Club, all_play_until,
    common::{PATIENCE, Server, Socket, free_port},
    friends, gather, public,
    soak::Soak,
    start,
};

fn has_postgres() -> bool {
    let found = std::env::var_os("WHIST_TEST_POSTGRES").is_some_and(|url| !url.is_empty());
    if !found {
        println!("skipped: WHIST_TEST_POSTGRES is not set");
    }
    found
}

#[tokio::test]
async fn one_table_spans_two_nodes() {
    if !has_postgres() {
        return;
    }
    let club = Club::new().await;
    let mut other = Server::central(club.database.url());
    let mut people = club.guests(3).await;
    people[1] = people[1].at(&other.url);
    let (table, mut sockets) = gather(&mut people, friends()).await;
    sockets[1].act(json!({"type": "chat", "text": "Hello from afar"})).await;
    assert_eq!(sockets[0].hear("chat").await["lines"][0]["text"], "Hello from afar");
    start(&mut sockets).await;
    all_play_until(&mut sockets, |socket| socket.cards_played() >= 10).await;

    // A second device on the other node takes over.
    let mut replaced = std::mem::replace(&mut sockets[2], people[2].at(&other.url).connect(&table).await);
    replaced.hear("replaced").await;
    all_play_until(&mut sockets, |socket| socket.cards_played() >= 20).await;

    let lost = sockets[1].seat().to_string();
    other.kill();
    sockets[0].until(|socket| socket.table["seats"][&lost]["connected"] == false).await;
    for index in [1, 2] {
        sockets[index] = people[index].at(&club.server.url).connect(&table).await;
    }
    all_play_until(&mut sockets, Socket::is_over).await;
    assert!(sockets.iter().all(|socket| public(socket) == public(&sockets[0])));
}

#[tokio::test]
async fn play_now_matches_across_nodes() {
    if !has_postgres() {
        return;
    }
    let club = Club::new().await;
    let other = Server::central(club.database.url());
    let mut sockets = Vec::new();
    for (person, node) in club.guests(4).await.iter().zip([&club.server, &other].iter().cycle()) {
        let mut person = person.at(&node.url);
        let table = person.open_table(json!({"kind": "quick"})).await;
        sockets.push(person.connect(&table).await);
    }
    join_all(sockets.iter_mut().map(|socket| socket.until(|socket| socket.table["stage"] == "playing")))
        .await;
    assert!(sockets.iter().all(|socket| socket.table["id"] == sockets[0].table["id"]));
}

/// A cluster of its own, since the test restarts it.
struct Postgres {
    folder: TempDir,
    port: String,
}

impl Postgres {
    fn run(&self, action: &str) -> String {
        let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/postgres"));
        let output = command.arg(action).arg(self.folder.path()).arg(&self.port).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.run("stop");
    }
}

/// The documented set-up, without TLS, which the browser tests cover.
struct Nginx {
    url: String,
    child: Child,
    _folder: TempDir,
}

impl Nginx {
    fn before(nodes: &[Server]) -> Nginx {
        let (folder, address) = (TempDir::new().unwrap(), format!("127.0.0.1:{}", free_port()));
        let upstream: String =
            nodes.iter().map(|node| format!("server {} max_fails=0;\n", node.address())).collect();
        let site = include_str!("../../packaging/nginx.conf")
            .replace("server 127.0.0.1:8080 max_fails=0;", &upstream)
            .replace("listen 443 ssl;", &format!("listen {address};"))
            .replace("listen 80;", &format!("listen 127.0.0.1:{};", free_port()));
        let site: Vec<_> = site
            .lines()
            .filter(|line| !line.trim_start().starts_with("ssl_") && !line.contains("[::]"))
            .collect();
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"));
        let config = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {} {} }}",
            temporary.concat(),
            site.join("\n")
        );
        fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let mut nginx = Command::new("nginx");
        nginx.arg("-p").arg(folder.path()).args(["-c", "nginx.conf", "-e", "error.log"]);
        let nginx = Nginx {
            url: format!("http://{address}"),
            child: nginx.spawn().expect("nginx is installed"),
            _folder: folder,
        };
        let began = Instant::now();
        while TcpStream::connect(&address).is_err() {
            assert!(began.elapsed() < PATIENCE, "nginx did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        nginx
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// With `--nocapture`, prints how long play took to resume.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn three_nodes_behind_nginx_survive_kills_and_a_database_restart() {
    if !has_postgres() {
        return;
    }
    let postgres = Postgres { folder: TempDir::new().unwrap(), port: free_port().to_string() };
    let database = postgres.run("start");
    let mut nodes = [(); 3].map(|()| Server::central_with(&database, &["--trusted-proxy", "127.0.0.1"]));
    let (nginx, store) = (Nginx::before(&nodes), Store::open(&database).await.unwrap());
    let soak = Soak::start(&nginx.url, &store, 12).await;
    for turn in 0..6 {
        soak.moves(300).await;
        nodes[turn % 3].kill();
        soak.moves(300).await;
        block_in_place(|| nodes[turn % 3].restart());
    }
    soak.moves(300).await;
    let database_restart = Instant::now();
    block_in_place(|| postgres.run("restart"));
    soak.moves(300).await;

    let pauses = soak.audit(&nginx.url, &store).await;
    let (kills, restart): (Vec<_>, Vec<_>) =
        pauses.into_iter().partition(|&(from, length)| from + length < database_restart);
    let longest =
        |pauses: Vec<(Instant, Duration)>| pauses.into_iter().map(|(_, length)| length).max().unwrap();
    println!(
        "longest pause at any table: {:.1?} with nodes killed, {:.1?} at the database's restart",
        longest(kills),
        longest(restart)
    );
}
