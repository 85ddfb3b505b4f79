//! Steps committed a second by 2,500 tables that never pause, against bare SQLite inserts in the same run.
//! Set `WHIST_TEST_POSTGRES` to put the store on PostgreSQL.

mod clock;

use std::time::{Duration, Instant};

use clock::cpu_seconds;
use futures_util::future::join_all;
use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};
use whist_rules::{BySeat, BySide, Contract, Play, Rules, Seat, Winner};
use whist_store::{testing::TestDatabase, *};
use whist_table::{log::*, results::Pool, *};

const TABLES: u32 = 2500;
const SPAN: Duration = Duration::from_secs(10);
const BODY: &str = r#"{"v":1,"id":"6f1c2a9be04d","events":[{"play":{"seat":"N","card":"QS"}}]}"#;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let bare = measure("bare SQLite inserts", bare_inserts).await;
    let database = TestDatabase::new().await;
    let store = Store::open(database.url()).await.unwrap();
    let name = Name::parse("Guest").unwrap();
    let mut people = Vec::new();
    for _ in 0..100 {
        people.push(store.create_guest(&name, "loon").await.unwrap().id);
    }
    let tables = async |until| {
        let seat =
            |table: u32| BySeat::from_fn(|seat| people[(table as usize + 7 * seat.index()) % people.len()]);
        let tables = (0..TABLES).map(|table| tokio::spawn(play(store.clone(), seat(table), table, until)));
        join_all(tables).await.into_iter().map(Result::unwrap).sum()
    };
    let rate =
        measure(if store.is_shared() { "the store on PostgreSQL" } else { "the store on SQLite" }, tables)
            .await;
    println!("ratio: {:.2}", rate / bare);
    store.close().await;
}

async fn measure(title: &str, work: impl AsyncFnOnce(Instant) -> u32) -> f64 {
    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    let steps = f64::from(work(start + SPAN).await);
    let rate = steps / start.elapsed().as_secs_f64();
    let cpu = cpu_seconds().zip(cpu_before).map(|(after, before)| (after - before) / steps * 1e6);
    println!(
        "{title}: {rate:.0} a second{}",
        cpu.map(|cpu| format!(", {cpu:.1} µs of CPU each")).unwrap_or_default()
    );
    rate
}

/// The same rows under the same key, in batches of 256.
async fn bare_inserts(until: Instant) -> u32 {
    let database = TestDatabase::sqlite();
    let mut db = SqliteConnection::connect(&format!("{}?mode=rwc", database.url())).await.unwrap();
    let set_up = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
        CREATE TABLE steps (match_id, seq, at, body, PRIMARY KEY (match_id, seq)) WITHOUT ROWID";
    db.execute(set_up).await.unwrap();
    let ids: Vec<i64> = (0..TABLES).map(|_| MatchId::random(&mut rand::rng()).0).collect();
    let insert = format!("INSERT INTO steps VALUES {}", ["(?, ?, ?, ?)"; 256].join(","));
    let mut steps = 0;
    while Instant::now() < until {
        let query = (steps..steps + 256).fold(sqlx::query(AssertSqlSafe(insert.as_str())), |query, step| {
            query.bind(ids[(step % TABLES) as usize]).bind(step / TABLES).bind(now()).bind(BODY)
        });
        query.execute(&mut db).await.unwrap();
        steps += 256;
    }
    steps
}

/// Rated matches of 400 steps, in which every 57th ends a hand. Tables start at different points in a match.
async fn play(store: Store, people: BySeat<PlayerId>, table: u32, until: Instant) -> u32 {
    let seats = people.map(|id| Some(Occupant::Person(id)));
    let (rules, stage) = (Rules::default(), Stage::Playing);
    let listing = Listing {
        rules,
        public: true,
        quick: true,
        rated: true,
        stage,
        host: None,
        seats,
        practice: false,
        put_away: Default::default(),
        contest: None,
        day: None,
    };
    let contract = Contract { play: Play::High, grander: Some(Seat::North), trump: None, leader: Seat::East };
    let (mut match_id, mut seq, mut steps) = (MatchId::random(&mut rand::rng()), 0, 0);
    while Instant::now() < until {
        let (place, points, helped, known) = ((table + steps) % 400 + 1, BySide([2, 0]), false, false);
        let mut effects = Vec::new();
        if seq == 0 {
            effects.push(Effect::Listing(listing.clone()));
        }
        if place % 57 == 0 {
            let (number, tricks) = (place / 57, BySide([8, 5]));
            effects.push(Effect::HandFinished(HandResult {
                number,
                contract,
                tricks,
                points,
                pool: Pool::Minnesota,
                players: people.map(Some),
                helped,
                known,
            }));
        }
        if place == 400 {
            let (winner, abandoned) = (Winner::NorthSouth, BySeat::default());
            effects.push(Effect::MatchFinished(MatchResult {
                winner,
                total: points,
                abandoned,
                helped,
                known,
            }));
        }
        store.append(Step { match_id, seq, at: now(), body: BODY.into(), effects }).await.unwrap();
        (match_id, seq) =
            if place == 400 { (MatchId::random(&mut rand::rng()), 0) } else { (match_id, seq + 1) };
        steps += 1;
    }
    steps
}
