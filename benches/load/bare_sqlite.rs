//! What the disk and SQLite allow, with no game around them.

use std::time::{Duration, Instant};

use sqlx::{
    ConnectOptions, QueryBuilder,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

const BATCH: usize = 256;
const TABLES: i64 = 2500;

/// Rows like the server's, in batches of 256, with WAL and `synchronous=FULL`.
pub async fn inserts_a_second(length: Duration) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let options = SqliteConnectOptions::new().filename(folder.path().join("bare.db")).create_if_missing(true);
    let mut db = options
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .connect()
        .await
        .unwrap();
    let create = "CREATE TABLE steps (match_id BIGINT, seq BIGINT, at BIGINT, body TEXT, PRIMARY KEY (match_id, seq)) WITHOUT ROWID";
    sqlx::query(create).execute(&mut db).await.unwrap();

    let body = r#"{"v":1,"events":[{"played":{"seat":"N","card":"SA","command":1234567890}}]}"#;
    let (began, mut rows) = (Instant::now(), 0);
    while began.elapsed() < length {
        let mut insert = QueryBuilder::new("INSERT INTO steps ");
        insert.push_values((rows..).take(BATCH), |mut values, row: i64| {
            values
                .push_bind(row % TABLES)
                .push_bind(row / TABLES)
                .push_bind(whist_store::now())
                .push_bind(body);
        });
        rows += insert.build().execute(&mut db).await.unwrap().rows_affected() as i64;
    }
    rows as f64 / began.elapsed().as_secs_f64()
}
