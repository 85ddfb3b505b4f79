//! The list of public tables.

use maud::{Markup, html};
use whist_table::{Occupant, OpenTable, OwnGroup, PlayerId, Stage};

use crate::{
    Addresses, Visit,
    parts::{Face, counted, game, listed},
};

pub(crate) fn section(visit: Visit, tables: &[OpenTable]) -> Markup {
    let at = visit.at;
    html! {
        section.box {
            .heading {
                h2 { "Open tables" }
                form method="post" action=(at.play()) { button.button name="kind" value="open" { "Open a public table" } }
            }
            p.notice.bad #unreachable role="status" hidden { "The server cannot be reached. Trying again…" }
            ul.rows #lobby tabindex="-1" aria-label="Open tables" { (rows(visit, tables)) }
        }
    }
}

/// What `lobby.js` asks for every few seconds.
pub fn rows(visit: Visit, tables: &[OpenTable]) -> Markup {
    html! {
        @for table in tables { (public_row(visit, table)) }
        @if tables.is_empty() { li.aside #no-tables { "No tables are open just now. Open one, and others can join you." } }
    }
}

pub(crate) fn faces<'a>(at: &'a Addresses, table: &'a OpenTable, except: Option<PlayerId>) -> Vec<Face<'a>> {
    let people =
        table.people.iter().filter(|player| Some(player.id) != except).map(|player| Face::person(at, player));
    let computers = table.listing.seats.iter().filter_map(|(_, occupant)| match occupant {
        Some(Occupant::Computer { name, .. }) => Some(Face::computer(at, name)),
        _ => None,
    });
    people.chain(computers).collect()
}

fn public_row(visit: Visit, table: &OpenTable) -> Markup {
    let seated = table.people.iter().any(|player| visit.is(player.id));
    let free_seats = 4 - table.people.len() as i64;
    let waiting = table.listing.stage == Stage::Waiting;
    let page = visit.at.table(table.id);
    let (label, address) = match waiting && free_seats > 0 {
        _ if seated => ("Return", page),
        true if table.listing.rated && !visit.has_account() => {
            ("Sign in to join", visit.at.sign_in_for(&page))
        }
        true => ("Join", page),
        false => ("Watch", page),
    };
    let faces = faces(visit.at, table, None);
    let line = html! {
        (listed(faces.iter().map(Face::name))) " · "
        @if waiting { (counted(free_seats, "free seat", "free seats")) } @else { "playing" }
    };
    row(table, &faces, line, label, &address)
}

pub(crate) fn group_row(visit: Visit, group: &OwnGroup) -> Markup {
    let (id, table) = (format!("group-{}", group.table.id), &group.table);
    let mut faces = faces(visit.at, table, visit.player.map(|player| player.id));
    faces.truncate(table.people.iter().filter(|player| !visit.is(player.id)).count());
    html! {
        li {
            @if !faces.is_empty() { .huddle { @for face in &faces { (face.picture()) } } }
            .words id=(id) {
                strong { @if let Some(name) = &group.name { bdi { (name) } } @else { "With friends" } }
                p.aside {
                    @if !faces.is_empty() { (listed(faces.iter().map(Face::name))) " · " }
                    (counted(group.matches, "match", "matches")) " so far"
                }
            }
            a.button href=(visit.at.group(group.key)) aria-describedby=(id) { "Go to the table" }
        }
    }
}

fn row(table: &OpenTable, faces: &[Face], line: Markup, label: &str, address: &str) -> Markup {
    let id = format!("open-{}", table.id);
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
