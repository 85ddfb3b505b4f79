//! Questions for the coach.

use std::sync::Arc;

use axum::{Json, extract::State};
use whist_pages::coaching;
use whist_players::{coach::ShowMe, review::CardReview};
use whist_table::{
    Cause, Refusal, Table,
    protocol::{Attempt, Comparison, Spot},
};

use crate::{
    App,
    http::{Body, Reader, Refused, table_page::table_id, visitor::Visitor},
    limits::{Limit, Work},
    table::read,
};

impl App {
    /// Runs a search that someone is waiting for, on a thread that no table needs.
    pub(crate) async fn coach<T: Send + 'static>(
        &self,
        visitor: &Visitor,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.limits.check_both([Limit::Coach, Limit::CoachAtAddress], visitor.who())?;
        let _turn = self.limits.turn(Work::Coaching, visitor.arrival.address).await;
        let busy = || Cause::Unavailable.because("The coach is busy just now. Please try again.");
        self.thinkers.coach(job).await.ok_or_else(busy)
    }
}

/// Gives up the turn at reading before the search begins.
async fn read_table(app: &App, reader: Reader, spot: &Spot) -> Result<(Table, Visitor), Refusal> {
    Ok((read::table(&app.store, table_id(&spot.table)?, reader.visitor.who().player).await?, reader.visitor))
}

pub async fn judge(
    State(app): State<Arc<App>>,
    reader: Reader,
    Body(attempt): Body<Attempt>,
) -> Result<Json<CardReview>, Refused> {
    let (table, visitor) = read_table(&app, reader, &attempt.spot).await?;
    Ok(Json(app.coach(&visitor, coaching::judge(table, &attempt)?).await?))
}

pub async fn show_me(
    State(app): State<Arc<App>>,
    reader: Reader,
    Body(comparison): Body<Comparison>,
) -> Result<Json<ShowMe>, Refused> {
    let (table, visitor) = read_table(&app, reader, &comparison.spot).await?;
    let job = coaching::show_me(table, visitor.who().player, &comparison)?;
    Ok(Json(app.coach(&visitor, job).await?))
}
