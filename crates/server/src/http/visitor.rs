//! Who is asking: the local profile, the holder of a session cookie, or nobody yet.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use whist_table::{Cause, Name, Player, PlayerId, Refusal, Settings, player};

use super::Refused;
use crate::{App, Door, limits::Limit, system_rng};

pub use super::guard::Arrival;

const COOKIE: &str = "whist_session";
/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

pub struct Visitor {
    pub arrival: Arrival,
    pub player: Option<Player>,
    pub token: Option<String>,
}

impl FromRequestParts<Arc<App>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Visitor, Refused> {
        let arrival = parts.extensions.get::<Arrival>().expect("the guard has seen every request").clone();
        let lists =
            parts.headers.get_all(header::COOKIE).iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
        let token = lists.into_iter().find_map(|list| {
            list.split(';')
                .find_map(|cookie| Some(cookie.trim().strip_prefix(COOKIE)?.strip_prefix('=')?.to_string()))
        });
        let mut visitor = Visitor { arrival, player: None, token };
        visitor.identify(app).await?;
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

    /// The visitor's player; a newcomer becomes a guest, and the headers then carry the cookie.
    pub async fn player_or_guest(
        &self,
        app: &App,
        name: Option<&Name>,
    ) -> Result<(Player, HeaderMap), Refusal> {
        if let Some(player) = &self.player {
            return Ok((player.clone(), HeaderMap::new()));
        }
        app.limits.check_address(Limit::NewGuest, self.arrival.address)?;
        let guest = app
            .store
            .create_guest(
                name.unwrap_or(&player::made_up_name(&mut system_rng())),
                player::random_avatar(&mut system_rng()),
            )
            .await?;
        let cookie = self.sign_in(app, guest.id).await?;
        Ok((guest, cookie))
    }

    pub fn settings(&self) -> Settings {
        self.player.as_ref().map(|player| player.settings.clone()).unwrap_or_default()
    }

    /// Starts a session, and gives the headers that hand it over.
    pub async fn sign_in(&self, app: &App, player: PlayerId) -> Result<HeaderMap, Refusal> {
        Ok(self.cookie(&app.store.create_session(player).await?, COOKIE_SECONDS))
    }

    /// Lax, not Strict, so that a link in a text message finds the player signed in.
    pub fn cookie(&self, token: &str, seconds: u32) -> HeaderMap {
        let secure = if self.arrival.https { "; Secure" } else { "" };
        let cookie = format!("{COOKIE}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
        HeaderMap::from_iter([(header::SET_COOKIE, cookie.parse().expect("tokens are plain text"))])
    }

    /// The headers that keep a session's cookie from running out.
    pub fn renewed_cookie(&self) -> HeaderMap {
        let token = self
            .token
            .as_ref()
            .filter(|_| self.player.is_some() && !matches!(self.arrival.door, Door::Owner(_)));
        token.map(|token| self.cookie(token, COOKIE_SECONDS)).unwrap_or_default()
    }
}
