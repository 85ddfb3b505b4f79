//! A player's own page: name and picture, password, the muted and blocked, and their data.

use maud::{Markup, html};
use serde::Deserialize;
use whist_table::{
    Player, PlayerId, Refusal, Relation,
    player::{self, AVATARS},
    protocol::ProfileChange,
};

use crate::{
    Addresses, Visit, device,
    fields::{current_password_field, name_field, new_password_field, reveal_switch},
    layout::Page,
    parts::{Face, avatar, icon},
    transfer,
};

#[derive(Default)]
pub struct Account {
    /// Whom the visitor has muted or blocked.
    pub relations: Vec<(Player, Relation)>,
    pub has_other_devices: bool,
    pub sign_up_open: bool,
    pub shortest_password: usize,
}

/// How the last form went.
#[derive(Default)]
pub struct Outcome<'a> {
    pub done: Option<Done>,
    pub refusal: Option<&'a Refusal>,
    /// What was typed into a refused form, to be corrected.
    pub typed: Option<&'a NewProfile>,
}

#[derive(Deserialize)]
pub struct NewProfile {
    pub name: String,
    pub avatar: Option<String>,
}

impl NewProfile {
    pub fn change(&self) -> ProfileChange {
        ProfileChange { name: Some(self.name.clone()), avatar: self.avatar.clone() }
    }
}

/// What a form has done, which the address that it leads to names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Done {
    Profile,
    Password,
    Forgiven,
    SignedOut,
    Deleted,
}

impl Done {
    pub fn from_id(id: &str) -> Option<Done> {
        [Done::Profile, Done::Password, Done::Forgiven, Done::SignedOut, Done::Deleted]
            .into_iter()
            .find(|done| done.id() == id)
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Done::Profile => "profile",
            Done::Password => "password",
            Done::Forgiven => "forgiven",
            Done::SignedOut => "signed-out",
            Done::Deleted => "deleted",
        }
    }
}

pub fn page(visit: Visit, account: &Account, outcome: &Outcome) -> Markup {
    let Visit { at, player, .. } = visit;
    let done = match outcome.done {
        Some(Done::Profile) => Some("Your name and picture are saved."),
        Some(Done::Password) => Some("Your password is changed, and your other devices are signed out."),
        Some(Done::Forgiven) => Some("That player is no longer muted or blocked."),
        Some(Done::SignedOut) => Some("Your other devices are signed out."),
        Some(Done::Deleted) if visit.player.is_none() => Some("Your name and your data have been deleted."),
        _ => None,
    };
    let title = if visit.on_central() { "Your account" } else { "About you" };
    let page = Page::new(visit, title).with("css/transfer.css").with("js/site/account.js");
    page.refused(outcome.refusal).done(done).show(html! {
        @if visit.on_central() && !visit.has_account() {
            section.box.stack {
                h2 { "You are a guest" }
                p { "You have no password, so a lost phone takes your results with it. An account keeps them, and lets you earn a rating." }
                .row {
                    @if account.sign_up_open { a.button.primary href=(at.sign_up()) { "Create an account" } }
                    a.button href=(at.sign_in()) { "Sign in" }
                }
            }
        }
        (profile_form(at, player, outcome.typed))
        @if visit.has_account() { .columns { (password_form(at, account.shortest_password)) (devices(at)) } }
        @if player.is_some() && !visit.on_device() { (transfer::section(visit, account.has_other_devices)) }
        (relations(at, &account.relations))
        @if visit.on_device() { (device::summary(at)) } @else if player.is_some() {
            section.box.stack {
                h2 { "Your data" }
                p { "One file holds all that is stored about you, with the record of every match." }
                .row {
                    a.button href=(at.my_data()) { (icon("download")) "Download my data" }
                    @if !visit.is(PlayerId::LOCAL) { a.button.grave href=(at.delete_account()) { (deletion(visit)) "…" } }
                }
            }
        }
    })
}

fn profile_form(at: &Addresses, player: Option<&Player>, typed: Option<&NewProfile>) -> Markup {
    let name = typed.map(|typed| &typed.name).or(player.map(|player| &player.name));
    let chosen = typed.and_then(|typed| typed.avatar.as_deref()).unwrap_or(player::avatar_of(player));
    html! {
        form.box.stack method="post" action=(at.set_profile()) {
            h2 { "Name and picture" }
            (name_field(name.map_or("", String::as_str)))
            @if player.is_some_and(|player| player.account) { p.aside { "This is also the name that you sign in with." } }
            fieldset.choice {
                legend { "Your picture" }
                .portraits {
                    @for id in AVATARS {
                        label {
                            input type="radio" name="avatar" value=(id) aria-label=(id) checked[id == chosen];
                            (avatar(at, id))
                        }
                    }
                }
            }
            .row { button.button.primary { "Save" } }
        }
    }
}

fn password_form(at: &Addresses, shortest: usize) -> Markup {
    html! {
        form.box.stack method="post" action=(at.set_password()) {
            h2 { "Password" }
            (current_password_field("Current password"))
            (new_password_field("new_password", "New password", shortest))
            (reveal_switch())
            button.button { "Change password" }
        }
    }
}

fn devices(at: &Addresses) -> Markup {
    html! {
        form.box.stack method="post" action=(at.sign_out()) {
            h2 { "Signing out" }
            p { "Sign out if someone else uses this device." }
            button.button { "Sign out" }
            p { "If you left yourself signed in somewhere, or lost a phone, sign out on all of your devices." }
            button.button formaction=(at.sign_out_everywhere()) { "Sign out everywhere" }
        }
    }
}

fn relations(at: &Addresses, others: &[(Player, Relation)]) -> Markup {
    html! {
        @if !others.is_empty() {
            form.box method="post" action=(at.forgive()) {
                h2 { "Muted and blocked players" }
                ul.rows {
                    @for (other, relation) in others {
                        @let undo = if *relation == Relation::Blocked { "Unblock" } else { "Unmute" };
                        li {
                            .words { (Face::person(at, other).picture_and_link()) }
                            button.button name="player" value=(other.id) aria-label={ (undo) " " (other.name) } { (undo) }
                        }
                    }
                }
            }
        }
    }
}

fn deletion(visit: Visit) -> &'static str {
    if visit.has_account() { "Delete my account" } else { "Delete my data" }
}

pub fn ask_to_delete(visit: Visit, refusal: Option<&Refusal>) -> Markup {
    let at = visit.at;
    Page::new(visit, deletion(visit)).refused(refusal).show(html! {
        form.box.narrow.stack method="post" action=(at.delete_account()) {
            p { strong { "This cannot be undone. " } "Your name, settings, messages and results page are removed." }
            p { "The people whom you played with keep their matches, in which you appear as “Former player”." }
            p {
                "A club that has no other organiser is deleted, with its results. "
                "In any other club, a name that you have claimed becomes “Former member”."
            }
            p { "You may want to " a href=(at.my_data()) { "download your data" } " first." }
            @if visit.has_account() { (current_password_field("Password")) }
            .row { button.button.grave { "Delete for good" } a.button href=(at.account()) { "Cancel" } }
        }
    })
}
