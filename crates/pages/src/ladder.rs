//! The ladder of computer players, and how far the visitor has come.

use maud::{Markup, html};
use whist_players::{CAST, Character};
use whist_table::results::Ladder;

use crate::{
    Addresses, Visit,
    layout::Page,
    parts::{avatar, icon},
};

pub fn page(visit: Visit, ladder: &Ladder) -> Markup {
    let (at, next) = (visit.at, ladder.next());
    Page::new(visit, "The ladder").with("css/ladder.css").show(html! {
        form.stack method="post" action=(at.play()) {
            input type="hidden" name="kind" value="computer";
            section.box.centred.next-rung {
                @if let Some(it) = next {
                    .huddle { (avatar(at, it.id)) (avatar(at, it.id)) }
                    h2 { "Beat " (it.name) " and " (it.name) " II" }
                    button.button.primary name="opponents" value=(it.id) { "Play " (it.name) }
                    p { (it.style) }
                    p.aside {
                        "One match of " (visit.settings().rules.preset().title()) ", with "
                        (Ladder::partner_against(it.id).name) " as your partner. Losing costs nothing."
                    }
                } @else {
                    (icon("trophy"))
                    h2 { "You have reached the top" }
                    p { "You have beaten every one of the computer players, and the champion too." }
                }
            }
            section.box {
                h2 { (standing(ladder)) }
                ol.rows.rungs {
                    @for (it, beaten) in ladder.rungs() { (rung(at, it, beaten, next.is_some_and(|next| next.id == it.id))) }
                }
                p.aside {
                    "Any match that you win against two computer players counts, for the weaker of the two. "
                    "Practice on a deal that you chose does not."
                }
            }
        }
    })
}

fn rung(at: &Addresses, character: &Character, beaten: bool, is_next: bool) -> Markup {
    html! {
        li.beaten[beaten] aria-current=[is_next.then_some("step")] {
            (avatar(at, character.id))
            .words {
                strong { (character.name) }
                @if beaten { span.mark { (icon("check")) "Beaten" } } @else if is_next { span.mark { "Next" } }
            }
            @if beaten {
                button.button.small name="opponents" value=(character.id) { "Play " (character.name) " again" }
            }
        }
    }
}

fn standing(ladder: &Ladder) -> String {
    format!("{} of {} beaten", ladder.beaten(), CAST.len())
}

/// A box for other pages, which leads to the ladder's own.
pub fn summary(at: &Addresses, ladder: &Ladder) -> Markup {
    html! {
        section.box.stack {
            h2 { "The ladder" }
            .person {
                @if let Some(next) = ladder.next() {
                    (avatar(at, next.id))
                    @if ladder.beaten() == 0 {
                        p { "Beat the computer players one by one. The first is " (next.name) "." }
                    } @else {
                        p { (standing(ladder)) ". The next is " (next.name) "." }
                    }
                } @else {
                    (icon("trophy"))
                    p { (standing(ladder)) ": you have reached the top." }
                }
            }
            a.button href=(at.ladder()) { @if ladder.next().is_some() { "Climb the ladder" } @else { "See the ladder" } }
        }
    }
}
