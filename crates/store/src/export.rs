//! All that is stored about one player, for them to download.

use serde::Serialize;
use whist_table::{
    MatchId, PlayerId, Relation,
    learning::Learning,
    results::{Partner, PastMatch, Statistics},
};

use crate::{ExportedClub, Result, Store, StoreError};

/// Holds no password hash, token or card. The server adds the finished matches' records, since only it can
/// read their logs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Export {
    pub id: PlayerId,
    pub name: String,
    pub avatar: String,
    pub account: bool,
    pub created_at: i64,
    pub seen_at: i64,
    pub settings: serde_json::Value,
    pub sessions: Vec<ExportedSession>,
    pub relations: Vec<ExportedRelation>,
    pub chat: Vec<ExportedChat>,
    pub groups: Vec<ExportedGroup>,
    pub statistics: Vec<Statistics>,
    pub partners: Vec<Partner>,
    /// Every finished one, with the newest first.
    pub matches: Vec<PastMatch>,
    pub unfinished_matches: Vec<MatchId>,
    pub learning: Learning,
    /// With the newest first. Their tables are among the unfinished matches, since nobody wins one.
    pub daily_deals: Vec<ExportedDay>,
    /// Those that the player sent: each is at `/challenge/ID`.
    pub challenges: Vec<MatchId>,
    pub clubs: Vec<ExportedClub>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExportedSession {
    pub created_at: i64,
    pub seen_at: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExportedRelation {
    pub player: PlayerId,
    pub name: String,
    pub relation: Relation,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExportedChat {
    pub match_id: MatchId,
    pub at: i64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExportedGroup {
    pub name: Option<String>,
    /// The group's latest match.
    pub match_id: MatchId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ExportedDay {
    pub day: String,
    pub match_id: MatchId,
    pub finished: bool,
}

impl Store {
    pub async fn export(&self, id: PlayerId) -> Result<Export> {
        let profile = self.profile(id).await?.ok_or(StoreError::NotFound("player"))?;
        let times = sql!("SELECT created_at, seen_at, settings FROM players WHERE id = $1", id);
        let (created_at, seen_at, settings): (_, _, String) = self.optional(times).await?.unwrap_or_default();
        let mut history = self.history(id, None, 500).await?;
        while let Some(before) = history.older {
            let page = self.history(id, Some(before), 500).await?;
            history.matches.extend(page.matches);
            history.older = page.older;
        }
        let sessions =
            "SELECT created_at, seen_at FROM sessions WHERE player_id = $1 ORDER BY created_at, seen_at";
        let relations = "SELECT id, name, kind FROM relations JOIN players ON id = other_id WHERE player_id = $1 ORDER BY id";
        let chat = "SELECT match_id, at, text FROM chat WHERE player_id = $1 ORDER BY at, match_id, id";
        let unfinished = "SELECT match_id FROM seats JOIN matches ON id = match_id
            WHERE player_id = $1 AND finish_order IS NULL ORDER BY seats.created_at DESC, match_id";
        let sessions = self.all(sql!(sessions, id)).await?.into_iter();
        let relations = self.all(sql!(relations, id)).await?.into_iter();
        let groups = "SELECT name, match_id FROM group_members JOIN table_groups ON id = group_id WHERE player_id = $1 ORDER BY id";
        let groups = self.all(sql!(groups, id)).await?.into_iter();
        let chat = self.all(sql!(chat, id)).await?.into_iter();
        let player = profile.player;
        Ok(Export {
            id,
            name: player.name,
            avatar: player.avatar,
            account: player.account,
            created_at,
            seen_at,
            settings: serde_json::from_str(&settings).unwrap_or_else(|_| settings.into()),
            sessions: sessions.map(|(created_at, seen_at)| ExportedSession { created_at, seen_at }).collect(),
            relations: relations
                .map(|(player, name, relation)| ExportedRelation { player, name, relation })
                .collect(),
            groups: groups.map(|(name, match_id)| ExportedGroup { name, match_id }).collect(),
            chat: chat.map(|(match_id, at, text)| ExportedChat { match_id, at, text }).collect(),
            statistics: profile.statistics,
            partners: self.partners(id, u32::MAX).await?,
            matches: history.matches,
            daily_deals: self
                .attempts(id)
                .await?
                .into_iter()
                .map(|it| ExportedDay { day: it.day.to_string(), match_id: it.table, finished: it.finished })
                .collect(),
            challenges: self.challenges_from(id, u32::MAX).await?.into_iter().map(|it| it.id).collect(),
            unfinished_matches: self.all(sql!(unfinished, id)).await?,
            learning: self.learning(id).await?,
            clubs: self.export_clubs(id).await?,
        })
    }
}
