//! The computer players, introduced.

use axum::response::Response;
use maud::html;
use whist_players::CAST;

use super::{Page, parts::avatar};
use crate::http::visitor::Visitor;

pub async fn page(visitor: Visitor) -> Response {
    let top_level = CAST.iter().map(|character| character.level).max().unwrap_or_default();
    Page::new(&visitor, "The computer players").show(html! {
        p.opening {
            "They are always ready for a game, and none of them can peek: "
            "each knows only its own cards and what has been shown at the table."
        }
        form.cast method="post" action="/play" {
            input type="hidden" name="kind" value="computer";
            @for character in &CAST {
                section.box id=(character.id) {
                    (avatar(character.id))
                    h2 { (character.name) }
                    p.aside {
                        span.level aria-hidden="true" {
                            @for level in 1..=top_level { span.reached[level <= character.level] {} }
                        }
                        "Level " (character.level)
                        @if visitor.on_central() { " · rated " (character.rating.round()) }
                    }
                    p { (character.style) }
                    button.button name="partner" value=(character.id) { "Partner with " (character.name) }
                }
            }
        }
    })
}
