//! Moving a player to another device. All of it is in the database, so the two devices may be at different nodes.

mod new_device;
mod old_device;

use std::sync::Arc;

use axum::{
    Router,
    routing::{get, post},
};

use crate::App;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/transfers", post(old_device::offer))
        .route("/api/transfers/{code}", get(old_device::stage))
        .route("/api/transfers/{code}/qr.svg", get(old_device::qr_code))
        .route("/api/transfers/{code}/confirm", post(old_device::confirm))
        .route("/api/transfers/{code}/cancel", post(old_device::cancel))
        .route("/move/{code}", get(new_device::page).post(new_device::ask))
        .route("/move", get(new_device::arrive))
        .route("/api/arriving", get(new_device::is_waiting))
}
