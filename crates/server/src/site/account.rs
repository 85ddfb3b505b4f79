//! A player's own page: name and picture, password, the muted and blocked, and their data.

use std::sync::Arc;

use axum::{
    extract::State,
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use serde::Deserialize;
use whist_store::password;
use whist_table::{
    Cause, Name, Player, PlayerId, Refusal, Relation,
    player::{self, AVATARS},
    protocol::ProfileChange,
};

use super::{
    Page,
    form::{Fields, current_password_field, name_field, new_password_field, reveal_switch},
    parts::{Face, avatar, icon},
    sign_in::{signed_out, wrong_password},
};
use crate::{
    App,
    http::{Refused, api, visitor::Visitor},
    limits::Limit,
};

#[derive(Deserialize)]
pub struct Report {
    done: Option<String>,
}

/// How the last form went.
#[derive(Default)]
struct Outcome<'a> {
    done: Option<&'a str>,
    refusal: Option<Refusal>,
    /// What was typed into a refused form, to be corrected.
    typed: Option<&'a NewProfile>,
}

pub async fn page(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(report): Fields<Report>,
) -> Result<Response, Refused> {
    let done = match report.done.as_deref() {
        Some("profile") => Some("Your name and picture are saved."),
        Some("password") => Some("Your password is changed, and your other devices are signed out."),
        Some("forgiven") => Some("That player is no longer muted or blocked."),
        Some("deleted") if visitor.player.is_none() => Some("Your name and your data have been deleted."),
        _ => None,
    };
    show(&app, &visitor, Outcome { done, ..Outcome::default() }).await
}

async fn show(app: &App, visitor: &Visitor, outcome: Outcome<'_>) -> Result<Response, Refused> {
    let player = visitor.player.as_ref();
    let relations = match player {
        Some(player) => relations(app, player).await?,
        None => html! {},
    };
    let sign_up_open = visitor.on_central() && app.store.sign_up_open().await?;
    let title = if visitor.on_central() { "Your account" } else { "About you" };
    let page = Page::new(visitor, title);
    Ok(page.refused(outcome.refusal.as_ref()).done(outcome.done).show(html! {
        @if visitor.on_central() && !visitor.has_account() {
            section.box.stack {
                h2 { "You are a guest" }
                p { "Only this browser knows you. An account lets you play on any device and earn a rating." }
                .row {
                    @if sign_up_open { a.button.primary href="/sign-up" { "Create an account" } }
                    a.button href="/sign-in" { "Sign in" }
                }
            }
        }
        (profile_form(player, outcome.typed))
        @if visitor.has_account() { .columns { (password_form()) (devices()) } }
        (relations)
        @if player.is_some() {
            section.box.stack {
                h2 { "Your data" }
                p { "One file holds all that is stored about you, with the record of every match." }
                .row {
                    a.button href="/account/data.json" { (icon("download")) "Download my data" }
                    @if !visitor.is_owner() { a.button.grave href="/account/delete" { (deletion(visitor)) "…" } }
                }
            }
        }
    }))
}

fn profile_form(player: Option<&Player>, typed: Option<&NewProfile>) -> Markup {
    let name = typed.map(|typed| &typed.name).or(player.map(|player| &player.name));
    let chosen = typed.and_then(|typed| typed.avatar.as_deref()).unwrap_or(player::avatar_of(player));
    html! {
        form.box.stack method="post" action="/account/profile" {
            h2 { "Name and picture" }
            (name_field(name.map_or("", String::as_str)))
            @if player.is_some_and(|player| player.account) { p.aside { "This is also the name that you sign in with." } }
            fieldset.choice {
                legend { "Your picture" }
                .portraits {
                    @for id in AVATARS {
                        label {
                            input type="radio" name="avatar" value=(id) aria-label=(id) checked[id == chosen];
                            (avatar(id))
                        }
                    }
                }
            }
            .row { button.button.primary { "Save" } }
        }
    }
}

fn password_form() -> Markup {
    html! {
        form.box.stack method="post" action="/account/password" {
            h2 { "Password" }
            (current_password_field("Current password"))
            (new_password_field("new_password", "New password"))
            (reveal_switch())
            button.button { "Change password" }
        }
    }
}

fn devices() -> Markup {
    html! {
        form.box.stack method="post" action="/sign-out" {
            h2 { "Signing out" }
            p { "Sign out if someone else uses this device." }
            button.button { "Sign out" }
            p { "If you left yourself signed in somewhere, or lost a phone, sign out on all of your devices." }
            button.button formaction="/sign-out/everywhere" { "Sign out everywhere" }
        }
    }
}

async fn relations(app: &App, player: &Player) -> Result<Markup, Refused> {
    let relations = app.store.relations(player.id).await?;
    let others = app.store.players(&relations.iter().map(|&(id, _)| id).collect::<Vec<_>>()).await?;
    Ok(html! {
        @if !others.is_empty() {
            form.box method="post" action="/account/forgive" {
                h2 { "Muted and blocked players" }
                ul.rows {
                    @for other in &others {
                        @let blocked = relations.contains(&(other.id, Relation::Blocked));
                        @let undo = if blocked { "Unblock" } else { "Unmute" };
                        li {
                            .words { (Face::from(other).picture_and_link()) }
                            button.button name="player" value=(other.id) aria-label={ (undo) " " (other.name) } { (undo) }
                        }
                    }
                }
            }
        }
    })
}

#[derive(Deserialize)]
pub struct NewProfile {
    name: String,
    avatar: Option<String>,
}

pub async fn set_profile(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(form): Fields<NewProfile>,
) -> Result<Response, Refused> {
    let profile = ProfileChange { name: Some(form.name.clone()), avatar: form.avatar.clone() };
    match api::change_profile(&app, &visitor, profile).await {
        Ok((_, cookie)) => Ok((cookie, Redirect::to("/account?done=profile")).into_response()),
        Err(refusal) => {
            show(&app, &visitor, Outcome { refusal: Some(refusal), typed: Some(&form), done: None }).await
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Passwords {
    password: String,
    new_password: String,
}

/// Counted apart from sign-ins, so that a stranger's guesses cannot keep the owner from a new password.
async fn check_password(app: &App, player: &Player, given: &str) -> Result<(), Refusal> {
    app.limits.check_player(Limit::Password, player.id)?;
    let account = app.store.account(&Name::parse(&player.name)?).await?;
    let account = account.filter(|account| account.player.id == player.id);
    let account = account.ok_or_else(|| Cause::Illegal.because("A guest has no password."))?;
    password::verify(given, &account.password_hash).await.then_some(()).ok_or_else(wrong_password)
}

pub async fn set_password(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(form): Fields<Passwords>,
) -> Result<Response, Refused> {
    let player = visitor.known()?;
    let change = async {
        check_password(&app, player, &form.password).await?;
        app.store.reset_password(player.id, &password::hash(&form.new_password).await?).await?;
        visitor.sign_in(&app, player.id).await
    };
    match change.await {
        Ok(cookie) => Ok((cookie, Redirect::to("/account?done=password")).into_response()),
        Err(refusal) => show(&app, &visitor, Outcome { refusal: Some(refusal), ..Outcome::default() }).await,
    }
}

#[derive(Deserialize)]
pub struct Other {
    player: PlayerId,
}

pub async fn forgive(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(other): Fields<Other>,
) -> Result<Redirect, Refused> {
    app.store.set_relation(visitor.known()?.id, other.player, None).await?;
    Ok(Redirect::to("/account?done=forgiven"))
}

fn deletion(visitor: &Visitor) -> &'static str {
    if visitor.has_account() { "Delete my account" } else { "Delete my data" }
}

pub async fn ask_to_delete(visitor: Visitor) -> Result<Response, Refused> {
    visitor.known()?;
    Ok(deletion_form(&visitor, None))
}

fn deletion_form(visitor: &Visitor, refusal: Option<&Refusal>) -> Response {
    Page::new(visitor, deletion(visitor)).refused(refusal).show(html! {
        form.box.narrow.stack method="post" action="/account/delete" {
            p { strong { "This cannot be undone. " } "Your name, settings, messages and results page are removed." }
            p { "The people whom you played with keep their matches, in which you appear as “Former player”." }
            p { "You may want to " a href="/account/data.json" { "download your data" } " first." }
            @if visitor.has_account() { (current_password_field("Password")) }
            .row { button.button.grave { "Delete for good" } a.button href="/account" { "Cancel" } }
        }
    })
}

pub async fn delete(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(form): Fields<Passwords>,
) -> Result<Response, Refused> {
    let player = visitor.known()?;
    if player.account
        && let Err(refusal) = check_password(&app, player, &form.password).await
    {
        return Ok(deletion_form(&visitor, Some(&refusal)));
    }
    app.store.delete_player(player.id).await?;
    Ok(signed_out(&visitor, "/account?done=deleted"))
}
