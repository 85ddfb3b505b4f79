//! The part of a profile that only its player sees: how their play is coming along, and what to work on.

use maud::{Markup, html};
use whist_players::puzzles::Filter;
use whist_table::{
    PlayerId, Refusal,
    learning::{Findings, Judging, Learning, Weakness, average_loss},
    results::Ladder,
};

use crate::{
    Addresses, Visit,
    chart::Chart,
    judging::{self, points},
    parts::{ago, counted},
};

/// The figure at the top is of this many hands.
const LATEST: usize = 20;
/// A point of the chart is of at most this many.
const SMOOTHING: usize = 10;
const FEWEST_TO_CHART: usize = 4;
const WEAKNESSES: usize = 3;

pub struct Progress {
    pub learning: Learning,
    pub judging: Result<Judging, Refusal>,
    pub ladder: Ladder,
}

pub(crate) fn section(visit: Visit, player: PlayerId, progress: &Progress) -> Markup {
    let (at, Progress { learning, judging, .. }) = (visit.at, progress);
    let (hands, weaknesses, due) = (learning.whole_hands(), learning.weaknesses(), learning.due().len());
    if hands.is_empty() && due == 0 && judging::is_done(judging) {
        return html! {};
    }
    html! {
        section.box.stack #progress {
            h2 { "Your progress" }
            (judging::notice(judging, None, &at.player(player)))
            #findings.stack {
                @if !hands.is_empty() { .rating { (figure(&hands)) (chart(visit, &hands)) } }
                @if !weaknesses.is_empty() {
                    div {
                        h3 { "What costs you most" }
                        ol.rows {
                            @for (index, it) in weaknesses.iter().take(WEAKNESSES).enumerate() { (weakness(at, index, it)) }
                        }
                    }
                }
                @if due > 0 {
                    .own-mistakes {
                        p { "You have " (counted(due as u32, "mistake", "mistakes")) " of your own to put right, as puzzles." }
                        a.button.primary href=(at.own_mistakes()) { "Try my mistakes again" }
                    }
                } @else if judging::is_done(judging) && learning.mistakes().next().is_some() {
                    p { "You have put every one of your mistakes right." }
                }
            }
            p.aside { "Only you can see this. The coach judges by what you could know, so bad cards cost you nothing here." }
        }
    }
}

fn figure(hands: &[&Findings]) -> Markup {
    let mut runs = hands.rchunks(LATEST);
    let (latest, before) =
        (runs.next().unwrap_or_default(), runs.next().filter(|run| run.len() >= LATEST / 2));
    html! {
        div {
            p { "Points lost a hand by mistakes" }
            p.large { strong { (format!("{:.1}", average_loss(latest))) } }
            p.aside {
                "In your last " @if latest.len() == 1 { "hand" } @else { (latest.len()) " hands" } "."
                @if let Some(before) = before {
                    " In the " (before.len()) " before, it was " (format!("{:.1}", average_loss(before))) "."
                }
                " Lower is better."
                @if hands.len() < FEWEST_TO_CHART { " A chart appears after " (FEWEST_TO_CHART) " hands." }
            }
        }
    }
}

/// One hand says little, so each point is an average.
fn chart(visit: Visit, hands: &[&Findings]) -> Markup {
    if hands.len() < FEWEST_TO_CHART {
        return html! {};
    }
    let span = (hands.len() / 3).clamp(2, SMOOTHING);
    let points: Vec<_> = (0..).zip(hands.windows(span).map(average_loss)).collect();
    let (first, last) = (points[0].1, points[points.len() - 1].1);
    let chart = Chart {
        summary: format!(
            "Chart of points lost a hand: from {first:.1} to {last:.1}, over {} hands",
            hands.len()
        ),
        ends: [ago(visit.now - hands[0].at), "latest".into()],
        points,
        step: 0.5,
        from_zero: true,
    };
    html! { figure { (chart.draw()) figcaption.aside { (hands.len()) " hands, averaged " (span) " at a time" } } }
}

fn weakness(at: &Addresses, index: usize, weakness: &Weakness) -> Markup {
    let (principle, words) = (weakness.principle, format!("weakness-{index}"));
    html! {
        li {
            .words {
                strong id=(words) { (principle.name()) }
                p { (principle.maxim()) }
                p.aside { (counted(weakness.mistakes, "mistake", "mistakes")) " lately, costing " (points(weakness.points)) }
            }
            .row {
                a.button href=(at.lesson(principle.lesson().id())) aria-describedby=(words) { "Lesson" }
                @if Filter::Principle(principle).puzzles().next().is_some() {
                    a.button href=(at.puzzles_on_principle(principle.id())) aria-describedby=(words) { "Puzzles" }
                }
            }
        }
    }
}
