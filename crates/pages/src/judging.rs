//! The notice that the coach is still going over hands. `js/site/judging.js` keeps it, and the page, up to date.

use maud::{Markup, html};
use whist_table::{MatchId, Refusal, learning::Judging};

use crate::parts::counted;

/// For the hands of `table`, or the latest. `here` is the page's own address.
pub fn notice(judging: &Result<Judging, Refusal>, table: Option<MatchId>, here: &str) -> Markup {
    html! {
        @match judging {
            Ok(Judging { left: 0 }) => {}
            Ok(Judging { left }) => {
                #judging.judging data-table=[table] data-left=(left) {
                    p role="status" { "The coach is going over your hands…" }
                    progress max=(left) value="0" aria-label="Hands looked at" {}
                    noscript { p { (counted(*left, "hand", "hands")) " to go. " a href=(here) { "Look again" } } }
                }
            }
            Err(refusal) => {
                p.notice { "The coach has not seen all of your hands. " (refusal.message) " " a href=(here) { "Try again" } }
            }
        }
    }
}

pub(crate) fn is_done(judging: &Result<Judging, Refusal>) -> bool {
    matches!(judging, Ok(Judging { left: 0 }))
}

/// An estimate, so never closer than a tenth.
pub(crate) fn points(points: f32) -> String {
    format!("{points:.1} points")
}
