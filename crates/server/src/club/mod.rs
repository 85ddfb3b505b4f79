//! The routes of clubs and their nights.

mod access;
mod forms;
mod front;
mod hall;
mod manage;
mod night;
mod online;
mod screens;
mod sheet;

use std::sync::Arc;

pub use access::{AtClub, AtNight, Organiser};
use axum::{
    Router,
    extract::DefaultBodyLimit,
    http::HeaderValue,
    middleware::map_response,
    response::Response,
    routing::{get, post},
};

use crate::{App, limits::sizes::LARGEST_CLUB_BODY};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/clubs", get(front::clubs).post(front::found))
        .route("/c/{club}", get(front::page).post(manage::answer_request))
        .route("/c/{club}/seasons/{season}", get(front::season))
        .route("/c/{club}/members/{member}", get(front::member).post(manage::change_member))
        .route("/c/{club}/members/{member}/claim", get(front::member).post(front::claim))
        .route("/c/{club}/manage", get(manage::page).post(manage::change))
        .route("/c/{club}/delete", get(manage::ask_to_delete).post(manage::delete))
        .route("/c/{club}/new", get(night::new).post(night::begin))
        .route("/c/{club}/sheet", post(sheet::new_night))
        .route("/c/{club}/n/{night}", get(night::page).post(night::step))
        .route("/c/{club}/n/{night}/changed", get(night::changed))
        .route("/c/{club}/n/{night}/people", get(night::people).post(night::attend))
        .route("/c/{club}/n/{night}/settings", get(night::settings).post(night::change))
        .route("/c/{club}/n/{night}/delete", get(night::ask_to_delete).post(night::delete))
        .route("/c/{club}/n/{night}/sheet.csv", get(sheet::download))
        .route("/c/{club}/n/{night}/sheet", post(sheet::correct))
        .merge(hall::routes())
        .merge(online::routes())
        .layer(DefaultBodyLimit::max(LARGEST_CLUB_BODY))
        .layer(map_response(unlisted))
}

/// A link that someone has posted in public must not bring the members' names into a search engine.
async fn unlisted(mut response: Response) -> Response {
    response.headers_mut().insert("x-robots-tag", HeaderValue::from_static("noindex, nofollow"));
    response
}
