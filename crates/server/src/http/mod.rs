//! The routes.

pub mod api;
pub mod assets;
mod cookie;
mod guard;
pub mod invitation;
mod listener;
pub mod offline_app;
mod part;
mod reader;
mod refusal;
mod socket;
mod sockets;
pub mod table_page;
mod transfer;
pub mod visitor;
mod wire;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::DefaultBodyLimit,
    middleware,
    routing::{get, post},
};
use tokio_util::sync::CancellationToken;
use tower_http::compression::CompressionLayer;
use whist_store::Store;
use whist_table::Cause;

use crate::{App, Door, limits::sizes::LARGEST_BODY, site};

pub use assets::AT;
pub use listener::listen;
pub use part::Part;
pub use reader::Reader;
pub use refusal::{Body, Refused};
pub use sockets::Sockets;

/// `closing` ends the sockets that came in by this door.
pub fn router(app: Arc<App>, door: Door, closing: CancellationToken) -> Router {
    Router::new()
        .route("/healthz", get(health))
        .route("/static/{build}/{*path}", get(assets::serve))
        .route("/t/{id}", get(table_page::page))
        .route("/t/{id}/qr.svg", get(invitation::qr_of_table))
        .route("/g/{key}", get(invitation::follow))
        .route("/g/{key}/qr.svg", get(invitation::qr_of_group))
        .route("/t/{id}/record.json", get(table_page::record))
        .route("/t/{id}/socket", get(socket::upgrade))
        .route("/api/catalogue", get(api::catalogue))
        .route("/api/rules", get(api::rules))
        .route("/api/profile", post(api::set_profile))
        .route("/api/settings", post(api::set_settings))
        .route("/api/tables", post(api::new_table))
        .route("/api/unfinished", get(api::unfinished))
        .route("/api/ladder", get(site::next_rung))
        .route("/api/network", get(api::networks).post(api::set_network))
        .route("/api/quit", post(api::quit))
        .merge(offline_app::routes())
        .merge(site::routes(door))
        .merge(transfer::routes())
        .merge(crate::club::routes())
        .merge(crate::replay::routes())
        .merge(crate::learning::routes())
        .fallback(async || Refused(Cause::NotFound.because("There is no page at this address.")))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(middleware::from_fn_with_state((app.clone(), door), guard::guard))
        .layer(middleware::from_fn(site::as_page))
        .layer(CompressionLayer::new())
        .layer(Extension(closing))
        .with_state(app)
}

async fn health(store: Part<Store>) -> Result<&'static str, Refused> {
    // The store logs the cause once, however often it is asked.
    store.health().await.map_err(|_| Cause::Unavailable.because("Moves cannot be stored just now."))?;
    Ok("ok\n")
}
