//! The computer players, introduced.

use maud::{Markup, html};
use whist_players::CAST;

use crate::{Visit, layout::Page, parts::avatar};

pub fn page(visit: Visit) -> Markup {
    let at = visit.at;
    let top_level = CAST.iter().map(|character| character.level).max().unwrap_or_default();
    Page::new(visit, "The computer players").show(html! {
        p.opening {
            "They are always ready for a game, and none of them can peek: "
            "each knows only its own cards and what has been shown at the table."
        }
        form.cast method="post" action=(at.play()) {
            input type="hidden" name="kind" value="computer";
            @for character in &CAST {
                section.box id=(character.id) {
                    (avatar(at, character.id))
                    h2 { (character.name) }
                    p.aside {
                        span.level aria-hidden="true" {
                            @for level in 1..=top_level { span.reached[level <= character.level] {} }
                        }
                        "Level " (character.level)
                        @if visit.on_central() { " · rated " (character.rating.round()) }
                    }
                    p { (character.style) }
                    button.button name="partner" value=(character.id) { "Partner with " (character.name) }
                }
            }
        }
    })
}
