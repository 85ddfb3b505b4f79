//! A server and its database, and what goes wrong with them.

use std::{
    cell::{Cell, RefCell},
    fs,
    io::Write,
    net::TcpStream,
    process::{Command, Stdio},
    time::Duration,
};

use sqlx::{AnyConnection, Connection, Executor};
use tempfile::TempDir;
use tokio::{task::spawn_blocking, time::sleep};

use crate::common::{Server, fake_clock, free_port};

const CLUSTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/postgres");
const FAULT: Duration = Duration::from_secs(4);
const CALM: Duration = Duration::from_secs(8);

#[derive(Clone, Copy)]
enum Fault {
    Locked,
    DiskFull,
    ReadOnly,
    Frozen,
    Restarted,
    /// The server's wall clock is put this far from the true time.
    Clock(&'static str),
    /// Connections that send nothing, or half a request, and are never closed from this side.
    Silence,
}

const ON_SQLITE: &[Fault] = {
    use Fault::*;
    &[Locked, Clock("-1h"), DiskFull, Clock("+1h"), Silence, Clock("+0h")]
};
const ON_POSTGRES: &[Fault] = {
    use Fault::*;
    &[ReadOnly, Clock("-1h"), Frozen, Clock("+1h"), Restarted, Silence, Locked, Clock("+0h")]
};

pub struct Site {
    pub server: Server,
    pub database: String,
    pub faults: Cell<usize>,
    silent: RefCell<Vec<TcpStream>>,
    cluster: Option<Cluster>,
    folder: TempDir,
}

struct Cluster {
    folder: TempDir,
    port: u16,
}

impl Cluster {
    fn command(&self, action: &str) -> Command {
        let mut command = Command::new(CLUSTER);
        command.arg(action).arg(self.folder.path()).arg(self.port.to_string()).stdout(Stdio::null());
        command
    }

    /// To the postmaster and its children.
    fn signal(&self, name: &str) {
        let file = fs::read_to_string(self.folder.path().join("data/postmaster.pid")).unwrap();
        let pid = file.lines().next().unwrap();
        let script = format!("kill -{name} {pid}; kill -{name} $(pgrep -P {pid})");
        // A child may just have ended.
        Command::new("bash").args(["-c", &script]).output().unwrap();
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.signal("CONT");
        let _ = self.command("stop").status();
    }
}

async fn run(mut command: Command) {
    assert!(spawn_blocking(move || command.status()).await.unwrap().unwrap().success());
}

impl Site {
    /// The server's log is a closed pipe throughout.
    pub fn start(postgres: bool, metrics: &str) -> Site {
        sqlx::any::install_default_drivers();
        let folder = TempDir::new().unwrap();
        let cluster = postgres.then(|| Cluster { folder: TempDir::new().unwrap(), port: free_port() });
        let database = match &cluster {
            Some(cluster) => {
                assert!(cluster.command("start").status().unwrap().success());
                format!("postgres://whist@127.0.0.1:{}/postgres", cluster.port)
            }
            None => format!("sqlite://{}", folder.path().join("whist.db").display()),
        };
        let offset = folder.path().join("offset");
        fs::write(&offset, "+0h").unwrap();
        let mut wrapper =
            Vec::from(["bash", "-c", "trap '' XFSZ; exec 2> >(:); exec \"$@\"", "-"].map(String::from));
        wrapper.extend(fake_clock(&format!("FAKETIME_TIMESTAMP_FILE={}", offset.display())));
        wrapper.push("FAKETIME_CACHE_DURATION=1".into());
        let flags =
            ["serve", "--database", &database, "--trusted-proxy", "127.0.0.1", "--metrics-listen", metrics];
        let server = Server::start_under(wrapper, &flags);
        Site { server, database, faults: Cell::new(0), silent: RefCell::default(), cluster, folder }
    }

    pub async fn next_fault(&self) {
        let faults = if self.cluster.is_some() { ON_POSTGRES } else { ON_SQLITE };
        let cluster = || self.cluster.as_ref().unwrap();
        match faults[self.faults.replace(self.faults.get() + 1) % faults.len()] {
            Fault::Locked => {
                let lock = if self.cluster.is_some() {
                    "BEGIN; LOCK steps IN EXCLUSIVE MODE"
                } else {
                    "BEGIN IMMEDIATE"
                };
                let db = self.execute(&[lock]).await;
                sleep(FAULT).await;
                db.close().await.unwrap();
            }
            Fault::DiskFull => {
                self.limit_files("0").await;
                sleep(FAULT).await;
                self.limit_files("unlimited").await;
            }
            Fault::ReadOnly => {
                let reload = "SELECT pg_reload_conf()";
                self.execute(&["ALTER SYSTEM SET default_transaction_read_only = on", reload]).await;
                sleep(FAULT).await;
                self.execute(&["ALTER SYSTEM RESET default_transaction_read_only", reload]).await;
            }
            Fault::Frozen => {
                cluster().signal("STOP");
                sleep(2 * FAULT).await;
                cluster().signal("CONT");
            }
            Fault::Restarted => run(cluster().command("restart")).await,
            Fault::Clock(offset) => {
                fs::write(self.folder.path().join("next"), offset).unwrap();
                fs::rename(self.folder.path().join("next"), self.folder.path().join("offset")).unwrap();
            }
            Fault::Silence => {
                for start in ["", "GET / HTTP/1.1\r\nhost: loc"].repeat(10) {
                    let mut stream = TcpStream::connect(self.server.address()).unwrap();
                    stream.write_all(start.as_bytes()).unwrap();
                    self.silent.borrow_mut().push(stream);
                }
            }
        }
        sleep(CALM).await;
    }

    async fn execute(&self, statements: &[&'static str]) -> AnyConnection {
        let mut db = AnyConnection::connect(&self.database).await.unwrap();
        for &statement in statements {
            db.execute(statement).await.unwrap();
        }
        db
    }

    /// To SQLite, a limit on a file's size is much like a full disk.
    async fn limit_files(&self, size: &str) {
        let mut command = Command::new("prlimit");
        command.args([format!("--pid={}", self.server.pid()), format!("--fsize={size}:")]);
        run(command).await;
    }
}
