//! The review of a match: the visitor's dearest mistakes. It does not say what was better, since they will try again.

use maud::{Markup, html};
use whist_rules::Call;
use whist_table::{
    Refusal, Table,
    learning::{Choice, Findings, Judging, Learning, Mistake},
};

use crate::{
    Addresses, Visit,
    judging::{self, points},
    layout::Page,
    parts::{corner, counted, game, icon},
};

const MOMENTS: usize = 3;

pub fn page(visit: Visit, table: &Table, learning: &Learning, judging: &Result<Judging, Refusal>) -> Markup {
    let (at, id, hands) = (visit.at, table.id, table.finished_hands().len() as u32);
    let is_own = |hand: &&Findings| hand.table == id && hand.hand <= hands && hand.cards > 0;
    let own: Vec<_> = learning.hands.iter().filter(is_own).collect();
    let mut mistakes: Vec<_> =
        own.iter().flat_map(|&hand| hand.mistakes.iter().map(move |mistake| (hand, mistake))).collect();
    mistakes.sort_by(|a, b| b.1.cost.total_cmp(&a.1.cost));
    let page = Page::new(visit, "Review of the match").with("css/progress.css").with("js/site/judging.js");
    page.show(html! {
        p.opening {
            @if !table.has_ended() { "So far, " }
            (counted(hands, "hand", "hands")) " of " (game(table.terms.rules, table.terms.rated))
        }
        (judging::notice(judging, Some(id), &at.match_review(id)))
        #findings.stack {
            @if !mistakes.is_empty() {
                (dearest(at, &mistakes))
            } @else if judging::is_done(judging) {
                (nothing_found(table, own.len() as u32))
            }
            @if hands > 0 {
                section.box {
                    h2 { "Hand by hand" }
                    ul.hand-by-hand {
                        @for number in 1..=hands {
                            li {
                                a href=(at.hand(id, number)) {
                                    strong { "Hand " (number) } " "
                                    span.aside { (verdict(own.iter().copied().find(|hand| hand.hand == number))) }
                                }
                            }
                        }
                    }
                }
            }
        }
        .row {
            a.button href=(at.table(id)) { (icon("previous")) "Back to the table" }
            @if let Some(player) = visit.player { a.button href=(at.player(player.id)) { (icon("chart")) "My progress" } }
        }
    })
}

fn dearest(at: &Addresses, mistakes: &[(&Findings, &Mistake)]) -> Markup {
    let (count, lost) = (mistakes.len(), mistakes.iter().map(|(_, mistake)| mistake.cost).sum());
    let shown = &mistakes[..count.min(MOMENTS)];
    let next = shown.iter().position(|(_, mistake)| !mistake.solved);
    html! {
        section.box {
            h2 { @if count == 1 { "The moment that cost you" } @else { "The moments that cost most" } }
            p {
                @if count == 1 { "The coach found just one mistake. " }
                @else { "The coach found " (count) " mistakes, worth about " (points(lost)) " in all. " }
                "Can you do better a second time?"
            }
            ol.rows.dearest {
                @for (index, (hand, mistake)) in shown.iter().enumerate() {
                    @let words = format!("moment-{index}");
                    li {
                        (choice(mistake.played))
                        .words id=(words) {
                            strong {
                                "Hand " (hand.hand) ", "
                                @if let Some(index) = mistake.index { "trick " (index / 4 + 1) } @else { "the bid" }
                            }
                            @if mistake.solved { " " span.tag { "put right" } }
                            p {
                                @match mistake.played {
                                    Choice::Card(card) => { "You played the " (card.name()) }
                                    Choice::Call(Call::Grand) => "You granded",
                                    Choice::Call(Call::Low) => "You bid low",
                                }
                                ", which cost about " (points(mistake.cost)) "."
                            }
                        }
                        a.button.primary[next == Some(index)] href=(at.try_again(hand, mistake)) aria-describedby=(words) {
                            (icon("undo")) "Try it again"
                        }
                    }
                }
            }
        }
    }
}

fn choice(choice: Choice) -> Markup {
    html! {
        @match choice {
            Choice::Card(card) => span class={ "played ink-" (card.suit().letter()) } aria-hidden="true" { (corner(card)) },
            Choice::Call(call) => span.played { (icon(if call == Call::Grand { "arrow-up" } else { "arrow-down" })) },
        }
    }
}

fn nothing_found(table: &Table, own_hands: u32) -> Markup {
    html! {
        .box.centred {
            @if own_hands > 0 {
                span.praise { (icon("star")) }
                h2 { "Well played!" }
                p {
                    "The coach went over " @if own_hands == 1 { "your hand" } @else { "your " (own_hands) " hands" }
                    ", card by card, and found no mistake."
                }
            } @else if table.finished_hands().is_empty() {
                p { "No hand has been played to its end yet." }
            } @else if table.is_practice() {
                p { "These deals do not count towards your progress. Each has a review of its own, below." }
            } @else {
                p { "You played no cards in this match. Each hand has a replay and a review, below." }
            }
        }
    }
}

fn verdict(hand: Option<&Findings>) -> String {
    match hand {
        None => "Replay".into(),
        Some(hand) if hand.mistakes.is_empty() => "No mistake".into(),
        Some(hand) => format!("{} lost", points(hand.points_lost())),
    }
}
