//! A player's results.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    response::Response,
};
use maud::{Markup, html};
use serde::Deserialize;
use whist_rules::Play;
use whist_table::{
    Cause, Player, PlayerId,
    results::{Partner, Pool, Rating, Statistics},
};

use super::{
    Page, chart,
    form::Fields,
    history,
    parts::{self, Face, counted, pool_title},
};
use crate::{
    App,
    http::{Refused, visitor::Visitor},
};

const MATCHES_ON_A_PAGE: u32 = 20;

#[derive(Deserialize)]
pub struct Paging {
    before: Option<i64>,
}

pub async fn page(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(id): Path<String>,
    Fields(Paging { before }): Fields<Paging>,
) -> Result<Response, Refused> {
    let nobody = || Cause::NotFound.because("There is no such player.");
    let id = PlayerId(id.parse().map_err(|_| nobody())?);
    let profile = app.store.profile(id).await?.ok_or_else(nobody)?;
    let history = app.store.history(id, before, MATCHES_ON_A_PAGE).await?;
    let own = visitor.player.as_ref().is_some_and(|player| player.id == id);
    let played: Vec<_> =
        profile.statistics.iter().filter(|it| it.hands.played() + it.matches.played > 0).collect();
    let page = Page::new(&visitor, &profile.player.name).banner(heading(&visitor, &profile.player, own));
    Ok(page.show(html! {
        @if before.is_none() {
            @for statistics in &played { (pool(statistics)) }
            @if played.is_empty() && history.matches.is_empty() {
                .box.centred {
                    p { "No hands have been played yet. Results appear here after the first one." }
                    @if own { a.button.primary href="/home" { "Find a table" } }
                }
            }
            (partners(&profile.partners))
        }
        (history::section(id, &history, before.is_some()))
    }))
}

fn heading(visitor: &Visitor, player: &Player, own: bool) -> Markup {
    let face = Face::from(player);
    html! {
        .sign {
            (face.picture())
            h1 { (face.name()) }
            @if player.banned { p { span.tag { "banned" } } }
            @else if visitor.on_central() && !player.account { p { span.tag { "guest" } } }
            @if own { p { a href="/account" { "Change name or picture" } } }
        }
    }
}

fn pool(statistics: &Statistics) -> Markup {
    let Statistics { pool, rating, matches, hands, .. } = *statistics;
    let average = |play| hands.average_tricks(play).map_or("–".into(), |tricks| format!("{tricks:.1}"));
    let grands = hands.grands_made + hands.grands_set;
    html! {
        section.box.stack {
            h2 { (pool_title(pool)) }
            @if rating.matches > 0 { .rating { (rating_summary(rating)) (chart::draw(&statistics.chart)) } }
            dl.figures {
                (share("Matches won", matches.won, matches.played))
                (share("Hands won", hands.won(), hands.played()))
                (figure("Streak now", matches.streak, "wins in a row"))
                (figure("Best streak", matches.best_streak, "wins in a row"))
                @if pool == Pool::Minnesota {
                    (share("Grands made", hands.grands_made, grands))
                    (share("Grands set", hands.grands_set, grands))
                    (share("Others’ grands defeated", hands.grands_defeated, hands.grands_faced))
                    (share("Low hands won", hands.low_hands_won, hands.low_hands))
                    (figure("Average tricks, high", average(Play::High), "more is better"))
                    (figure("Average tricks, low", average(Play::Low), "fewer is better"))
                } @else {
                    (figure("Average tricks", average(Play::High), "with partner, of 13"))
                }
                @if matches.drawn > 0 { (share("Matches drawn", matches.drawn, matches.played)) }
                @if matches.abandoned > 0 { (share("Matches left early", matches.abandoned, matches.played)) }
            }
        }
    }
}

fn rating_summary(rating: Rating) -> Markup {
    html! {
        div {
            p { "Rating" }
            p.large { (parts::rating(rating)) }
            p.aside {
                "Give or take " (rating.uncertainty.round()) ", after "
                (counted(rating.matches, "rated match", "rated matches")) "."
                @if rating.provisional { " It is provisional until there are " (Rating::ESTABLISHED_AFTER) "." }
            }
        }
    }
}

fn figure(label: &str, value: impl ToString, detail: &str) -> Markup {
    html! { div { dt { (label) } dd { strong { (value.to_string()) } " " span.aside { (detail) } } } }
}

fn share(label: &str, part: u32, whole: u32) -> Markup {
    let detail =
        if whole == 0 { "none yet".into() } else { format!("of {whole} ({})", percent(part, whole)) };
    figure(label, part, &detail)
}

fn percent(part: u32, whole: u32) -> String {
    format!("{:.0}%", 100.0 * f64::from(part) / f64::from(whole.max(1)))
}

fn partners(partners: &[Partner]) -> Markup {
    html! {
        @if !partners.is_empty() {
            section.box {
                h2 #partners { "Partners" }
                table aria-labelledby="partners" {
                    thead { tr { th { "Partner" } th.number { "Played" } th.number { "Won" } } }
                    tbody {
                        @for partner in partners {
                            tr {
                                th scope="row" { (Face::from(&partner.who).picture_and_link()) }
                                td.number { (partner.played) }
                                td.number { (partner.won) " " span.aside { "(" (percent(partner.won, partner.played)) ")" } }
                            }
                        }
                    }
                }
            }
        }
    }
}
