//! What can be printed, and the printouts that are plain lists.

use maud::{Markup, html};
use whist_club::night::{self, Format, Round};

use super::Hall;
use crate::{
    club::{Reply, back, frame, night::summary, results},
    parts::listed,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printout {
    TableCards,
    ScoreCards,
    Schedule,
    Deals,
    /// Those still to be played too, for an organiser who says that they will not play.
    AllDeals,
    Results,
}

impl Printout {
    /// With the end of its address, its title, and what it is.
    const ALL: [(Printout, &str, &str, &str); 6] = [
        (
            Printout::TableCards,
            "cards",
            "Table cards",
            "One for each table, to last the night. Two to a page.",
        ),
        (Printout::ScoreCards, "scores", "Score cards", "One for each player, and some to spare."),
        (Printout::Schedule, "schedule", "Schedule", "Who sits where, in every round that is known."),
        (Printout::Deals, "deals", "Deals", "For making up the hands at each table."),
        (Printout::AllDeals, "all-deals", "Deals", ""),
        (Printout::Results, "results", "Results", "The standings, and every table’s figures."),
    ];

    pub fn named(name: &str) -> Option<Printout> {
        Printout::ALL.into_iter().find(|it| it.1 == name).map(|it| it.0)
    }
}

impl Hall<'_> {
    pub fn printouts(self) -> Markup {
        let offered = Printout::ALL.into_iter().filter(|it| match it.0 {
            Printout::TableCards => self.organiser && !self.night.finished,
            Printout::ScoreCards | Printout::Schedule => !self.night.finished,
            Printout::Deals => self.night.terms.duplicate && !self.night.terms.imported,
            Printout::AllDeals => false,
            Printout::Results => true,
        });
        frame(self.visit, "Print", &Reply::default()).show(html! {
            section.box {
                h2 { bdi { (self.night.terms.title) } }
                ul.rows {
                    @for (_, name, title, line) in offered {
                        li { .words { a href=(self.address(&format!("print/{name}"))) { b { (title) } } p.aside { (line) } } }
                    }
                }
            }
            (back(&self.visit.at.night(self.night), "Back to the night"))
        })
    }

    /// It may take a second to plan the rounds to come.
    pub fn printout(self, which: Printout) -> Markup {
        let rounds = || [self.night.rounds.clone(), night::rounds_to_come(self.night)].concat();
        let (advice, paper) = match which {
            Printout::TableCards => (self.phones(), self.table_cards()),
            Printout::ScoreCards => (self.proviso(), self.score_cards(&rounds())),
            Printout::Schedule => {
                (self.proviso(), html! { (self.letterhead("Schedule")) (self.rounds(&rounds(), false)) })
            }
            Printout::Deals | Printout::AllDeals => self.deals(which == Printout::AllDeals),
            Printout::Results => (
                html! {},
                html! {
                    (self.letterhead("Results"))
                    (results::of_night(self.visit, self.club, self.night))
                    (self.rounds(&self.night.rounds, true))
                },
            ),
        };
        let title = Printout::ALL.into_iter().find(|it| it.0 == which).map_or("", |it| it.2);
        let page = frame(self.visit, title, &Reply::default());
        page.with("css/club-print.css").with("js/club/print.js").with("js/club/phones.js").show(html! {
            (advice)
            .row {
                @if !paper.0.is_empty() { button.button.primary #print type="button" { "Print" } }
                a.button href=(self.address("print")) { "Other printouts" }
            }
            .printout { (paper) }
        })
    }

    fn proviso(self) -> Markup {
        html! {
            @if self.night.terms.format == Format::Drive {
                p { "In a drive, each round’s seats follow from the results before it, so later rounds are not filled in." }
            } @else {
                p { "If someone comes or goes, the later rounds change. Print again then." }
            }
        }
    }

    pub(super) fn occasion(self) -> Markup {
        html! { bdi { (self.club.name) } " · " bdi { (self.night.terms.title) } }
    }

    pub(super) fn letterhead(self, title: &str) -> Markup {
        html! { .letterhead { h2 { (title) } p { (self.occasion()) br; (summary(self.night)) (self.trumps()) } } }
    }

    fn rounds(self, rounds: &[Round], with_results: bool) -> Markup {
        html! {
            @for round in rounds {
                section.round {
                    h3 { "Round " (round.number) }
                    table {
                        thead { tr {
                            th.short { "Table" }
                            @for side in ["North & South", "East & West"] {
                                th { (side) } @if with_results { th.number.short { (self.unit()) } }
                            }
                        } }
                        tbody {
                            @for table in &round.tables {
                                @let total = self.night.told_total(round, table).map(|it| [it.ns, it.ew]);
                                tr {
                                    th scope="row" { (table.number) }
                                    @for side in 0..2 {
                                        td { (self.partners(table.seats, side)) }
                                        @if with_results {
                                            td.number { @if let Some(total) = total { (results::figure(total[side].into())) } }
                                        }
                                    }
                                }
                            }
                        }
                    }
                    @if !round.out.is_empty() {
                        p { "Sitting out: " (listed(round.out.iter().map(|&id| self.name(Some(id))))) "." }
                    }
                }
            }
        }
    }
}
