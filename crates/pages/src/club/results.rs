//! Standings, prizes and seasons.

use std::sync::Arc;

use maud::{Markup, html};
use whist_club::{
    Club, MemberId, Night,
    night::{self, Counts, Prize, Standing},
};

use super::{Reply, back_to_club, frame, night::summary};
use crate::{
    Visit,
    parts::{counted, listed},
};

/// To two decimals at most, with a true minus sign.
pub fn figure(score: f64) -> String {
    // Adding zero turns −0 into 0.
    ((score * 100.0).round() / 100.0 + 0.0).to_string().replace('-', "−")
}

fn member_link(visit: Visit, club: &Club, id: MemberId) -> Markup {
    html! { a href=(visit.at.member(club.id, id)) { bdi { (club.name_of(id)) } } }
}

/// Each row may have a remark under its name.
fn ranking(visit: Visit, club: &Club, unit: &str, rows: Vec<(Standing, Option<String>)>) -> Markup {
    let own = visit.player.and_then(|player| club.claimed_by(player.id)).map(|member| member.id);
    let decimals = |figure: &str| figure.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let most = rows.iter().map(|(it, _)| decimals(&figure(it.score))).max().unwrap_or(0);
    let lined_up = |figure: String| {
        let point = if most > 0 && decimals(&figure) == 0 { "." } else { "" };
        format!("{figure}{point}{}", "0".repeat(most - decimals(&figure)))
    };
    html! {
        table.standings {
            thead { tr { th { "Place" } th { "Name" } th.number { (unit) } } }
            tbody {
                @for (Standing { place, member, score }, remark) in rows {
                    tr.own[own == Some(member)] {
                        td { span.place.medal[place <= 3] { (place) } }
                        th scope="row" {
                            (member_link(visit, club, member))
                            @if let Some(remark) = remark { " " span.aside { (remark) } }
                        }
                        td.number { (lined_up(figure(score))) }
                    }
                }
            }
        }
    }
}

pub fn prize_title(prize: Prize) -> &'static str {
    match prize {
        Prize::Top => "Top score",
        Prize::FirstHalf => "First half",
        Prize::SecondHalf => "Second half",
        Prize::Lowest => "Lowest score",
    }
}

pub(super) fn of_night(visit: Visit, club: &Club, night: &Night) -> Markup {
    let standings = night::standings(club, night);
    let unit = match night.terms.counts {
        _ if night.terms.duplicate => "Score",
        Counts::Tricks => "Tricks",
        Counts::Points => "Points",
    };
    html! {
        @if night.finished && !standings.is_empty() {
            section.box {
                h2 { "Prizes" }
                dl.prizes {
                    @for (prize, winners) in night::prizes(club, night) {
                        div {
                            dt { (prize_title(prize)) }
                            dd { (listed(winners.iter().map(|it| member_link(visit, club, it.member)))) }
                            dd.aside { (unit) ": " (figure(winners[0].score)) }
                        }
                    }
                }
            }
        }
        @if !standings.is_empty() {
            section.box.stack {
                h2 { @if night.finished { "Final standings" } @else { "Standings so far" } }
                (ranking(visit, club, unit, standings.iter().map(|&it| (it, None)).collect()))
                @if night.terms.duplicate {
                    p.aside { "A score is how much better one did than the average of all who held the same cards." }
                }
                @if night.rounds.iter().any(|round| !round.out.is_empty()) {
                    p.aside { "A round sat out counts as that round’s average." }
                }
            }
        }
    }
}

/// A season's table and its nights, out of all the club's.
pub(super) fn of_season(visit: Visit, club: &Club, nights: &[Arc<Night>], number: u32) -> Markup {
    let season = &club.seasons[number as usize];
    let nights: Vec<&Night> = nights.iter().map(|it| &**it).filter(|it| it.terms.season == number).collect();
    let table = night::season_table(club, &nights, season.best);
    let rows = table.iter().map(|&(it, nights)| (it, Some(counted(nights, "night", "nights"))));
    html! {
        @if !nights.is_empty() {
            section.box {
                h2 { "Nights" }
                ul.rows {
                    @for night in nights {
                        li {
                            .words {
                                a href=(visit.at.night(night)) { bdi { (night.terms.title) } }
                                @if !night.finished { " " span.tag { "in play" } }
                                p.aside { (counted(night.everyone().len() as u32, "player", "players")) " · " (summary(night)) }
                            }
                        }
                    }
                }
            }
        }
        @if !table.is_empty() {
            section.box.stack {
                h2 { "Season table: " bdi { (season.name) } }
                (ranking(visit, club, "Score", rows.collect()))
                p.aside {
                    "A finished night is worth up to 100: the share of the other players whom one beat. "
                    @match season.best {
                        Some(1) => "Each member’s best night counts.",
                        Some(best) => { "Each member’s best " (best) " nights count." }
                        None => "Every night counts.",
                    }
                }
            }
        }
    }
}

pub fn season_page(visit: Visit, club: &Club, nights: &[Arc<Night>], number: u32) -> Markup {
    frame(visit, &club.seasons[number as usize].name, &Reply::default()).show(html! {
        @if nights.iter().all(|night| night.terms.season != number) { p { "This season has no nights." } }
        (of_season(visit, club, nights, number))
        (back_to_club(visit, club))
    })
}

pub(super) fn of_member(visit: Visit, club: &Club, nights: &[Arc<Night>], member: MemberId) -> Markup {
    let placing = |night: &Night| {
        let standings = night::standings(club, night);
        standings.iter().find(|it| it.member == member).map(|it| (it.place, standings.len(), it.score))
    };
    let played: Vec<_> = nights.iter().filter_map(|night| Some((night, placing(night)?))).collect();
    html! {
        section.box {
            h2 { "Nights" }
            @if played.is_empty() { p { "No results yet." } } @else {
                table {
                    thead { tr { th { "Night" } th.number { "Place" } th.number { "Score" } } }
                    tbody {
                        @for (night, (place, players, score)) in played {
                            tr {
                                th scope="row" {
                                    a href=(visit.at.night(night)) { bdi { (night.terms.title) } }
                                    @if !night.finished { " " span.tag { "in play" } }
                                }
                                td.number { (place) " of " (players) }
                                td.number { (figure(score)) }
                            }
                        }
                    }
                }
            }
        }
    }
}
