//! Removing what nobody will come back for. It goes in small transactions, so that moves get in between.

use whist_table::PlayerId;

use crate::{
    DAY, Result, Store,
    database::begin,
    sessions::SESSION_LIFE,
    sql::{Sql, list},
};

/// How long an unfinished match is kept after its last step. Someone may hold a link to a hand that was played.
const TABLE_LIVES: [(&str, i64); 3] = [
    ("stage = 'closed' AND NOT EXISTS (SELECT 1 FROM hands WHERE match_id = matches.id)", 30 * DAY),
    ("stage = 'waiting'", 60 * DAY),
    // Finished daily deals make up streaks.
    (
        "stage IN ('playing', 'closed') AND NOT (stage = 'closed' AND COALESCE(contest, '') = 'daily')",
        400 * DAY,
    ),
];
const GUEST_LIFE: i64 = 60 * DAY;
const CHALLENGE_LIFE: i64 = 400 * DAY;
const CHAT_LIFE: i64 = 30 * DAY;
/// After the match has ended.
const CODE_LIFE: i64 = DAY;
const AT_ONCE: usize = 100;

const LAST_STEP: &str = "(SELECT at FROM steps WHERE steps.match_id = matches.id ORDER BY seq DESC LIMIT 1)";

/// How many of each thing were removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CleanedUp {
    pub tables: u64,
    pub guests: u64,
    pub sessions: u64,
    pub chat_lines: u64,
    pub codes: u64,
}

/// Rows to remove, each with the rows of other tables that belong to it.
struct Sweep {
    table: &'static str,
    key: &'static str,
    condition: String,
    /// Tables, and their columns that hold `key`.
    belongings: &'static [(&'static str, &'static str)],
}

impl Store {
    /// Never removes a finished match, an account, a group that has finished a match, a guest who has played or belongs to a group, or the local profile. Any number of
    /// nodes may run it at once.
    pub async fn clean_up(&self, now: i64) -> Result<CleanedUp> {
        let mut tables = 0;
        for (kind, life) in TABLE_LIVES {
            let before = now - life;
            let condition = format!(
                "{kind} AND created_at < {before} AND {LAST_STEP} < {before}
                 AND NOT EXISTS (SELECT 1 FROM table_groups WHERE match_id = matches.id AND played > 0)"
            );
            let belongings = &[
                ("steps", "match_id"),
                ("seats", "match_id"),
                ("hands", "match_id"),
                ("chat", "match_id"),
                ("codes", "match_id"),
                ("reviews", "match_id"),
                ("last_moves", "match_id"),
            ];
            tables += self.sweep(Sweep { table: "matches", key: "id", condition, belongings }).await?;
        }

        let condition =
            "played = 0 AND NOT EXISTS (SELECT 1 FROM matches WHERE matches.id = table_groups.match_id)"
                .into();
        let belongings = &[("group_members", "group_id")];
        self.sweep(Sweep { table: "table_groups", key: "id", condition, belongings }).await?;

        let condition = format!(
            "name_key IS NULL AND id <> {} AND seen_at < {}
             AND NOT EXISTS (SELECT 1 FROM seats WHERE player_id = players.id)
             AND NOT EXISTS (SELECT 1 FROM group_members WHERE player_id = players.id)
             AND NOT EXISTS (SELECT 1 FROM club_people WHERE player_id = players.id)
             AND NOT EXISTS (SELECT 1 FROM hand_tallies WHERE player_id = players.id)",
            PlayerId::LOCAL,
            now - GUEST_LIFE
        );
        let belongings = &[
            ("sessions", "player_id"),
            ("chat", "player_id"),
            ("learning", "player_id"),
            ("relations", "player_id"),
            ("relations", "other_id"),
        ];
        let guests = self.sweep(Sweep { table: "players", key: "id", condition, belongings }).await?;

        let condition = format!("created_at < {}", now - CHALLENGE_LIFE);
        let belongings = &[("challenge_tables", "challenge_id")];
        self.sweep(Sweep { table: "challenges", key: "id", condition, belongings }).await?;

        let before = now - CODE_LIFE;
        let unused_code = format!(
            "created_at < {before} AND NOT EXISTS (SELECT 1 FROM matches WHERE id = codes.match_id
             AND (stage IN ('waiting', 'playing') OR {LAST_STEP} >= {before}))
             AND NOT EXISTS (SELECT 1 FROM table_groups WHERE invitation = codes.match_id)"
        );
        let rows = |table, key, condition| self.sweep(Sweep { table, key, condition, belongings: &[] });
        rows("nodes", "id", format!("seen_at < {}", now - DAY)).await?;
        for table in ["transfer_requests", "transfers"] {
            rows(table, "expires_at", format!("expires_at < {}", now - DAY)).await?;
        }
        Ok(CleanedUp {
            tables,
            guests,
            sessions: rows("sessions", "player_id", format!("seen_at < {}", now - SESSION_LIFE)).await?,
            chat_lines: rows("chat", "match_id", format!("at < {}", now - CHAT_LIFE)).await?,
            codes: rows("codes", "match_id", unused_code).await?,
        })
    }

    /// Searches without the write lock, then checks each find again as it deletes.
    async fn sweep(&self, Sweep { table, key, condition, belongings }: Sweep) -> Result<u64> {
        let search = format!("SELECT DISTINCT {key} FROM {table} WHERE {condition} ORDER BY {key}");
        let mut count = 0;
        for keys in self.all::<i64>(Sql::built(search, values![])).await?.chunks(AT_ONCE) {
            let mut db = self.writer().await?;
            let mut tx = begin(&mut db).await?;
            let keys = list(keys.iter().copied());
            let delete =
                format!("DELETE FROM {table} WHERE {key} IN ({keys}) AND {condition} RETURNING {key}");
            let gone: Vec<i64> = Sql::built(delete, values![]).all(&mut tx).await?;
            count += gone.len() as u64;
            let gone = list(gone);
            for (table, column) in belongings {
                Sql::built(format!("DELETE FROM {table} WHERE {column} IN ({gone})"), values![])
                    .run(&mut tx)
                    .await?;
            }
            tx.commit().await?;
        }
        Ok(count)
    }
}
