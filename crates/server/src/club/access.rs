//! The club and the night that an address names, and what the visitor may do there.

use std::{collections::HashMap, str::FromStr, sync::Arc};

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use whist_club::{Club, Night, club::Actor, log::organisers_only};
use whist_store::StoreError;
use whist_table::{PlayerId, Refusal};

use crate::{
    App, Door,
    http::{Refused, visitor::Visitor},
};

/// For a route with `{club}`. Whoever has that much may see the club's results.
pub struct AtClub {
    pub app: Arc<App>,
    pub visitor: Visitor,
    pub club: Arc<Club>,
}

/// For a route with `{club}` and `{night}`.
pub struct AtNight {
    pub app: Arc<App>,
    pub visitor: Visitor,
    pub club: Arc<Club>,
    pub night: Arc<Night>,
}

/// As `Organiser(at, player): Organiser<AtNight>`, turns away everyone else.
pub struct Organiser<T>(pub T, pub PlayerId);

impl Visitor {
    pub fn actor(&self) -> Option<Actor> {
        let owner = matches!(self.arrival.door, Door::Owner(_));
        self.player.as_ref().map(|player| Actor { player: player.id, owner })
    }

    pub fn organises(&self, club: &Club) -> bool {
        self.actor().is_some_and(|actor| club.is_organiser(actor))
    }

    fn as_organiser(&self, club: &Club) -> Result<PlayerId, Refusal> {
        self.actor().filter(|&it| club.is_organiser(it)).map(|it| it.player).ok_or_else(organisers_only)
    }
}

async fn id<T: FromStr>(parts: &mut Parts, name: &'static str) -> Result<T, StoreError> {
    let path = Path::<HashMap<String, String>>::from_request_parts(parts, &()).await;
    path.ok().and_then(|path| path.get(name)?.parse().ok()).ok_or(StoreError::NotFound(name))
}

impl FromRequestParts<Arc<App>> for AtClub {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<AtClub, Refused> {
        let club = app.store.club(id(parts, "club").await?).await?;
        Ok(AtClub { app: app.clone(), visitor: Visitor::from_request_parts(parts, app).await?, club })
    }
}

impl FromRequestParts<Arc<App>> for AtNight {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<AtNight, Refused> {
        // The night is read first, so that the club has every member whom it names.
        let night = app.store.night(id(parts, "night").await?).await?;
        let AtClub { app, visitor, club } = AtClub::from_request_parts(parts, app).await?;
        if night.club != club.id {
            return Err(StoreError::NotFound("night").into());
        }
        Ok(AtNight { app, visitor, club, night })
    }
}

macro_rules! for_organisers {
    ($($place:ty),*) => {$(
        impl FromRequestParts<Arc<App>> for Organiser<$place> {
            type Rejection = Refused;

            async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refused> {
                let at = <$place>::from_request_parts(parts, app).await?;
                let player = at.visitor.as_organiser(&at.club)?;
                Ok(Organiser(at, player))
            }
        }
    )*};
}

for_organisers!(AtClub, AtNight);
