//! What every page is told.

use whist_table::{MatchId, Player, PlayerId, Settings};

use crate::Addresses;

/// What the host is to this visitor, which decides what is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    /// Their own private game.
    Own,
    /// Someone else's private game, where they are a guest.
    Friend,
    /// A server with accounts, ratings and a lobby.
    Central,
    /// The offline app, where there is nobody else.
    Device,
}

#[derive(Clone, Copy, Debug)]
pub struct Visit<'a> {
    pub at: &'a Addresses,
    pub host: Host,
    /// `None` until the visitor first plays or gives a name.
    pub player: Option<&'a Player>,
    /// Their newest unfinished match, to which every page leads back. Never a practice deal.
    pub own_match: Option<MatchId>,
    /// In epoch milliseconds.
    pub now: i64,
}

impl Visit<'_> {
    pub(crate) fn on_central(self) -> bool {
        self.host == Host::Central
    }

    pub(crate) fn on_device(self) -> bool {
        self.host == Host::Device
    }

    pub(crate) fn has_account(self) -> bool {
        self.player.is_some_and(|player| player.account)
    }

    pub(crate) fn is(self, id: PlayerId) -> bool {
        self.player.is_some_and(|player| player.id == id)
    }

    pub(crate) fn settings(self) -> Settings {
        self.player.map(|player| player.settings.clone()).unwrap_or_default()
    }
}
