//! The first page: every way to a table.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use whist_pages::{
    Host,
    home::{self, Home, TableForm},
    unfinished::{self, Unfinished},
};
use whist_store::{Store, TransferCode};
use whist_table::{Cause, Refusal, Table, protocol::Action};

use super::{
    form::{self, Fields},
    lobby,
};
use crate::{
    App,
    home_network::HomeNetwork,
    http::{AT, Part, Refused, api, invitation, offline_app, table_page::table_id, visitor::Visitor},
    limits::{Limit, Limits, Work, sizes::LONGEST_NIGHT},
    table::{Hub, read},
};

pub async fn page(
    State(app): State<Arc<App>>,
    store: Part<Store>,
    network: Part<HomeNetwork>,
    visitor: Visitor,
) -> Result<Response, Refused> {
    let takes_codes = visitor.host() != Host::Own || network.origin().is_some();
    let offline_app = offline_app::is_carried().then_some(offline_app::ADDRESS);
    let mut home = Home { takes_codes, offline_app, ..Home::default() };
    if let Some(player) = &visitor.player {
        home.groups = store.groups_of(player.id, home::GROUPS_IN_SIGHT).await?;
        let tonight =
            store.nights_of(player.id, whist_store::now() - LONGEST_NIGHT).await?.into_iter().next();
        home.night = tonight.map(|night| (night.terms.title.clone(), AT.own_table_at(&night)));
        let ids: Vec<_> = visitor.unfinished.iter().map(|&(id, _)| id).collect();
        home.unfinished = Unfinished::list(store.tables(&ids).await?);
        let _turn = app.limits.turn(Work::Reading, visitor.arrival.address).await;
        for each in home.unfinished.iter_mut().take(unfinished::IN_SIGHT) {
            // A damaged log must not take the first page with it.
            each.score = read::table(&store, each.table.id, Some(player.id))
                .await
                .ok()
                .and_then(|table| Some(table.game?.score()));
        }
    }
    if visitor.host() == Host::Central {
        home.lobby = Some(lobby::tables(&app, visitor.player.as_ref()).await?);
        home.offers_account = !visitor.has_account() && store.sign_up_open().await?;
    }
    Ok((visitor.renewed_cookie(), home::page(visitor.visit(), &home)).into_response())
}

pub async fn play(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(wish): Fields<TableForm>,
) -> Result<Response, Refused> {
    let (id, cookie) = api::open_table(&app, &visitor, wish.table(&visitor.settings())).await?;
    Ok((cookie, Redirect::to(&AT.table(id))).into_response())
}

pub async fn ask_to_put_away(
    store: Part<Store>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<Response, Refused> {
    let table = store.tables(&[table_id(&id)?]).await?.pop().ok_or_else(Table::not_found)?;
    Ok(match unfinished::ask_to_put_away(visitor.visit(), &table) {
        Some(page) => page.into_response(),
        None => Redirect::to(&AT.home()).into_response(),
    })
}

pub async fn put_away(
    tables: Part<Hub>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<Redirect, Refused> {
    match tables.ask(table_id(&id)?, visitor.known()?.id, Action::PutAway).await {
        // Whoever has no seat there, perhaps since a first tap, has nothing left to put away.
        Err(refusal) if refusal.cause != Cause::Forbidden => Err(refusal.into()),
        _ => Ok(Redirect::to(&AT.home())),
    }
}

#[derive(Deserialize)]
pub struct Typed {
    code: Option<String>,
}

pub async fn join_by_form(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(typed): Fields<Typed>,
) -> Response {
    match typed.code {
        Some(code) => join(&store, &limits, &visitor, &code).await,
        None => code_page(&visitor, "", None),
    }
}

pub async fn join_by_link(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Response {
    join(&store, &limits, &visitor, &code).await
}

async fn join(store: &Store, limits: &Limits, visitor: &Visitor, code: &str) -> Response {
    if let Some(code) = TransferCode::parse(code) {
        return Redirect::to(&AT.transfer(code.as_str())).into_response();
    }
    let found = async {
        limits.check_address(Limit::Code, visitor.arrival.address)?;
        let unknown = || {
            Cause::NotFound.because("No table has that code. Check its six letters, or all eight digits if you are moving to this device.")
        };
        invitation::address_of_code(store, code).await?.ok_or_else(unknown)
    };
    match found.await {
        Ok(address) => Redirect::to(&address).into_response(),
        Err(refusal) => code_page(visitor, code, Some(&refusal)),
    }
}

fn code_page(visitor: &Visitor, typed: &str, refusal: Option<&Refusal>) -> Response {
    form::answer(refusal, home::find_table(visitor.visit(), typed, refusal))
}
