//! The queries of each page, with a million stored hands of which one player has a third.
//! Set `WHIST_TEST_POSTGRES` to run on PostgreSQL.

use std::time::Instant;

use whist_store::{testing::TestDatabase, *};

const RUNS: usize = 21;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let database = TestDatabase::new().await;
    let store = Store::open(database.url()).await.unwrap();
    database.execute(include_str!("million_hands.sql")).await;
    let start = Instant::now();
    let rated = store.rebuild_ratings().await.unwrap();
    println!("rebuilding the ratings of {rated} matches: {:.1} s", start.elapsed().as_secs_f64());
    if store.is_shared() {
        // As autovacuum would have done while the matches were played.
        database.execute("ANALYZE").await;
    }

    for player in [PlayerId(2), PlayerId(5000)] {
        let profile = async || store.profile(player).await.unwrap().unwrap();
        let history = async |before| store.history(player, before, 20).await.unwrap().matches.len();
        println!("a player with {} hands", profile().await.statistics[0].hands.played());
        time("  profile and latest matches", async || {
            let profile = profile().await;
            profile.statistics[0].chart.len() + profile.partners.len() + history(None).await
        })
        .await;
        time("  matches from long ago", async || history(Some(70_000)).await).await;
        time("  matches to take up", async || {
            store.unfinished_matches(player).await.unwrap().len()
                + store.latest_match(player).await.unwrap().iter().len()
        })
        .await;
    }
    for (title, offset) in [("leaderboard, first page", 0), ("leaderboard, last page", 9950)] {
        time(title, async || store.leaderboard(Pool::Minnesota, offset, 50).await.unwrap().len()).await;
    }
    store.close().await;
}

async fn time(title: &str, page: impl AsyncFn() -> usize) {
    let (mut times, mut rows) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        rows = page().await;
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    times.sort_by(f64::total_cmp);
    println!("{title}: median {:.1} ms, slowest {:.1} ms ({rows} rows)", times[RUNS / 2], times[RUNS - 1]);
}
