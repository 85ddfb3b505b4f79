//! The routes of clubs and their nights.
#![allow(dead_code, unused_imports)]

mod access;

use std::sync::Arc;

pub use access::{AtClub, AtNight, Organiser};
use axum::{
    Router, extract::DefaultBodyLimit, http::HeaderValue, middleware::map_response, response::Response,
};

use crate::{App, limits::sizes::LARGEST_CLUB_BODY};

pub fn routes() -> Router<Arc<App>> {
    Router::new().layer(DefaultBodyLimit::max(LARGEST_CLUB_BODY)).layer(map_response(unlisted))
}

/// A link that someone has posted in public must not bring the members' names into a search engine.
async fn unlisted(mut response: Response) -> Response {
    response.headers_mut().insert("x-robots-tag", HeaderValue::from_static("noindex, nofollow"));
    response
}
