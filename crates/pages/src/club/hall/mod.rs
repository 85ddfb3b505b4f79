//! A night with real cards: the board, the entering of results, and the printouts.

mod board;
mod cards;
mod compared;
mod deals;
mod entry;
mod lines;
mod print;

pub use lines::{Attempt, read_lines};
use maud::{Markup, html};
pub use print::Printout;
use whist_club::{
    Club, MemberId, Night,
    night::{Counts, Score},
};
use whist_rules::{Game, Suit};

use super::results::figure;
use crate::{Addresses, Host, Visit};

#[derive(Clone, Copy)]
pub struct Hall<'a> {
    pub visit: Visit<'a>,
    pub club: &'a Club,
    pub night: &'a Night,
    pub organiser: bool,
    /// Where other devices find this server, if they can.
    pub reach: Option<&'a str>,
}

impl Addresses {
    /// Opens one table, and tells nothing of the club's link.
    pub fn table_card(&self, night: &Night, table: u32) -> String {
        format!("{}/card/{}/{table}/{}", self.page_prefix(), night.id, night.table_key(table))
    }
}

impl Hall<'_> {
    fn address(self, page: &str) -> String {
        self.visit.at.night_page(self.night, page)
    }

    fn seen(self) -> u32 {
        self.club.seq + self.night.seq
    }

    fn name(self, seat: Option<MemberId>) -> Markup {
        html! { bdi { (seat.map_or("a computer", |id| self.club.name_of(id))) } }
    }

    /// `side` is 0 for North and South.
    fn partners(self, seats: [Option<MemberId>; 4], side: usize) -> Markup {
        html! { (self.name(seats[side])) " & " (self.name(seats[side + 2])) }
    }

    fn by_name(self, members: impl IntoIterator<Item = MemberId>) -> Vec<MemberId> {
        let mut members: Vec<_> = members.into_iter().collect();
        members.sort_by_cached_key(|&id| self.club.name_of(id).to_lowercase());
        members
    }

    fn unit(self) -> &'static str {
        if self.night.terms.counts == Counts::Tricks { "Tricks" } else { "Points" }
    }

    /// On a line of its own, where they follow an order.
    fn trumps(self) -> Markup {
        let terms = &self.night.terms;
        html! {
            @if let Game::Rotating { trumps, .. } = terms.rules.game() {
                @let each = trumps.trumps().iter().take(terms.hands() as usize);
                br; "Trumps, hand by hand: "
                (each.map(|it| it.map_or("none", Suit::name)).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// Whether the cards' QR codes lead anywhere, and what to do if not.
    fn phones(self) -> Markup {
        let own = self.visit.host == Host::Own;
        html! {
            .stack #phones {
                @if let Some(origin) = self.reach {
                    p { "Each table can send its result from a phone, by the QR code on its card. It leads to " b { (origin) } "." }
                    @if own {
                        p.aside { "Phones must be on this computer’s Wi-Fi, which needs no internet. If the address above changes, print the cards again." }
                        .row #other-networks data-origin=(origin) {}
                    }
                } @else if own {
                    p { "Phones cannot reach this computer, so the tables cannot send their own results. To let them, join the hall’s Wi-Fi or a phone’s hotspot, and invite the network. Do so again whenever Whist has been restarted." }
                    .row { button.button #invite type="button" { "Invite the hall’s network" } }
                } @else {
                    p { "Phones cannot reach this server, which listens only to its own computer, so the tables cannot send their own results." }
                }
                p.fault role="alert" {}
            }
        }
    }
}

fn both(Score { ns, ew }: Score) -> String {
    format!("{} to {}", figure(ns.into()), figure(ew.into()))
}
