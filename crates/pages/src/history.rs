//! A page of a player's finished matches. A table's id is the key to it, so unfinished ones are never listed, and
//! a private one is only a result to those who did not play it.

use maud::{Markup, html};
use whist_rules::Seat;
use whist_table::{
    PlayerId,
    results::{History, MatchOutcome, Participant, PastMatch, RatingChange},
};

use crate::{
    Visit,
    parts::{Face, ago, game, icon, listed},
};

pub fn section(visit: Visit, player: PlayerId, history: &History, further_back: bool) -> Markup {
    html! {
        @if further_back || !history.matches.is_empty() {
            section.box #matches {
                h2 { "Past matches" }
                ul.rows { @for (index, past) in history.matches.iter().enumerate() { (row(visit, player, index, past)) } }
                .row {
                    @if further_back { a.button href=(visit.at.matches(player, None)) { "Newest matches" } }
                    @if let Some(before) = history.older {
                        a.button href=(visit.at.matches(player, Some(before))) { "Older matches" }
                    }
                }
            }
        }
    }
}

fn row(visit: Visit, player: PlayerId, index: usize, past: &PastMatch) -> Markup {
    let at = visit.at;
    let is_visitor = |seat| matches!(past.seats[seat], Some(Participant::Person { id, .. }) if visit.is(id));
    let open = past.public || visit.is(player) || Seat::ALL.into_iter().any(is_visitor);
    let names = |seats: &[Seat]| {
        listed(
            seats
                .iter()
                .filter_map(|&seat| past.seats[seat].as_ref())
                .map(|it| Face::participant(at, it).link()),
        )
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
                strong { (game(past.rules, past.rated))
                    @if past.booked { " " span.tag { "club night" } }
                    @else if past.known { " " span.tag { "practice, not counted" } }
                    @else if past.practice { " " span.tag { "with help" } }
                }
                p.aside {
                    @if open {
                        "With " (names(&[seat.partner()])) " against " (names(&[seat.left(), seat.right()]))
                        ", " (ago(visit.now - past.finished_at))
                    } @else {
                        "At a private table"
                    }
                }
                @if let Some(change) = past.rating { (rating_change(change)) }
            }
            @if open {
                .row {
                    @if visit.is(player) && !past.known {
                        a.button href=(at.match_review(past.id)) aria-describedby=(words) { (icon("eye")) "Review" }
                    }
                    a.button href=(at.hand(past.id, 1)) aria-describedby=(words) { (icon("play")) "Replay" }
                    a.button href=(at.record(past.id)) aria-describedby=(words) { (icon("download")) "Record" }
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
            @if let Some(note) = change.note { ". " (note.explain()) }
        }
    }
}
