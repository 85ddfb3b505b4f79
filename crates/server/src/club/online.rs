//! A night on screen, as its players meet it: picking a name, and being led from table to table.

use std::sync::Arc;

use axum::{
    Router,
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use axum_extra::extract::CookieJar;
use tokio::time::timeout;
use whist_club::{
    MemberId, Night,
    club::{self, Command},
    night::{self, Round},
};
use whist_pages::club::{Reply, Typed, pick};
use whist_store::StoreError;
use whist_table::{Cause, Name, PlayerId, Refusal, player};

use super::{
    AtNight, Organiser,
    forms::{Sent, after},
    night::POLL,
};
use crate::{
    App,
    http::{AT, Refused, visitor::Visitor},
    site::answer,
};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/c/{club}/n/{night}/play", get(names).post(pick))
        .route("/c/{club}/n/{night}/devices", get(devices).post(free))
        .route("/night/{night}", get(back))
        .route("/night/{night}/table", get(lead))
        .route("/night/{night}/place", get(place))
}

/// For a route with only `{night}`, which is no secret. It admits those who have had the club's link.
struct Attending(AtNight, PlayerId);

impl FromRequestParts<Arc<App>> for Attending {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Attending, Refused> {
        let id = Path::<String>::from_request_parts(parts, &()).await.ok().and_then(|id| id.parse().ok());
        let night = app.store.night(id.ok_or(StoreError::NotFound("night"))?).await?;
        let (club, visitor) =
            (app.store.club(night.club).await?, Visitor::from_request_parts(parts, app).await?);
        let player =
            visitor.who().player.filter(|it| night.picked_by.contains_key(it) || visitor.organises(&club));
        let stranger =
            || Cause::NotFound.because("Please open the night by the link that its organiser sent you.");
        Ok(Attending(AtNight { app: app.clone(), visitor, club, night }, player.ok_or_else(stranger)?))
    }
}

impl AtNight {
    pub(super) fn own_member(&self) -> Option<MemberId> {
        self.night.picked(self.visitor.who().player?)
    }

    async fn show_names(&self, reply: Reply) -> Result<Response, Refused> {
        let chosen = reply.typed.text("member").parse().ok().map(MemberId);
        let holder = chosen.and_then(|member| self.night.holder(&self.club, member));
        let holder = self.app.store.players(&Vec::from_iter(holder)).await?.pop();
        let page = pick::page(self.visitor.visit(), &self.club, &self.night, holder.as_ref(), &reply);
        Ok(answer(reply.refusal.as_ref(), page))
    }

    async fn try_to_pick(&self, typed: &Typed) -> Result<CookieJar, Refusal> {
        let AtNight { app, visitor, club, night } = self;
        let (member, at_home) = (MemberId(typed.given("member")?), typed.text("at") == "home");
        night::pick(club, night, member, visitor.who().player, at_home)?;
        let name = Name::parse(club.name_of(member))?;
        let (me, cookie) = visitor.player_or_guest(&app.store, &app.limits, Some(&name)).await?;
        app.store
            .change_night(night.id, |night| night::pick(club, night, member, Some(me.id), at_home))
            .await?;
        let mistaken = night.picked_by.get(&me.id).filter(|&&before| before != member && !me.account);
        if !player::is_named(&me) || mistaken.is_some_and(|&before| club.name_of(before) == me.name) {
            app.store.set_profile(me.id, &name, &me.avatar).await?;
        }
        Ok(cookie)
    }
}

async fn names(at: AtNight, Sent(typed): Sent) -> Result<Response, Refused> {
    if at.own_member().is_some() {
        return Ok(Redirect::to(&AT.own_table_at(&at.night)).into_response());
    }
    if !at.night.takes_picks() {
        return Ok(Redirect::to(&AT.night(&at.night)).into_response());
    }
    // A newcomer is a guest before they press, so that a double tap cannot lose the name to a twin.
    let mut cookie = CookieJar::new();
    if let Some(member) = typed.text("member").parse().ok().map(MemberId)
        && night::pick(&at.club, &at.night, member, None, false).is_ok()
    {
        cookie = at.visitor.player_or_guest(&at.app.store, &at.app.limits, None).await?.1;
    }
    Ok((cookie, at.show_names(Reply { typed, refusal: None }).await?).into_response())
}

async fn pick(at: AtNight, Sent(typed): Sent) -> Result<Response, Refused> {
    match at.try_to_pick(&typed).await {
        Ok(cookie) => Ok((cookie, Redirect::to(&AT.own_table_at(&at.night))).into_response()),
        Err(refusal) => at.show_names(Reply::refused(typed, refusal)).await,
    }
}

async fn devices(Organiser(at, _): Organiser<AtNight>, Sent(typed): Sent) -> Response {
    pick::devices(at.visitor.visit(), &at.club, &at.night, &Reply { typed, refusal: None }).into_response()
}

async fn free(Organiser(at, _): Organiser<AtNight>, Sent(typed): Sent) -> Result<Response, Refused> {
    let AtNight { app, visitor, club, night } = &at;
    let (member, from) = (MemberId(typed.given("member")?), PlayerId(typed.given("from")?));
    let actor = visitor.actor().expect("an organiser is known");
    let release =
        |club: &whist_club::Club| match club.member(member).is_some_and(|it| it.player == Some(from)) {
            true => club::decide(club, actor, &Command::Release(member)),
            false => Ok(Vec::new()),
        };
    app.store.change_club(club.id, release).await?;
    let night = app.store.change_night(night.id, |night| Ok(night::free(night, member, from))).await?;
    if !night.picks.contains_key(&member) {
        app.take_seat(&night, member, PlayerId::awaited(member.0)).await?;
    }
    Ok(after("freed", &AT.night_page(&night, "devices")))
}

async fn back(Attending(at, _): Attending) -> Redirect {
    Redirect::to(&AT.night(&at.night))
}

async fn lead(Attending(at, player): Attending) -> Result<Redirect, Refused> {
    let table = match at.own_member() {
        Some(member) => at.app.take_seat(&at.night, member, player).await?,
        None => None,
    };
    Ok(Redirect::to(&table.map_or_else(|| AT.night(&at.night), |table| AT.table(table))))
}

/// Answers with the visitor's place, once that is not `seen`, or after a while.
async fn place(Attending(at, player): Attending, Sent(typed): Sent) -> Result<String, Refused> {
    let (AtNight { app, visitor, mut club, mut night }, seen) = (at, typed.text("seen"));
    let organiser = visitor.organises(&club);
    // An organiser who is playing must hear that the others wait for them.
    let place = |night: &Night| {
        let is_in = |round: &Round| round.tables.iter().all(|table| table.is_complete(&night.terms));
        night.place_of(player) + if organiser && night.current().is_some_and(is_in) { ".awaited" } else { "" }
    };
    let change = async {
        while place(&night) == seen {
            (club, night) = app.store.night_after(night.id, club.seq + night.seq).await?;
        }
        Ok::<_, StoreError>(place(&night))
    };
    Ok(match app.stopping.run_until_cancelled(timeout(POLL, change)).await {
        Some(Ok(place)) => place?,
        _ => seen.into(),
    })
}
