//! The offline app's own page: keeping the game on this device, and backups. What only the browser knows is
//! written here too, in templates that `web/offline/keeping.js` chooses from.

use maud::{Markup, html};
use whist_table::{Cause, Refusal};

use crate::{
    Addresses, Visit,
    layout::Page,
    parts::{counted, icon},
};

const MOST_MEGABYTES: usize = 500;
/// Of a backup, once it is unpacked.
pub const MOST_BYTES: usize = MOST_MEGABYTES << 20;

pub fn too_large() -> Refusal {
    Cause::Malformed
        .because(format!("That is larger than a backup’s limit of {MOST_MEGABYTES} MB. Nothing was changed."))
}

/// What became of a backup's matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub added: u32,
    /// The backup had more of them.
    pub advanced: u32,
    /// This device had all of them, or more.
    pub known: u32,
    /// They went on differently here and there, so both ways are kept.
    pub branched: u32,
    pub unreadable: u32,
}

impl Restored {
    fn words(self) -> String {
        let fates = [
            (self.added, "added"),
            (self.advanced, "brought up to date"),
            (self.known, "already here"),
            (self.branched, "played on differently here, and kept both ways"),
            (self.unreadable, "left out as unreadable, perhaps from a newer version of Whist: keep the file"),
        ];
        let told = fates.into_iter().filter(|&(count, _)| count > 0);
        let told = told.map(|(count, fate)| format!(" {} {fate}.", counted(count, "match", "matches")));
        told.fold("The backup is restored.".into(), |all, more| all + &more)
    }
}

/// With how a restore has just gone, if there was one.
pub fn page(visit: Visit, restore: Option<&Result<Restored, Refusal>>) -> Markup {
    let at = visit.at;
    let done = restore.and_then(|outcome| Some(outcome.as_ref().ok()?.words()));
    let refusal = restore.and_then(|outcome| outcome.as_ref().err());
    Page::new(visit, "Whist on this device").refused(refusal).done(done.as_deref()).show(html! {
        section.box.stack {
            h2 { "Playing with no internet" }
            (readiness())
            (fact("lasting", html! { p { "The browser has agreed to keep your matches until you delete them." } }))
            (warnings())
            p.aside { "Clearing the browser’s site data deletes your matches, and a private window keeps nothing." }
        }
        (fact("in-browser", home_screen()))
        .columns {
            section.box.stack #backup {
                h2 { "Save a backup" }
                p { "One file holds your matches, results and settings. Keep it somewhere safe, or take it to another device." }
                .row { a.button href=(at.backup()) { (icon("download")) "Save a backup" } }
            }
            form.box.stack method="post" action=(at.restore()) {
                h2 { "Restore a backup" }
                p { "Its matches join those that are here, and none is lost. Your name and settings become the backup’s." }
                .field {
                    label for="file" { "The backup file" }
                    input #file type="file" required data-most-bytes=(MOST_BYTES) data-too-large=(too_large().message);
                }
                .row { button.button { "Restore" } }
            }
        }
    })
}

/// For the first page.
pub(crate) fn summary(at: &Addresses) -> Markup {
    html! {
        section.box.stack aria-label="On this device" {
            (readiness())
            (warnings())
            .row {
                (fact("in-browser", html! { a.button href=(at.device()) { (icon("home")) "Put it on the home screen" } }))
                a.button href={ (at.device()) "#backup" } { (icon("download")) "Backups" }
            }
        }
    }
}

/// Shown only while it is true.
fn fact(name: &str, words: Markup) -> Markup {
    html! { template data-fact=(name) { (words) } }
}

fn readiness() -> Markup {
    html! {
        div role="status" {
            (fact("storing", html! { p.notice { "Storing the game on this device…" } }))
            (fact("ready", html! { p.notice.good { (icon("check")) "Ready to play offline" } }))
            (fact("unstored", html! {
                p.notice {
                    "The game could not be stored yet, so it still needs the internet. Check the connection and "
                    "that the device has room. It tries again each time that you open it."
                }
            }))
            (fact("insecure", html! {
                p.notice {
                    "You can play, but the game cannot be kept for use offline: browsers allow that only at "
                    "an address that begins with https."
                }
            }))
            (fact("unable", html! {
                p.notice { "You can play, but this browser will not keep the game for use offline. Is this a private window?" }
            }))
        }
    }
}

fn warnings() -> Markup {
    html! {
        (fact("cramped", html! { p.notice.bad { "This device is almost full. Make some room, or moves cannot be saved." } }))
        (fact("fleeting", html! {
            p { "The browser has not promised to keep your matches, so save a backup now and then." }
        }))
        (fact("seven-days", html! {
            p { "Safari clears your matches after seven days without a visit, unless Whist is on the home screen." }
        }))
    }
}

fn home_screen() -> Markup {
    html! {
        section.box.stack {
            h2 { "Put it on the home screen" }
            (fact("installable", html! { .row { button.button.primary type="button" data-install { "Add Whist now" } } }))
            .columns {
                div {
                    h3 { "iPad or iPhone" }
                    ol.home-screen-steps {
                        li { "In Safari, tap " strong { "Share" } " " (icon("share")) ". It may be behind the three dots." }
                        li { "Tap " strong { "Add to Home Screen" } ", then " strong { "Add" } "." }
                        li { "Open Whist from its new icon once, while you have internet." }
                    }
                    p.aside { "It starts afresh there. To bring your matches along, save a backup here and restore it there." }
                }
                div {
                    h3 { "Android" }
                    ol.home-screen-steps {
                        li { "In Chrome, tap the three dots." }
                        li { "Tap " strong { "Add to Home screen" } ", then " strong { "Install" } "." }
                    }
                }
            }
        }
    }
}
