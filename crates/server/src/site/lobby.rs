//! Lists of tables: the public ones, and a player's own.

use std::sync::Arc;

use axum::extract::State;
use maud::{Markup, html};
use whist_table::{Occupant, OpenTable, Player, PlayerId, Refusal, Stage};

use super::parts::{Face, ago, counted, game, listed};
use crate::{
    App,
    http::{Refused, visitor::Visitor},
};

const MOST_TABLES: u32 = 30;

pub async fn section(app: &App, visitor: &Visitor) -> Result<Markup, Refused> {
    Ok(html! {
        section.box {
            .heading {
                h2 { "Open tables" }
                form method="post" action="/play" { button.button name="kind" value="open" { "Open a public table" } }
            }
            p.notice.bad #unreachable role="status" hidden { "The server cannot be reached. Trying again…" }
            ul.rows #lobby tabindex="-1" aria-label="Open tables" { (public_rows(app, visitor).await?) }
        }
    })
}

/// What `lobby.js` asks for every few seconds.
pub async fn rows(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Markup, Refused> {
    public_rows(&app, &visitor).await
}

async fn public_rows(app: &App, visitor: &Visitor) -> Result<Markup, Refused> {
    let mut tables = app.store.open_tables(MOST_TABLES).await?;
    tables.retain(|table| !table.people.is_empty());
    if let Some(player) = &visitor.player {
        tables = without_blocks(app, player, tables).await?;
    }
    Ok(html! {
        @for table in &tables { (public_row(visitor, table)) }
        @if tables.is_empty() { li.aside #no-tables { "No tables are open just now. Open one, and others can join you." } }
    })
}

async fn without_blocks(
    app: &App,
    player: &Player,
    tables: Vec<OpenTable>,
) -> Result<Vec<OpenTable>, Refusal> {
    let everyone: Vec<_> = tables.iter().flat_map(people).collect();
    // Blocks are rare, so this one query is usually the only one.
    if everyone.is_empty() || !app.store.blocks_between(player.id, &everyone).await? {
        return Ok(tables);
    }
    let mut welcome = Vec::new();
    for table in tables {
        if !app.store.blocks_between(player.id, &people(&table).collect::<Vec<_>>()).await? {
            welcome.push(table);
        }
    }
    Ok(welcome)
}

fn people(table: &OpenTable) -> impl Iterator<Item = PlayerId> {
    table.people.iter().map(|player| player.id)
}

fn faces(table: &OpenTable, except: Option<PlayerId>) -> Vec<Face<'_>> {
    let people = table.people.iter().filter(|player| Some(player.id) != except).map(Face::from);
    let computers = table.listing.seats.iter().filter_map(|(_, occupant)| match occupant {
        Some(Occupant::Computer { name, .. }) => Some(Face::computer(name)),
        _ => None,
    });
    people.chain(computers).collect()
}

fn public_row(visitor: &Visitor, table: &OpenTable) -> Markup {
    let seated = visitor.player.as_ref().is_some_and(|player| people(table).any(|id| id == player.id));
    let free_seats = 4 - table.people.len() as i64;
    let waiting = table.listing.stage == Stage::Waiting;
    let page = format!("/t/{}", table.id);
    let (label, address) = match waiting && free_seats > 0 {
        _ if seated => ("Return", page),
        true if table.listing.rated && !visitor.has_account() => {
            ("Sign in to join", format!("/sign-in?next={page}"))
        }
        true => ("Join", page),
        false => ("Watch", page),
    };
    let faces = faces(table, None);
    let line = html! {
        (listed(faces.iter().map(Face::name))) " · "
        @if waiting { (counted(free_seats, "free seat", "free seats")) } @else { "playing" }
    };
    row("open", table, &faces, line, label, &address)
}

pub fn own_row(visitor: &Visitor, table: &OpenTable) -> Markup {
    let faces = faces(table, visitor.player.as_ref().map(|player| player.id));
    let line = html! {
        @if table.listing.stage == Stage::Waiting { "Waiting for players" } @else {
            "With " (listed(faces.iter().map(Face::name)))
        }
        " · opened " (ago(table.created_at))
    };
    row("own", table, &faces, line, "Continue", &format!("/t/{}", table.id))
}

fn row(list: &str, table: &OpenTable, faces: &[Face], line: Markup, label: &str, address: &str) -> Markup {
    let id = format!("{list}-{}", table.id);
    html! {
        li id=(id) {
            @if !faces.is_empty() { .huddle { @for face in faces { (face.picture()) } } }
            .words id={ (id) "-words" } {
                strong { (game(table.listing.rules, table.listing.rated)) }
                p.aside { (line) }
            }
            a.button href=(address) aria-describedby={ (id) "-words" } { (label) }
        }
    }
}
