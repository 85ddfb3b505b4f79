//! What the pages of a club share.

use maud::{Markup, html};
use whist_club::Club;
use whist_table::{Player, PlayerId};

use super::Reply;
use crate::{Visit, layout::Page, parts::icon};

pub(super) fn frame<'a>(visit: Visit<'a>, title: &'a str, reply: &Reply) -> Page<'a> {
    Page::new(visit, title).with("css/club.css").done(reply.done()).refused(reply.refusal.as_ref())
}

pub(super) fn back(address: &str, label: &str) -> Markup {
    html! { a.back href=(address) { (icon("previous")) (label) } }
}

pub(super) fn back_to_club(visit: Visit, club: &Club) -> Markup {
    back(&visit.at.club(club.id), "Back to the club")
}

pub(super) fn share(label: &str, origin: &str, address: &str) -> Markup {
    html! { p.shared-link { b { (label) ": " } a href=(address) { (origin) (address) } } }
}

/// Anyone can give themselves any name as a guest, so an organiser is told which kind this is.
pub(super) fn player_name(people: &[Player], id: PlayerId) -> Markup {
    let player = people.iter().find(|player| player.id == id);
    html! {
        bdi { (player.map_or("Former player", |player| &player.name)) }
        @if id != PlayerId::LOCAL && player.is_some_and(|player| !player.account) { " " span.tag { "guest" } }
    }
}

/// `sheet.js` sends the file, with the other fields in the query.
pub(super) fn sheet_form(action: &str, heading: &str, fields: Markup) -> Markup {
    html! {
        form.box.stack #sheet-form action=(action) {
            h2 { (heading) }
            (fields)
            .field { label for="sheet" { "The sheet" } input #sheet type="file" accept=".csv,.tsv,.txt,text/*" required; }
            p.fault role="alert" {}
            .row { button.button { "Bring it in" } }
        }
    }
}
