//! The accounts with the highest ratings.

use std::{num::NonZeroU16, sync::Arc};

use axum::{extract::State, response::Response};
use maud::html;
use serde::Deserialize;
use whist_table::results::{Pool, Rating};

use super::{
    Page,
    form::Fields,
    parts::{Face, pool_title, rating},
};
use crate::{
    App,
    http::{Refused, visitor::Visitor},
};

const ON_A_PAGE: u32 = 50;

#[derive(Deserialize)]
pub struct Choice {
    games: Option<Pool>,
    page: Option<NonZeroU16>,
}

fn address(pool: Pool, page: u32) -> String {
    let games = match pool {
        Pool::Minnesota => "minnesota",
        Pool::Trump => "trump",
    };
    format!("/leaderboard?games={games}&page={page}")
}

pub async fn page(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(choice): Fields<Choice>,
) -> Result<Response, Refused> {
    let (pool, page) =
        (choice.games.unwrap_or(Pool::Minnesota), choice.page.map_or(1, |page| page.get().into()));
    let mut standings = app.store.leaderboard(pool, (page - 1) * ON_A_PAGE, ON_A_PAGE + 1).await?;
    let more = standings.len() > ON_A_PAGE as usize;
    standings.truncate(ON_A_PAGE as usize);
    let viewer = visitor.player.as_ref().map(|player| player.id);
    Ok(Page::new(&visitor, "Leaderboard").show(html! {
        nav.segments aria-label="Ratings" {
            @for other in Pool::ALL {
                a.button href=(address(other, 1)) aria-current=[(other == pool).then_some("page")] { (pool_title(other)) }
            }
        }
        section.box.stack {
            @if standings.is_empty() {
                p { "Nobody is here yet. Play a rated match to take a place." }
            } @else {
                table.standings aria-label=(pool_title(pool)) {
                    thead { tr { th { "Place" } th { "Player" } th.number { "Rating" } th.number.spare { "Matches" } } }
                    tbody {
                        @for standing in &standings {
                            tr.own[viewer == Some(standing.player.id)] {
                                td { span.place.medal[standing.rank <= 3] { (standing.rank) } }
                                th scope="row" { (Face::from(&standing.player).picture_and_link()) }
                                td.number { (rating(standing.rating)) }
                                td.number.spare { (standing.rating.matches) }
                            }
                        }
                    }
                }
            }
            .row {
                @if page > 1 { a.button href=(address(pool, page - 1)) { "Higher places" } }
                @if more { a.button href=(address(pool, page + 1)) { "Lower places" } }
            }
            p.aside {
                "Everyone starts at " (Rating::default().value) ". A rating is provisional for its first "
                (Rating::ESTABLISHED_AFTER) " matches, and is listed after the others until then. "
                "Rated matches are for players with an account."
            }
        }
    }))
}
