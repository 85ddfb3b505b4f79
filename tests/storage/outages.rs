//! A database that is read-only, frozen or locked.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt},
    time::Instant,
};

use futures_util::future::join_all;
use whist_store::{Store, testing::TestDatabase};

use crate::{
    assert_recovers, assert_unhealthy,
    cluster::Cluster,
    common::{Person, Server, whist_under},
    health, outcome, until, words,
};

const CUT_OFF: &str = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'whist'";

/// Sessions that begin under this setting keep it, as those to a server that a failover has left behind do.
#[tokio::test]
async fn connections_that_were_made_read_only_are_replaced() {
    let Some(cluster) = Cluster::start().await else { return };
    let server = Server::central(&cluster.url());
    assert_recovers(&server).await;
    cluster.execute("ALTER DATABASE whist SET default_transaction_read_only = on").await;
    cluster.execute(CUT_OFF).await;
    assert_unhealthy(&server).await;
    let read = async || Person::visitor(&server.url).get("/leaderboard").await.status == 200;
    until("pages are read meanwhile", async || join_all([(); 16].map(|()| read())).await == [true; 16]).await;
    assert_unhealthy(&server).await;
    cluster.execute("ALTER DATABASE whist RESET default_transaction_read_only").await;
    assert_recovers(&server).await;
}

#[tokio::test]
async fn play_goes_on_once_a_standby_is_promoted() {
    let Some(cluster) = Cluster::start().await else { return };
    let server = Server::central(&cluster.url());
    fs::write(cluster.data().join("standby.signal"), "").unwrap();
    cluster.restart();
    assert_unhealthy(&server).await;
    let refusal = Store::open(&cluster.url()).await.err().unwrap().to_string();
    assert!(refusal.ends_with("/whist: it is read-only"), "{refusal}");
    cluster.execute("SELECT pg_promote()").await;
    assert_recovers(&server).await;
}

#[tokio::test]
async fn a_frozen_postgresql_is_reported_while_it_is_frozen() {
    let Some(mut cluster) = Cluster::start().await else { return };
    let server = Server::central(&cluster.url());
    until("the server is healthy", async || health(&server).await == 200).await;
    cluster.freeze();
    // For long enough that the writer gives up its connection, and cannot make another.
    let mut waits = Vec::new();
    for _ in 0..4 {
        waits.push(assert_unhealthy(&server).await);
    }
    // The deadline is a promise, but a busy machine may hold up one answer.
    assert!(waits.iter().filter(|wait| wait.as_secs() >= 2).count() <= 1, "{waits:?}");
    cluster.thaw();
    assert_recovers(&server).await;
}

#[tokio::test]
async fn a_locked_database_is_reported_and_a_closed_log_harms_nothing() {
    let database = TestDatabase::new().await;
    for log in ["2>/dev/full", "2> >(exit)"] {
        let wrapper = words(&["bash", "-c", &format!("exec \"$@\" {log}"), "-"]);
        let server = Server::start_under(wrapper, &["serve", "--database", database.url()]);
        let mut person = Person::guest(&server.url, "Bo").await;
        let table =
            person.open_table(serde_json::json!({"kind": "computer", "computers": {"level": 1}})).await;
        let mut socket = person.connect(&table).await;
        socket.until(|socket| socket.next_action().is_some()).await;
        let lock = database.lock().await;
        assert_unhealthy(&server).await;
        socket.refused(socket.next_action().unwrap(), "unavailable").await;
        lock.release().await;
        assert_recovers(&server).await;
    }
}

#[tokio::test]
async fn a_flood_of_health_checks_is_few_writes() {
    let database = TestDatabase::sqlite();
    let store = Store::open(database.url()).await.unwrap();
    let count = "CREATE TABLE trials (n); CREATE TRIGGER count AFTER INSERT ON steps BEGIN INSERT INTO trials VALUES (1); END";
    database.execute(count).await;
    let start = Instant::now();
    for _ in 0..50 {
        assert!(join_all((0..200).map(|_| store.health())).await.iter().all(Result::is_ok));
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    let allowed = 1 + start.elapsed().as_millis() as i64 / 500;
    let mut db = <sqlx::SqliteConnection as sqlx::Connection>::connect(database.url()).await.unwrap();
    let counts = sqlx::query_as("SELECT (SELECT COUNT(*) FROM trials), (SELECT COUNT(*) FROM steps)");
    let (trials, left): (i64, i64) = counts.fetch_one(&mut db).await.unwrap();
    assert!((2..=allowed).contains(&trials), "{trials} writes");
    assert_eq!(left, 0);
}

#[tokio::test]
async fn a_read_only_file_is_named_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("whist.db");
    let url = format!("sqlite://{}", file.display());
    Store::open(&url).await.unwrap().close().await;
    // Root can write to anything, until it gives that up.
    let is_root = fs::metadata(&file).unwrap().uid() == 0;
    let wrapper =
        words(if is_root { &["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] } else { &[] });
    let shared_memory = folder.path().join("whist.db-shm");
    fs::write(&shared_memory, "").unwrap();
    for place in [&file, &shared_memory, folder.path()] {
        fs::set_permissions(place, Permissions::from_mode(0o500)).unwrap();
        let serve = ["serve", "--listen", "127.0.0.1:0", "--database", &url];
        let bounded = [words(&["timeout", "60"]), wrapper.clone()].concat();
        let error = outcome(whist_under(&bounded).args(serve)).unwrap_err();
        fs::set_permissions(place, Permissions::from_mode(0o700)).unwrap();
        assert!(error.contains(&format!(": {} is read-only", place.display())), "{error}");
    }
    assert_recovers(&Server::start_under(wrapper, &["serve", "--log", "error", "--database", &url])).await;
}
