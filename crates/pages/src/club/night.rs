//! A night's own page: where people sit and how they stand, and for an organiser the next step.

use maud::{Markup, html};
use whist_club::{
    Club, MemberId, Night,
    night::{Format, Place, Round, Table},
};

use super::{Reply, back_to_club, frame, results, typed::hidden};
use crate::{
    Visit,
    parts::{counted, listed},
};

#[derive(Clone, Copy)]
pub struct NightPage<'a> {
    pub visit: Visit<'a>,
    pub club: &'a Club,
    pub night: &'a Night,
    pub organiser: bool,
    /// What goes before an address that is given to others, if they can reach this server.
    pub origin: Option<&'a str>,
}

/// As in "Drive · Minnesota Whist · 6 rounds of 4 hands".
pub(super) fn summary(night: &Night) -> String {
    let terms = &night.terms;
    let format = match terms.format {
        _ if terms.imported => "From a sheet",
        Format::Drive => "Drive",
        Format::Mixer => "Mixer",
        Format::Pairs => "Pairs",
    };
    let rounds = if night.finished { night.rounds.len() as u32 } else { terms.rounds };
    format!(
        "{format}{} · {} · {}{}",
        if terms.duplicate { ", duplicate" } else { "" },
        terms.rules.preset().title(),
        counted(rounds, "round", "rounds"),
        if terms.imported {
            String::new()
        } else {
            format!(" of {}", counted(terms.hands(), "hand", "hands"))
        }
    )
}

impl NightPage<'_> {
    pub fn show(self, reply: &Reply) -> Markup {
        let NightPage { visit, club, night, organiser, .. } = self;
        // An organiser's buttons must not lie beyond a list of sixty names.
        let (results, is_at_work) = (results::of_night(visit, club, night), organiser && !night.finished);
        let page = frame(visit, &night.terms.title, reply).with("js/club/night.js");
        let page = if organiser { page.with("js/site/contest.js").with("js/club/phones.js") } else { page };
        // The page has its own way to a table.
        let page = if night.takes_picks() { page.without_way_back() } else { page };
        page.show(html! {
            #live.stack data-changes=(self.address("changed")) data-seen=(club.seq + night.seq) {
                p.aside { bdi { (club.name) } " · " (summary(night)) }
                @if let Some(round) = night.current() {
                    @let is_gathering = organiser && round.number == 1 && round.started_at.is_none();
                    @if is_gathering { (self.invitation()) }
                    section.box.stack {
                        h2 { "Round " (round.number) " of " (night.terms.rounds) }
                        (self.own_place(round))
                        @if organiser { (self.next_step(round)) }
                        (self.still_playing(round))
                        @if round.tables.iter().all(|it| it.is_complete(&night.terms)) { (self.deals_link(round)) }
                        @if organiser || self.own_member().is_none() { (self.ways()) }
                    }
                    @if organiser && !is_gathering { (self.invitation()) }
                    section.box.stack { h2 { "Who sits where" } (self.seats(round)) }
                }
                @if let Some(round) = night.rounds.last().filter(|_| night.finished)
                    && round.tables.iter().any(|it| it.on_screen().is_some() && !it.is_complete(&night.terms))
                {
                    p.notice { "The organiser ended the night before every table had finished round " (round.number) "." }
                }
                @if !is_at_work { (results) }
                (self.earlier_rounds())
                (self.more())
                @if is_at_work { (results) }
            }
            (back_to_club(visit, club))
        })
    }

    pub(super) fn address(self, page: &str) -> String {
        self.visit.at.night_page(self.night, page)
    }

    fn results_of(self, round: &Round) -> String {
        self.address(&format!("rounds/{}", round.number))
    }

    pub(super) fn form(self, round: &Round, content: Markup) -> Markup {
        html! { form.row method="post" action=(self.visit.at.night(self.night)) { (hidden("round", round.number)) (content) } }
    }

    fn next_step(self, round: &Round) -> Markup {
        let (terms, number) = (&self.night.terms, round.number);
        let awaited: Vec<_> = round.tables.iter().filter(|table| !table.is_complete(terms)).collect();
        let disputed: Vec<_> = round.tables.iter().filter(|table| table.has_dispute(terms)).collect();
        let is_last = number >= terms.rounds;
        let is_on_screen = |table: &Table| table.on_screen().is_some() && !round.screens_stopped;
        let is_all_on_screen = round.tables.iter().all(is_on_screen);
        let must_start =
            round.started_at.is_none() && (round.is_untouched() || round.tables.iter().any(is_on_screen));
        let enter = |primary: bool| html! { a.button.primary[primary].large[primary] href=(self.results_of(round)) { "Enter results" } };
        html! {
            @if must_start {
                @if is_all_on_screen {
                    p { "Start when everyone has joined. A computer plays for anyone who is late, until they come." }
                } @else {
                    p { "The seats are drawn. Start when everyone has found their table." }
                }
                (self.form(round, html! {
                    button.button.primary.large name="do" value="start" { "Start round " (number) }
                    @if !is_all_on_screen { (enter(false)) }
                }))
            } @else if !disputed.is_empty() {
                p.notice.bad { "The entries for " (numbers(&disputed)) " disagree. Please enter the right result." }
                .row { (enter(true)) }
            } @else if !awaited.is_empty() && awaited.iter().all(|table| is_on_screen(table)) {
                p { "The results from the screens enter themselves. Then you can go on." }
            } @else if !awaited.is_empty() {
                p { "Waiting for the result" @if awaited.len() > 1 { "s" } " of " (numbers(&awaited)) "." }
                .row { (enter(true)) }
            } @else {
                p { "Every result is in." @if !is_last { " If anyone has come or gone, say so before you go on." } }
                (self.form(round, html! {
                    @if is_last {
                        button.button.primary.large name="do" value="finish" { "Finish the night" }
                        button.button name="do" value="next" { "Play one more round" }
                    } @else {
                        button.button.primary.large name="do" value="next" {
                            @if terms.place == Place::Online { "Start round " } @else { "Seat round " } (number + 1)
                        }
                    }
                    a.button href=(self.results_of(round)) { "Check the results" }
                }))
            }
            (self.changes_of_company(round))
        }
    }

    fn changes_of_company(self, round: &Round) -> Markup {
        let present = &self.night.present;
        let coming: Vec<_> =
            present.iter().copied().filter(|&id| round.members().all(|it| it != id)).collect();
        let going: Vec<_> = round.members().filter(|id| !present.contains(id)).collect();
        html! {
            @if !coming.is_empty() { p { "Joining after this round: " (self.names(&coming)) "." } }
            @if !going.is_empty() { p { "Leaving after this round: " (self.names(&going)) "." } }
        }
    }

    fn ways(self) -> Markup {
        html! {
            .row.small-buttons {
                @if self.organiser { a.button href=(self.address("people")) { "Someone has come or gone" } }
                a.button href=(self.address("board")) { "Board for a television" }
                a.button href=(self.address("print")) { "Print" }
            }
        }
    }

    pub(super) fn names(self, members: &[MemberId]) -> Markup {
        listed(members.iter().map(|&id| html! { bdi { (self.club.name_of(id)) } }))
    }

    fn seats(self, round: &Round) -> Markup {
        let terms = &self.night.terms;
        let name = |seat: Option<MemberId>| html! { bdi { (seat.map_or("a computer", |id| self.club.name_of(id))) } };
        html! {
            ul.seating {
                @for table in &round.tables {
                    @let total = self.night.told_total(round, table);
                    li {
                        h3 {
                            "Table " (table.number)
                            @if table.has_dispute(terms) { " " span.tag { "in doubt" } }
                            @if table.on_screen().is_some() && terms.place != Place::Online { " " span.tag { "on screen" } }
                            @if table.on_screen().is_none() && terms.place == Place::Online { " " span.tag { "in the hall" } }
                        }
                        @for (side, label, figure) in [(0, "N–S", total.map(|it| it.ns)), (1, "E–W", total.map(|it| it.ew))] {
                            p {
                                span.aside { (label) } " "
                                span { (name(table.seats[side])) " & " (name(table.seats[side + 2])) } " "
                                @if let Some(figure) = figure { b { (results::figure(figure.into())) } }
                            }
                        }
                        (self.at_table(round, table))
                    }
                }
            }
            @if self.night.told_deals(round).len() < terms.deals().len() && round.started_at.is_some() {
                p.aside { "The figures count a deal only once every table has played it." }
            }
            @if !round.out.is_empty() { p { "Sitting out: " (self.names(&round.out)) "." } }
        }
    }

    fn earlier_rounds(self) -> Markup {
        let rounds = &self.night.rounds;
        let earlier = &rounds[..rounds.len() - usize::from(self.night.current().is_some())];
        html! {
            @if !earlier.is_empty() {
                section.box {
                    h2 { "Rounds played" }
                    @for round in earlier {
                        details id={ "round-" (round.number) } open[!round.closed] {
                            summary { "Round " (round.number) @if !round.closed { ", reopened" } }
                            .stack {
                                (self.seats(round))
                                (self.deals_link(round))
                                @if self.organiser {
                                    (self.form(round, html! {
                                        a.button href=(self.results_of(round)) { "Correct a result" }
                                        @if round.closed {
                                            // Matches on screen cannot go on, so it would open nothing.
                                            @if round.number as usize == rounds.len() || round.tables.iter().any(|it| it.on_screen().is_none()) {
                                                button.button name="do" value="reopen" { "Reopen round " (round.number) }
                                            }
                                        } @else {
                                            (hidden("anyway", "on"))
                                            button.button name="do" value="next" { "Close round " (round.number) " again" }
                                        }
                                    }))
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    fn more(self) -> Markup {
        html! {
            section.box.stack {
                h2 { "More" }
                .row.small-buttons {
                    a.button href=(self.address("sheet.csv")) download { "Download the sheet" }
                    @if self.night.finished { a.button href=(self.address("print")) { "Print" } }
                    @if let Some(round) = self.night.current().filter(|_| self.organiser && self.night.takes_picks()) {
                        a.button href=(self.results_of(round)) { "Type in a result" }
                    }
                    @if self.organiser { a.button href=(self.address("settings")) { "Change this night" } }
                }
                @if let Some(round) = self.night.current().filter(|_| self.organiser) {
                    details #cut-short {
                        summary { "Cut it short" }
                        .stack {
                            p { "A table with no result scores nothing for this round. You can still type its result in later." }
                            @if self.night.screens().next().is_some() { p { "The tables on screen stop at once, and cannot go on." } }
                            (self.form(round, html! {
                                (hidden("anyway", "on"))
                                button.button name="do" value="next" { "Go on to the next round now" }
                                button.button name="do" value="finish" { "Finish the night now" }
                            }))
                        }
                    }
                }
            }
        }
    }
}

/// "table 2", "tables 1, 2 and 5", or only how many.
fn numbers(tables: &[&Table]) -> Markup {
    html! {
        @if tables.len() > 8 { (tables.len()) " tables" } @else {
            @if tables.len() == 1 { "table " } @else { "tables " }
            (listed(tables.iter().map(|table| html! { (table.number) })))
        }
    }
}
