//! Moving to another device: the new device's pages, and the account page's way to start. `web/js/transfer.js`
//! draws the old device's side.

use maud::{Markup, html};
use whist_table::{Player, Refusal};

use crate::{Visit, layout::Page, parts::Face};

const TITLE: &str = "Move to this device";

pub(crate) fn section(visit: Visit, has_other_devices: bool) -> Markup {
    html! {
        section.box.stack {
            h2 { "Another phone, tablet or computer" }
            p { "Take your name, your matches and your results there with a code." }
            noscript { p { "This needs JavaScript." } }
            .stack #transfer { .row { button.button type="button" { "Move to another device" } } }
            // An account has "Sign out everywhere".
            @if has_other_devices && !visit.has_account() {
                form.stack method="post" action=(visit.at.forget_devices()) {
                    p { "You can also play on another device. If it is lost, or no longer yours, sign it out." }
                    .row { button.button { "Sign out my other devices" } }
                }
            }
        }
    }
}

/// `has_matches` says that the visitor is a guest who has played, and would lose that.
pub fn ask(
    visit: Visit,
    code: &str,
    player: &Player,
    has_matches: bool,
    refusal: Option<&Refusal>,
) -> Markup {
    let (at, face) = (visit.at, Face::person(visit.at, player));
    Page::new(visit, TITLE).refused(refusal).show(html! {
        form.box.narrow.stack method="post" action=(at.transfer(code)) {
            p { span.person { (face.picture()) strong { (face.name()) } } }
            p { "Is this you? Your matches and results will be here too." }
            @if let Some(present) = visit.player {
                @if present.account {
                    p.notice { "This device is signed in as " bdi { (present.name) } ", who will be signed out here." }
                } @else if has_matches {
                    (guest_warning(visit, present))
                }
            }
            .row { button.button.primary { "Yes, this is me" } a.button href=(at.home()) { "No" } }
        }
    })
}

fn guest_warning(visit: Visit, guest: &Player) -> Markup {
    html! {
        .notice.stack {
            p {
                strong { "You have played on this device as " bdi { (guest.name) } ". " }
                "Those matches and seats stay behind, and this device cannot get back to them. "
                "You can " a href=(visit.at.my_data()) { "download them" } " first."
            }
            label.tick { input type="checkbox" name="leave_guest" value="true" required; "Leave those matches behind" }
        }
    }
}

pub fn wait(visit: Visit, number: u32) -> Markup {
    Page::new(visit, TITLE).with("css/transfer.css").with("js/site/arriving.js").show(html! {
        .box.narrow.stack {
            p { "Type this number on your old device:" }
            p.digits { (number) }
            p.aside { "This page then goes on by itself." }
            noscript { a.button href=(visit.at.arrive()) { "I have typed it" } }
        }
    })
}

/// For every way in which a move does not happen.
pub fn failed(visit: Visit, refusal: &Refusal) -> Markup {
    Page::new(visit, TITLE).refused(Some(refusal)).show(html! {
        .box.narrow.stack {
            p { "Nothing has changed. For a new code, choose “Move to another device” in the menu on your old device." }
            a.button.primary href=(visit.at.join()) { "Type a code" }
        }
    })
}
