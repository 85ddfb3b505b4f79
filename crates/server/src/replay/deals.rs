//! Playing a deal of one's own, pasted or from a PBN file.

use std::sync::Arc;

use axum::{
    Json,
    body::Bytes,
    extract::{State, rejection::BytesRejection},
    http::StatusCode,
    response::Response,
};
use maud::html;
use whist_rules::{
    Preset,
    pbn::{self, BadDeal, Board},
    text,
};
use whist_table::{Cause, Refusal, protocol::FoundDeal};

use crate::{
    App,
    http::{Refused, visitor::Visitor},
    limits::Limit,
    site::Page,
};

const MOST_MEGABYTES: usize = 1;
pub const MOST_BYTES: usize = MOST_MEGABYTES << 20;
const MOST_DEALS: usize = 1000;
const EXAMPLE: &str = "N:AKQ4.J72.T6.K953 J97.AK5.Q984.JT2 T62.Q863.AK7.A74 853.T94.J532.Q86";

pub async fn page(visitor: Visitor) -> Response {
    let settings = visitor.settings();
    let page = Page::new(&visitor, "Play a deal of your own");
    page.with("css/cards.css").with("css/diagram.css").with("css/deals.css").with("js/replay/deals.js").show(html! {
        p.opening {
            "Try a deal from a book, or from last night’s game, with the computer players. "
            "It is practice, and does not count in your results."
        }
        noscript { p.notice { "This page needs JavaScript. Please turn it on for this site." } }
        .columns {
            form.box.stack #paste {
                h2 { "Type or paste it" }
                .field {
                    label for="text" { "The deal" }
                    textarea #text rows="3" required spellcheck="false" autocapitalize="characters"
                        aria-describedby="how" {}
                }
                p.aside #how {
                    "Start with a seat and a colon, then give the hands clockwise from that seat. "
                    "Each hand is spades, hearts, diamonds and clubs, with a period between suits: "
                    code #example { (EXAMPLE) }
                }
                .row {
                    button.button.primary { "Read the deal" }
                    button.button.quiet #use-example type="button" { "Use this example" }
                }
            }
            section.box.stack {
                h2 { "Or open a file" }
                p {
                    "Bridge programs save deals as PBN files, and so does the replay of a hand here. "
                    "A file may have up to " (MOST_MEGABYTES) " MB and " (MOST_DEALS) " deals."
                }
                .field {
                    label for="file" { "A PBN file" }
                    input #file type="file" data-most-bytes=(MOST_BYTES) data-too-large=(too_large().message);
                }
            }
        }
        .stack #found tabindex="-1" {}
        template #games {
            @for preset in Preset::ALL {
                option value=(preset.id()) selected[preset == settings.rules.preset()] { (preset.title()) }
            }
        }
    })
}

fn too_large() -> Refusal {
    Cause::Malformed
        .because(format!("That is larger than the limit of {MOST_MEGABYTES} MB. Please split it."))
}

/// Takes the bytes as they were saved, in any common encoding.
pub async fn read(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Vec<FoundDeal>>, Refused> {
    app.limits.check_address(Limit::ReadDeals, visitor.arrival.address)?;
    let bytes = bytes.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => too_large(),
        _ => Cause::Malformed.because(rejection.body_text()),
    })?;
    let boards = tokio::task::spawn_blocking(move || pbn::read(&text::decode(&bytes))).await;
    let boards = boards.map_err(|_| Cause::Unavailable.because("That could not be read."))?;
    match boards {
        Ok(boards) if boards.len() <= MOST_DEALS => Ok(Json(boards.into_iter().map(found).collect())),
        Err(pbn::ReadError::NoDeals) => Err(Cause::Malformed
            .because("There is no deal in that. Give a PBN file, or deals one to a line.")
            .into()),
        _ => Err(Cause::Malformed
            .because(format!("That holds more than the limit of {MOST_DEALS} deals. Please split it."))
            .into()),
    }
}

fn found(board: Result<Board, BadDeal>) -> FoundDeal {
    match board.and_then(|board| Ok((board.deal()?, board))) {
        Ok((deal, Board { line, label, dealer, hands })) => {
            FoundDeal::Good { line, label, dealer, deal, hands }
        }
        Err(BadDeal { line, cause }) => FoundDeal::Bad { line, cause },
    }
}
