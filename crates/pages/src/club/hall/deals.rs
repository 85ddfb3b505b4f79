//! A duplicate night's deals on paper.

use maud::{Markup, html};
use whist_club::night::SetDeal;
use whist_rules::{Seat, Suit};

use super::Hall;

/// The red suits are hollow, to be told apart without colour.
const SIGNS: [char; 4] = ['♠', '♡', '♢', '♣'];

impl Hall<'_> {
    /// A word on what is shown, and the deals that this visitor may see.
    pub(super) fn deals(self, wants_all: bool) -> (Markup, Markup) {
        let (night, terms) = (self.night, &self.night.terms);
        if !terms.duplicate || terms.imported {
            return (html! { p { "This night has no set deals." } }, html! {});
        }
        let plays_as = self.visit.player.and_then(|player| night.plays_as(self.club, player));
        let may_see_all = self.organiser && plays_as.is_none() && !night.finished;
        let sees_all = may_see_all && wants_all;
        let all = (1..=terms.rounds).flat_map(|round| (1..=terms.hands()).map(move |deal| (round, deal)));
        let shown: Vec<_> = all.filter(|&(round, deal)| sees_all || night.is_played(round, deal)).collect();
        let advice = html! {
            @if sees_all {
                p.notice { "Keep these from the players." }
            } @else if may_see_all {
                .box.stack {
                    p { "Will you be playing? Then leave the deals that are still to come to an organiser who will not." }
                    .row { a.button.primary href=(self.address("print/all-deals")) { "I am not playing: show every deal" } }
                }
            } @else if !night.finished {
                p.notice {
                    @if self.organiser { "You are playing, as " (self.name(plays_as)) ". " }
                    "A deal is shown once every table has played it. Only an organiser who is not playing can print it sooner."
                }
            }
        };
        let paper = html! {
            @if !shown.is_empty() {
                (self.letterhead("Deals"))
                .set-deals { @for (round, deal) in shown { (self.diagram(round, deal)) } }
            }
        };
        (advice, paper)
    }

    pub(super) fn diagram(self, round: u32, number: u32) -> Markup {
        let SetDeal { deal, dealer, turned, trump } = self.night.set_deal(round, number);
        html! {
            section.set-deal {
                h2 { "Round " (round) br; "Deal " (number) }
                p.terms {
                    (dealer.name()) " deals" br;
                    @if let Some(suit) = trump { "Trumps: " (suit.name()) }
                    @else if self.night.terms.rules.minnesota().is_none() { "No trumps" }
                    @if let Some(card) = turned { br; "Turn up the " (card.rank().name()) }
                }
                @for seat in Seat::ALL {
                    div class={ "seat-" (seat.letter()) } {
                        b { (seat.name()) }
                        @for (suit, sign) in Suit::ALL.into_iter().zip(SIGNS) {
                            @let cards = deal.hands()[seat].in_suit(suit);
                            p {
                                span role="img" aria-label=(suit.name()) { (sign) }
                                @if cards.is_empty() { " —" }
                                @for card in cards.into_iter().rev() { " " (card.rank().letter().to_string().replace('T', "10")) }
                            }
                        }
                    }
                }
            }
        }
    }
}
