//! The player behind a page, and changes to them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Cause, Name, Player, Refusal, Settings,
    player::{AVATARS, avatar_of},
};

/// The player behind a page.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Me {
    pub id: i64,
    pub name: String,
    /// False while the name is one that the server made up.
    pub named: bool,
    pub avatar: String,
    pub account: bool,
    pub settings: Settings,
}

/// `POST /api/profile` takes this and answers with [`Me`]. A visitor without a session becomes a guest, and
/// must then open the socket anew.
#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ProfileChange {
    pub name: Option<String>,
    pub avatar: Option<String>,
}

impl ProfileChange {
    /// Gives the new name, if there is one.
    pub fn check(&self) -> Result<Option<Name>, Refusal> {
        let name = self.name.as_deref().map(Name::parse).transpose()?;
        if self.avatar.as_deref().is_some_and(|avatar| !AVATARS.contains(&avatar)) {
            return Err(Cause::Malformed.because("There is no such avatar."));
        }
        Ok(name)
    }

    /// The name and avatar that the player has afterwards.
    pub fn applied_to(self, player: &Player) -> Result<(Name, String), Refusal> {
        let name = self.check()?.map_or_else(|| Name::parse(&player.name), Ok)?;
        Ok((name, self.avatar.unwrap_or_else(|| avatar_of(Some(player)).into())))
    }
}
