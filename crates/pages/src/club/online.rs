//! The parts of a night's page that concern tables on screen.

use maud::{Markup, html};
use whist_club::{
    MemberId,
    night::{Place, Round, Table},
};
use whist_rules::Seat;

use super::{night::NightPage, typed::hidden};
use crate::parts::to_share;

/// With more, those who have not joined are only counted.
const MOST_NAMED: usize = 12;

impl NightPage<'_> {
    pub(super) fn own_member(self) -> Option<MemberId> {
        self.night.picked(self.visit.player?.id)
    }

    /// For an organiser: the link, and who has come by it.
    pub(super) fn invitation(self) -> Markup {
        let (night, expected) = (self.night, self.night.expected());
        let needs_device = |member| night.current().and_then(|it| it.table_of(member)?.on_screen()).is_some();
        let (joined, mut missing): (Vec<_>, Vec<_>) =
            expected.iter().partition(|it| night.picks.contains_key(it));
        missing.retain(|&member| night.terms.place == Place::Online || needs_device(member));
        html! {
            @if night.takes_picks() {
                section.box.stack #invitation {
                    h2 { "The players’ link" }
                    @if let Some(origin) = self.origin {
                        @let label = match night.terms.place {
                            Place::Online => "Send this to everyone. Each picks their name, and is led to their tables.",
                            _ => "Send this to those at home. Whoever shares a table with them needs it too.",
                        };
                        (to_share(label, &format!("{origin}{}", self.address("play")), false))
                    } @else {
                        .stack #phones {
                            p { "Other devices cannot reach this computer yet. Those on its own Wi-Fi can, once you invite them. For players elsewhere, Whist must run on a server." }
                            .row { button.button #invite type="button" { "Invite this network" } }
                            p.fault role="alert" {}
                        }
                    }
                    p role="status" {
                        b { (joined.len()) " of " (expected.len()) " have joined." }
                        @if (1..=MOST_NAMED).contains(&missing.len()) { " Not yet: " (self.names(&missing)) "." }
                    }
                    .row.small-buttons {
                        @if self.own_member().is_none() { a.button href=(self.address("play")) { "I am playing too" } }
                        a.button href=(self.address("devices")) { "Free a name" }
                    }
                }
            }
        }
    }

    /// Where the visitor is in this round. `night.js` takes them to a table that appears in `data-table`.
    pub(super) fn own_place(self, round: &Round) -> Markup {
        let night = self.night;
        let Some(member) = self.own_member().filter(|_| night.takes_picks()) else {
            return html! {
                @if night.takes_picks() && !self.organiser {
                    .row { a.button.primary.large href=(self.address("play")) { "Join: pick your name" } }
                }
            };
        };
        let (name, table) = (html! { bdi { (self.club.name_of(member)) } }, round.table_of(member));
        let what_next = match round.number < night.terms.rounds {
            _ if self.organiser => "",
            true => "Keep this page open: it takes you to your next table.",
            false => "Keep this page open for the final standings.",
        };
        html! {
            .stack #own-place data-night=(night.id) data-place=[self.visit.player.map(|it| night.place_of(it.id))] {
                @match table {
                    Some(table) if let Some(screen) = night.screen_of(member) => {
                        p.whereabouts { (name) ", " (self.seat(table, member)) }
                        .row { a.button.primary.large data-table=(screen.id) href=(self.visit.at.own_table_at(night)) { "Go to your table" } }
                    }
                    Some(table) if table.is_complete(&night.terms) || round.screens_stopped => {
                        p.whereabouts { (name) ", you have finished this round." }
                        @if !self.organiser { p { (what_next) } }
                    }
                    Some(table) => {
                        p.whereabouts { (name) ", " (self.seat(table, member)) }
                        @if table.on_screen().is_none() {
                            p {
                                "This table plays in the hall, with real cards."
                                @if night.at_home.contains(&member) { " You play on screen from the next round, or sooner if the organiser moves this table." }
                            }
                        } @else if !self.organiser {
                            p { "Keep this page open. Your cards come when the round starts." }
                        }
                    }
                    None if round.out.contains(&member) => {
                        p.whereabouts { (name) ", you sit out this round." }
                        p { "You get the round’s average score. " (what_next) }
                    }
                    None if night.present.contains(&member) => {
                        p.whereabouts { (name) ", you play from the next round." }
                        p { "Keep this page open: it takes you to your table." }
                    }
                    None => { p.whereabouts { (name) ", you have left this night. To play on, ask the organiser." } }
                }
                @if !self.organiser && round.number == 1 && round.started_at.is_none() {
                    p.aside { "Not " (name) "? Ask the organiser to free the name." }
                }
                @if night.terms.place == Place::Both {
                    @let at_home = night.at_home.contains(&member);
                    form.row.small-buttons method="post" action=(self.address("play")) {
                        (hidden("member", member))
                        button.button name="at" value=(if at_home { "hall" } else { "home" }) {
                            @if at_home { "I am in the hall after all" } @else { "I am at home after all" }
                        }
                    }
                }
            }
        }
    }

    fn seat(self, table: &Table, member: MemberId) -> Markup {
        let seat =
            Seat::from_index(table.seats.iter().position(|&it| it == Some(member)).unwrap_or_default());
        let partner = table.seats[seat.partner().index()].map_or("a computer", |id| self.club.name_of(id));
        html! { "you are " (seat.name()) " at table " (table.number) ", with " bdi { (partner) } " as partner." }
    }

    /// For those who are done. In duplicate nobody may watch.
    pub(super) fn still_playing(self, round: &Round) -> Markup {
        let (night, terms, own) = (self.night, &self.night.terms, self.own_member());
        let is_at_play = own.is_some_and(|own| round.table_of(own).is_some_and(|it| !it.is_complete(terms)));
        let tables: Vec<_> = round.tables.iter().filter(|table| !table.is_complete(terms)).collect();
        let is_wanted = night.takes_picks() && round.started_at.is_some() && !round.screens_stopped;
        let may_watch = !terms.duplicate && !is_at_play && (own.is_some() || self.organiser);
        html! {
            @if is_wanted && !tables.is_empty() && (self.organiser || !is_at_play) {
                div #still-playing {
                    h3 { "Still playing" }
                    ul.rows {
                        @for table in tables {
                            @let played = terms.deals().into_iter().filter(|&deal| table.result(deal).is_some()).count();
                            li {
                                .words {
                                    b { "Table " (table.number) }
                                    @if table.on_screen().is_none() { ", in the hall" }
                                    @else if terms.duplicate { ", deal " (played + 1) " of " (terms.hands()) }
                                    p.aside { (self.names(&Vec::from_iter(table.seats.into_iter().flatten()))) }
                                }
                                @if let Some(id) = table.on_screen().filter(|_| may_watch) {
                                    a.button href=(self.visit.at.table(id)) aria-label={ "Watch table " (table.number) } { "Watch" }
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// Under a table's names: its replay, or for an organiser the way to move it.
    pub(super) fn at_table(self, round: &Round, table: &Table) -> Markup {
        let has_choice = self.night.terms.place == Place::Both || table.on_screen().is_none();
        let may_move = self.organiser
            && has_choice
            && self.night.takes_picks()
            && self.night.bar_to_moving(round, table).is_none();
        let (to, label) = if table.on_screen().is_some() {
            ("hall", "Move to the hall")
        } else {
            ("screen", "Move to screens")
        };
        let button = self.form(
            round,
            html! {
                (hidden("table", table.number))
                button.button.quiet name="do" value=(to) { (label) }
            },
        );
        html! {
            @if let Some(id) = table.on_screen().filter(|_| table.is_reported(None)) {
                a.replay href=(self.visit.at.hand(id, 1)) { "Replay the hands" }
            } @else if may_move && table.on_screen().is_some() && round.started_at.is_some() {
                details id={ "move-" (table.number) } {
                    summary { "Use real cards" }
                    div { "Its match on screen stops, and the table starts the round afresh." }
                    (button)
                }
            } @else if may_move {
                (button)
            }
        }
    }

    pub(super) fn deals_link(self, round: &Round) -> Markup {
        let terms = &self.night.terms;
        html! {
            @if terms.duplicate && !terms.imported && self.night.is_played(round.number, 1) {
                .row.small-buttons {
                    a.button href=(self.address(&format!("rounds/{}/deals", round.number))) {
                        "Compare the deals of round " (round.number)
                    }
                }
            }
        }
    }
}
