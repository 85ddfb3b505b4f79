//! Who is asking: the local profile, the holder of a session cookie, or nobody yet.

use std::sync::Arc;

use axum::{extract::FromRequestParts, http::request::Parts};
use axum_extra::extract::CookieJar;
use whist_pages::{Host, Visit};
use whist_store::Store;
use whist_table::{Cause, MatchId, Name, Player, PlayerId, Refusal, Settings, player};

pub use super::guard::Arrival;
use super::{AT, Refused, cookie};
use crate::{
    App, Door,
    limits::{Limit, Limits, Who},
    system_rng,
};

pub struct Visitor {
    pub arrival: Arrival,
    pub player: Option<Player>,
    pub token: Option<String>,
    /// Their matches, each with whether it is practice. Looked up only on the way to a [`SitePage`].
    pub unfinished: Vec<(MatchId, bool)>,
}

/// Marks a request for one of the pages around the table.
#[derive(Clone, Copy)]
pub struct SitePage;

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Visitor, Refused> {
        let arrival = parts.extensions.get::<Arrival>().expect("the guard has seen every request").clone();
        let mut visitor =
            Visitor { arrival, player: None, token: cookie::token(&parts.headers), unfinished: Vec::new() };
        visitor.identify(app).await?;
        if let Some((player, SitePage)) = visitor.player.as_ref().zip(parts.extensions.get()) {
            visitor.unfinished = app.store.unfinished(player.id).await?;
        }
        Ok(visitor)
    }
}

impl Visitor {
    /// Looks the player up afresh.
    pub async fn identify(&mut self, app: &App) -> Result<(), Refusal> {
        self.player = match (self.arrival.door, &self.token) {
            (Door::Owner(_), _) => Some(app.store.local_player().await?),
            (_, Some(token)) => app.store.session_player(token).await?,
            (_, None) => None,
        };
        if self.player.as_ref().is_some_and(|player| player.banned) {
            return Err(Cause::Forbidden.because("You have been banned from this server."));
        }
        Ok(())
    }

    /// What the pages are told.
    pub fn visit(&self) -> Visit<'_> {
        Visit {
            at: &AT,
            host: self.host(),
            player: self.player.as_ref(),
            own_match: self.unfinished.iter().find(|&&(_, practice)| !practice).map(|&(id, _)| id),
            now: whist_store::now(),
        }
    }

    pub fn host(&self) -> Host {
        match self.arrival.door {
            Door::Owner(_) => Host::Own,
            Door::HomeNetwork(_) => Host::Friend,
            Door::Central => Host::Central,
        }
    }

    /// The token by which the visitor is known. The owner of a private game needs none.
    pub fn session(&self) -> Option<&str> {
        self.token.as_deref().filter(|_| self.player.is_some() && self.host() != Host::Own)
    }

    pub fn who(&self) -> Who {
        Who { player: self.player.as_ref().map(|player| player.id), address: self.arrival.address.into() }
    }

    pub fn has_account(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.account)
    }

    pub fn known(&self) -> Result<&Player, Refusal> {
        self.player.as_ref().ok_or_else(|| Cause::Forbidden.because("You are not signed in on this device."))
    }

    pub fn settings(&self) -> Settings {
        self.player.as_ref().map(|player| player.settings.clone()).unwrap_or_default()
    }

    /// The visitor's player; a newcomer becomes a guest, and the jar then holds their cookie.
    pub async fn player_or_guest(
        &self,
        store: &Store,
        limits: &Limits,
        name: Option<&Name>,
    ) -> Result<(Player, CookieJar), Refusal> {
        if let Some(player) = &self.player {
            return Ok((player.clone(), CookieJar::new()));
        }
        limits.check_address(Limit::NewGuest, self.arrival.address)?;
        let made_up = player::made_up_name(&mut system_rng());
        let guest =
            store.create_guest(name.unwrap_or(&made_up), player::random_avatar(&mut system_rng())).await?;
        let cookie = self.sign_in(store, guest.id).await?;
        Ok((guest, cookie))
    }

    /// Starts a session, and gives the cookie that hands it over.
    pub async fn sign_in(&self, store: &Store, player: PlayerId) -> Result<CookieJar, Refusal> {
        Ok(cookie::keep(&store.create_session(player).await?, self.arrival.https))
    }

    pub fn signed_out(&self) -> CookieJar {
        cookie::forget(self.arrival.https)
    }

    /// Keeps a session's cookie from running out.
    pub fn renewed_cookie(&self) -> CookieJar {
        self.session().map(|token| cookie::keep(token, self.arrival.https)).unwrap_or_default()
    }
}
