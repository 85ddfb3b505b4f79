//! A duplicate round afterwards: each deal, and what every table made of it.

use maud::{Markup, html};
use whist_club::night::Round;

use super::Hall;
use crate::club::{Reply, back, frame, results::figure};

impl Hall<'_> {
    pub fn compared(self, round: &Round) -> Markup {
        let (night, title) = (self.night, format!("The deals of round {}", round.number));
        let deals: Vec<_> =
            night.terms.deals().into_iter().flatten().filter(|_| !night.terms.imported).collect();
        frame(self.visit, &title, &Reply::default()).with("css/club-deals.css").show(html! {
            @if deals.is_empty() { p { "This night has no set deals." } }
            @for deal in deals {
                section.box.compared {
                    @if night.is_played(round.number, deal) {
                        (self.diagram(round.number, deal))
                        (self.results_of_deal(round, deal))
                    } @else {
                        p { b { "Deal " (deal) } " is shown once every table has played it." }
                    }
                }
            }
            (back(&self.visit.at.night(night), "Back to the night"))
        })
    }

    fn results_of_deal(self, round: &Round, deal: u32) -> Markup {
        let own = self.visit.player.and_then(|player| self.night.plays_as(self.club, player));
        let has_replays = self.night.has_replays(round.number);
        html! {
            ul.seating {
                @for table in &round.tables {
                    @let result = table.result(Some(deal)).map(|it| [it.ns, it.ew]);
                    li.own[own.is_some() && table.seats.contains(&own)] {
                        h3 { "Table " (table.number) }
                        @for (side, label) in [(0, "N–S"), (1, "E–W")] {
                            p {
                                span.aside { (label) } " " span { (self.partners(table.seats, side)) } " "
                                b { (result.map_or("–".into(), |it| figure(it[side].into()))) }
                            }
                        }
                        @if let Some(id) = table.on_screen().filter(|_| has_replays && table.is_reported(Some(deal))) {
                            a.replay href=(self.visit.at.hand(id, deal)) aria-label={ "Replay deal " (deal) " at table " (table.number) } { "Replay" }
                        }
                    }
                }
            }
        }
    }
}
