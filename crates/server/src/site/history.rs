//! A page of a player's finished matches.

use maud::{Markup, html};
use whist_rules::Seat;
use whist_store::{History, MatchOutcome, Participant, PastMatch, PlayerId, RatingChange};

use super::parts::{Face, ago, game, icon, listed};
use crate::table::explain;

pub fn section(player: PlayerId, viewer: Option<PlayerId>, history: &History, further_back: bool) -> Markup {
    html! {
        @if further_back || !history.matches.is_empty() {
            section.box #matches {
                h2 { "Past matches" }
                ul.rows { @for (index, past) in history.matches.iter().enumerate() { (row(index, past, viewer)) } }
                .row {
                    @if further_back { a.button href={ "/players/" (player) "#matches" } { "Newest matches" } }
                    @if let Some(before) = history.older {
                        a.button href={ "/players/" (player) "?before=" (before) } { "Older matches" }
                    }
                }
            }
        }
    }
}

/// A table's id is the key to it, so that of a table among friends goes only to those who sat there.
fn may_open(past: &PastMatch, viewer: Option<PlayerId>) -> bool {
    let person = |(_, participant): (Seat, &Option<Participant>)| match participant {
        Some(Participant::Person { id, .. }) => Some(*id),
        _ => None,
    };
    let people: Vec<_> = past.seats.iter().filter_map(person).collect();
    past.public || people.len() == 1 || viewer.is_some_and(|viewer| people.contains(&viewer))
}

fn row(index: usize, past: &PastMatch, viewer: Option<PlayerId>) -> Markup {
    let names = |seats: &[Seat]| {
        listed(seats.iter().filter_map(|&seat| past.seats[seat].as_ref()).map(|it| Face::from(it).link()))
    };
    let (seat, words) = (past.seat, format!("match-{index}"));
    let outcome = match past.outcome {
        MatchOutcome::Won => "Won",
        MatchOutcome::Lost => "Lost",
        MatchOutcome::Drawn => "Drawn",
        MatchOutcome::Abandoned => "Left",
    };
    html! {
        li {
            p.result.won[past.outcome == MatchOutcome::Won] {
                strong { (outcome) } " " span { (past.total[seat.side()]) " : " (past.total[seat.left().side()]) }
            }
            .words id=(words) {
                strong { (game(past.rules, past.rated)) @if past.practice { " " span.tag { "practice" } } }
                p.aside {
                    "With " (names(&[seat.partner()])) " against " (names(&[seat.left(), seat.right()]))
                    ", " (ago(past.finished_at))
                }
                @if let Some(change) = past.rating { (rating_change(change)) }
            }
            @if may_open(past, viewer) {
                .row {
                    a.button href={ "/t/" (past.id) "/hands/1" } aria-describedby=(words) { (icon("play")) "Replay" }
                    a.button href={ "/t/" (past.id) "/record.json" } aria-describedby=(words) { (icon("download")) "Record" }
                }
            }
        }
    }
}

fn rating_change(change: RatingChange) -> Markup {
    let points = (change.after.round() - change.before.round()) as i32;
    let sign = if points < 0 { "−" } else { "+" };
    html! {
        p {
            "Rating " (change.after.round()) " "
            @if points == 0 { "(no change)" } @else { "(" (sign) (points.abs()) ")" }
            @if let Some(note) = change.note { ". " (explain(note)) }
        }
    }
}
