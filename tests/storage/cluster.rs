//! A PostgreSQL cluster that one test may mistreat.

use std::{fs, path::PathBuf, process::Command};

use sqlx::{AssertSqlSafe, Connection, Executor, PgConnection};
use tempfile::TempDir;

use crate::{common::free_port, not_run, outcome, signal};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/postgres");

pub struct Cluster {
    pub folder: TempDir,
    pub port: u16,
    frozen: Vec<u32>,
}

impl Cluster {
    /// With an empty database named `whist`. `None`, and says so, if the tests are not to use PostgreSQL.
    pub async fn start() -> Option<Cluster> {
        if std::env::var("WHIST_TEST_POSTGRES").unwrap_or_default().is_empty() {
            not_run("WHIST_TEST_POSTGRES");
            return None;
        }
        let cluster = Cluster { folder: TempDir::new().unwrap(), port: free_port(), frozen: Vec::new() };
        cluster.restart();
        cluster.execute("CREATE DATABASE whist").await;
        Some(cluster)
    }

    pub fn restart(&self) {
        self.restart_under(&["env".into()]);
    }

    pub fn restart_under(&self, wrapper: &[String]) {
        let mut command = Command::new(&wrapper[0]);
        command
            .args(&wrapper[1..])
            .args([SCRIPT, "restart"])
            .arg(self.folder.path())
            .arg(self.port.to_string());
        outcome(&mut command).unwrap();
    }

    pub fn url(&self) -> String {
        format!("postgres://whist@127.0.0.1:{}/whist", self.port)
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// From outside the database `whist`.
    pub async fn execute(&self, statement: &str) {
        let url = format!("postgres://whist@127.0.0.1:{}/postgres", self.port);
        let mut db = PgConnection::connect(&url).await.unwrap();
        db.execute(AssertSqlSafe(statement)).await.unwrap();
        db.close().await.unwrap();
    }

    /// Stops the postmaster first, so that it makes no more children, and then those.
    pub fn freeze(&mut self) {
        let file = fs::read_to_string(self.data().join("postmaster.pid")).unwrap();
        let postmaster = file.lines().next().unwrap();
        signal("STOP", postmaster.parse().unwrap());
        let parent = format!("\nPPid:\t{postmaster}\n");
        let processes = fs::read_dir("/proc").unwrap().flatten();
        let children = processes.filter(|entry| {
            fs::read_to_string(entry.path().join("status")).is_ok_and(|it| it.contains(&parent))
        });
        self.frozen = children.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        self.frozen.iter().for_each(|&pid| signal("STOP", pid));
        self.frozen.push(postmaster.parse().unwrap());
    }

    pub fn thaw(&mut self) {
        self.frozen.drain(..).for_each(|pid| signal("CONT", pid));
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.thaw();
        let _ = outcome(Command::new(SCRIPT).arg("stop").arg(self.folder.path()));
    }
}
