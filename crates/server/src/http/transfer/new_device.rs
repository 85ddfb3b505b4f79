//! The device that gives the code. Only a press of its button asks, so a link's preview changes nothing.

use axum::{
    Json,
    extract::Path,
    http::HeaderMap,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use whist_pages::{Host, transfer as view};
use whist_store::{Store, Transfer, TransferCode, TransferStage};
use whist_table::{Cause, Refusal};

use crate::{
    http::{AT, Part, Refused, cookie, visitor::Visitor},
    limits::{Limit, Limits},
    site::{Fields, answer, is_guest_with_matches},
};

/// What this browser has asked for.
struct Request {
    token: String,
    transfer: Transfer,
    number: u32,
    /// The old device has let it in, so the token is a session.
    admitted: bool,
}

async fn request(store: &Store, headers: &HeaderMap) -> Result<Option<Request>, Refusal> {
    let Some(token) = cookie::request_token(headers) else { return Ok(None) };
    let Some((transfer, number)) = store.transfer_request(&token).await? else { return Ok(None) };
    let admitted =
        transfer.stage == TransferStage::Confirmed && store.session_player(&token).await?.is_some();
    Ok(Some(Request { token, transfer, number, admitted }))
}

fn why_closed(transfer: Option<&Transfer>) -> Refusal {
    Cause::NotFound.because(match transfer.map(|transfer| transfer.stage) {
        Some(TransferStage::Confirmed) => "That code has been used. It works only once.",
        Some(TransferStage::Cancelled) => "The move was cancelled on the old device.",
        Some(TransferStage::Expired) => "That code ran out before the old device confirmed the move.",
        _ => "That code does not work. Check its eight digits: it lasts only for a few minutes.",
    })
}

fn failed(visitor: &Visitor, refusal: &Refusal) -> Response {
    answer(Some(refusal), view::failed(visitor.visit(), refusal))
}

/// The table at which the move was offered, or else the player's newest.
async fn destination(store: &Store, transfer: &Transfer) -> Result<Redirect, Refusal> {
    let table = match transfer.table {
        Some(table) => Some(table),
        None => store.own_match(transfer.player).await?,
    };
    Ok(Redirect::to(&table.map_or_else(|| AT.home(), |table| AT.table(table))))
}

#[derive(Deserialize)]
pub struct Consent {
    /// The guest has read that their matches stay behind.
    #[serde(default)]
    leave_guest: bool,
}

pub async fn page(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    headers: HeaderMap,
    Path(code): Path<String>,
) -> Response {
    let taken = take_code(&store, &limits, &visitor, &headers, &code, None).await;
    taken.unwrap_or_else(|refusal| failed(&visitor, &refusal))
}

pub async fn ask(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    headers: HeaderMap,
    Path(code): Path<String>,
    Fields(consent): Fields<Consent>,
) -> Response {
    let taken = take_code(&store, &limits, &visitor, &headers, &code, Some(consent)).await;
    taken.unwrap_or_else(|refusal| failed(&visitor, &refusal))
}

/// Without `consent`, it only shows whose code this is.
async fn take_code(
    store: &Store,
    limits: &Limits,
    visitor: &Visitor,
    headers: &HeaderMap,
    code: &str,
    consent: Option<Consent>,
) -> Result<Response, Refusal> {
    limits.check_address(Limit::Code, visitor.arrival.address)?;
    let code = TransferCode::parse(code).ok_or_else(|| why_closed(None))?;
    if request(store, headers).await?.is_some_and(|request| request.transfer.has_code(&code)) {
        return Ok(Redirect::to(&AT.arrive()).into_response());
    }
    let transfer = store.transfer(&code).await?.ok_or_else(|| why_closed(None))?;
    if visitor.player.as_ref().is_some_and(|player| player.id == transfer.player) {
        return Ok(destination(store, &transfer).await?.into_response());
    }
    if !transfer.is_open() {
        return Err(why_closed(Some(&transfer)));
    }
    if visitor.host() == Host::Own {
        return Err(
            Cause::Forbidden.because("This computer always plays as the person who started the game.")
        );
    }

    let has_matches = is_guest_with_matches(store, visitor).await?;
    if !consent.as_ref().is_some_and(|consent| consent.leave_guest || !has_matches) {
        let player = store.player(transfer.player).await?.ok_or_else(|| why_closed(None))?;
        let unread = consent.map(|_| Cause::Late.because("Please read the note about your matches first."));
        let page = view::ask(visitor.visit(), code.as_str(), &player, has_matches, unread.as_ref());
        return Ok(answer(unread.as_ref(), page));
    }
    let crowded = || Cause::TooMany.because("Too many devices have tried that code.");
    let token = store.request_transfer(&transfer).await?.ok_or_else(crowded)?;
    Ok((cookie::keep_request(&token, visitor.arrival.https), Redirect::to(&AT.arrive())).into_response())
}

/// Shows the number until the old device has answered. If its own answer is lost, it can be asked again.
pub async fn arrive(
    store: Part<Store>,
    tables: Part<crate::table::Hub>,
    visitor: Visitor,
    headers: HeaderMap,
) -> Result<Response, Refused> {
    let Some(Request { token, transfer, number, admitted }) = request(&store, &headers).await? else {
        return Ok(Redirect::to(&AT.home()).into_response());
    };
    if transfer.is_open() {
        return Ok(view::wait(visitor.visit(), number).into_response());
    }
    if !admitted {
        return Ok(failed(&visitor, &why_closed(Some(&transfer))));
    }
    crate::learning::bring_along(&store, &visitor, transfer.player).await?;
    crate::site::daily::take_along(&store, &tables, &visitor, transfer.player).await?;
    let onward = destination(&store, &transfer).await?;
    if let Some(former) = visitor.token.as_ref().filter(|former| **former != token) {
        store.end_session(former).await?;
    }
    Ok((cookie::keep(&token, visitor.arrival.https), onward).into_response())
}

pub async fn is_waiting(store: Part<Store>, headers: HeaderMap) -> Result<Json<bool>, Refused> {
    Ok(Json(request(&store, &headers).await?.is_some_and(|request| request.transfer.is_open())))
}
