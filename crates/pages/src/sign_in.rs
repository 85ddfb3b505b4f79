//! The forms for signing in and for creating an account.

use maud::{Markup, html};
use whist_table::Refusal;

use crate::{
    Addresses, Visit,
    fields::{current_password_field, name_field, new_password_field, reveal_switch},
    layout::Page,
};

/// What both forms show.
pub struct Entry<'a> {
    pub name: &'a str,
    /// The address to go on to, which must need no escaping in a query.
    pub next: &'a str,
    /// The visitor is a guest who has played.
    pub has_matches: bool,
    /// They have read that those matches stay behind.
    pub leave_guest: bool,
    pub sign_up_open: bool,
    pub shortest_password: usize,
    pub refusal: Option<&'a Refusal>,
}

pub fn sign_in(visit: Visit, form: &Entry) -> Markup {
    let at = visit.at;
    let sign_up = form.sign_up_open.then(|| at.sign_up_for(form.next));
    Page::new(visit, "Sign in").refused(form.refusal).show(html! {
        form.box.narrow.stack method="post" action=(at.sign_in()) {
            input type="hidden" name="next" value=(form.next);
            (name_field(form.name))
            (current_password_field("Password"))
            (reveal_switch())
            @if form.has_matches { (guest_warning(at, sign_up.as_deref(), form.leave_guest)) }
            button.button.primary { "Sign in" }
            @if let Some(address) = &sign_up { p { "New here? " a href=(address) { "Create an account" } "." } }
            p.aside { "If you have forgotten your password, whoever runs this server can give you a new one." }
        }
    })
}

fn guest_warning(at: &Addresses, sign_up: Option<&str>, accepted: bool) -> Markup {
    html! {
        .notice.stack {
            p {
                strong { "You have played here as a guest. " }
                "Those matches do not move to an account that you already have, and you cannot get back to them. "
                "You can " a href=(at.my_data()) { "download them" } " first"
                @if let Some(address) = sign_up { ", or " a href=(address) { "keep them in a new account" } }
                "."
            }
            label.tick {
                input type="checkbox" name="leave_guest" value="true" required checked[accepted];
                "Leave my guest matches behind"
            }
        }
    }
}

pub fn sign_up(visit: Visit, form: &Entry) -> Markup {
    let at = visit.at;
    let page = Page::new(visit, "Create an account").refused(form.refusal);
    let sign_in = html! { p { "Already have one? " a href=(at.sign_in_for(form.next)) { "Sign in" } "." } };
    if !form.sign_up_open {
        return page.show(html! { .box.narrow { (sign_in) } });
    }
    page.show(html! {
        form.box.narrow.stack method="post" action=(at.sign_up()) {
            p {
                "With an account you can play on any device and earn a rating. "
                @if form.has_matches { "The matches that you have played so far stay yours." }
            }
            input type="hidden" name="next" value=(form.next);
            (name_field(form.name))
            (new_password_field("password", "Password", form.shortest_password))
            (reveal_switch())
            button.button.primary { "Create account" }
            (sign_in)
        }
    })
}
