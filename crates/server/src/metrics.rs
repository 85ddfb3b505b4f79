//! Prometheus metrics.

use std::sync::Arc;

use axum::{Router, extract::State, http::header, response::IntoResponse, routing::get};
use prometheus_client::{
    encoding::text::encode,
    metrics::{
        counter::Counter,
        gauge::ConstGauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use crate::App;

pub struct Metrics {
    pub moves: Counter,
    pub matches: Counter,
    pub commit_seconds: Histogram,
    pub commit_failures: Counter,
    pub fallbacks: Counter,
}

impl Default for Metrics {
    fn default() -> Metrics {
        Metrics {
            moves: Counter::default(),
            matches: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.001, 2.0, 13)),
            commit_failures: Counter::default(),
            fallbacks: Counter::default(),
        }
    }
}

pub fn router(app: Arc<App>) -> Router {
    Router::new().route("/metrics", get(report)).with_state(app)
}

async fn report(State(app): State<Arc<App>>) -> impl IntoResponse {
    let (metrics, mut registry) = (&app.metrics, Registry::with_prefix("whist"));
    registry.register("moves", "Bids and cards committed", metrics.moves.clone());
    registry.register("matches", "Matches finished", metrics.matches.clone());
    registry.register(
        "commit_seconds",
        "Time from a step's check to its commit",
        metrics.commit_seconds.clone(),
    );
    registry.register(
        "commit_failures",
        "Steps that the database could not take",
        metrics.commit_failures.clone(),
    );
    registry.register("fallbacks", "Computer moves made by a cheaper player", metrics.fallbacks.clone());
    registry.register("sockets", "Open sockets", ConstGauge::new(app.sockets.count() as i64));
    registry.register("tables", "Tables loaded", ConstGauge::new(app.tables.loaded.ids().len() as i64));
    let mut text = String::new();
    encode(&mut text, &registry).expect("a string takes any text");
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
