//! The database server's clock, set back and forward by an hour.

use std::fs;

use sqlx::{Connection, PgConnection};
use whist_store::{Store, now};

use crate::{cluster::Cluster, common::fake_clock, until};

#[tokio::test]
async fn a_jump_of_the_clock_kills_no_node_and_keeps_no_dead_one() {
    let Some(cluster) = Cluster::start().await else { return };
    let (offset, next) = (cluster.folder.path().join("offset"), cluster.folder.path().join("next"));
    let set_clock = |hours: i64| {
        fs::write(&next, format!("{hours:+}h")).unwrap();
        fs::rename(&next, &offset).unwrap();
    };
    set_clock(0);
    let mut wrapper = fake_clock(&format!("FAKETIME_TIMESTAMP_FILE={}", offset.display()));
    wrapper.push("FAKETIME_NO_CACHE=1".into());
    cluster.restart_under(&wrapper);
    let (here, there) =
        (Store::open(&cluster.url()).await.unwrap(), Store::open(&cluster.url()).await.unwrap());
    let mut db = PgConnection::connect(&cluster.url()).await.unwrap();

    for (hours, dying) in [(-1, 3), (1, 4)] {
        there.heartbeat(dying).await.unwrap();
        there.heartbeat(2).await.unwrap();
        assert_eq!(here.heartbeat(1).await.unwrap(), [1, 2, dying]);
        set_clock(hours);
        let time = sqlx::query_scalar("SELECT CAST(EXTRACT(EPOCH FROM now()) * 1000 AS BIGINT)");
        let time: i64 = time.fetch_one(&mut db).await.unwrap();
        assert_eq!(((time - now()) as f64 / 3_600_000.0).round(), hours as f64);

        assert_eq!(here.heartbeat(1).await.unwrap(), [1, 2, dying]);
        until("the silent node is missed", async || {
            there.heartbeat(2).await.unwrap();
            let alive = here.heartbeat(1).await.unwrap();
            assert!(alive.starts_with(&[1, 2]));
            alive == [1, 2]
        })
        .await;
        let newcomer = Store::open(&cluster.url()).await.unwrap();
        assert_eq!(newcomer.heartbeat(1).await.unwrap(), [1, 2]);
        here.health().await.unwrap();
    }
}
