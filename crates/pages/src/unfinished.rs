//! A player's unfinished matches: going on with one, and putting one away.

use maud::{Markup, html};
use whist_rules::{Preset, Score};
use whist_table::{ContestKind, OpenTable, PutAway, Stage};

use crate::{
    Visit,
    layout::Page,
    lobby::faces,
    parts::{Face, ago, counted, game, listed},
};

/// Further matches are folded away, and need no score.
pub const IN_SIGHT: usize = 3;

pub struct Unfinished {
    pub table: OpenTable,
    pub score: Option<Score>,
}

impl Unfinished {
    /// Keeps the host's order, but puts practice last.
    pub fn list(mut tables: Vec<OpenTable>) -> Vec<Unfinished> {
        tables.sort_by_key(|table| table.listing.practice);
        tables.into_iter().map(|table| Unfinished { table, score: None }).collect()
    }
}

/// The match to go on with, if there is one, and the others.
pub(crate) fn split(all: &[Unfinished]) -> (Option<&Unfinished>, &[Unfinished]) {
    match all {
        [first, others @ ..] if !first.table.listing.practice => (Some(first), others),
        _ => (None, all),
    }
}

pub(crate) fn first(visit: Visit, unfinished: &Unfinished) -> Markup {
    html! { section.box.resume { h2 { "Your match" } ul.rows { (row(visit, unfinished, true)) } } }
}

pub(crate) fn others(visit: Visit, others: &[Unfinished]) -> Markup {
    let (newest, older) = others.split_at(others.len().min(IN_SIGHT - 1));
    let list = |all: &[Unfinished]| html! { ul.rows { @for each in all { (row(visit, each, false)) } } };
    html! {
        @if !newest.is_empty() {
            section.box {
                h2 { "Also unfinished" }
                (list(newest))
                @if !older.is_empty() { details { summary { (older.len()) " more" } (list(older)) } }
            }
        }
    }
}

fn row(visit: Visit, Unfinished { table, score }: &Unfinished, is_first: bool) -> Markup {
    let (at, words) = (visit.at, format!("own-{}-words", table.id));
    html! {
        li id={ "own-" (table.id) } {
            (summary(visit, table, *score, &words))
            .row {
                a.button.primary[is_first] href=(at.table(table.id)) aria-describedby=(words) { "Continue" }
                a.button.quiet href=(at.put_away(table.id)) aria-describedby=(words) { "Put away" }
            }
        }
    }
}

fn summary(visit: Visit, table: &OpenTable, score: Option<Score>, id: &str) -> Markup {
    let faces = faces(visit.at, table, visit.player.map(|player| player.id));
    html! {
        @if !faces.is_empty() { .huddle { @for face in &faces { (face.picture()) } } }
        .words id=(id) {
            strong {
                @match (table.listing.contest, table.listing.day) {
                    (Some(ContestKind::Daily), Some(day)) => { "Daily deals for " (day.title()) }
                    _ if table.listing.is_booked() => { (game(table.listing.rules, false)) " " span.tag { "club night" } }
                    (Some(_), _) => { (game(table.listing.rules, false)) " " span.tag { "challenge" } }
                    _ if table.listing.day.is_some() => { "A daily deal again " span.tag { "practice" } }
                    _ => {
                        (game(table.listing.rules, table.listing.rated))
                        @if table.listing.practice { " " span.tag { "practice" } }
                    }
                }
            }
            @if let Some(standing) = score.and_then(|score| standing(visit, table, score)) { p.standing { (standing) } }
            p.aside {
                @if table.listing.stage == Stage::Waiting { "Waiting for players" } @else {
                    "With " (listed(faces.iter().map(Face::name)))
                }
                " · opened " (ago(visit.now - table.created_at))
            }
        }
    }
}

/// The figures that the table shows, with the visitor's side first.
fn standing(visit: Visit, table: &OpenTable, score: Score) -> Option<String> {
    let seat = table.listing.seat_of(visit.player?.id)?;
    let (us, them, preset) = (seat.side(), seat.left().side(), table.listing.rules.preset());
    let points = if preset == Preset::Short { score.game.map(i32::from) } else { score.total };
    let mut words = format!("Us {}, them {}", points[us], points[them]).replace('-', "−");
    if matches!(preset, Preset::Short | Preset::Robber) {
        words += &format!(" (games {}–{})", score.games[us], score.games[them]);
    }
    Some(match score.hands {
        0 => words + ", in the first hand",
        hands => format!("{words}, after {}", counted(hands, "hand", "hands")),
    })
}

/// Says what putting a match away will do. `None` where the visitor has nothing to put away.
pub fn ask_to_put_away(visit: Visit, table: &OpenTable) -> Option<Markup> {
    let (at, listing) = (visit.at, &table.listing);
    let seat = listing.seat_of(visit.player?.id).filter(|&seat| listing.is_unfinished_for(seat))?;
    let outcome = PutAway::of(listing, seat)?;
    Some(Page::new(visit, "Put this match away?").show(html! {
        form.box.stack method="post" action=(at.put_away(table.id)) {
            ul.rows { li { (summary(visit, table, None, "match")) } }
            @match outcome {
                PutAway::FreesSeat => p { "It has not begun, so you only give up your seat." },
                PutAway::Ends if listing.practice => p { "It ends here. Practice never counts in your results." },
                PutAway::Ends => p {
                    "It ends here, as neither a win nor a loss, and cannot be continued. "
                    "The hands that you finished stay in your results."
                },
                PutAway::Waits => p {
                    "It leaves your list, but you cannot start it afresh. You can still finish it, from "
                    @if listing.day.is_some() { "the daily deals’ page." } @else { "the challenge’s link." }
                },
                PutAway::HandsOver => {
                    p { "It leaves your list, but it does not end: a computer plays your cards." }
                    p {
                        strong {
                            "If the computer plays over a quarter of them, the match counts as a loss for you"
                            @if listing.rated { ", and lowers your rating" } "."
                        }
                    }
                },
            }
            .row {
                button.button.primary { "Put it away" }
                a.button href=(at.home()) { "Keep it" }
            }
        }
    }))
}
