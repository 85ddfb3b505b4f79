//! Picking one's name for a night on screen, and an organiser's page for freeing one.

use maud::{Markup, html};
use whist_club::{Club, MemberId, Night, night::Place};
use whist_table::Player;

use super::{Reply, back, frame, night::summary, typed::hidden};
use crate::Visit;

fn by_name(club: &Club, night: &Night) -> Vec<MemberId> {
    let mut members = night.expected();
    members.sort_by_cached_key(|&id| club.name_of(id).to_lowercase());
    members
}

/// The list of names, or with one chosen the question whether it is right. `holder` has the chosen name.
pub fn page(visit: Visit, club: &Club, night: &Night, holder: Option<&Player>, reply: &Reply) -> Markup {
    let (members, here) = (by_name(club, night), visit.at.night_page(night, "play"));
    let asked = reply.typed.text("member").parse().ok().map(MemberId);
    let claimed =
        visit.player.and_then(|player| club.claimed_by(player.id)).map(|it| night.knows_as(club, it.id));
    let suggested = claimed.filter(|_| !reply.typed.is_ticked("all"));
    let chosen = asked.or(suggested).filter(|member| members.contains(member));
    let occasion =
        html! { p.aside { bdi { (club.name) } " · " bdi { (night.terms.title) } " · " (summary(night)) } };
    let Some(member) = chosen else {
        return frame(visit, "Who are you?", reply).without_way_back().show(html! {
            (occasion)
            section.box.stack {
                h2 { "Tap your name" }
                ul.name-buttons {
                    @for member in members {
                        @let is_here = night.picks.contains_key(&member);
                        li { a.button.quiet[is_here] href={ (here) "?member=" (member) } {
                            bdi { (club.name_of(member)) } @if is_here { " " span.tag { "joined" } }
                        } }
                    }
                }
                p.aside { "Not on the list? Ask the organiser to add you, and open the link again." }
            }
            (back(&visit.at.night(night), "Just look at the night"))
        });
    };
    let (name, own_page) = (club.name_of(member), format!("{here}?member={member}"));
    let others = html! { a.button href={ (here) "?all=1" } { "Choose another name" } };
    let title = format!("Are you {name}?");
    frame(visit, &title, reply).without_way_back().show(html! {
        (occasion)
        form.box.stack method="post" action=(here) {
            (hidden("member", member))
            @match holder.filter(|holder| !visit.is(holder.id)) {
                Some(holder) if holder.account && visit.on_central() => {
                    p { "This name belongs to an account. Sign in, and you are let in at once." }
                    .row { a.button.primary.large href=(visit.at.sign_in_for(&here)) { "Sign in" } (others) }
                    p.aside { "If you cannot sign in, ask the organiser to free the name." }
                }
                Some(_) => {
                    p { "Another device has this name. If it is yours, ask the organiser to free it, and then try again." }
                    .row { a.button.primary href=(own_page) { "Try again" } (others) }
                }
                None => {
                    p { "The name stays with this device all night." }
                    .row {
                        @if night.terms.place == Place::Both {
                            button.button.primary.large name="at" value="home" { "Yes, and I am at home" }
                            button.button.large name="at" value="hall" { "Yes, and I am in the hall" }
                        } @else {
                            button.button.primary.large { "Yes, that’s me" }
                        }
                        (others)
                    }
                }
            }
        }
    })
}

pub fn devices(visit: Visit, club: &Club, night: &Night, reply: &Reply) -> Markup {
    let held =
        by_name(club, night).into_iter().filter_map(|member| Some((member, night.holder(club, member)?)));
    let held: Vec<_> = held.collect();
    frame(visit, "Free a name", reply).show(html! {
        section.box.stack {
            p {
                "A name stays with the first device that picks it. Free it if someone has changed device, or picked the wrong one. "
                "The old device loses its seat at once."
            }
            @if held.is_empty() { p.aside { "No name is taken." } }
            ul.rows {
                @for (member, holder) in held {
                    @let name = club.name_of(member);
                    li {
                        .words {
                            b { bdi { (name) } }
                            @if night.at_home.contains(&member) { " " span.tag { "at home" } }
                            @if club.member(member).is_some_and(|it| it.player == Some(holder)) {
                                p.aside { "Has claimed this name in the club. Freeing it ends that too." }
                            }
                        }
                        form method="post" action=(visit.at.night_page(night, "devices")) {
                            (hidden("member", member)) (hidden("from", holder))
                            button.button aria-label={ "Free " (name) } { "Free" }
                        }
                    }
                }
            }
        }
        (back(&visit.at.night(night), "Back to the night"))
    })
}
