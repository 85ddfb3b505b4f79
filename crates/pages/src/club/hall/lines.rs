//! A table's lines in a form of results, on the organiser's page and on a phone, and how they are read back.

use maud::{Markup, html};
use whist_club::{
    Night,
    night::{Counts, Entry, Fault, Line, Source, Table},
};

use super::{Hall, both};
use crate::club::{Typed, typed::hidden};

/// What was sent, and what came of it. It is empty for a fresh page.
#[derive(Default)]
pub struct Attempt {
    pub typed: Typed,
    pub faults: Vec<Fault>,
    pub any_saved: bool,
}

fn field(side: &str, table: u32, deal: Option<u32>) -> String {
    format!("{side}-{table}{}", deal.map(|deal| format!("-{deal}")).unwrap_or_default())
}

/// The lines of those tables that the form has.
pub fn read_lines<'a>(night: &Night, tables: impl Iterator<Item = u32>, typed: &'a Typed) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for table in tables {
        let stamp = typed.text(&field("stamp", table, None));
        for deal in night.terms.deals().into_iter().filter(|_| !stamp.is_empty()) {
            let figures = ["ns", "ew"].map(|side| typed.text(&field(side, table, deal)));
            lines.push(Line { table, deal, stamp, figures });
        }
    }
    lines
}

pub(super) fn source(entry: &Entry) -> &'static str {
    match entry.by {
        Source::Organiser(_) => "an organiser",
        Source::Sheet(_) => "a sheet",
        Source::Phone => "a phone",
        Source::Screen => "the screen",
    }
}

impl Hall<'_> {
    /// Its data tells `entry.js` which results are possible.
    pub(super) fn form(self, action: &str, round: u32, content: Markup) -> Markup {
        let terms = &self.night.terms;
        let points = (terms.counts == Counts::Points)
            .then(|| terms.points_of_a_hand().iter().map(i32::to_string).collect::<Vec<_>>().join(" "));
        let hands = (!terms.imported).then(|| terms.hands_per_result());
        html! {
            form.results.stack method="post" action=(action) autocomplete="off" data-round=(round) data-hands=[hands] data-points=[points] {
                (hidden("round", round))
                (content)
            }
        }
    }

    pub(super) fn lines(self, table: &Table, attempt: &Attempt) -> Markup {
        let (terms, number) = (&self.night.terms, table.number);
        // A phone's pad of digits has no minus sign.
        let keys =
            if terms.rules.minnesota().is_some_and(|it| it.can_lose_points()) { "text" } else { "numeric" };
        let sides = [(0, "ns", "North–South"), (1, "ew", "East–West")];
        let is_on_screen = self.night.screens().any(|it| Some(it.id) == table.on_screen());
        html! {
            .table-lines.box.by-deal[terms.duplicate].on-screen[is_on_screen] id={ "table-" (number) } {
                (hidden(&field("stamp", number, None), table.stamp()))
                h2 { "Table " (number) }
                @for (side, _, title) in sides {
                    p.partners { small { (title) } " " span { (self.partners(table.seats, side)) } }
                }
                @for deal in terms.deals() {
                    @let fault = attempt.faults.iter().find(|it| (it.table, it.deal) == (number, deal));
                    @let of_deal = deal.map(|deal| format!(", deal {deal}")).unwrap_or_default();
                    .result {
                        b.deal { @if let Some(deal) = deal { "Deal " (deal) } }
                        @for (side, id, title) in sides {
                            @let name = field(id, number, deal);
                            @let saved = table.agreed(deal).map(|it| [it.ns, it.ew][side].to_string()).unwrap_or_default();
                            input type="text" name=(name) inputmode=(keys) maxlength="5" enterkeyhint="next" data-saved=(saved)
                                value=(if fault.is_some() { attempt.typed.text(&name) } else { saved.as_str() })
                                aria-label={ "Table " (number) (of_deal) ", " (title) };
                        }
                        p.fault role="alert" { @if let Some(fault) = fault { (fault.refusal.message) } }
                        @if table.is_disputed(deal) { (self.dispute(table, deal)) }
                    }
                }
                @if is_on_screen { p.enters-itself.aside { "This table is playing on screen. Its result enters itself." } }
            }
        }
    }

    fn dispute(self, table: &Table, deal: Option<u32>) -> Markup {
        let entries = table.live_entries(deal).filter_map(|entry| Some((entry.score?, source(entry))));
        html! {
            .dispute.notice {
                p {
                    b { "The entries disagree. " }
                    @if self.organiser { "Choose one, or type the right result." } @else { "Please tell the organiser which is right." }
                }
                .row {
                    @for (score, source) in entries {
                        @if self.organiser {
                            button.button type="button" data-use={ (score.ns) " " (score.ew) } { (both(score)) ", from " (source) }
                        } @else { span.rival { (both(score)) } }
                    }
                }
            }
        }
    }
}
