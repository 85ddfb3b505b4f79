//! The routes of the pages around the table. Each fetches what its view in `whist_pages` shows, and their
//! plain forms work without script.

mod account;
mod challenge;
pub mod daily;
mod export;
mod form;
mod home;
mod install;
mod ladder;
mod learn;
mod lobby;
mod plain;
mod refused;
mod results;
mod sign_in;

use std::sync::Arc;

use axum::{
    Extension, Router,
    response::Redirect,
    routing::{get, post},
};
pub use form::{Fields, answer};
pub use ladder::next_rung;
pub use refused::as_page;
pub use sign_in::is_guest_with_matches;

use crate::{
    App, Door,
    http::{AT, table_page, visitor::SitePage},
};

pub fn routes(door: Door) -> Router<Arc<App>> {
    let first = if let Door::Owner(_) = door { get(table_page::own_table) } else { get(home::page) };
    let everywhere = Router::new()
        .route("/", first)
        .route("/home", get(home::page))
        .route("/play", post(home::play))
        .route("/put-away/{id}", get(home::ask_to_put_away).post(home::put_away))
        .route("/join", get(home::join_by_form))
        .route("/join/{code}", get(home::join_by_link))
        .route("/rules", get(plain::rules))
        .route("/learn", get(learn::page))
        .route("/learn/{id}", get(learn::lesson_page))
        .route("/api/lessons/{id}", get(learn::lesson))
        .route("/puzzles", get(learn::puzzles_page))
        .route("/api/coach/puzzle", get(learn::puzzle))
        .route("/api/coach/puzzles/{id}/{other}", get(learn::show_me))
        .route("/computers", get(plain::computers))
        .route("/ladder", get(ladder::page))
        .route("/deals", get(plain::deals))
        .route("/daily", get(daily::page).post(daily::play))
        .route("/daily/{day}", get(daily::of_day))
        .route("/t/{id}/hands/{number}/challenge", get(challenge::send))
        .route("/challenge", get(challenge::list).post(challenge::open_pasted))
        .route("/challenge/{link}", get(challenge::page).post(challenge::play))
        .route("/challenge/{link}/replay", get(challenge::replay))
        .route("/players/{id}", get(results::profile))
        .route("/t/{id}/review", get(results::match_review))
        .route("/account", get(account::page))
        .route("/account/profile", post(account::set_profile))
        .route("/account/forgive", post(account::forgive))
        .route("/account/forget-devices", post(account::forget_devices))
        .route("/account/data.json", get(export::download))
        .route("/manifest.webmanifest", get(install::manifest))
        .route("/favicon.ico", get(install::favicon))
        .route("/service-worker.js", get(install::service_worker))
        .route("/offline", get(plain::offline));
    let for_visitors =
        Router::new().route("/account/delete", get(account::ask_to_delete).post(account::delete));
    let central = Router::new()
        .route("/lobby", get(lobby::rows))
        .route("/leaderboard", get(results::leaderboard))
        .route("/sign-in", get(sign_in::sign_in_page).post(sign_in::sign_in))
        .route("/sign-up", get(sign_in::sign_up_page).post(sign_in::sign_up))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/sign-out/everywhere", post(sign_in::sign_out_everywhere))
        .route("/account/password", post(account::set_password));
    let routes = match door {
        Door::Owner(_) => everywhere,
        Door::HomeNetwork(_) => everywhere.merge(for_visitors),
        Door::Central => everywhere.merge(for_visitors).merge(central),
    };
    // A browser that restores a tab asks for a form's address without the form.
    routes.method_not_allowed_fallback(async || Redirect::to(&AT.home())).layer(Extension(SitePage))
}
