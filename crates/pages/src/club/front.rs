//! A person's clubs, and a club's first page.

use std::sync::Arc;

use maud::{Markup, html};
use whist_club::{Club, Night};
use whist_table::{MatchId, Player};

use super::{Reply, frame, player_name, results, share, typed::hidden};
use crate::{Host, Visit};

/// Sending the form twice with one `key` makes one club.
pub fn clubs(visit: Visit, clubs: &[Arc<Club>], key: MatchId, reply: &Reply) -> Markup {
    let (at, typed) = (visit.at, &reply.typed);
    frame(visit, "Club nights", reply).show(html! {
        p.opening {
            "Run a Whist drive or a club’s evening, with real cards or online. "
            "You give the names. The seating, the standings and the prizes are worked out for you."
        }
        @if !clubs.is_empty() {
            section.box {
                h2 { "Your clubs" }
                ul.rows { @for club in clubs { li { a href=(at.club(club.id)) { bdi { (club.name) } } } } }
            }
        }
        section.box.stack {
            h2 { "Start a club" }
            @if visit.host == Host::Own || visit.has_account() {
                form.stack method="post" action=(at.clubs()) {
                    (hidden("key", typed.or("key", &key.to_string())))
                    (typed.text_field("name", "The club’s name", ""))
                    .row { button.button.primary[clubs.is_empty()] { "Start the club" } }
                }
            } @else if visit.on_central() {
                p { "The organiser needs an account. The players do not." }
                .row {
                    a.button.primary href=(at.sign_up_for(&at.clubs())) { "Create an account" }
                    a.button href=(at.sign_in_for(&at.clubs())) { "Sign in" }
                }
            } @else {
                p { "Here, a club is started on the computer that runs the game." }
            }
        }
        p.aside { "To see a club that someone else runs, ask its organiser for the link." }
    })
}

pub struct Front<'a> {
    pub club: &'a Club,
    pub nights: &'a [Arc<Night>],
    /// For an organiser: the people whom the club refers to.
    pub people: Option<&'a [Player]>,
    /// What goes before an address that is given to others.
    pub origin: &'a str,
}

pub fn page(visit: Visit, Front { club, nights, people, origin }: Front, reply: &Reply) -> Markup {
    let (at, roster) = (visit.at, club.roster());
    let in_play = nights.first().filter(|night| !night.finished);
    let earlier_seasons = &club.seasons[..club.current_season() as usize];
    frame(visit, &club.name, reply).show(html! {
        @if in_play.is_some() || people.is_some() {
            .row {
                @if let Some(night) = in_play { a.button.primary.large href=(at.night(night)) { "Go to the night in play" } }
                @if people.is_some() {
                    a.button.primary[in_play.is_none()].large[in_play.is_none()] href=(at.club_page(club.id, "new")) { "Start a night" }
                    a.button href=(at.club_page(club.id, "manage")) { "Manage the club" }
                }
            }
        } @else if nights.is_empty() {
            p { "This club has had no nights yet." }
        }
        @if let Some(people) = people { (requests(visit, club, people)) }
        (results::of_season(visit, club, nights, club.current_season()))
        @if !earlier_seasons.is_empty() {
            section.box {
                h2 { "Earlier seasons" }
                ul.name-list {
                    @for (number, season) in earlier_seasons.iter().enumerate().rev() {
                        li { a href=(at.season(club.id, number as u32)) { bdi { (season.name) } } }
                    }
                }
            }
        }
        @if !roster.is_empty() {
            section.box #members {
                h2 { "Members" }
                p.aside {
                    "Choose a name to see their nights, or to "
                    @if people.is_some() { "rename, merge or remove it." } @else { "say that it is yours." }
                }
                ul.name-list { @for member in roster { li { a href=(at.member(club.id, member.id)) { bdi { (member.name) } } } } }
            }
        }
        section.box.stack {
            (share("The club’s link", origin, &at.club(club.id)))
            p.aside { "Whoever has it can see the names and results. Only organisers can change anything." }
            @if people.is_none() && visit.on_central() && !visit.has_account() {
                p.aside { "Are you an organiser? " a href=(at.sign_in_for(&at.club(club.id))) { "Sign in" } "." }
            }
        }
    })
}

fn requests(visit: Visit, club: &Club, people: &[Player]) -> Markup {
    html! {
        @if !club.requests.is_empty() {
            section.box {
                h2 { "Is this who they say?" }
                ul.rows {
                    @for &(player, member) in &club.requests {
                        li {
                            p.words { (player_name(people, player)) " asks to be " b { bdi { (club.name_of(member)) } } "." }
                            form.row method="post" action=(visit.at.club(club.id)) {
                                (hidden("player", player)) (hidden("member", member))
                                button.button name="do" value="grant" { "Yes" }
                                button.button name="do" value="decline" { "No" }
                            }
                        }
                    }
                }
            }
        }
    }
}
