//! Changing a night that has begun.

use maud::{Markup, html};
use whist_club::{
    Club, Night,
    limits::{LONGEST_ROUND_MINUTES, MOST_ROUNDS},
    night::Format,
};

use super::{Reply, Typed, back, frame, names, new_night, sheet_form, typed::hidden};
use crate::Visit;

fn as_it_is(club: &Club, night: &Night) -> Typed {
    let mut typed = Typed::default();
    night.present.iter().for_each(|&id| typed.set("member", id));
    typed.set("names", names::pairs_of(club, night).unwrap_or_default());
    typed
}

pub fn people(visit: Visit, club: &Club, night: &Night, reply: &Reply) -> Markup {
    let (fresh, next) = (as_it_is(club, night), night.rounds.len() + 1);
    let typed = if reply.refusal.is_some() { &reply.typed } else { &fresh };
    let reseatable = night.current().filter(|round| round.is_untouched());
    let has_begun = reseatable.is_none_or(|round| round.started_at.is_some());
    let later = html! { button.button.primary[has_begun] { "Save, from round " (next) " on" } };
    frame(visit, "Who is here?", reply).with("js/club/names.js").show(html! {
        form.box.stack.night-form.pairs[night.terms.format == Format::Pairs].computers[night.terms.computers]
            method="post" action=(visit.at.night_page(night, "people"))
        {
            (hidden("seen", night.seq))
            p { "Those who leave keep what they have scored, and can come back." }
            (names::fields(club, typed, None))
            @if let Some(round) = reseatable {
                p.aside { "Seating round " (round.number) " afresh may move everyone. Do it only if they have not begun to play." }
            }
            .row {
                @if has_begun { (later) }
                @if let Some(round) = reseatable {
                    button.button.primary[!has_begun] name="reseat" value=(round.number) {
                        "Save, and seat round " (round.number) " afresh"
                    }
                }
                @if !has_begun { (later) }
            }
        }
        (back(&visit.at.night(night), "Back to the night"))
    })
}

pub fn settings(visit: Visit, club: &Club, night: &Night, reply: &Reply) -> Markup {
    let (at, typed, terms) = (visit.at, &reply.typed, &night.terms);
    let mut fresh = Typed::default();
    new_night::fill_place(&mut fresh, terms);
    let seasons = club.seasons.iter().enumerate().map(|(number, season)| (number.to_string(), &season.name));
    frame(visit, "Change this night", reply).with("js/club/sheet.js").show(html! {
        form.box.stack.night-form method="post" action=(at.night_page(night, "settings")) {
            (hidden("seen", night.seq))
            (typed.text_field("title", "Name of the night", &terms.title))
            .numbers {
                (typed.number_field("rounds", "Rounds", Some(terms.rounds), MOST_ROUNDS))
                (typed.number_field("minutes", "Timer, in minutes", terms.minutes, LONGEST_ROUND_MINUTES))
            }
            (typed.list_field("season", "Season", &terms.season.to_string(), seasons))
            (new_night::place_fields(if reply.refusal.is_some() { typed } else { &fresh }))
            p.aside { "A change of place applies from the next round that is seated." }
            .row { button.button.primary { "Save" } }
        }
        (sheet_form(&at.night_page(night, "sheet"), "Bring the sheet back in", html! {
            p {
                a href=(at.night_page(night, "sheet.csv")) download { "Download the sheet" }
                ", change it in a spreadsheet, and choose it here. What differs is kept as corrections."
            }
        }))
        .row { a.button.grave href=(at.night_page(night, "delete")) { "Delete this night" } }
        (back(&at.night(night), "Back to the night"))
    })
}
