//! A group's lasting link, and the QR codes of invitations.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect},
};
use qrcode::{QrCode, render::svg};
use whist_store::Store;
use whist_table::{Cause, Refusal, log::Key};

use super::{AT, Part, Refused, table_page::table_id, visitor::Visitor};
use crate::App;

fn leads_nowhere() -> Refusal {
    Cause::NotFound.because("This invitation no longer leads to a table. Ask the host for the new link.")
}

fn key_of(text: &str) -> Result<Key, Refusal> {
    // A messenger may take the end of the sentence for part of the link.
    text.trim_end_matches(|c: char| !c.is_alphanumeric()).parse().map_err(|_| leads_nowhere())
}

pub async fn follow(store: Part<Store>, Path(key): Path<String>) -> Result<Redirect, Refused> {
    let key = key_of(&key)?;
    let table = store.table_by_key(key).await?.ok_or_else(leads_nowhere)?;
    Ok(Redirect::to(&AT.table_by_invitation(table, key)))
}

/// The address that a code leads to, if it still does.
pub async fn address_of_code(store: &Store, code: &str) -> Result<Option<String>, Refusal> {
    let Some(id) = store.match_by_code(code).await? else { return Ok(None) };
    Ok(match store.table_by_key(Key(id)).await? {
        Some(table) => Some(AT.table_by_invitation(table, Key(id))),
        None => store.heads(&[id]).await?.pop().map(|_| AT.table(id)),
    })
}

pub async fn qr_of_group(
    State(app): State<Arc<App>>,
    Path(key): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    qr_code(&app, &visitor, &AT.group(key_of(&key)?))
}

pub async fn qr_of_table(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    qr_code(&app, &visitor, &AT.table(table_id(&id)?))
}

fn qr_code(
    app: &App,
    Visitor { arrival, .. }: &Visitor,
    page: &str,
) -> Result<impl IntoResponse + use<>, Refused> {
    let origin = app.server_info(arrival.door, arrival.by_localhost()).share_origin;
    Ok(qr_image(&(origin.unwrap_or_else(|| arrival.origin()) + page))?)
}

pub fn qr_image(link: &str) -> Result<impl IntoResponse + use<>, Refusal> {
    let code =
        QrCode::new(link).map_err(|_| Cause::Malformed.because("The address is too long for a QR code."))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}
