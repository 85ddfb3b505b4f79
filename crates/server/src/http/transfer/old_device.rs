//! The device that knows the player: it offers a code, and says which device may come in.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
    response::IntoResponse,
};
use serde::{Deserialize, Serialize};
use whist_store::{Store, Transfer, TransferCode, TransferStage};
use whist_table::{Cause, Refusal};

use crate::{
    App, Door,
    http::{AT, Part, Refused, invitation, refusal::Body, table_page, visitor::Visitor},
    limits::Limit,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wish {
    table: Option<String>,
}

#[derive(Serialize)]
pub struct Offer {
    code: String,
    /// Where the new device finds the first page.
    origin: String,
    minutes: i64,
}

/// `None` in a private game that no other device can reach yet.
fn origin(app: &App, visitor: &Visitor) -> Option<String> {
    let arrival = &visitor.arrival;
    let shared = app.server_info(arrival.door, arrival.by_localhost()).share_origin;
    shared.or_else(|| (!matches!(arrival.door, Door::Owner(_))).then(|| arrival.origin()))
}

/// Answers null while the owner of a private game has not invited the home network.
pub async fn offer(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(wish): Body<Wish>,
) -> Result<Json<Option<Offer>>, Refused> {
    let player = visitor.known()?.id;
    let table = wish.table.as_deref().map(table_page::table_id).transpose()?;
    let Some(origin) = origin(&app, &visitor) else { return Ok(Json(None)) };
    app.limits.check_player(Limit::Transfer, player)?;
    let code = app.store.offer_transfer(player, table).await?.as_str().into();
    Ok(Json(Some(Offer { code, origin, minutes: TransferCode::MINUTES })))
}

/// Someone else's code gets the same answer as one that was never made.
async fn own(store: &Store, visitor: &Visitor, code: &str) -> Result<Transfer, Refusal> {
    let player = visitor.known()?.id;
    let unknown = || Cause::NotFound.because("This code no longer works.");
    let transfer = store.transfer(&TransferCode::parse(code).ok_or_else(unknown)?).await?;
    transfer.filter(|transfer| transfer.player == player).ok_or_else(unknown)
}

pub async fn stage(
    store: Part<Store>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Result<Json<TransferStage>, Refused> {
    Ok(Json(own(&store, &visitor, &code).await?.stage))
}

pub async fn qr_code(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    own(&app.store, &visitor, &code).await?;
    let origin = origin(&app, &visitor).unwrap_or_else(|| visitor.arrival.origin());
    Ok(invitation::qr_image(&(origin + &AT.transfer(&code)))?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shown {
    number: String,
}

pub async fn confirm(
    store: Part<Store>,
    visitor: Visitor,
    Path(code): Path<String>,
    Body(shown): Body<Shown>,
) -> Result<Json<TransferStage>, Refused> {
    let transfer = own(&store, &visitor, &code).await?;
    if let Ok(number) = shown.number.replace(char::is_whitespace, "").parse() {
        store.confirm_transfer(&transfer, number).await?;
    }
    let transfer = own(&store, &visitor, &code).await?;
    if transfer.is_open() {
        let advice = "That is not the number on the new device. Look again, and type its three digits.";
        return Err(Cause::Illegal.because(advice).into());
    }
    Ok(Json(transfer.stage))
}

pub async fn cancel(
    store: Part<Store>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Result<Json<()>, Refused> {
    Ok(Json(store.cancel_transfer(&own(&store, &visitor, &code).await?).await?))
}
