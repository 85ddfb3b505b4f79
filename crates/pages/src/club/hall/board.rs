//! The board for a television. `board.js` sizes its lists, turns their pages and runs the timer.

use maud::{DOCTYPE, Markup, html};
use whist_club::night::{self, Place, Round, Table};
use whist_rules::Seat;

use super::Hall;
use crate::{
    club::results::{figure, prize_title},
    head::{self, Look},
    parts::listed,
};

/// With more, people find their seats sooner in a list by name.
const MOST_TABLES_DRAWN: usize = 8;
/// With more, the seats have the whole board until the round starts.
const MOST_TABLES_BESIDE_STANDINGS: usize = 15;

impl Hall<'_> {
    pub fn board(self) -> Markup {
        let (at, night) = (self.visit.at, self.night);
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    (head::shared(at, Look::Site))
                    title { (night.terms.title) " · Whist" }
                    link rel="stylesheet" href=(at.file("css/club-board.css"));
                    script type="module" src=(at.file("js/club/board.js")) {}
                }
                body.television {
                    main #board data-changes=(self.address("changed")) data-seen=(self.seen()) {
                        header { (self.headline()) }
                        .panels {
                            @if let Some(round) = night.current() { (self.seats(round)) } @else { (self.prizes()) }
                            @if !night.current().is_some_and(needs_whole_board) { (self.standings()) }
                        }
                    }
                    footer {
                        p #lost role="status" hidden { "Out of touch with the server. Trying again…" }
                        nav aria-label="Board" {
                            a.button href=(at.night(night)) { "Back to the night" }
                            button.button #turn type="button" { "Next page" }
                            button.button #full-screen type="button" { "Full screen" }
                        }
                    }
                }
            }
        }
    }

    fn headline(self) -> Markup {
        let terms = &self.night.terms;
        let Some(round) = self.night.current() else {
            return html! { h1 { "Final results" } p.title { bdi { (terms.title) } } };
        };
        let is_in = round.tables.iter().all(|it| it.is_complete(terms));
        html! {
            h1 { "Round " (round.number) " of " (terms.rounds) }
            p.title { bdi { (terms.title) } (self.trumps()) }
            @match (round.started_at, terms.minutes) {
                _ if is_in => { p.status { "All results are in" } }
                (Some(start), Some(minutes)) => {
                    p #timer role="timer" data-left=(start + i64::from(minutes) * 60_000 - self.visit.now) {}
                }
                (None, _) if round.is_untouched() => { p.status { "Please take your seats" } }
                _ => {}
            }
        }
    }

    fn seats(self, round: &Round) -> Markup {
        let terms = &self.night.terms;
        let is_apart = |table: &Table| table.on_screen().is_some() && terms.place != Place::Online;
        if round.tables.len() > MOST_TABLES_DRAWN {
            return panel(
                "seats",
                "Find your name",
                html! {
                    @for member in self.by_name(round.members()) {
                        li.line {
                            (self.name(Some(member)))
                            @if let Some(table) = round.table_of(member) {
                                @let seat = table.seats.iter().position(|&it| it == Some(member)).unwrap_or_default();
                                @if is_apart(table) { small { "screen" } }
                                b { (table.number) } small { (Seat::from_index(seat).letter()) }
                            } @else { b.out { "out" } }
                        }
                    }
                },
            );
        }
        let tables = html! {
            @for table in &round.tables {
                li.four {
                    h3 {
                        small { "Table " } (table.number)
                        @if table.has_dispute(terms) { small { "in" br; "doubt" } }
                        @else if table.is_complete(terms) { small.mark role="img" aria-label="result in" { "✓" } }
                        @else if is_apart(table) { small { "on" br; "screen" } }
                    }
                    @for seat in [0, 2, 1, 3] {
                        p { small { (Seat::from_index(seat).letter()) } (self.name(table.seats[seat])) }
                    }
                }
            }
            @if !round.out.is_empty() {
                li.four.resting {
                    p { small { "Sitting out" } }
                    @for &member in &round.out { p { (self.name(Some(member))) } }
                }
            }
        };
        panel("seats", "Who sits where", tables)
    }

    fn prizes(self) -> Markup {
        panel(
            "prizes",
            "Prizes",
            html! {
                @for (prize, winners) in night::prizes(self.club, self.night) {
                    li.prize {
                        h3 { (prize_title(prize)) ": " (figure(winners[0].score)) }
                        p { (listed(winners.iter().map(|it| self.name(Some(it.member))))) }
                    }
                }
            },
        )
    }

    fn standings(self) -> Markup {
        let standings = night::standings(self.club, self.night);
        let lines = html! {
            @for it in &standings {
                li.line { small { (it.place) } (self.name(Some(it.member))) b { (figure(it.score)) } }
            }
        };
        html! { @if !standings.is_empty() { (panel("standings", "Standings", lines)) } }
    }
}

fn needs_whole_board(round: &Round) -> bool {
    round.tables.len() > MOST_TABLES_BESIDE_STANDINGS && round.started_at.is_none() && round.is_untouched()
}

fn panel(id: &str, heading: &str, items: Markup) -> Markup {
    html! { section id=(id) { h2 { (heading) " " span.page-number {} } ul { (items) } } }
}
