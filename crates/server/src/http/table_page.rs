//! A table's page, its QR code and its record.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect},
};
use qrcode::{QrCode, render::svg};
use tokio::sync::Mutex;
use whist_pages::download::{self, Download};
use whist_store::Store;
use whist_table::{Cause, MatchId, Refusal, Table, protocol::NewTable};

use super::{AT, Part, Refused, assets, visitor::Visitor};
use crate::{
    App,
    table::{Hub, read},
};

pub fn table_id(text: &str) -> Result<MatchId, Refusal> {
    text.parse().map_err(|_| Table::not_found())
}

/// The private game opens straight at its newest match. If that has ended, it offers any earlier one that has
/// not, or else deals a new one.
pub async fn own_table(store: Part<Store>, tables: Part<Hub>, visitor: Visitor) -> Result<Redirect, Refused> {
    let player = visitor.known()?;
    // Two tabs that open at once must find the same match.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
    let _turn = ONE_AT_A_TIME.lock().await;
    Ok(Redirect::to(&match store.own_match(player.id).await? {
        Some(id) if store.latest_match(player.id).await? == Some(id) => AT.table(id),
        Some(_) => AT.home(),
        None => AT.table(tables.open(player, NewTable::default()).await?),
    }))
}

pub async fn page(
    store: Part<Store>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    if store.heads(&[table_id(&id)?]).await?.is_empty() {
        return Err(Table::not_found().into());
    }
    Ok((visitor.renewed_cookie(), assets::page("table.html")?))
}

pub async fn qr_code(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    let arrival = visitor.arrival;
    let origin = app
        .server_info(arrival.door, arrival.by_localhost())
        .share_origin
        .unwrap_or_else(|| arrival.origin());
    Ok(qr_image(&(origin + &AT.table(table_id(&id)?)))?)
}

pub fn qr_image(link: &str) -> Result<impl IntoResponse + use<>, Refusal> {
    let code =
        QrCode::new(link).map_err(|_| Cause::Malformed.because("The address is too long for a QR code."))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}

pub async fn record(store: Part<Store>, Path(id): Path<String>) -> Result<impl IntoResponse, Refused> {
    let table = read::table(&store, table_id(&id)?).await?;
    Ok(attachment(download::record(&table, &read::people(&store, &table).await?)))
}

pub fn attachment(Download { name, media_type, text }: Download) -> impl IntoResponse {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type.into()), (header::CONTENT_DISPOSITION, disposition)], text)
}
