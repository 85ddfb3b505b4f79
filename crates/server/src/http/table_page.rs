//! A table's page and its record.

use axum::{
    extract::Path,
    http::header,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tokio::sync::Mutex;
use whist_pages::download::{self, Download};
use whist_store::Store;
use whist_table::{MatchId, Refusal, Table, protocol::NewTable};

use super::{AT, Part, Reader, Refused, assets, visitor::Visitor};
use crate::{
    site::Fields,
    table::{Hub, read},
};

pub fn table_id(text: &str) -> Result<MatchId, Refusal> {
    text.parse().map_err(|_| Table::not_found())
}

/// The private game opens straight at the match last played. If the newest has ended, it offers any earlier one
/// that has not, or else deals a new one.
pub async fn own_table(store: Part<Store>, tables: Part<Hub>, visitor: Visitor) -> Result<Redirect, Refused> {
    let player = visitor.known()?;
    // Two tabs that open at once must find the same match.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());
    let _turn = ONE_AT_A_TIME.lock().await;
    Ok(Redirect::to(&match store.own_match(player.id).await? {
        Some(id) if store.latest_match(player.id).await?.is_some_and(|(_, unfinished)| unfinished) => {
            AT.table(id)
        }
        Some(_) => AT.home(),
        None => AT.table(tables.open(player, visitor.who().address, NewTable::default()).await?),
    }))
}

#[derive(Deserialize)]
pub struct Invited {
    invitation: Option<String>,
}

/// With a group's key, it is as good as the lasting link: that is what a guest's address bar holds.
pub async fn page(
    store: Part<Store>,
    Path(id): Path<String>,
    visitor: Visitor,
    Fields(invited): Fields<Invited>,
) -> Result<Response, Refused> {
    if let Some(key) = invited.invitation.and_then(|key| key.parse().ok())
        && let Some(current) = store.table_by_key(key).await?
        && current != table_id(&id)?
    {
        return Ok(Redirect::to(&AT.table_by_invitation(current, key)).into_response());
    }
    if store.heads(&[table_id(&id)?]).await?.is_empty() {
        return Err(Table::not_found().into());
    }
    Ok((visitor.renewed_cookie(), assets::page("table.html")?).into_response())
}

pub async fn record(
    store: Part<Store>,
    _reader: Reader,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    let table = read::table(&store, table_id(&id)?).await?;
    Ok(attachment(download::record(&table, &read::people(&store, &table).await?)))
}

pub fn attachment(Download { name, media_type, text }: Download) -> impl IntoResponse {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type.into()), (header::CONTENT_DISPOSITION, disposition)], text)
}
