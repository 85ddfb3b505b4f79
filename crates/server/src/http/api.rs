//! The JSON routes that the page uses beside its socket. Internal, like the socket.

use std::sync::Arc;

use axum::{Json, extract::State, http::HeaderMap};
use serde::Deserialize;
use whist_players::CAST;
use whist_rules::Preset;
use whist_table::{
    Cause, MatchId, Name, Refusal, Settings,
    player::{self, AVATARS},
    protocol::{
        Catalogue, CharacterInfo, Created, Me, NewTable, PHRASES, PresetInfo, ProfileChange, ServerInfo,
    },
};

use super::{Refused, refusal::Body, visitor::Visitor};
use crate::{App, Door, limits::Limit, table::open};

pub async fn catalogue() -> Json<Catalogue> {
    let cast =
        CAST.iter().map(|it| CharacterInfo { id: it.id, name: it.name, level: it.level, style: it.style });
    Json(Catalogue {
        presets: Preset::ALL.map(|preset| PresetInfo { title: preset.title(), rules: preset.into() }).into(),
        cast: cast.collect(),
        avatars: AVATARS.into(),
        phrases: PHRASES.into(),
    })
}

pub async fn set_profile(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(profile): Body<ProfileChange>,
) -> Result<(HeaderMap, Json<Me>), Refused> {
    let (me, cookie) = change_profile(&app, &visitor, profile).await?;
    Ok((cookie, Json(me)))
}

pub async fn change_profile(
    app: &App,
    visitor: &Visitor,
    profile: ProfileChange,
) -> Result<(Me, HeaderMap), Refusal> {
    let name = profile.name.as_deref().map(Name::parse).transpose()?;
    if profile.avatar.as_deref().is_some_and(|avatar| !AVATARS.contains(&avatar)) {
        return Err(Cause::Malformed.because("There is no such avatar."));
    }
    let (mut player, cookie) = visitor.player_or_guest(app, name.as_ref()).await?;
    let name = name.map_or_else(|| Name::parse(&player.name), Ok)?;
    let avatar = profile.avatar.unwrap_or_else(|| player::avatar_of(Some(&player)).into());
    if (name.as_str(), &avatar) != (&player.name, &player.avatar) {
        app.store.set_profile(player.id, &name, &avatar).await?;
        (player.name, player.avatar) = (name.as_str().into(), avatar);
    }
    Ok((Me::from(&player), cookie))
}

pub async fn set_settings(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(settings): Body<Settings>,
) -> Result<(HeaderMap, Json<Me>), Refused> {
    let (mut player, cookie) = visitor.player_or_guest(&app, None).await?;
    player.settings = settings;
    app.store.set_settings(player.id, &player.settings).await?;
    Ok((cookie, Json(Me::from(&player))))
}

pub async fn new_table(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(request): Body<NewTable>,
) -> Result<(HeaderMap, Json<Created>), Refused> {
    let (id, cookie) = open_table(&app, &visitor, request).await?;
    Ok((cookie, Json(Created { id: id.to_string() })))
}

pub async fn open_table(
    app: &Arc<App>,
    visitor: &Visitor,
    request: NewTable,
) -> Result<(MatchId, HeaderMap), Refusal> {
    app.limits.check_address(Limit::NewTableAtAddress, visitor.arrival.address)?;
    let (player, cookie) = visitor.player_or_guest(app, None).await?;
    app.limits.check_player(Limit::NewTable, player.id)?;
    Ok((open::table(app, &player, request).await?, cookie))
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
}

pub async fn set_network(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(switch): Body<Switch>,
) -> Result<Json<ServerInfo>, Refused> {
    let port = owners_port(&visitor)?;
    if switch.open {
        app.home_network.open(&app, port).await?;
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
