//! The printed cards: one for each table, and one for each player.

use maud::{Markup, html};
use whist_club::{
    MemberId,
    night::{Format, Round},
};
use whist_rules::Seat;

use super::Hall;
use crate::{club::results::figure, parts::counted};

/// For latecomers, who may also make up one more table.
const SPARE_SCORE_CARDS: usize = 2;

impl Hall<'_> {
    pub(super) fn table_cards(self) -> Markup {
        let (terms, night) = (&self.night.terms, self.night);
        let seated = night.rounds.last().map_or(0, |round| round.tables.len());
        html! {
            @for number in 1..=seated.max(night.present.len().div_ceil(4)) as u32 {
                @let card = self.visit.at.table_card(night, number);
                section.table-card {
                    @for seat in Seat::ALL { b class={ "seat seat-" (seat.letter()) } { (seat.name()) } }
                    .middle {
                        div {
                            h2 { "Table " span { (number) } }
                            p { (self.occasion()) }
                            p { (terms.rules.preset().title()) ", " (counted(terms.hands(), "hand", "hands")) " a round." (self.trumps()) }
                            @if terms.format == Format::Drive {
                                p { @if terms.losers_move { "Losers" } @else { "Winners" } " move on. See the board for your seat." }
                            }
                            a href=(card) { "Open table " (number) "’s page" }
                        }
                        @if self.reach.is_some() {
                            figure {
                                img src={ (card) "/qr.svg" } alt={ "QR code for table " (number) };
                                figcaption { "Point a phone’s camera here to send this table’s result." }
                            }
                        }
                    }
                }
            }
        }
    }

    pub(super) fn score_cards(self, rounds: &[Round]) -> Markup {
        let members = self.by_name(self.night.present.iter().copied()).into_iter().map(Some);
        html! {
            .score-cards {
                @for member in members.chain([None; SPARE_SCORE_CARDS]) {
                    section.score-card {
                        h2 { @if member.is_some() { (self.name(member)) } @else { "Name:" } }
                        p { (self.occasion()) }
                        table {
                            thead { tr { th { "Round" } th { "Table" } th.partner { "Partner" } th { (self.unit()) } } }
                            tbody {
                                @for number in 1..=self.night.terms.rounds {
                                    tr {
                                        th scope="row" { (number) }
                                        (self.score_line(rounds.get(number as usize - 1).zip(member)))
                                    }
                                }
                                tr { th.number scope="row" colspan="3" { b { "Total" } } td {} }
                            }
                        }
                    }
                }
            }
        }
    }

    fn score_line(self, known: Option<(&Round, MemberId)>) -> Markup {
        let place = known.and_then(|(round, member)| {
            let table = round.table_of(member)?;
            Some((round, table, table.seats.iter().position(|&it| it == Some(member))?))
        });
        html! {
            @if let Some((round, table, seat)) = place {
                td { (table.number) " " (Seat::from_index(seat).letter()) }
                td { (self.name(table.seats[(seat + 2) % 4])) }
                td { @if let Some(it) = self.night.told_total(round, table) { (figure([it.ns, it.ew][seat % 2].into())) } }
            } @else {
                td {}
                td { @if known.is_some_and(|(round, member)| round.out.contains(&member)) { i { "Sit out" } } }
                td {}
            }
        }
    }
}
