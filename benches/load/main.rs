//! Load on a real server, from this process, over loopback sockets, with legal play. Linux only.
//!
//! `cargo bench --bench load`; add `-- --help` for the choices. Set `WHIST_TEST_POSTGRES` to run it on PostgreSQL.

#[path = "../../tests/common/mod.rs"]
mod common;

mod bare_sqlite;
mod champions;
mod night;
mod run;
mod tables;

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use clap::Parser;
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
    /// Instead, run a club's night online for this many players, a multiple of four
    #[arg(long, value_name = "PLAYERS")]
    night: Option<usize>,
    /// Another build of whist, to be measured by turns with this one
    #[arg(long, value_name = "PROGRAM")]
    peer: Option<String>,
    /// With a peer, how often each is measured
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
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
    if let Some(players) = args.night {
        return night::measure(database.url(), players).await;
    }
    let Some(peer) = &args.peer else {
        let rate = run::once(None, &args.players, window).await.flat_out.rate;
        let bare = bare_sqlite::inserts_a_second(window / 4).await;
        return println!(
            "bare SQLite: {bare:.0} inserts a second; the server made {:.2} of that",
            rate / bare
        );
    };
    let (mut ours, mut peers) = (Vec::new(), Vec::new());
    for round in 1..=args.rounds {
        // Each goes first in turn, so that a drift in the machine's speed favours neither.
        for is_peer in [round % 2 == 1, round % 2 == 0] {
            println!("Round {round}, {}", if is_peer { "the peer" } else { "this build" });
            let figures = run::once(is_peer.then_some(peer), &args.players, window).await;
            if is_peer { &mut peers } else { &mut ours }.push(figures);
        }
    }
    run::compare(&ours, &peers);
}
