//! The player behind a page, and changes to them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Settings;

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
