//! The daily deals: the way to today's table, and a day's results.

use std::cmp::Reverse;

use maud::{Markup, html};
use whist_players::CAST;
use whist_table::{
    Day, MatchId,
    daily::{self, Attempt, Finisher, HANDS, Points},
    player::avatar_of,
};

use crate::{
    Visit,
    layout::Page,
    parts::{Face, avatar, counted, icon, signed, to_share},
};

/// Further places are left out, but for the visitor's own.
const RANKED: usize = 20;
const EARLIER_DAYS: usize = 7;

pub struct Days<'a> {
    pub today: Day,
    /// The visitor's, with the newest first.
    pub attempts: &'a [Attempt],
    /// Of the day that was asked for, if the visitor has finished it.
    pub results: Option<Results>,
    /// What goes before an address for someone else to open, where the host knows it.
    pub origin: &'a str,
}

pub struct Results {
    pub day: Day,
    pub table: MatchId,
    pub own: Points,
    /// In the order of [`CAST`].
    pub cast: Vec<Points>,
    pub finishers: Vec<Finisher>,
}

fn total(points: &Points) -> i32 {
    points.iter().sum()
}

pub fn page(visit: Visit, days: &Days) -> Markup {
    let page = Page::new(visit, "Daily deals").with("css/contest.css").with("js/site/contest.js");
    page.show(html! {
        @if let Some(results) = &days.results {
            (summary(visit, days, results))
            (beside_the_cast(visit, results))
            @if !visit.on_device() { (ranking(visit, results)) }
        } @else {
            (invitation(visit, days))
        }
        (earlier(visit, days))
        p.aside.contest { "Any hand that you have finished can be sent to a friend: these, once their day is over. " a href=(visit.at.challenges()) { "Challenges" } }
    })
}

fn invitation(visit: Visit, days: &Days) -> Markup {
    let begun = days.attempts.iter().any(|attempt| attempt.day == days.today);
    let unfinished = days.attempts.iter().find(|it| it.day == days.today.before() && !it.finished);
    html! {
        form.box.stack.contest method="post" action=(visit.at.daily()) {
            h2 { (days.today.title()) }
            @if begun {
                p { "You have begun. The table is just as you left it." }
            } @else {
                p { "Four hands of Minnesota Whist, with the same cards for everyone." }
            }
            button.button.primary.large { "Play today's deals" }
            p {
                "Afterwards you see how each computer player did in your seat"
                @if !visit.on_device() { ", and how other people did" } ". "
                "You have one try, with no hints or take-backs. You can stop, and go on later."
            }
            (streak(days))
            (turning(visit, days.today))
            @if let Some(attempt) = unfinished {
                a.button href=(visit.at.table(attempt.table)) { "Finish yesterday’s deals" }
            }
        }
    }
}

fn streak(days: &Days) -> Markup {
    let count = daily::streak(days.attempts, days.today);
    html! { @if count > 0 { p.streak { (icon("star")) "Your streak: " strong { (counted(count, "day", "days in a row")) } } } }
}

fn turning(visit: Visit, today: Day) -> Markup {
    let minutes = ((today.ends_at() - visit.now).max(1) as u64).div_ceil(60_000) as u32;
    let wait = match minutes {
        ..60 => counted(minutes, "minute", "minutes"),
        _ => format!("about {}", counted((minutes + 30) / 60, "hour", "hours")),
    };
    html! {
        p.aside {
            @if visit.on_device() { "New deals come at midnight." }
            @else { "New deals come at " span data-time=(today.ends_at()) { "midnight UTC" } ", in " (wait) "." }
        }
    }
}

/// It tells neither a contract nor a score, which would be a hint to someone who has yet to play.
fn line_to_share(visit: Visit, days: &Days, results: &Results) -> String {
    let beaten = results.cast.iter().filter(|points| total(points) < total(&results.own)).count();
    let streak = match daily::streak(days.attempts, days.today) {
        count @ 2.. if results.day == days.today => format!(" {count} days in a row."),
        _ => String::new(),
    };
    let (day, cast, address) = (results.day.title(), CAST.len(), visit.at.daily());
    let news = match beaten {
        0 => "I played the daily deals".into(),
        _ => format!("I beat {beaten} of the {cast} computer players"),
    };
    format!("Whist, {day}: {news}.{streak} {}{address}", days.origin)
}

fn summary(visit: Visit, days: &Days, results: &Results) -> Markup {
    let own = total(&results.own);
    let count = |order| results.cast.iter().filter(|points| total(points).cmp(&own) == order).count();
    let (beaten, level) = (count(std::cmp::Ordering::Less), count(std::cmp::Ordering::Equal));
    html! {
        section.box.stack.contest {
            h2 { (results.day.title()) }
            p.verdict {
                @if beaten > 0 {
                    "You beat " strong { (beaten) " of the " (CAST.len()) } " computer players"
                    @if level > 0 { ", and tied with " (level) } "."
                } @else if level > 0 {
                    "You tied with " strong { (level) " of the " (CAST.len()) } " computer players."
                } @else {
                    "The computer players were ahead this time. The reviews below show where."
                }
            }
            (streak(days))
            @if results.day == days.today {
                (turning(visit, days.today))
            } @else {
                a.button.primary href=(visit.at.daily()) { "Go to today’s deals" }
            }
            (to_share("A line to share, which gives nothing away", &line_to_share(visit, days, results), false))
        }
    }
}

fn scores(label: &str, rows: Markup) -> Markup {
    html! {
        .scrolls tabindex="0" role="group" aria-label=(label) {
            table.compared {
                thead {
                    tr {
                        th { "Player" }
                        @for number in 1..=HANDS { th.number { span.spare { "Hand " } (number) } }
                        th.number { "Total" }
                    }
                }
                tbody { (rows) }
            }
        }
    }
}

/// With a table, each figure leads to the replay of its hand.
fn row(visit: Visit, who: Markup, points: &Points, table: Option<MatchId>, own: bool) -> Markup {
    html! {
        tr.own[own] {
            th scope="row" { (who) }
            @for (number, &net) in (1..).zip(points) {
                td.number {
                    @if let Some(table) = table {
                        a href=(visit.at.hand(table, number)) aria-label={ (signed(net)) ", replay hand " (number) } { (signed(net)) }
                    } @else { (signed(net)) }
                }
            }
            td.number { strong { (signed(total(points))) } }
        }
    }
}

fn beside_the_cast(visit: Visit, results: &Results) -> Markup {
    let cast = CAST.iter().map(Some).zip(&results.cast).rev();
    let mut rows: Vec<_> = [(None, &results.own)].into_iter().chain(cast).collect();
    rows.sort_by_key(|(_, points)| Reverse(total(points)));
    let picture = avatar(visit.at, avatar_of(visit.player));
    html! {
        section.box.stack.contest {
            h2 { "Hand by hand" }
            p { "Each computer player had your cards and your partner. These are the points in each hand: a minus means that the other side scored." }
            (scores("You and the computer players", html! {
                @for (character, points) in rows {
                    @match character {
                        Some(it) => (row(visit, Face::computer(visit.at, it.id).picture_and_link(), points, None, false)),
                        None => (row(visit, html! { span.person { (picture) "You" } }, points, None, true)),
                    }
                }
            }))
            h3 { "Replay and review" }
            .row { @for number in 1..=HANDS as u32 { a.button href=(visit.at.hand(results.table, number)) { "Hand " (number) } } }
        }
    }
}

fn ranking(visit: Visit, results: &Results) -> Markup {
    let others: Vec<_> = results.finishers.iter().filter(|it| !visit.is(it.player.id)).collect();
    // A private game has no accounts.
    let mut ranked: Vec<_> =
        results.finishers.iter().filter(|it| it.player.account || !visit.on_central()).collect();
    ranked.sort_by_key(|it| (Reverse(total(&it.points)), !visit.is(it.player.id)));
    let place = |points| 1 + ranked.partition_point(|it| total(&it.points) > total(points));
    let shown = ranked.iter().enumerate().filter(|(index, it)| *index < RANKED || visit.is(it.player.id));
    let beaten = others.iter().filter(|it| total(&it.points) < total(&results.own)).count();
    let mean = |of: &dyn Fn(&Points) -> i32| {
        let sum: f64 = others.iter().map(|it| f64::from(of(&it.points))).sum();
        let tenths = (10.0 * sum / others.len() as f64).round() as i32;
        let sign = ["−", "", "+"][(tenths.signum() + 1) as usize];
        format!("{sign}{}.{}", tenths.abs() / 10, tenths.abs() % 10)
    };
    html! {
        section.box.stack.contest {
            h2 { "Other people" }
            @if others.is_empty() {
                p { "Nobody else has finished these deals yet." }
            } @else {
                p {
                    (counted(others.len() as i64, "other person has", "other people have")) " finished these deals. "
                    @if beaten > 0 { "You did better than " (beaten) " of them." }
                }
                (scores("You and the others’ average", html! {
                    (row(visit, html! { "You" }, &results.own, None, true))
                    tr {
                        th scope="row" { "Their average" }
                        @for index in 0..HANDS { td.number { (mean(&|points| points[index])) } }
                        td.number { strong { (mean(&total)) } }
                    }
                }))
            }
            @if !ranked.is_empty() {
                h3 { "Ranking" }
                (scores("Ranking", html! {
                    @for (_, it) in shown {
                        @let who = html! { (place(&it.points)) ". " (Face::person(visit.at, &it.player).link()) };
                        (row(visit, who, &it.points, Some(it.table), visit.is(it.player.id)))
                    }
                }))
            }
            p.aside {
                "The ranking is for fun: nothing stops someone from looking at the cards in another browser first."
                @if visit.on_central() { " It lists only players with an account." }
            }
            @if visit.on_central() && !visit.has_account() {
                a.button href=(visit.at.sign_up_for(&visit.at.daily())) { "Create an account, and be listed" }
            }
        }
    }
}

fn earlier(visit: Visit, days: &Days) -> Markup {
    let shown = days.results.as_ref().map(|results| results.day);
    let earlier = days.attempts.iter().filter(|it| it.day != days.today && Some(it.day) != shown);
    let earlier: Vec<_> = earlier.take(EARLIER_DAYS).collect();
    html! {
        @if !earlier.is_empty() {
            section.box.contest {
                h2 { "Your earlier days" }
                ul.rows {
                    @for attempt in earlier {
                        @let words = format!("day-{}", attempt.day);
                        li {
                            .words id=(words) { (attempt.day.title()) }
                            @if attempt.finished {
                                a.button href=(visit.at.daily_results(attempt.day)) aria-describedby=(words) { "Results" }
                            } @else {
                                a.button href=(visit.at.table(attempt.table)) aria-describedby=(words) { "Continue" }
                            }
                        }
                    }
                }
            }
        }
    }
}
