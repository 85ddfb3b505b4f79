//! The daily deals.

use std::{collections::HashMap, sync::Arc};

use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect, Response},
};
use tokio::{sync::Mutex, task::spawn_blocking};
use whist_pages::daily::{self as view, Days, Results};
use whist_store::Store;
use whist_table::{
    BadDay, Cause, Day, PlayerId, Refusal,
    daily::{Attempt, Daily, Points},
    protocol::Action,
};

use crate::{
    App,
    clock::today,
    http::{AT, Reader, Refused, visitor::Visitor},
    limits::Limit,
    table::Hub,
};

/// How the cast fared on each day that someone has asked about.
#[derive(Default)]
pub struct CastPoints(Mutex<HashMap<Day, Vec<Points>>>);

/// The work is a task of its own, so that it is done once even if whoever asked goes away.
async fn cast_points(app: &Arc<App>, daily: Daily) -> Result<Vec<Points>, Refusal> {
    let app = app.clone();
    let work = tokio::spawn(async move {
        let (day, mut known) = (daily.day, app.cast_points.0.lock().await);
        if let Some(points) = known.get(&day) {
            return Some(points.clone());
        }
        let points = spawn_blocking(move || daily.cast_points()).await.ok()?;
        known.insert(day, points.clone());
        Some(points)
    });
    work.await
        .ok()
        .flatten()
        .ok_or_else(|| Cause::Unavailable.because("The results could not be worked out."))
}

async fn deals(store: &Store, day: Day) -> Result<Daily, Refusal> {
    Ok(Daily::of(&store.daily_secret().await?, day))
}

pub async fn page(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    show(&app, visitor, today()).await
}

pub async fn of_day(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(day): Path<String>,
) -> Result<Response, Refused> {
    let day = day.parse().map_err(|_: BadDay| Cause::NotFound.because("There is no such day."))?;
    show(&app, visitor, day).await
}

async fn show(app: &Arc<App>, visitor: Visitor, day: Day) -> Result<Response, Refused> {
    let attempts = match &visitor.player {
        Some(player) => app.store.attempts(player.id).await?,
        None => Vec::new(),
    };
    let (visitor, results) = match attempts.iter().find(|attempt| attempt.day == day && attempt.finished) {
        Some(&attempt) => {
            let reader = Reader::admit(app, visitor).await?;
            let finishers = app.store.finishers(day).await?;
            let visitor = reader.end_turn();
            let own = finishers.iter().find(|it| it.table == attempt.table).map(|it| it.points);
            let Attempt { table, .. } = attempt;
            let cast = cast_points(app, deals(&app.store, day).await?).await?;
            (visitor, own.map(|own| Results { day, table, own, cast, finishers }))
        }
        None if day != today() => return Ok(Redirect::to(&AT.daily()).into_response()),
        None => (visitor, None),
    };
    let days =
        Days { today: today(), attempts: &attempts, results, origin: &app.origin_for_others(&visitor) };
    Ok((visitor.renewed_cookie(), view::page(visitor.visit(), &days)).into_response())
}

pub async fn play(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    app.limits.check_both([Limit::NewTable, Limit::NewTableAtAddress], visitor.who())?;
    let (player, cookie) = visitor.player_or_guest(&app.store, &app.limits, None).await?;
    let day = today();
    let next = match app.store.attempt(player.id, day).await? {
        Some(Attempt { finished: true, .. }) => AT.daily(),
        Some(Attempt { table, .. }) => AT.table(table),
        None => {
            let daily = deals(&app.store, day).await?;
            AT.table(
                app.tables
                    .open_with(daily.table_of(player.id), |opener| opener.daily(&player, &daily))
                    .await?,
            )
        }
    };
    Ok((cookie, Redirect::to(&next)).into_response())
}

/// A guest who becomes another player takes today's table along, unless that player has one. Otherwise they could
/// play the same cards again.
pub async fn take_along(store: &Store, tables: &Hub, visitor: &Visitor, to: PlayerId) -> Result<(), Refusal> {
    let Some(guest) = visitor.player.as_ref().filter(|player| !player.account) else { return Ok(()) };
    let day = today();
    if let Some(attempt) = store.attempt(guest.id, day).await?
        && store.attempt(to, day).await?.is_none()
    {
        match tables.ask(attempt.table, guest.id, Action::SignIn { player: to }).await {
            // A request that came twice finds the seat handed over.
            Err(refusal) if refusal.cause != Cause::Forbidden => return Err(refusal),
            _ => {}
        }
    }
    Ok(())
}
