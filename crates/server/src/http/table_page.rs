//! A table's page and its record.

use axum::{
    extract::Path,
    http::header,
    response::{IntoResponse, Redirect, Response},
};
use serde::Deserialize;
use tokio::sync::Mutex;
use whist_pages::{
    challenge,
    download::{self, Download},
};
use whist_store::Store;
use whist_table::{ContestKind, MatchId, OpenTable, Refusal, Table, protocol::NewTable};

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
    let OpenTable { id, listing, .. } =
        store.tables(&[table_id(&id)?]).await?.pop().ok_or_else(Table::not_found)?;
    // Where nobody may watch, a link to the table leads to the way to play the same cards.
    let reader = visitor.who().player;
    if listing.is_booked() {
        let is_seated = reader.is_some_and(|reader| listing.seat_of(reader).is_some());
        if !is_seated && listing.contest == Some(ContestKind::DuplicateNight) {
            return Ok(Redirect::to(&AT.hand(id, 1)).into_response());
        }
        return Ok((visitor.renewed_cookie(), assets::page("table.html")?).into_response());
    }
    let plays = reader.is_some() && reader == listing.host && listing.contest != Some(ContestKind::Sent);
    if !plays && listing.day.is_some() {
        return Ok(Redirect::to(&AT.daily()).into_response());
    }
    if !plays
        && listing.contest.is_some()
        && let Some(page) = challenge::page_of(&AT, &read::table(&store, id, reader).await?)
    {
        return Ok(Redirect::to(&page).into_response());
    }
    Ok((visitor.renewed_cookie(), assets::page("table.html")?).into_response())
}

pub async fn record(
    store: Part<Store>,
    reader: Reader,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    let table = read::table(&store, table_id(&id)?, reader.visitor.who().player).await?;
    Ok(attachment(download::record(&table, &read::people(&store, &table).await?)))
}

pub fn attachment(Download { name, media_type, text }: Download) -> impl IntoResponse {
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, media_type.into()), (header::CONTENT_DISPOSITION, disposition)], text)
}
