//! A night with real cards: the board, the entering of results, and the printouts.

mod card;

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    extract::Path,
    response::{IntoResponse, Response},
    routing::get,
};
use maud::Markup;
use tokio::task::block_in_place;
use whist_club::{
    limits::MOST_PLAYERS,
    log::organisers_only,
    night::{Source, enter_lines},
};
use whist_pages::club::{
    Typed,
    hall::{Attempt, Hall, Printout, read_lines},
};
use whist_table::{Cause, Refusal};

use super::{
    AtNight, Organiser,
    forms::{Sent, after},
};
use crate::{
    App,
    http::{AT, Refused},
    site::answer,
};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/c/{club}/n/{night}/board", get(board))
        .route("/c/{club}/n/{night}/print", get(printouts))
        .route("/c/{club}/n/{night}/print/{which}", get(printout))
        .route("/c/{club}/n/{night}/rounds/{round}", get(results).post(enter))
        .route("/c/{club}/n/{night}/rounds/{round}/deals", get(deals))
        .route("/card/{night}/{table}/{key}", get(card::page).post(card::send))
        .route("/card/{night}/{table}/{key}/changed", get(card::changed))
        .route("/card/{night}/{table}/{key}/qr.svg", get(card::qr_code))
}

/// The club, the night, and the rest.
type Below = Path<(String, String, String)>;

fn no_page() -> Refusal {
    Cause::NotFound.because("There is no page at this address.")
}

impl AtNight {
    /// Where other devices find this server, if they can.
    pub(super) fn reach(&self) -> Option<String> {
        let (arrival, local) = (&self.visitor.arrival, self.visitor.arrival.by_localhost());
        self.app.server_info(arrival.door, local).share_origin.or_else(|| (!local).then(|| arrival.origin()))
    }

    fn draw(&self, page: impl FnOnce(Hall) -> Markup) -> Markup {
        let (AtNight { visitor, club, night, .. }, reach) = (self, self.reach());
        let organiser = visitor.organises(club);
        page(Hall { visit: visitor.visit(), club, night, organiser, reach: reach.as_deref() })
    }

    /// Stores the lines that can be taken, and moves on to the night as it then is.
    async fn take(
        &mut self,
        round: u32,
        tables: impl Iterator<Item = u32>,
        typed: Typed,
        by: Source,
    ) -> Result<Attempt, Refusal> {
        let (lines, outcome) = (read_lines(&self.night, tables, &typed), Mutex::default());
        let night = self.app.store.change_night(self.night.id, |night| {
            night.round(round)?;
            let (events, faults) = enter_lines(night, round, &lines, by);
            *outcome.lock().expect("nothing panics under this lock") = (!events.is_empty(), faults);
            Ok(events)
        });
        let night = night.await?;
        (self.club, self.night) = (self.app.store.club(night.club).await?, night);
        let (any_saved, faults) = outcome.into_inner().expect("nothing panics under this lock");
        Ok(Attempt { typed, faults, any_saved })
    }

    async fn show_results(&self, round: u32, attempt: Attempt) -> Result<Response, Refused> {
        let round = self.night.round(round)?;
        let entries = round.tables.iter().flat_map(|table| &table.entries);
        let by = entries.filter_map(|it| if let Source::Organiser(id) = it.by { Some(id) } else { None });
        let mut ids: Vec<_> = by.collect();
        ids.sort_by_key(|id| id.0);
        ids.dedup();
        let people = self.app.store.players(&ids).await?;
        Ok(answer_to(&attempt, self.draw(|hall| hall.round_results(round, &people, &attempt))))
    }
}

fn answer_to(attempt: &Attempt, page: Markup) -> Response {
    answer(attempt.faults.first().map(|fault| &fault.refusal), page)
}

fn taken(attempt: &Attempt, address: &str) -> Response {
    after(if attempt.any_saved { "saved" } else { "again" }, address)
}

async fn board(at: AtNight) -> Markup {
    at.draw(|hall| hall.board())
}

async fn printouts(at: AtNight) -> Markup {
    at.draw(|hall| hall.printouts())
}

async fn printout(at: AtNight, Path((_, _, which)): Below) -> Result<Response, Refused> {
    let which = Printout::named(&which).ok_or_else(no_page)?;
    // A table's card is the key to its results.
    if which == Printout::TableCards && !at.visitor.organises(&at.club) {
        return Err(organisers_only().into());
    }
    Ok(block_in_place(|| at.draw(|hall| hall.printout(which))).into_response())
}

async fn deals(at: AtNight, Path((_, _, round)): Below) -> Result<Markup, Refused> {
    let round = at.night.round(round.parse().map_err(|_| no_page())?)?;
    Ok(at.draw(|hall| hall.compared(round)))
}

async fn results(
    Organiser(at, _): Organiser<AtNight>,
    Path((_, _, round)): Below,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    at.show_results(round.parse().map_err(|_| no_page())?, Attempt { typed, ..Attempt::default() }).await
}

async fn enter(
    Organiser(mut at, player): Organiser<AtNight>,
    Path((_, _, round)): Below,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    let round = round.parse().map_err(|_| no_page())?;
    let attempt = at.take(round, 1..=MOST_PLAYERS as u32 / 4, typed, Source::Organiser(player)).await?;
    if attempt.faults.is_empty() {
        return Ok(taken(&attempt, &AT.night_page(&at.night, &format!("rounds/{round}"))));
    }
    at.show_results(round, attempt).await
}
