//! A table's page, its QR code and its record.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::header,
    response::{IntoResponse, Redirect, Response},
};
use qrcode::{QrCode, render::svg};
use tokio::sync::Mutex;
use whist_table::{Cause, MatchId, Player, Refusal, Stage, Table, protocol::NewTable};

use super::{Refused, assets, visitor::Visitor};
use crate::{
    App, Door,
    table::{open, read},
};

pub fn table_id(text: &str) -> Result<MatchId, Refusal> {
    text.parse().map_err(|_| Table::not_found())
}

/// The private game opens straight at a table.
pub async fn first_page(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    match (visitor.arrival.door, &visitor.player) {
        (Door::Owner(_), Some(owner)) => {
            Ok(Redirect::to(&format!("/t/{}", own_table(&app, owner).await?)).into_response())
        }
        _ => crate::site::home(State(app), visitor).await,
    }
}

/// The match that the player was last at, or a new one if that is over.
async fn own_table(app: &Arc<App>, player: &Player) -> Result<MatchId, Refusal> {
    // Two tabs that open at once must find the same match.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
    let _turn = ONE_AT_A_TIME.lock().await;
    if let Some(id) = app.store.latest_match(player.id).await?
        && matches!(read::table(&app.store, id).await?.stage(), Stage::Waiting | Stage::Playing)
    {
        return Ok(id);
    }
    open::table(app, player, NewTable::default()).await
}

pub async fn page(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    if app.store.heads(&[table_id(&id)?]).await?.is_empty() {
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
    let code = QrCode::new(format!("{origin}/t/{}", table_id(&id)?));
    let code = code.map_err(|_| Cause::Malformed.because("The address is too long for a QR code."))?;
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()))
}

pub async fn record(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    let table = read::table(&app.store, table_id(&id)?).await?;
    let record = named_record(&app, &table).await?;
    let headers = [
        (header::CONTENT_TYPE, "application/json".to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"whist-{}.json\"", table.id)),
    ];
    Ok((headers, serde_json::to_string(&record).expect("a record is plain data") + "\n"))
}

/// The table's public record, with who played and when.
pub async fn named_record(app: &App, table: &Table) -> Result<whist_rules::Record, Refusal> {
    let people = read::people(&app.store, table).await?;
    let names = table.chairs.clone().map(|chair| chair.map(|chair| people.face(&chair.occupant).0));
    let computers: Vec<_> =
        table.occupied().filter(|(_, chair)| chair.person().is_none()).map(|(seat, _)| seat).collect();
    let mut record = table.record();
    record.extra.extend([
        ("names".into(), serde_json::json!(names)),
        ("computers".into(), serde_json::json!(computers)),
        ("opened_at_ms".into(), table.opened_at.into()),
    ]);
    Ok(record)
}
