//! What a phone needs to keep the game on its home screen.

use axum::{
    http::header,
    response::{IntoResponse, Response},
};
use maud::html;
use serde_json::json;

use super::{Page, layout::THEME_COLOUR, parts::icon};
use crate::http::{Refused, assets};

pub async fn manifest() -> impl IntoResponse {
    let icon = |file: &str, sizes: &str, purpose: &str| json!({ "src": assets::url(file), "sizes": sizes, "type": "image/png", "purpose": purpose });
    let manifest = json!({
        "id": "/",
        "name": "Whist",
        "short_name": "Whist",
        "description": "Minnesota Whist and trump Whist, against the computer or with friends",
        "lang": "en",
        "start_url": "/",
        "scope": "/",
        "display": "fullscreen",
        "theme_color": THEME_COLOUR,
        "background_color": THEME_COLOUR,
        "icons": [
            icon("art/icon-192.png", "192x192", "any"),
            icon("art/icon-512.png", "512x512", "any"),
            icon("art/icon-maskable-512.png", "512x512", "maskable"),
        ],
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], manifest.to_string())
}

/// Every browser reads a PNG here.
pub async fn favicon() -> Result<impl IntoResponse, Refused> {
    let headers = [(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "public, max-age=86400")];
    Ok((headers, assets::read("art/icon-192.png")?))
}

/// Served from the root, since a worker controls only the addresses below its own.
pub async fn service_worker() -> Result<impl IntoResponse, Refused> {
    Ok(([(header::CONTENT_TYPE, "text/javascript")], assets::template("js/site/service-worker.js")?))
}

/// The service worker keeps this page, and shows it in place of one that cannot be had.
pub async fn offline() -> Response {
    let title = "The server cannot be reached";
    let banner = html! { .sign { (icon("offline")) h1 { (title) } } };
    Page::bare(title).with("js/site/retry.js").banner(banner).show(html! {
        .centred {
            p { "Your matches are saved. This page keeps trying, and goes on by itself as soon as it can." }
            p.aside { "Check your Wi-Fi. If the game runs on a computer at home, check that it has been started." }
            a.button.primary href="" { "Try again now" }
        }
    })
}
