//! Beginning a night, and an organiser's steps through it.

use std::time::Duration;

use axum::response::{IntoResponse, Redirect, Response};
use rand::RngExt;
use tokio::{task::block_in_place, time::timeout};
use whist_club::{
    Club, Night, NightId, Secret,
    night::{self, Command, Event, Format, Then},
};
use whist_pages::{
    Host,
    club::{Reply, Typed, arrange, manage, names, new_night, night::NightPage},
};
use whist_table::{PlayerId, Refusal};

use super::{
    AtClub, AtNight, Organiser,
    forms::{Sent, after, enrolled, new_key, requested, unknown_action},
};
use crate::{
    http::{AT, Refused},
    site::answer,
    system_rng,
};

/// Well within the time that a request may take.
pub const POLL: Duration = Duration::from_secs(20);

pub async fn new(Organiser(at, _): Organiser<AtClub>) -> Result<Response, Refused> {
    show_new(&at, Reply::default()).await
}

async fn show_new(at: &AtClub, reply: Reply) -> Result<Response, Refused> {
    let last = match at.app.store.night_ids(at.club.id).await?.first() {
        Some(&id) => Some(at.app.store.night(id).await?),
        None => None,
    };
    let page = new_night::page(at.visitor.visit(), &at.club, last.as_deref(), new_key(), &reply);
    Ok(answer(reply.refusal.as_ref(), page))
}

pub async fn begin(Organiser(at, player): Organiser<AtClub>, Sent(typed): Sent) -> Result<Response, Refused> {
    match open(&at, player, &typed).await {
        Ok((address, true)) => Ok(Redirect::to(&address).into_response()),
        Ok((address, false)) => Ok(after("again", &address)),
        Err(refusal) => show_new(&at, Reply::refused(typed, refusal)).await,
    }
}

/// The night's address, and whether it is new.
async fn open(at: &AtClub, player: PlayerId, typed: &Typed) -> Result<(String, bool), Refusal> {
    let (store, terms) = (&at.app.store, new_night::read(&at.club, typed)?);
    let id = NightId(requested(player, &format!("night of {}", at.club.id), typed)?);
    if let Ok(night) = store.night(id).await {
        return Ok((AT.night(&night), false));
    }
    let names = names::read(&at.club, typed, terms.format == Format::Pairs)?;
    let secret = Secret(system_rng().random());
    let trial = |club: &Club, members: Vec<_>| night::check_opening(club, terms.clone(), &members);
    let (club, members) = enrolled(store, at.club.id, &names, trial).await?;
    let is_new = store.open_night(block_in_place(|| night::open(&club, id, secret, terms, members))?).await?;
    Ok((AT.night(&*store.night(id).await?), is_new))
}

/// Planning a large mixer takes long enough to hold up the other tasks of a thread.
fn decide(club: &Club, night: &Night, command: &Command) -> Result<Vec<Event>, Refusal> {
    block_in_place(|| night::decide(club, night, command))
}

impl AtNight {
    fn show(&self, reply: Reply) -> Response {
        let AtNight { visitor, club, night, .. } = self;
        let (organiser, reach) = (visitor.organises(club), self.reach());
        // Others cannot be invited to a private game's own address.
        let origin = reach.or_else(|| (visitor.host() != Host::Own).then(|| visitor.arrival.origin()));
        answer(
            reply.refusal.as_ref(),
            NightPage { visit: visitor.visit(), club, night, organiser, origin: origin.as_deref() }
                .show(&reply),
        )
    }

    async fn command(&self, club: &Club, command: Result<Command, Refusal>) -> Result<Response, Refusal> {
        let (AtNight { app, visitor, night, .. }, command) = (self, command?);
        let before = app.settle(night, night.screens().collect()).await?;
        let night = app.store.change_night(night.id, |night| decide(club, night, &command)).await?;
        app.call_off(&before, Some(&night), visitor.known()?.id).await;
        app.settle(&night, night.screens().collect()).await?;
        // An organiser who plays goes to their new table, like everyone else.
        let own = |night: &Night| self.own_member().and_then(|member| night.screen_of(member));
        let is_led = own(&night).is_some() && own(&night) != own(&before);
        Ok(Redirect::to(&if is_led { AT.own_table_at(&night) } else { AT.night(&night) }).into_response())
    }
}

/// It also mends what a restart has left undone: at the visitor's own table, or for an organiser at all.
pub async fn page(mut at: AtNight, Sent(typed): Sent) -> Result<Response, Refused> {
    let (own, organiser) = (at.own_member(), at.visitor.organises(&at.club));
    let screens =
        at.night.screens().filter(|it| organiser || own.is_some_and(|own| it.seat_of(own).is_some()));
    at.night = at.app.settle(&at.night, screens.collect()).await?;
    Ok(at.show(Reply { typed, refusal: None }))
}

/// Answers with the count of the night's and the club's steps, once that is not `seen`, or after a while.
pub async fn changed(at: AtNight, Sent(typed): Sent) -> Result<String, Refused> {
    let seen = typed.given("seen")?;
    let change = timeout(POLL, at.app.store.night_after(at.night.id, seen));
    Ok(match at.app.stopping.run_until_cancelled(change).await {
        Some(Ok(after)) => after.map(|(club, night)| club.seq + night.seq)?.to_string(),
        _ => seen.to_string(),
    })
}

pub async fn step(Organiser(at, _): Organiser<AtNight>, Sent(typed): Sent) -> Response {
    let anyway = typed.is_ticked("anyway");
    let command = typed.given("round").and_then(|round| match typed.text("do") {
        "start" => Ok(Command::Start { round }),
        "next" => Ok(Command::Close { round, then: Then::NextRound, anyway }),
        "finish" => Ok(Command::Close { round, then: Then::Finish, anyway }),
        to @ ("screen" | "hall") => {
            Ok(Command::Move { round, table: typed.given("table")?, to_screen: to == "screen" })
        }
        "reopen" => Ok(Command::Reopen { round }),
        _ => Err(unknown_action()),
    });
    at.command(&at.club, command).await.unwrap_or_else(|refusal| at.show(Reply::refused(typed, refusal)))
}

pub async fn people(Organiser(at, _): Organiser<AtNight>) -> Response {
    arrange::people(at.visitor.visit(), &at.club, &at.night, &Reply::default()).into_response()
}

pub async fn attend(Organiser(at, _): Organiser<AtNight>, Sent(typed): Sent) -> Response {
    try_to_attend(&at, &typed).await.unwrap_or_else(|refusal| {
        let reply = Reply::refused(typed, refusal);
        answer(reply.refusal.as_ref(), arrange::people(at.visitor.visit(), &at.club, &at.night, &reply))
    })
}

async fn try_to_attend(at: &AtNight, typed: &Typed) -> Result<Response, Refusal> {
    let names = names::read(&at.club, typed, at.night.terms.format == Format::Pairs)?;
    let (seen, reseat) = (typed.given("seen")?, typed.optional_number("reseat", "the round")?);
    let attend = |members| Command::Attend { seen, members, reseat };
    let trial = |club: &Club, members| decide(club, &at.night, &attend(members));
    let (club, members) = enrolled(&at.app.store, at.club.id, &names, trial).await?;
    at.command(&club, Ok(attend(members))).await
}

pub async fn settings(Organiser(at, _): Organiser<AtNight>) -> Response {
    arrange::settings(at.visitor.visit(), &at.club, &at.night, &Reply::default()).into_response()
}

pub async fn change(Organiser(at, _): Organiser<AtNight>, Sent(typed): Sent) -> Response {
    at.command(&at.club, changes(&typed)).await.unwrap_or_else(|refusal| {
        let reply = Reply::refused(typed, refusal);
        answer(reply.refusal.as_ref(), arrange::settings(at.visitor.visit(), &at.club, &at.night, &reply))
    })
}

fn changes(typed: &Typed) -> Result<Command, Refusal> {
    Ok(Command::Change {
        seen: typed.given("seen")?,
        title: typed.text("title").into(),
        season: typed.given("season")?,
        rounds: typed.number("rounds", "the rounds")?,
        minutes: typed.optional_number("minutes", "the timer")?,
        place: new_night::place(typed),
        computers: typed.is_ticked("computers"),
    })
}

pub async fn ask_to_delete(Organiser(at, _): Organiser<AtNight>) -> Response {
    manage::ask_to_delete(at.visitor.visit(), "night", &at.night.terms.title, &AT.night(&at.night))
        .into_response()
}

pub async fn delete(Organiser(at, player): Organiser<AtNight>) -> Result<Response, Refused> {
    at.app.call_off(&at.night, None, player).await;
    at.app.store.delete_night(&at.night).await?;
    Ok(after("deleted", &AT.club(at.club.id)))
}
