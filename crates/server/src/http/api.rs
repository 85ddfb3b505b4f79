//! The JSON routes that the page uses beside its socket. Internal, like the socket.

use std::{net::Ipv4Addr, sync::Arc};

use axum::{Json, extract::State};
use axum_extra::extract::CookieJar;
use serde::Deserialize;
use whist_pages::catalogue::Catalogue;
use whist_store::Store;
use whist_table::{
    Cause, MatchId, Refusal, Settings, SettingsChange,
    protocol::{Created, Me, NewTable, ProfileChange, ServerInfo},
};

use super::{Part, Refused, refusal::Body, visitor::Visitor};
use crate::{
    Adapter, App, Door, lan_adapters,
    limits::{Limit, Limits},
    site::Fields,
};

pub async fn catalogue() -> Json<Catalogue> {
    Json(whist_pages::catalogue::catalogue())
}

#[derive(Deserialize)]
pub struct AtTable {
    /// As JSON.
    setup: String,
    #[serde(default)]
    daily: bool,
}

/// The markup of a table's Rules dialog.
pub async fn rules(Fields(table): Fields<AtTable>) -> Result<Json<String>, Refused> {
    let setup =
        serde_json::from_str(&table.setup).map_err(|error| Cause::Malformed.because(error.to_string()))?;
    Ok(Json(whist_pages::rules::at_table(setup, table.daily).into_string()))
}

pub async fn set_profile(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Body(profile): Body<ProfileChange>,
) -> Result<(CookieJar, Json<Me>), Refused> {
    let (me, cookie) = change_profile(&store, &limits, &visitor, profile).await?;
    Ok((cookie, Json(me)))
}

pub async fn change_profile(
    store: &Store,
    limits: &Limits,
    visitor: &Visitor,
    profile: ProfileChange,
) -> Result<(Me, CookieJar), Refusal> {
    let (mut player, cookie) = visitor.player_or_guest(store, limits, profile.check()?.as_ref()).await?;
    let (name, avatar) = profile.applied_to(&player)?;
    if (name.as_str(), &avatar) != (&player.name, &player.avatar) {
        store.set_profile(player.id, &name, &avatar).await?;
        (player.name, player.avatar) = (name.as_str().into(), avatar);
    }
    Ok((Me::from(&player), cookie))
}

pub async fn set_settings(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Body(change): Body<SettingsChange>,
) -> Result<(CookieJar, Json<Me>), Refused> {
    Settings::default().changed(&change)?;
    let (mut player, cookie) = visitor.player_or_guest(&store, &limits, None).await?;
    player.settings = store.change_settings(player.id, |settings| settings.changed(&change).ok()).await?;
    Ok((cookie, Json(Me::from(&player))))
}

/// The visitor's unfinished matches, with the newest first and without practice.
pub async fn unfinished(store: Part<Store>, visitor: Visitor) -> Result<Json<Vec<MatchId>>, Refused> {
    let Some(player) = visitor.player else { return Ok(Json(Vec::new())) };
    let tables = store.unfinished_matches(player.id).await?.into_iter();
    Ok(Json(tables.filter(|table| !table.listing.practice).map(|table| table.id).collect()))
}

pub async fn new_table(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(request): Body<NewTable>,
) -> Result<(CookieJar, Json<Created>), Refused> {
    let (id, cookie) = open_table(&app, &visitor, request).await?;
    Ok((cookie, Json(Created { id: id.to_string() })))
}

pub async fn open_table(
    app: &Arc<App>,
    visitor: &Visitor,
    request: NewTable,
) -> Result<(MatchId, CookieJar), Refusal> {
    let who = visitor.who();
    app.limits.check_both([Limit::NewTable, Limit::NewTableAtAddress], who)?;
    let (player, cookie) = visitor.player_or_guest(&app.store, &app.limits, None).await?;
    Ok((app.tables.open(&player, who.address, request).await?, cookie))
}

/// The port of the private game, if the visitor is the one who started it.
fn owners_port(visitor: &Visitor) -> Result<u16, Refusal> {
    match visitor.arrival.door {
        Door::Owner(port) => Ok(port),
        _ => Err(Cause::Forbidden.because("Only the person who started this game can do that.")),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    open: bool,
    address: Option<Ipv4Addr>,
}

pub async fn networks(visitor: Visitor) -> Result<Json<Vec<Adapter>>, Refused> {
    owners_port(&visitor)?;
    Ok(Json(lan_adapters()))
}

pub async fn set_network(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(switch): Body<Switch>,
) -> Result<Json<ServerInfo>, Refused> {
    let port = owners_port(&visitor)?;
    if switch.open {
        app.home_network.open(&app, port, switch.address).await?;
    } else {
        app.home_network.close();
    }
    Ok(Json(app.server_info(visitor.arrival.door, true)))
}

pub async fn quit(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Json<()>, Refused> {
    owners_port(&visitor)?;
    app.stop();
    Ok(Json(()))
}
