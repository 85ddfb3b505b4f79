//! A disk that fills, and is cleared again.

use std::{
    fs,
    os::unix::fs::{MetadataExt, PermissionsExt, chown},
    path::PathBuf,
    process::Command,
};

use serde_json::json;
use tempfile::TempDir;
use whist_store::testing::TestDatabase;

use crate::{
    assert_recovers, assert_unhealthy,
    cluster::Cluster,
    common::{Person, Server},
    health, not_run, outcome, until, words,
};

struct SmallDisk(TempDir);

impl SmallDisk {
    fn mount() -> Option<SmallDisk> {
        let folder = TempDir::new().unwrap();
        let mounted = outcome(
            Command::new("mount").args(["-t", "tmpfs", "-o", "size=24m", "tmpfs"]).arg(folder.path()),
        );
        mounted.map(|_| SmallDisk(folder)).map_err(|_| not_run("the right to mount a tmpfs")).ok()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn fill(&self) {
        fs::write(self.path("filler"), vec![1; 25 << 20]).unwrap_err();
    }

    fn clear(&self) {
        fs::remove_file(self.path("filler")).unwrap();
    }
}

impl Drop for SmallDisk {
    fn drop(&mut self) {
        let _ = outcome(Command::new("umount").arg("--lazy").arg(self.0.path()));
    }
}

/// Needs no root: to SQLite, a limit on a file's size is much like a full disk.
#[tokio::test]
async fn sqlite_at_a_limit_on_file_size() {
    let database = TestDatabase::sqlite();
    let serve = ["serve", "--log", "error", "--database", database.url()];
    // The limit would fall on the log too, if that is a file.
    let server =
        Server::start_under(words(&["bash", "-c", "trap '' XFSZ; exec \"$@\" 2>/dev/null", "-"]), &serve);
    let limit = |size: &str| {
        outcome(
            Command::new("prlimit").arg(format!("--pid={}", server.pid())).arg(format!("--fsize={size}:")),
        )
        .unwrap()
    };
    until("the server is healthy", async || health(&server).await == 200).await;
    let log = format!("{}-wal", database.url().trim_start_matches("sqlite://"));
    limit(&fs::metadata(log).unwrap().len().to_string());
    assert_unhealthy(&server).await;
    assert_unhealthy(&server).await;
    limit("unlimited");
    assert_recovers(&server).await;
}

#[tokio::test]
async fn sqlite_on_a_full_disk() {
    let Some(disk) = SmallDisk::mount() else { return };
    let server = Server::central(&format!("sqlite://{}", disk.path("whist.db").display()));
    fills_and_recovers(&server, &disk).await;
}

/// The tables' disk, that is. With no room for its own log, PostgreSQL stops.
#[tokio::test]
async fn postgresql_on_a_full_disk() {
    let Some(cluster) = Cluster::start().await else { return };
    let Some(disk) = SmallDisk::mount() else { return };
    let tables = disk.path("tables");
    fs::set_permissions(disk.path(""), fs::Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(&tables).unwrap();
    chown(&tables, Some(fs::metadata(cluster.data()).unwrap().uid()), None).unwrap();
    cluster.execute(&format!("CREATE TABLESPACE small LOCATION '{}'", tables.display())).await;
    cluster.execute("ALTER DATABASE whist SET TABLESPACE small").await;
    fills_and_recovers(&Server::central(&cluster.url()), &disk).await;
}

/// Moves use up the room that the files already have. From the first refusal on, the server must not seem healthy.
async fn fills_and_recovers(server: &Server, disk: &SmallDisk) {
    let mut person = Person::guest(&server.url, "Bo").await;
    let table = person.open_table(json!({"kind": "friends", "computers": {"level": 1}})).await;
    let mut socket = person.connect(&table).await;
    disk.fill();
    let (mut command, mut swaps) = (socket.command(json!({"type": "swap", "a": "N", "b": "S"})), 0);
    while socket.ask(&command).await.unwrap()["cause"] != "unavailable" {
        tokio::time::sleep(std::time::Duration::from_millis(50)).await;
        command = socket.command(command["action"].clone());
        swaps += 1;
        assert!(swaps < 1000, "the disk never filled");
    }
    for _ in 0..3 {
        assert_unhealthy(server).await;
    }
    disk.clear();
    assert_recovers(server).await;
    assert_eq!(socket.ask(&command).await.unwrap()["type"], "ack");
}
