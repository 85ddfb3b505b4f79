//! Which nodes are alive. A node is judged by whether its row changes, so a clock that jumps kills none.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use sqlx::AnyConnection;
use tokio::time::timeout;

use crate::{
    Result, Store, now,
    sql::{Sql, is_sqlite, list},
};

const ALIVE_FOR: Duration = Duration::from_secs(6);
/// While this node could not beat, the others may not have been able to either.
const LONGEST_GAP: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(4);

/// What this process has seen of the nodes.
#[derive(Default)]
pub struct Pulses {
    looked_at: Option<Instant>,
    /// Each node's last beat, and for how long that has been its last.
    nodes: BTreeMap<i64, (i64, Duration)>,
}

impl Pulses {
    fn alive(&self) -> Vec<i64> {
        self.nodes.iter().filter(|(_, (_, silence))| *silence < ALIVE_FOR).map(|(&id, _)| id).collect()
    }

    /// The database's time `now` serves only to judge a node that is seen for the first time.
    fn look(&mut self, at: Instant, now: i64, rows: Vec<(i64, i64)>) {
        let gap = self.looked_at.replace(at).map_or(Duration::ZERO, |before| (at - before).min(LONGEST_GAP));
        let pulse = |(id, beat)| {
            let silence = match self.nodes.get(&id) {
                Some(&(last, silence)) if last == beat => silence + gap,
                Some(_) => Duration::ZERO,
                None => Duration::from_millis(u64::try_from(now - beat).unwrap_or(0)),
            };
            (id, (beat, silence))
        };
        self.nodes = rows.into_iter().map(pulse).collect();
    }
}

/// Returns the database's time, and the last beats of the nodes that are recent or `known`.
async fn beat(db: &mut AnyConnection, node: i64, known: Vec<i64>) -> Result<(i64, Vec<(i64, i64)>)> {
    // One clock for all, or a node whose own is behind would seem dead.
    let now: i64 = match is_sqlite(db) {
        true => now(),
        false => sql!("SELECT CAST(EXTRACT(EPOCH FROM now()) * 1000 AS BIGINT)").one(db).await?,
    };
    let beat = "INSERT INTO nodes (id, seen_at) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = $2";
    sql!(beat, node, now).run(db).await?;
    let others =
        format!("SELECT id, seen_at FROM nodes WHERE ABS(seen_at - $1) < $2 OR id IN ({})", list(known));
    Ok((now, Sql::built(others, values![now, ALIVE_FOR.as_millis() as i64]).all(db).await?))
}

impl Store {
    /// Records that this node is alive, and returns in order those that have beaten in the last six seconds.
    /// Call it each second.
    pub async fn heartbeat(&self, node: i64) -> Result<Vec<i64>> {
        let pulses = || self.0.pulses.lock().expect("nothing panics under this lock");
        let known = pulses().alive();
        let mut db = self.writer().await?;
        let outcome = timeout(PATIENCE, beat(&mut db, node, known)).await;
        let (now, rows) = self.0.database.release(db, outcome)?;
        let mut pulses = pulses();
        pulses.look(Instant::now(), now, rows);
        Ok(pulses.alive())
    }

    pub async fn retire(&self, node: i64) -> Result<()> {
        self.write(sql!("DELETE FROM nodes WHERE id = $1", node)).await.map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outage_of_the_database_counts_against_nobody() {
        let (mut pulses, start) = (Pulses::default(), Instant::now());
        let mut alive_at = |second: i64| {
            let now = second * 1000;
            pulses.look(start + Duration::from_secs(second as u64), now, vec![(1, now), (2, 0)]);
            pulses.alive()
        };
        for second in [0, 600, 601, 602, 603] {
            assert_eq!(alive_at(second), [1, 2]);
        }
        assert_eq!(alive_at(604), [1]);
    }
}
