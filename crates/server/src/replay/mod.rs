//! Looking back at finished hands: the replay page and its data, reviews, and deals in and out.

mod coach;
mod deals;
mod queue;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State},
    http::header,
    response::IntoResponse,
    routing::{get, post},
};
use whist_pages::{
    deal_reader,
    replay::{Finished, hand_number},
};
use whist_players::review;
use whist_rules::Seat;
use whist_store::Store;
use whist_table::{Cause, Refusal, protocol::Replay};

use crate::{
    App,
    http::{
        Part, Reader, Refused, assets,
        table_page::{attachment, table_id},
        visitor::Visitor,
    },
    limits::Limit,
    table::read,
};

pub use queue::{Reviews, wake};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/t/{id}/hands/{number}", get(page))
        .route("/t/{id}/hands/{number}/hand.pbn", get(as_pbn))
        .route("/api/replay/{id}/{number}", get(replay))
        .route("/api/review/{id}/{number}/{seat}", get(review))
        .route("/api/coach/judge", post(coach::judge))
        .route("/api/coach/show-me", post(coach::show_me))
        .route("/api/deals", post(deals::read).layer(DefaultBodyLimit::max(deal_reader::MOST_BYTES)))
}

async fn load(store: &Store, reader: &Reader, id: &str, number: &str) -> Result<Finished, Refusal> {
    Finished::new(read::table(store, table_id(id)?, reader.visitor.who().player).await?, hand_number(number)?)
}

async fn page(
    store: Part<Store>,
    reader: Reader,
    Path((id, number)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refused> {
    load(&store, &reader, &id, &number).await?;
    Ok(assets::page("replay.html")?)
}

async fn replay(
    State(app): State<Arc<App>>,
    Path((id, number)): Path<(String, String)>,
    reader: Reader,
) -> Result<Json<Replay>, Refused> {
    let visitor = &reader.visitor;
    let finished = load(&app.store, &reader, &id, &number).await?;
    let people = read::people(&app.store, finished.table()).await?;
    let server = app.server_info(visitor.arrival.door, visitor.arrival.by_localhost());
    Ok(Json(finished.replay(&people, visitor.player.as_ref(), server)))
}

async fn as_pbn(
    store: Part<Store>,
    reader: Reader,
    Path((id, number)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refused> {
    let finished = load(&store, &reader, &id, &number).await?;
    Ok(attachment(finished.pbn(&read::people(&store, finished.table()).await?)?))
}

/// A [`whist_table::protocol::ReviewState`]. The first request starts the review, and the page asks until it is done.
async fn review(
    State(app): State<Arc<App>>,
    Path((id, number, seat)): Path<(String, String, String)>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    let seat = seat.parse::<Seat>().map_err(|error| Cause::NotFound.because(error.to_string()))?;
    let key = queue::Key { table: table_id(&id)?, hand: hand_number(&number)?, seat };
    read::admit(&app.store, key.table, visitor.who().player).await?;
    let state = if let Some(state) = app.reviews.ask(key) {
        state?
    } else if let Some(stored) = app.store.review(key.table, key.hand, seat, review::VERSION).await? {
        stored
    } else {
        let who = visitor.who();
        app.limits.check_both([Limit::Review, Limit::ReviewAtAddress], who)?;
        let reader = Reader::admit(&app, visitor).await?;
        queue::start(&app, key, who, load(&app.store, &reader, &id, &number).await?.hand())?
    };
    Ok(([(header::CONTENT_TYPE, "application/json")], state))
}
