//! A player's results, and the leaderboard.

use std::num::NonZeroU16;

use axum::extract::Path;
use maud::Markup;
use serde::Deserialize;
use whist_pages::{
    leaderboard::{self, ON_A_PAGE},
    profile::{self, MATCHES_ON_A_PAGE},
};
use whist_store::Store;
use whist_table::{Cause, PlayerId, results::Pool};

use super::form::Fields;
use crate::http::{Part, Refused, visitor::Visitor};

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i64>,
}

pub async fn profile(
    store: Part<Store>,
    visitor: Visitor,
    Path(id): Path<String>,
    Fields(Paging { before }): Fields<Paging>,
) -> Result<Markup, Refused> {
    let nobody = || Cause::NotFound.because("There is no such player.");
    let id = PlayerId(id.parse().map_err(|_| nobody())?);
    let profile = store.profile(id).await?.ok_or_else(nobody)?;
    let history = store.history(id, before, MATCHES_ON_A_PAGE).await?;
    Ok(profile::page(visitor.visit(), &profile, &history, before.is_some()))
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
