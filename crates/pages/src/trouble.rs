//! The pages that stand in for one that cannot be shown.

use maud::{Markup, html};
use whist_table::{Cause, Refusal};

use crate::{
    Addresses,
    layout::Page,
    parts::{avatar, icon},
};

pub fn refused(at: &Addresses, refusal: &Refusal) -> Markup {
    let title = match refusal.cause {
        Cause::NotFound => "Nothing here",
        Cause::TooMany => "One moment, please",
        Cause::Unavailable => "Please try again shortly",
        _ => "That did not work",
    };
    Page::bare(at, title).banner(html! { .sign { (avatar(at, "loon")) h1 { (title) } } }).show(html! {
        .centred {
            p { (refusal.message) }
            a.button.primary href=(at.home()) { "Go to the first page" }
        }
    })
}

/// The service worker keeps this page, and shows it in place of one that cannot be had.
pub fn unreachable(at: &Addresses) -> Markup {
    let title = "The server cannot be reached";
    let banner = html! { .sign { (icon("offline")) h1 { (title) } } };
    Page::bare(at, title).with("js/site/retry.js").banner(banner).show(html! {
        .centred {
            p { "Your matches are saved. This page keeps trying, and goes on by itself as soon as it can." }
            p.aside { "Check your Wi-Fi. If the game runs on a computer at home, check that it has been started." }
            a.button.primary href="" { "Try again now" }
        }
    })
}
