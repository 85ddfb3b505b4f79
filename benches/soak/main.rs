//! One server, with tables coming and going and one fault after another, from the first table on. It fails unless
//! every table finishes, and tables, sockets, descriptors and memory come back to where they were. Linux only.
//!
//! `cargo bench --bench soak`, on SQLite; add `-- --postgres` for a PostgreSQL cluster of its own.

#[path = "../../tests/common/mod.rs"]
mod common;

mod faults;
mod parties;

use std::{
    fs,
    time::{Duration, Instant},
};

use clap::Parser;
use common::{free_port, megabytes, metric};
use faults::Site;
use tokio::{task::JoinSet, time::sleep};
use whist_store::Store;
use whist_table::{MatchId, Stage};

/// How long to wait for tables to finish and to leave memory, while no card is played anywhere.
const SETTLING: Duration = Duration::from_secs(300);
/// The pools of connections to the database open and close these as they see fit.
const POOLED_DESCRIPTORS: usize = 10;
/// Caches fill, SQLite's above all.
const CACHED_MEGABYTES: f64 = 16.0;

#[derive(Parser)]
struct Args {
    #[arg(long)]
    postgres: bool,
    /// For how long new tables come. A tenth of that goes before, to warm the server up
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// New tables a second
    #[arg(long, default_value_t = 1.0)]
    rate: f64,
    #[arg(long, hide = true)]
    bench: bool,
}

struct Reading {
    megabytes: f64,
    tables: f64,
    sockets: f64,
    descriptors: usize,
}

struct Soak {
    site: Site,
    metrics: String,
    rate: f64,
    tables: Vec<MatchId>,
}

impl Soak {
    async fn read(&self) -> Reading {
        let pid = self.site.server.pid();
        Reading {
            megabytes: megabytes(pid, "VmRSS"),
            descriptors: fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count(),
            tables: metric(&self.metrics, "whist_tables").await,
            sockets: metric(&self.metrics, "whist_sockets").await,
        }
    }

    async fn report(&self, when: &str) -> Reading {
        let reading @ Reading { megabytes, tables, sockets, descriptors } = self.read().await;
        println!(
            "{when:<12} {megabytes:>6.1} MB {tables:>5} tables {sockets:>5} sockets {descriptors:>5} descriptors"
        );
        reading
    }

    /// Opens tables for `length`, lets their people finish, and waits for the server to fall quiet.
    async fn churn(&mut self, length: Duration) {
        let (began, mut parties) = (Instant::now(), JoinSet::new());
        let arrive = async {
            let mut reported = Instant::now();
            while began.elapsed() < length {
                parties
                    .spawn(parties::visit(self.site.server.url.clone(), self.tables.len() + parties.len()));
                sleep(Duration::from_secs_f64(1.0 / self.rate)).await;
                if reported.elapsed().as_secs() >= 120 {
                    reported = Instant::now();
                    self.report(&format!("at {} s", began.elapsed().as_secs())).await;
                }
            }
        };
        let trouble = async {
            while began.elapsed() < length {
                self.site.next_fault().await;
            }
        };
        tokio::join!(arrive, trouble);
        let silence_ends = sleep(whist_server::Waits::default().connection + Duration::from_secs(2));
        let played = tokio::time::timeout(SETTLING, parties.join_all()).await;
        self.tables.extend(played.expect("everyone who stays can finish"));
        // "Play now" brings several to one table.
        self.tables.sort();
        self.tables.dedup();
        silence_ends.await;
        // Tables that nobody opened are not in memory until they are found stalled.
        // Deserted matches are played out by computers, at the usual pace.
        let (mut moves, mut moved_at) = (0.0, Instant::now());
        while moved_at.elapsed() < SETTLING && (self.unfinished().await > 0 || self.read().await.tables > 0.0)
        {
            let count = metric(&self.metrics, "whist_moves_total").await;
            if count > moves {
                (moves, moved_at) = (count, Instant::now());
            }
            sleep(Duration::from_secs(2)).await;
        }
    }

    async fn unfinished(&self) -> usize {
        let store = Store::open(&self.site.database).await.unwrap();
        let tables = store.tables(&self.tables).await.unwrap();
        store.close().await;
        self.tables.len()
            - tables.iter().filter(|it| matches!(it.listing.stage, Stage::Over | Stage::Closed)).count()
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let args = Args::parse();
    let (address, length) = (format!("127.0.0.1:{}", free_port()), Duration::from_secs(args.seconds));
    let site = Site::start(args.postgres, &address);
    let mut soak = Soak { site, metrics: format!("http://{address}"), rate: args.rate, tables: Vec::new() };
    println!("On {}", if args.postgres { "PostgreSQL" } else { "SQLite" });
    soak.report("at the start").await;
    soak.churn(length / 10).await;
    let before = soak.report("warmed up").await;
    soak.churn(length).await;
    let after = soak.report("at the end").await;

    let (unfinished, count) = (soak.unfinished().await, async |name| metric(&soak.metrics, name).await);
    println!(
        "{} tables, {unfinished} of them unfinished; {} moves; {} faults, in which {} steps were refused",
        soak.tables.len(),
        count("whist_moves_total").await,
        soak.site.faults.get(),
        count("whist_commit_failures_total").await,
    );
    assert_eq!((unfinished, after.tables, after.sockets), (0, 0.0, 0.0));
    assert!(after.descriptors <= before.descriptors + POOLED_DESCRIPTORS, "descriptors have leaked");
    assert!(after.megabytes <= before.megabytes + CACHED_MEGABYTES, "memory has leaked");
}
