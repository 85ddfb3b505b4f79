//! What organisers change about a club.

use maud::{Markup, html};
use whist_club::{Club, limits::MOST_NIGHTS};
use whist_table::{MatchId, Player};

use super::{Reply, back_to_club, frame, game, names, player_name, sheet_form, typed::hidden};
use crate::Visit;

pub fn page(visit: Visit, club: &Club, people: &[Player], key: MatchId, reply: &Reply) -> Markup {
    let (at, typed) = (visit.at, &reply.typed);
    let form = |action: &str, content: Markup| {
        html! {
            form.stack method="post" action=(at.club_page(club.id, "manage")) { (hidden("do", action)) (hidden("seen", club.seq)) (content) }
        }
    };
    let button = |label: &str| html! { .row { button.button { (label) } } };
    let season = |number: u32, name: &str, best, label| {
        form(
            "season",
            html! {
                (hidden("season", number))
                (typed.text_field(&format!("name{number}"), "Name of the season", name))
                (typed.number_field(&format!("best{number}"), "Best nights that count (empty for all)", best, MOST_NIGHTS as u32))
                (button(label))
            },
        )
    };
    let is_open = |number: u32| typed.text("season") == number.to_string();
    let next = club.current_season() + 1;
    let claimed = club.roster().into_iter().filter_map(|it| Some((it.player?, &it.name)));
    let candidates: Vec<_> = claimed.filter(|(player, _)| !club.organisers.contains(player)).collect();
    frame(visit, "Manage the club", reply).with("js/club/sheet.js").show(html! {
        .columns.from-top {
            section.box.stack {
                h2 { "Members" }
                (form("add", html! {
                    .field { label for="names" { "New members, one on each line" } (names::text_area(typed, 4)) }
                    (button("Add members"))
                }))
                p.aside { "To rename, merge or remove someone, choose their name on " a href={ (at.club(club.id)) "#members" } { "the club’s page" } "." }
            }
            section.box.stack {
                h2 { "Organisers" }
                (form("dismiss", html! {
                    ul.rows {
                        @for &player in &club.organisers {
                            li {
                                .words { (player_name(people, player)) }
                                @if club.organisers.len() > 1 { button.button name="player" value=(player) { "Remove" } }
                            }
                        }
                    }
                }))
                @if visit.on_central() {
                    (form("appoint", html! { (typed.text_field("account", "Another organiser’s account name", "")) (button("Add organiser")) }))
                } @else if candidates.is_empty() {
                    p.aside { "To add an organiser, have them open the club’s link on their own device and claim their name." }
                } @else {
                    (form("promote", html! {
                        (typed.list_field("player", "Another organiser", "", candidates.iter().map(|(player, name)| (player.to_string(), name))))
                        (button("Add organiser"))
                    }))
                }
            }
            section.box {
                h2 { "Seasons" }
                @for (number, it) in (0..).zip(&club.seasons) {
                    details open[is_open(number)] { summary { bdi { (it.name) } } (season(number, &it.name, it.best, "Save the season")) }
                }
                details open[is_open(next)] {
                    summary { "Begin a new season" }
                    (season(next, "", club.seasons.last().and_then(|it| it.best), "Begin the season"))
                }
            }
            section.box.stack {
                h2 { "Name" }
                (form("name", html! { (typed.text_field("name", "The club’s name", &club.name)) (button("Rename the club")) }))
            }
        }
        (sheet_form(&at.club_page(club.id, "sheet"), "Add a night from a sheet", html! {
            p { "A CSV file with the columns round, table, north, east, south, west, ns and ew, and in duplicate also deal." }
            (hidden("key", key))
            (typed.text_field("title", "Name of the night", ""))
            (game::list(typed))
            (typed.tick("duplicate", "It was duplicate"))
        }))
        .row { a.button.grave href=(at.club_page(club.id, "delete")) { "Delete the club" } }
        (back_to_club(visit, club))
    })
}

/// `what` is "club" or "night", and `home` is its page.
pub fn ask_to_delete(visit: Visit, what: &str, name: &str, home: &str) -> Markup {
    frame(visit, &format!("Delete this {what}?"), &Reply::default()).show(html! {
        form.box.narrow.stack method="post" action={ (home) "/delete" } {
            p { strong { "This cannot be undone. " } "“" bdi { (name) } "” and all its results are removed, for everyone." }
            .row { button.button.grave { "Delete for good" } a.button href=(home) { "Cancel" } }
        }
    })
}
