//! A player's results, the review of a match, and the leaderboard.

use std::{num::NonZeroU16, sync::Arc};

use axum::extract::{Path, State};
use maud::Markup;
use serde::Deserialize;
use whist_pages::{
    leaderboard::{self, ON_A_PAGE},
    match_review,
    profile::{self, MATCHES_ON_A_PAGE},
    progress::Progress,
};
use whist_store::Store;
use whist_table::{Cause, PlayerId, learning::Scope, results::Pool};

use super::form::Fields;
use crate::{
    App,
    http::{Part, Reader, Refused, table_page::table_id, visitor::Visitor},
    learning::findings,
    table::read,
};

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i64>,
}

pub async fn profile(
    State(app): State<Arc<App>>,
    store: Part<Store>,
    visitor: Visitor,
    Path(id): Path<String>,
    Fields(Paging { before }): Fields<Paging>,
) -> Result<Markup, Refused> {
    let nobody = || Cause::NotFound.because("There is no such player.");
    let id = PlayerId(id.parse().map_err(|_| nobody())?);
    let profile = store.profile(id).await?.ok_or_else(nobody)?;
    let history = store.history(id, before, MATCHES_ON_A_PAGE).await?;
    let mut progress = None;
    if before.is_none() && visitor.who().player == Some(id) {
        let (learning, judging) = findings(&app, &visitor, Scope::Recent).await?;
        progress = Some(Progress { learning, judging, ladder: store.ladder(id).await? });
    }
    Ok(profile::page(visitor.visit(), &profile, &history, before.is_some(), progress.as_ref()))
}

pub async fn match_review(
    State(app): State<Arc<App>>,
    reader: Reader,
    Path(id): Path<String>,
) -> Result<Markup, Refused> {
    let table = read::table(&app.store, table_id(&id)?, reader.visitor.who().player).await?;
    let visitor = reader.end_turn();
    let (learning, judging) = findings(&app, &visitor, Scope::Match(table.id)).await?;
    Ok(match_review::page(visitor.visit(), &table, &learning, &judging))
}

#[derive(Deserialize)]
pub struct Choice {
    games: Option<Pool>,
    page: Option<NonZeroU16>,
}

pub async fn leaderboard(
    store: Part<Store>,
    visitor: Visitor,
    Fields(choice): Fields<Choice>,
) -> Result<Markup, Refused> {
    let (pool, page) =
        (choice.games.unwrap_or(Pool::Minnesota), choice.page.map_or(1, |page| page.get().into()));
    let standings = store.leaderboard(pool, (page - 1) * ON_A_PAGE, ON_A_PAGE + 1).await?;
    Ok(leaderboard::page(visitor.visit(), pool, page, &standings))
}
