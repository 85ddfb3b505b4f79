//! Starting a club, and the pages that anyone with its link may see.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect, Response},
};
use whist_club::{
    ClubId, MemberId, Night,
    club::{self, Actor, Command, Member},
};
use whist_pages::club::{
    Reply, Typed,
    front::{self, Front},
    member, results,
};
use whist_store::StoreError;
use whist_table::{Cause, Name, Player, Refusal};

use super::{
    AtClub,
    forms::{Sent, after, new_key, origin, requested},
};
use crate::{
    App,
    http::{AT, Refused, visitor::Visitor},
    limits::{Limit, Work},
    site::answer,
};

pub async fn clubs(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    show_clubs(&app, &visitor, Reply { typed, refusal: None }).await
}

async fn show_clubs(app: &App, visitor: &Visitor, reply: Reply) -> Result<Response, Refused> {
    let clubs = match &visitor.player {
        Some(player) => app.store.clubs_of(player.id).await?,
        None => Vec::new(),
    };
    Ok(answer(reply.refusal.as_ref(), front::clubs(visitor.visit(), &clubs, new_key(), &reply)))
}

pub async fn found(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    match try_to_found(&app, &visitor, &typed).await {
        Ok((id, true)) => Ok(Redirect::to(&AT.club(id)).into_response()),
        Ok((id, false)) => Ok(after("again", &AT.club(id))),
        Err(refusal) => show_clubs(&app, &visitor, Reply::refused(typed, refusal)).await,
    }
}

async fn try_to_found(app: &App, visitor: &Visitor, typed: &Typed) -> Result<(ClubId, bool), Refusal> {
    let founder = visitor.actor().filter(|actor| actor.owner || visitor.has_account());
    let founder = founder.ok_or_else(|| {
        Cause::Forbidden.because("Only an account, or the owner of a private game, can start a club.")
    })?;
    let id = ClubId(requested(founder.player, "club", typed)?);
    Ok((
        id,
        app.store.found_club(founder.player, club::found(id, typed.text("name"), founder.player)?).await?,
    ))
}

impl AtClub {
    pub(super) async fn nights(&self) -> Result<Vec<Arc<Night>>, Refusal> {
        self.app.limits.check_both([Limit::ReadLog, Limit::ReadLogAtAddress], self.visitor.who())?;
        let _turn = self.app.limits.turn(Work::Reading, self.visitor.arrival.address).await;
        Ok(self.app.store.nights(self.club.id).await?)
    }

    /// Only an organiser is told who they are.
    pub(super) async fn people(&self) -> Result<Option<Vec<Player>>, Refusal> {
        if !self.visitor.organises(&self.club) {
            return Ok(None);
        }
        Ok(Some(self.app.store.players(&self.club.people()).await?))
    }

    pub(super) fn member(&self, id: &str) -> Result<&Member, Refusal> {
        let member = id.parse().ok().and_then(|id| self.club.member(MemberId(id)));
        Ok(member.ok_or(StoreError::NotFound("member"))?)
    }

    pub(super) async fn show_front(&self, reply: Reply) -> Result<Response, Refused> {
        let (nights, people, origin) =
            (self.nights().await?, self.people().await?, origin(&self.app, &self.visitor));
        let front = Front { club: &self.club, nights: &nights, people: people.as_deref(), origin: &origin };
        Ok(answer(reply.refusal.as_ref(), front::page(self.visitor.visit(), front, &reply)))
    }

    pub(super) async fn show_member(&self, member: &Member, reply: Reply) -> Result<Response, Refused> {
        let (nights, people) = (self.nights().await?, self.people().await?);
        let page = member::page(self.visitor.visit(), &self.club, member, &nights, people.as_deref(), &reply);
        Ok(answer(reply.refusal.as_ref(), page))
    }
}

pub async fn page(at: AtClub, Sent(typed): Sent) -> Result<Response, Refused> {
    at.show_front(Reply { typed, refusal: None }).await
}

pub async fn season(at: AtClub, Path((_, number)): Path<(String, String)>) -> Result<Response, Refused> {
    let number = number.parse().ok().filter(|&number| number <= at.club.current_season());
    let number = number.ok_or(StoreError::NotFound("season"))?;
    let nights = at.nights().await?;
    Ok(results::season_page(at.visitor.visit(), &at.club, &nights, number).into_response())
}

pub async fn member(
    at: AtClub,
    Path((_, id)): Path<(String, String)>,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    at.show_member(at.member(&id)?, Reply { typed, refusal: None }).await
}

/// A newcomer becomes a guest under the name that they ask for.
pub async fn claim(at: AtClub, Path((_, id)): Path<(String, String)>) -> Result<Response, Refused> {
    let AtClub { app, visitor, club } = &at;
    let member = at.member(&id)?;
    let (player, cookie) =
        visitor.player_or_guest(&app.store, &app.limits, Name::parse(&member.name).ok().as_ref()).await?;
    let actor = visitor.actor().unwrap_or(Actor { player: player.id, owner: false });
    let page = match app
        .store
        .change_club(club.id, |club| club::decide(club, actor, &Command::Ask(member.id)))
        .await
    {
        Ok(club) => {
            after(if club.is_organiser(actor) { "saved" } else { "asked" }, &AT.member(club.id, member.id))
        }
        Err(refusal) => at.show_member(member, Reply::refused(Typed::default(), refusal)).await?,
    };
    Ok((cookie, page).into_response())
}
