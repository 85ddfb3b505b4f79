//! The first page: every way to a table.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use serde::Deserialize;
use whist_rules::Preset;
use whist_table::{
    Cause, Computers, OpenTable, Refusal, Settings,
    protocol::{NewTable, TableKind},
};

use super::{
    Page,
    form::Fields,
    lobby,
    parts::{avatar, icon},
};
use crate::{
    App,
    http::{Refused, api, assets, visitor::Visitor},
    limits::Limit,
};

/// Further unfinished matches are folded away.
const MATCHES_IN_SIGHT: usize = 3;

fn settings(visitor: &Visitor) -> Settings {
    visitor.player.as_ref().map(|player| player.settings.clone()).unwrap_or_default()
}

pub async fn page(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    let unfinished = match &visitor.player {
        Some(player) => app.store.unfinished_matches(player.id).await?,
        None => Vec::new(),
    };
    let lobby = if visitor.on_central() { Some(lobby::section(&app, &visitor).await?) } else { None };
    let takes_codes = !visitor.is_owner() || app.home_network.origin().is_some();
    let offers_account = visitor.on_central() && !visitor.has_account() && app.store.sign_up_open().await?;
    let banner = html! {
        .hero {
            img src=(assets::url("art/hero.svg")) alt="" width="1600" height="500";
            h1 { "Pull up a chair" }
            p { "Minnesota Whist and trump Whist" }
        }
    };
    let page = Page::new(&visitor, "Minnesota Whist and trump Whist").with("js/site/lobby.js").banner(banner);
    let page = page.show(html! {
        form.ways method="post" action="/play" {
            (way("computer", "Play the computer", ["bruno", "saga", "magnus"], "The cards are dealt at once."))
            (way("friends", "Play with friends", ["mitten", "coffee", "horse"], "You get a link to send them."))
        }
        (unfinished_matches(&visitor, &unfinished))
        .columns {
            @if takes_codes { section.box { h2 { "Invited to a table?" } (code_form("")) } }
            @if visitor.on_central() { (play_now(&visitor)) }
        }
        @if let Some(lobby) = lobby { (lobby) }
        .leads {
            (lead("/rules", "help", "How to play", "Seven games, in plain words."))
            (lead("/computers", "computer", "Meet the computer players", "From gentle Pip to Aurora the champion."))
            (lead("/deals", "plus", "Play a deal of your own", "From a book, or last night’s game."))
            @if offers_account {
                (lead("/sign-up", "star", "Create an account", "Keep your results and earn a rating."))
            } @else if let Some(player) = &visitor.player {
                (lead(&format!("/players/{}", player.id), "chart", "Your results", "Wins, partners and past matches."))
            }
        }
    });
    Ok((visitor.renewed_cookie(), page).into_response())
}

fn way(kind: &str, label: &str, faces: [&str; 3], promise: &str) -> Markup {
    html! {
        .way.box {
            .huddle { @for face in faces { (avatar(face)) } }
            button.button.primary name="kind" value=(kind) aria-describedby={ "way-" (kind) } { (label) }
            p.aside id={ "way-" (kind) } { (promise) }
        }
    }
}

fn lead(address: &str, picture: &str, title: &str, line: &str) -> Markup {
    html! { a href=(address) { (icon(picture)) strong { (title) } span.aside { (line) } } }
}

fn unfinished_matches(visitor: &Visitor, tables: &[OpenTable]) -> Markup {
    let (newest, older) = tables.split_at(tables.len().min(MATCHES_IN_SIGHT));
    let list = |tables: &[OpenTable]| html! { ul.rows { @for table in tables { (lobby::own_row(visitor, table)) } } };
    html! {
        @if !newest.is_empty() {
            section.box {
                h2 { "Your unfinished matches" }
                (list(newest))
                @if !older.is_empty() { details { summary { (older.len()) " more" } (list(older)) } }
            }
        }
    }
}

fn code_form(typed: &str) -> Markup {
    html! {
        form.stack method="get" action="/join" {
            .field {
                label for="code" { "Table code" }
                input.code #code name="code" type="text" value=(typed) required autocomplete="off"
                    autocapitalize="characters" spellcheck="false" aria-describedby="code-advice";
                p.aside #code-advice { "Six letters, from whoever opened the table." }
            }
            button.button { "Go to the table" }
        }
    }
}

fn play_now(visitor: &Visitor) -> Markup {
    let usual = settings(visitor).rules.preset();
    html! {
        section.box {
            h2 { "Meet other players" }
            form.stack method="post" action="/play" {
                input type="hidden" name="kind" value="quick";
                .field {
                    label for="preset" { "Game" }
                    select #preset name="preset" {
                        @for preset in Preset::ALL {
                            option value=(preset.id()) selected[preset == usual] { (preset.title()) }
                        }
                    }
                    p.aside { "If nobody comes, computers can fill the seats." }
                }
                @if visitor.has_account() {
                    label.tick { input type="checkbox" name="rated" value="true" checked; "Play for my rating" }
                }
                button.button { "Play now" }
            }
        }
    }
}

#[derive(Deserialize)]
pub struct Wish {
    kind: TableKind,
    preset: Option<Preset>,
    #[serde(default)]
    rated: bool,
    partner: Option<String>,
}

pub async fn play(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(wish): Fields<Wish>,
) -> Result<Response, Refused> {
    let level = settings(&visitor).computers.level;
    let request = NewTable {
        kind: wish.kind,
        rules: wish.preset.map(Into::into),
        computers: wish.partner.map(|name| Computers { level, partner: Some(name), ..Computers::default() }),
        rated: Some(wish.rated),
        practice: None,
    };
    let (id, cookie) = api::open_table(&app, &visitor, request).await?;
    Ok((cookie, Redirect::to(&format!("/t/{id}"))).into_response())
}

#[derive(Deserialize)]
pub struct Typed {
    code: Option<String>,
}

pub async fn join_by_form(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(typed): Fields<Typed>,
) -> Response {
    match typed.code {
        Some(code) => join(&app, &visitor, &code).await,
        None => code_page(&visitor, "", None),
    }
}

pub async fn join_by_link(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(code): Path<String>,
) -> Response {
    join(&app, &visitor, &code).await
}

async fn join(app: &App, visitor: &Visitor, code: &str) -> Response {
    let found = async {
        app.limits.check_address(Limit::Code, visitor.arrival.address)?;
        let unknown =
            || Cause::NotFound.because("No table has that code. Check the six letters and try again.");
        app.store.match_by_code(code).await?.ok_or_else(unknown)
    };
    match found.await {
        Ok(id) => Redirect::to(&format!("/t/{id}")).into_response(),
        Err(refusal) => code_page(visitor, code, Some(&refusal)),
    }
}

fn code_page(visitor: &Visitor, typed: &str, refusal: Option<&Refusal>) -> Response {
    Page::new(visitor, "Find a table").refused(refusal).show(html! { .box.narrow { (code_form(typed)) } })
}
