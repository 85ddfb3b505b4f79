//! Entering results: the organiser's page for a round, and a table's own page.

use maud::{Markup, html};
use whist_club::night::{Entry, Round, Source};
use whist_table::Player;

use super::{Attempt, Hall, both, lines::source};
use crate::{
    club::{back, frame::player_name},
    layout::Page,
    parts::{ago, counted},
};

impl Hall<'_> {
    /// `people` are those who made the round's entries.
    pub fn round_results(self, round: &Round, people: &[Player], attempt: &Attempt) -> Markup {
        let (terms, night) = (&self.night.terms, self.visit.at.night(self.night));
        let awaited = round.tables.iter().filter(|it| !it.is_complete(terms)).count() as u32;
        let disputed = round.tables.iter().find(|it| it.has_dispute(terms)).map(|it| it.number);
        let form = html! {
            @for table in &round.tables { (self.lines(table, attempt)) }
            .save-bar {
                (notice(attempt, "Saved.", "There was nothing new to save."))
                .row {
                    button.button.primary #save { "Save results" }
                    #progress.row {
                        @if let Some(table) = disputed { a.fault href={ "#table-" (table) } { "Entries disagree at table " (table) } }
                        @else if awaited > 0 { span { (counted(awaited, "table", "tables")) " to come" } }
                        @else if !round.closed { a.button.primary.onward href=(night) { "All are in: go on" } }
                    }
                }
            }
        };
        let title = format!("Results of round {}", round.number);
        dressed(Page::new(self.visit, &title)).with("js/club/phones.js").show(html! {
            #entry.stack data-changes=(self.address("changed")) data-seen=(self.seen()) {
                p {
                    (self.instructions())
                    @if round.closed { " This round is over: a correction changes the standings, but nobody’s seat." }
                }
                (self.form(&self.address(&format!("rounds/{}", round.number)), round.number, form))
                #corrections { (self.corrections(round, people)) }
            }
            @if !round.closed {
                section.box.stack {
                    h2 { "From the tables’ phones" }
                    (self.phones())
                    .row { a.button href=(self.address("print/cards")) { "Table cards" } }
                }
            }
            (back(&night, "Back to the night"))
        })
    }

    /// For whoever has the table's card. It has no link to the club.
    pub fn table_page(self, number: u32, round: Option<&Round>, attempt: &Attempt) -> Markup {
        let card = self.visit.at.table_card(self.night, number);
        let title = round.map_or("The night is over".into(), |round| format!("Round {}", round.number));
        dressed(Page::bare(self.visit.at, &title)).show(html! {
            #entry.stack.one-table data-changes={ (card) "/changed" } data-seen=(self.seen()) {
                @if let Some((round, table)) = round.and_then(|round| Some((round, round.table(number)?))) {
                    p { (self.instructions()) }
                    (self.form(&card, round.number, html! {
                        (self.lines(table, attempt))
                        .save-bar {
                            (notice(attempt, "Thank you. The organiser has it.", "There was nothing new to send."))
                            #progress.row {
                                @if round.closed { a.button.primary href=(card) { "Go to the round in play" } }
                                @else { button.button.primary #save { "Send the result" } }
                            }
                        }
                    }))
                } @else if round.is_some() {
                    p { "Table " (number) " is not in use in this round." }
                } @else {
                    p { "Thank you for playing." }
                }
            }
        })
    }

    fn instructions(self) -> String {
        let terms = &self.night.terms;
        let each = if terms.duplicate { " for each deal" } else { "" };
        let unit = self.unit().to_lowercase();
        match terms.rest_of(1) {
            Some(0) => format!("Type the points of the side that scored{each}."),
            Some(rest) => {
                format!("Type one side’s {unit}{each}. The other side’s are filled in, to make {}.", rest + 1)
            }
            None => format!("Type each side’s {unit}{each}."),
        }
    }

    fn corrections(self, round: &Round, people: &[Player]) -> Markup {
        let mut corrected = Vec::new();
        for table in &round.tables {
            for deal in self.night.terms.deals() {
                let entries: Vec<&Entry> = table.entries.iter().filter(|it| it.deal == deal).collect();
                corrected.extend((entries.len() > 1).then_some((table.number, deal, entries)));
            }
        }
        html! {
            @if !corrected.is_empty() {
                section.box.stack {
                    h2 { "Corrections" }
                    @for (table, deal, entries) in corrected {
                        div {
                            h3 { "Table " (table) @if let Some(deal) = deal { ", deal " (deal) } }
                            ol {
                                @for entry in entries {
                                    li {
                                        b { (entry.score.map_or("Wiped".into(), both)) }
                                        @if let Source::Organiser(id) = entry.by { ", by " (player_name(people, id)) }
                                        @else { ", from " (source(entry)) }
                                        ", " (ago(self.visit.now - entry.at))
                                    }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn dressed(page: Page) -> Page {
    page.with("css/club.css").with("css/club-entry.css").with("js/club/entry.js")
}

fn notice(attempt: &Attempt, saved: &str, nothing_new: &str) -> Markup {
    let faults = attempt.faults.len() as u32;
    html! {
        #notice role="status" {
            @if faults > 0 {
                p.notice.bad {
                    (counted(faults, "result was", "results were")) " not taken."
                    @if attempt.any_saved { " The rest are saved." }
                }
            } @else {
                @match attempt.typed.text("done") {
                    "saved" => { p.notice.good { (saved) } }
                    "again" => { p.notice { (nothing_new) } }
                    _ => {}
                }
            }
        }
    }
}
