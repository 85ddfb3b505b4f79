//! Finding the groups that share a private table.

use sqlx::AnyConnection;
use whist_table::{
    GroupListing, MatchId, OwnGroup, PlayerId,
    log::{Invitation, Key},
};

use crate::{Result, Store, sql::insert};

pub(crate) async fn save(db: &mut AnyConnection, group: &GroupListing) -> Result<()> {
    let GroupListing { id, key, table, follows, ref name, matches, ref members } = *group;
    let set = "INSERT INTO table_groups (id, invitation, match_id, name, played) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (id) DO UPDATE SET invitation = $2, match_id = $3, name = $4, played = $5
        WHERE table_groups.match_id IN ($3, $6)";
    if sql!(set, id, key.0, table, name.clone(), matches, follows.unwrap_or(table)).run(db).await? == 0 {
        return Ok(());
    }
    sql!("DELETE FROM group_members WHERE group_id = $1", id).run(db).await?;
    let rows = members.iter().map(|&player| values![id, player]).collect();
    insert::<()>(db, "group_members (group_id, player_id)", rows, "").await.map(drop)
}

impl Store {
    /// A new key with a code of its own. Neither leads anywhere until a group's log says so.
    pub async fn reserve_invitation(&self) -> Result<Invitation> {
        let key = Key::random(&mut rand::rng());
        Ok(Invitation { key, code: self.reserve_code(key.0).await? })
    }

    /// Where a lasting link leads now.
    pub async fn table_by_key(&self, key: Key) -> Result<Option<MatchId>> {
        self.optional(sql!("SELECT match_id FROM table_groups WHERE invitation = $1", key.0)).await
    }

    pub async fn table_of_group(&self, group: MatchId) -> Result<Option<MatchId>> {
        self.optional(sql!("SELECT match_id FROM table_groups WHERE id = $1", group)).await
    }

    /// Those that have finished a match, with the most recently gathered first.
    pub async fn groups_of(&self, player: PlayerId, limit: u32) -> Result<Vec<OwnGroup>> {
        let query = "SELECT invitation, name, played, match_id FROM group_members
            JOIN table_groups ON table_groups.id = group_id JOIN matches ON matches.id = match_id
            WHERE player_id = $1 AND played > 0 ORDER BY created_at DESC LIMIT $2";
        let rows: Vec<(MatchId, Option<String>, u32, MatchId)> = self.all(sql!(query, player, limit)).await?;
        let tables = self.tables(&rows.iter().map(|row| row.3).collect::<Vec<_>>()).await?;
        let group = |(key, name, matches, id)| {
            Some(OwnGroup {
                key: Key(key),
                name,
                matches,
                table: tables.iter().find(|table| table.id == id)?.clone(),
            })
        };
        Ok(rows.into_iter().filter_map(group).collect())
    }
}
