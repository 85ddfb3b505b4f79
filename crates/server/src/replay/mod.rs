//! Looking back at finished hands: the replay page and its data, reviews, and deals in and out.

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
use whist_players::review;
use whist_rules::{BySeat, Hand, Seat, pbn};
use whist_table::{
    Cause, Refusal, Table,
    protocol::{Face, Replay},
    show::history,
};

use crate::{
    App,
    http::{Refused, assets, table_page::table_id, visitor::Visitor},
    limits::Limit,
    table::read,
};

pub use queue::Reviews;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/t/{id}/hands/{number}", get(page))
        .route("/t/{id}/hands/{number}/hand.pbn", get(as_pbn))
        .route("/api/replay/{id}/{number}", get(replay))
        .route("/api/review/{id}/{number}/{seat}", get(review))
        .route("/deals", get(deals::page))
        .route("/api/deals", post(deals::read).layer(DefaultBodyLimit::max(deals::MOST_BYTES)))
}

/// A hand that has been played to its end. Every route here starts from one.
struct Finished {
    table: Table,
    index: usize,
}

impl Finished {
    async fn load(app: &App, id: &str, number: &str) -> Result<Finished, Refusal> {
        let (table, number) = (read::table(&app.store, table_id(id)?).await?, hand_number(number)?);
        let index = number as usize - 1;
        if index < table.finished_hands().len() { Ok(Finished { table, index }) } else { Err(no_such_hand()) }
    }

    fn hand(&self) -> &Hand {
        &self.table.finished_hands()[self.index]
    }

    async fn faces(&self, app: &App) -> Result<BySeat<Face>, Refusal> {
        let people = read::people(&app.store, &self.table).await?;
        Ok(self.table.chairs.clone().map(|chair| {
            let (name, avatar) = people.face(&chair.expect("every seat is taken once play starts").occupant);
            Face { name, avatar }
        }))
    }
}

fn no_such_hand() -> Refusal {
    Cause::NotFound.because("That hand has not been played to its end, so it cannot be shown.")
}

fn hand_number(text: &str) -> Result<u32, Refusal> {
    text.parse().ok().filter(|&number| number > 0).ok_or_else(no_such_hand)
}

async fn page(
    State(app): State<Arc<App>>,
    Path((id, number)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refused> {
    Finished::load(&app, &id, &number).await?;
    Ok(assets::page("replay.html")?)
}

async fn replay(
    State(app): State<Arc<App>>,
    Path((id, number)): Path<(String, String)>,
    visitor: Visitor,
) -> Result<Json<Replay>, Refused> {
    let finished = Finished::load(&app, &id, &number).await?;
    let (table, index, hand) = (&finished.table, finished.index, finished.hand());
    let you = visitor.player.as_ref().and_then(|player| table.seat_of(player.id));
    let mut bids = table.record().hands[index].bids.unwrap_or_default();
    if let Some(seat) = you {
        bids[seat] = hand.view(seat).bid;
    }
    let arrival = &visitor.arrival;
    Ok(Json(Replay {
        table: table.id.to_string(),
        title: hand.rules().preset().title(),
        rules: hand.rules(),
        hand: history(table).swap_remove(index),
        finished_hands: table.finished_hands().len(),
        score_before: hand.score_before(),
        deal: hand.dealing().deal,
        dealt: hand.dealing().deal.hands(),
        bids,
        calls: bids.map(|bid| Some(hand.rules().minnesota()?.call_of(bid?))),
        hash: table.notes[index].seal,
        salt: table.notes[index].salt,
        players: finished.faces(&app).await?,
        you,
        settings: visitor.settings(),
        server: app.server_info(arrival.door, arrival.by_localhost()),
    }))
}

async fn as_pbn(
    State(app): State<Arc<App>>,
    Path((id, number)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refused> {
    let finished = Finished::load(&app, &id, &number).await?;
    let (faces, hand, board) = (finished.faces(&app).await?, finished.hand(), finished.index + 1);
    let names = BySeat::from_fn(|seat| faces[seat].name.as_str());
    let heading = pbn::Heading { event: hand.rules().preset().title(), date: None, board, names };
    let file = format!("attachment; filename=\"whist-{}-{board}.pbn\"", finished.table.id);
    let headers =
        [(header::CONTENT_TYPE, "text/x-pbn; charset=utf-8".into()), (header::CONTENT_DISPOSITION, file)];
    Ok((headers, pbn::write(hand, &heading).ok_or_else(no_such_hand)?))
}

/// A [`crate::protocol::ReviewState`]. The first request starts the review, and the page asks until it is done.
async fn review(
    State(app): State<Arc<App>>,
    Path((id, number, seat)): Path<(String, String, String)>,
    visitor: Visitor,
) -> Result<impl IntoResponse, Refused> {
    let seat = seat.parse::<Seat>().map_err(|error| Cause::NotFound.because(error.to_string()))?;
    let key = queue::Key { table: table_id(&id)?, hand: hand_number(&number)?, seat };
    let state = if let Some(state) = app.reviews.ask(key) {
        state?
    } else if let Some(stored) = app.store.review(key.table, key.hand, seat, review::VERSION).await? {
        stored
    } else {
        app.limits.check_address(Limit::Review, visitor.arrival.address)?;
        queue::start(&app, key, Finished::load(&app, &id, &number).await?.hand())?
    };
    Ok(([(header::CONTENT_TYPE, "application/json")], state))
}
