//! The pages around the table. They are rendered here, and their plain forms work without script.

mod account;
mod cast;
mod chart;
mod export;
mod form;
mod history;
mod home;
mod install;
mod layout;
mod leaderboard;
mod lobby;
mod parts;
mod profile;
mod refused;
mod rules;
mod sign_in;

use std::sync::Arc;

use axum::{
    Router,
    response::Redirect,
    routing::{get, post},
};
use whist_table::{Cause, Refusal};

use crate::{App, Door, http::visitor::Visitor};

pub use home::page as home;
pub use layout::Page;
pub use refused::as_page;

pub fn routes(door: Door) -> Router<Arc<App>> {
    let everywhere = Router::new()
        .route("/home", get(home::page))
        .route("/play", post(home::play))
        .route("/join", get(home::join_by_form))
        .route("/join/{code}", get(home::join_by_link))
        .route("/rules", get(rules::page))
        .route("/computers", get(cast::page))
        .route("/players/{id}", get(profile::page))
        .route("/account", get(account::page))
        .route("/account/profile", post(account::set_profile))
        .route("/account/forgive", post(account::forgive))
        .route("/account/data.json", get(export::download))
        .route("/manifest.webmanifest", get(install::manifest))
        .route("/favicon.ico", get(install::favicon))
        .route("/service-worker.js", get(install::service_worker))
        .route("/offline", get(install::offline));
    let for_visitors =
        Router::new().route("/account/delete", get(account::ask_to_delete).post(account::delete));
    let central = Router::new()
        .route("/lobby", get(lobby::rows))
        .route("/leaderboard", get(leaderboard::page))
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
    routes.method_not_allowed_fallback(async || Redirect::to("/home"))
}

impl Visitor {
    fn on_central(&self) -> bool {
        self.arrival.door == Door::Central
    }

    fn is_owner(&self) -> bool {
        matches!(self.arrival.door, Door::Owner(_))
    }

    fn has_account(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.account)
    }

    fn known(&self) -> Result<&whist_table::Player, Refusal> {
        self.player.as_ref().ok_or_else(|| Cause::Forbidden.because("You are not signed in on this device."))
    }
}
