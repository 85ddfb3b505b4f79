//! The accounts with the highest ratings.

use maud::{Markup, html};
use whist_table::results::{Pool, Ranked, Rating};

use crate::{
    Visit,
    layout::Page,
    parts::{Face, pool_title, rating},
};

pub const ON_A_PAGE: u32 = 50;

/// `standings` begin with the first of this `page`, which counts from 1. Any that do not fit show that there is another.
pub fn page(visit: Visit, pool: Pool, page: u32, standings: &[Ranked]) -> Markup {
    let at = visit.at;
    let more = standings.len() > ON_A_PAGE as usize;
    Page::new(visit, "Leaderboard").show(html! {
        nav.segments aria-label="Ratings" {
            @for other in Pool::ALL {
                a.button href=(at.leaders(other, 1)) aria-current=[(other == pool).then_some("page")] { (pool_title(other)) }
            }
        }
        section.box.stack {
            @if standings.is_empty() {
                p { "Nobody is here yet. Play a rated match to take a place." }
            } @else {
                table.standings aria-label=(pool_title(pool)) {
                    thead { tr { th { "Place" } th { "Player" } th.number { "Rating" } th.number.spare { "Matches" } } }
                    tbody {
                        @for standing in standings.iter().take(ON_A_PAGE as usize) {
                            tr.own[visit.is(standing.player.id)] {
                                td { span.place.medal[standing.rank <= 3] { (standing.rank) } }
                                th scope="row" { (Face::person(at, &standing.player).picture_and_link()) }
                                td.number { (rating(standing.rating)) }
                                td.number.spare { (standing.rating.matches) }
                            }
                        }
                    }
                }
            }
            .row {
                @if page > 1 { a.button href=(at.leaders(pool, page - 1)) { "Higher places" } }
                @if more { a.button href=(at.leaders(pool, page + 1)) { "Lower places" } }
            }
            p.aside {
                "Everyone starts at " (Rating::default().value) ". A rating is provisional for its first "
                (Rating::ESTABLISHED_AFTER) " matches, and is listed after the others until then. "
                "Rated matches are for players with an account."
            }
        }
    })
}
