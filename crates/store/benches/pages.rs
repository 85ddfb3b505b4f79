//! The queries of each page, with a million stored hands of which one player has a third.
//! Set `WHIST_TEST_POSTGRES` to run on PostgreSQL.

mod clock;

use std::time::Instant;

use clock::cpu_seconds;
use whist_store::{testing::TestDatabase, *};
use whist_table::{results::*, *};

const RUNS: usize = 51;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let database = TestDatabase::new().await;
    let store = Store::open(database.url()).await.unwrap();
    database.execute(include_str!("million_hands.sql")).await;
    // As autovacuum would have done while the matches were played.
    let settle = async || {
        if store.is_shared() {
            database.execute("VACUUM ANALYZE").await;
        }
    };
    settle().await;
    time("rebuilding the ratings", 1, async || store.rebuild_ratings().await.unwrap() as usize).await;
    settle().await;
    println!("on {}", if store.is_shared() { "PostgreSQL" } else { "SQLite" });

    for player in [PlayerId(2), PlayerId(5000)] {
        let profile = async || store.profile(player).await.unwrap().unwrap();
        let history = async |before| store.history(player, before, 20).await.unwrap().matches.len();
        println!("a player with {} hands", profile().await.statistics[0].hands.played());
        time("  profile and latest matches", RUNS, async || {
            let profile = profile().await;
            profile.statistics[0].chart.len() + profile.partners.len() + history(None).await
        })
        .await;
        time("  matches from long ago", RUNS, async || history(Some(70_000)).await).await;
        time("  matches to take up", RUNS, async || {
            store.unfinished_matches(player).await.unwrap().len()
                + store.latest_match(player).await.unwrap().iter().len()
        })
        .await;
    }
    for (title, offset) in [("leaderboard, first page", 0), ("leaderboard, last page", 9950)] {
        time(title, RUNS, async || store.leaderboard(Pool::Minnesota, offset, 50).await.unwrap().len()).await;
    }
    store.close().await;
}

async fn time(title: &str, runs: usize, work: impl AsyncFn() -> usize) {
    let (mut times, mut rows, cpu_before) = (Vec::new(), 0, cpu_seconds());
    for _ in 0..runs {
        let start = Instant::now();
        rows = work().await;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| (after - before) * 1000.0 / runs as f64);
    let cpu = cpu.map(|cpu| format!(", {cpu:.1} of this process's CPU")).unwrap_or_default();
    let [fastest, median, slowest] = [0, runs / 2, runs - 1].map(|rank| times[rank]);
    println!("{title} ({rows} rows): median {median:.1} ms ({fastest:.1} to {slowest:.1}){cpu}");
}
