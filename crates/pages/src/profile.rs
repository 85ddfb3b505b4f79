//! A player's results.

use maud::{Markup, html};
use whist_rules::Play;
use whist_table::{
    Player,
    results::{History, Participant, Partner, Pool, Profile, Rating, Statistics},
};

use crate::{
    Visit, chart, history, ladder,
    layout::Page,
    parts::{self, Face, counted, pool_title},
    progress::{self, Progress},
};

pub const MATCHES_ON_A_PAGE: u32 = 20;

/// A page that is `further_back` in the history shows only matches. `progress` is for the player alone.
pub fn page(
    visit: Visit,
    profile: &Profile,
    history: &History,
    further_back: bool,
    progress: Option<&Progress>,
) -> Markup {
    let (at, id) = (visit.at, profile.player.id);
    let own = visit.is(id);
    let played: Vec<_> =
        profile.statistics.iter().filter(|it| it.hands.played() + it.matches.played > 0).collect();
    let page = Page::new(visit, &profile.player.name).banner(heading(visit, &profile.player, own));
    let progress = progress.filter(|_| own);
    page.with("css/progress.css").with("js/site/judging.js").show(html! {
        @if !further_back {
            @if let Some(progress) = progress { (progress::section(visit, id, progress)) }
            @for statistics in &played { (pool(statistics)) }
            @if played.is_empty() && history.matches.is_empty() {
                .box.centred {
                    p { "No hands have been played yet. Results appear here after the first one." }
                    @if own { a.button.primary href=(at.home()) { "Find a table" } }
                }
            }
            @if let Some(progress) = progress { (ladder::summary(at, &progress.ladder)) }
            (partners(visit, own, &profile.partners))
        }
        (history::section(visit, id, history, further_back))
    })
}

fn heading(visit: Visit, player: &Player, own: bool) -> Markup {
    let at = visit.at;
    let face = Face::person(at, player);
    html! {
        .sign {
            (face.picture())
            h1 { (face.name()) }
            @if player.banned { p { span.tag { "banned" } } }
            @else if visit.on_central() && !player.account { p { span.tag { "guest" } } }
            @if own { p { a href=(at.account()) { "Change name or picture" } } }
        }
    }
}

fn pool(statistics: &Statistics) -> Markup {
    let Statistics { pool, rating, matches, hands, .. } = *statistics;
    let average = |play| hands.average_tricks(play).map_or("–".into(), |tricks| format!("{tricks:.1}"));
    let in_a_row = |wins| if wins == 1 { "win" } else { "wins in a row" };
    let grands = hands.grands_made + hands.grands_set;
    html! {
        section.box.stack {
            h2 { (pool_title(pool)) }
            @if rating.matches > 0 { .rating { (rating_summary(rating)) (chart::of_rating(&statistics.chart)) } }
            dl.figures {
                (share("Matches won", matches.won, matches.played))
                (share("Hands won", hands.won(), hands.played()))
                (figure("Streak now", matches.streak, in_a_row(matches.streak)))
                (figure("Best streak", matches.best_streak, in_a_row(matches.best_streak)))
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
                @if matches.helped > 0 { (share("Matches with help", matches.helped, matches.played)) }
                @if hands.helped > 0 { (share("Hands with help", hands.helped, hands.played())) }
            }
            p.aside {
                "A hand counts as soon as it is played, and a match once it is finished."
                @if hands.helped > 0 { " Help is a hint or a take-back." }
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

/// The people among them would name a family to a stranger, so each is shown only to the two partners.
fn partners(visit: Visit, own: bool, partners: &[Partner]) -> Markup {
    let is_shown = |partner: &&Partner| match partner.who {
        Participant::Person { id, .. } => own || visit.is(id),
        Participant::Computer { .. } => true,
    };
    let (at, partners) = (visit.at, partners.iter().filter(is_shown).collect::<Vec<_>>());
    html! {
        @if !partners.is_empty() {
            section.box {
                h2 #partners { "Partners" }
                table aria-labelledby="partners" {
                    thead { tr { th { "Partner" } th.number { "Played" } th.number { "Won" } } }
                    tbody {
                        @for partner in partners {
                            tr {
                                th scope="row" { (Face::participant(at, &partner.who).picture_and_link()) }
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
