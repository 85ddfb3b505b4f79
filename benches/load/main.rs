//! Load on a real server, from this process, over loopback sockets, with legal play. Linux only.
//!
//! `cargo bench --bench load`; add `-- --help` for the choices. Set `WHIST_TEST_POSTGRES` to run it on PostgreSQL.

#[path = "../../tests/common/mod.rs"]
mod common;

mod bare_sqlite;
mod champions;
mod tables;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use clap::Parser;
use common::Server;
use tables::Crowd;
use tokio::time::sleep;
use whist_store::testing::TestDatabase;

#[derive(Parser)]
struct Args {
    /// The numbers of players to measure at, each at tables that play a card every two seconds
    #[arg(long, value_delimiter = ',', default_value = "1000,2500,5000,10000")]
    players: Vec<usize>,
    /// The length of each measurement
    #[arg(long, default_value_t = 20)]
    seconds: u64,
    /// Instead, seat one person with three champions at this many tables
    #[arg(long, value_name = "TABLES")]
    champions: Option<usize>,
    #[arg(long, hide = true)]
    bench: bool,
}

/// Waiting times, gathered from many tasks.
#[derive(Clone, Default)]
struct Waits(Arc<Mutex<Vec<Duration>>>);

impl Waits {
    fn add(&self, wait: Duration) {
        self.0.lock().unwrap().push(wait);
    }

    /// Those gathered since the last call.
    fn take(&self) -> Summary {
        let mut waits = std::mem::take(&mut *self.0.lock().unwrap());
        waits.sort();
        let at = |share: f64| {
            waits
                .get(((waits.len().max(1) - 1) as f64 * share) as usize)
                .map_or(f64::NAN, |wait| wait.as_secs_f64() * 1e3)
        };
        Summary { count: waits.len(), median: at(0.5), p99: at(0.99), longest: at(1.0) }
    }
}

struct Summary {
    count: usize,
    median: f64,
    p99: f64,
    longest: f64,
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "median {:.1} ms, 99% {:.1} ms, longest {:.1} ms", self.median, self.p99, self.longest)
    }
}

/// User and system time, in seconds.
fn cpu_time(pid: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn main() {
    // Real clients are not woken on the server's own cores. Napping lets one wake-up serve many messages,
    // and the naps count towards the waits that are measured.
    let nap = || std::thread::sleep(Duration::from_micros(500));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().on_thread_park(nap).build();
    runtime.unwrap().block_on(measure(Args::parse()));
}

async fn measure(args: Args) {
    rlimit::increase_nofile_limit(1 << 20).unwrap();
    let (database, window) = (TestDatabase::new().await, Duration::from_secs(args.seconds));
    println!("On {}", if database.is_postgres() { "PostgreSQL" } else { "SQLite" });
    if let Some(tables) = args.champions {
        return champions::measure(database.url(), tables, window).await;
    }
    // Each table comes from an address of its own, as it would through a proxy.
    let server = Server::central_with(database.url(), &["--trusted-proxy", "127.0.0.1"]);
    let mut crowd = Crowd::new(&server.url);
    let memory = || {
        format!(
            "server {:.0} MB, generator {:.0} MB",
            common::megabytes(server.pid(), "VmHWM"),
            common::megabytes(std::process::id(), "VmHWM")
        )
    };

    for players in args.players {
        crowd.grow_to(players / 4).await;
        sleep(tables::CARD_EVERY).await;
        crowd.waits.take();
        sleep(window).await;
        let waits = crowd.waits.take();
        let rate = waits.count as f64 / window.as_secs_f64();
        println!(
            "{players:>6} players, {rate:>5.0} moves a second; on all four screens: {waits}; {}",
            memory()
        );
    }

    crowd.go_flat_out();
    sleep(tables::CARD_EVERY).await;
    crowd.waits.take();
    let cpu_before = cpu_time(server.pid());
    sleep(window).await;
    let (waits, cpu) = (crowd.waits.take(), cpu_time(server.pid()) - cpu_before);
    let rate = waits.count as f64 / window.as_secs_f64();
    println!(
        "flat out: {rate:.0} moves a second, {:.0} µs of the server's CPU each; {}",
        cpu * 1e6 / waits.count as f64,
        memory()
    );
    crowd.stop().await;
    drop(server);
    let bare = bare_sqlite::inserts_a_second(window / 4).await;
    println!("bare SQLite: {bare:.0} inserts a second; the server made {:.2} of that", rate / bare);
}
