//! What a phone needs to keep the game on its home screen.

use axum::{http::header, response::IntoResponse};
use whist_pages::head;

use crate::http::{AT, Refused, assets};

pub async fn manifest() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/manifest+json")], head::manifest(&AT))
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
