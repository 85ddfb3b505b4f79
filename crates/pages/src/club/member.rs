//! One member: their nights, the claim to their name, and what an organiser can change.

use std::sync::Arc;

use maud::{Markup, html};
use whist_club::{Club, Night, club::Member};
use whist_table::Player;

use super::{Reply, back_to_club, frame, player_name, results, typed::hidden};
use crate::Visit;

/// `people` is given for an organiser.
pub fn page(
    visit: Visit,
    club: &Club,
    member: &Member,
    nights: &[Arc<Night>],
    people: Option<&[Player]>,
    reply: &Reply,
) -> Markup {
    let own = visit.player.map(|player| player.id);
    let has_asked = own.is_some_and(|own| club.requests.contains(&(own, member.id)));
    let is_free =
        member.player.is_none() && !member.removed && own.and_then(|own| club.claimed_by(own)).is_none();
    frame(visit, &member.name, reply).show(html! {
        @if member.removed { p { "No longer on the list of members." } }
        @if own.is_some() && member.player == own { p { "This is you." } }
        (results::of_member(visit, club, nights, member.id))
        @if has_asked {
            @if reply.done().is_none() { p.notice { "You have asked for this name. An organiser will answer." } }
        } @else if is_free {
            form.box.stack method="post" action={ (visit.at.member(club.id, member.id)) "/claim" } {
                h2 { "Is this you?" }
                p {
                    @if people.is_none() { "Once an organiser agrees, your" } @else { "Your" }
                    " results are marked in the standings, and the club is on your list."
                }
                .row { button.button { "This is me" } }
            }
        }
        @if let Some(people) = people { (changes(visit, club, member, people, reply)) }
        (back_to_club(visit, club))
    })
}

fn changes(
    visit: Visit,
    club: &Club,
    member: &Member,
    people: &[Player],
    Reply { typed, .. }: &Reply,
) -> Markup {
    let form = |action: &str, label: &str, content: Markup| {
        html! {
            form.box.stack method="post" action=(visit.at.member(club.id, member.id)) {
                (hidden("seen", club.seq)) (content)
                .row { button.button name="do" value=(action) { (label) } }
            }
        }
    };
    let others =
        club.roster().into_iter().filter(|it| it.id != member.id).map(|it| (it.id.to_string(), &*it.name));
    html! {
        .columns {
            @if let Some(player) = member.player {
                (form("release", "Free the name", html! { h2 { "Claimed" } p { "This name belongs to " (player_name(people, player)) "." } }))
            }
            @if member.removed {
                (form("restore", "Put back on the list", html! { h2 { "Back again?" } }))
            } @else {
                (form("rename", "Rename", html! { h2 { "Rename" } (typed.text_field("name", "Name", &member.name)) }))
                (form("merge", "Merge for good", html! {
                    h2 { "On the list twice?" }
                    (typed.list_field("into", "This is the same person as", "", [(String::new(), "Choose a member")].into_iter().chain(others)))
                    p.aside { "These results go to that name. It cannot be undone." }
                }))
                (form("remove", "Remove from the list", html! { h2 { "Left the club?" } p { "Their results stay." } }))
            }
        }
    }
}
