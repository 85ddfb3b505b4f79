//! What the QR code on a table's card opens: that table, and nothing else.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use whist_club::night::{Round, Source};
use whist_pages::club::hall::{Attempt, Hall};
use whist_store::StoreError;
use whist_table::{Cause, log::Key};

use super::{answer_to, taken};
use crate::{
    App,
    club::{AtNight, forms::Sent, night},
    http::{AT, Refused, invitation::qr_image, visitor::Visitor},
};

pub struct AtCard(AtNight, u32);

impl FromRequestParts<Arc<App>> for AtCard {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<AtCard, Refused> {
        let unknown =
            || Cause::NotFound.because("This card opens no table. Please give the result to the organiser.");
        let path = Path::<(String, u32, String)>::from_request_parts(parts, &()).await;
        let Path((night, table, key)) = path.map_err(|_| unknown())?;
        let night = match app.store.night(night.parse().map_err(|_| unknown())?).await {
            Err(StoreError::NotFound(_)) => return Err(unknown().into()),
            night => night?,
        };
        if key.parse::<Key>().ok() != Some(night.table_key(table)) {
            return Err(unknown().into());
        }
        let (club, visitor) =
            (app.store.club(night.club).await?, Visitor::from_request_parts(parts, app).await?);
        Ok(AtCard(AtNight { app: app.clone(), visitor, club, night }, table))
    }
}

fn show(at: &AtNight, table: u32, round: Option<&Round>, attempt: &Attempt) -> Response {
    answer_to(attempt, at.draw(|hall| Hall { organiser: false, ..hall }.table_page(table, round, attempt)))
}

pub async fn page(AtCard(at, table): AtCard, Sent(typed): Sent) -> Response {
    show(&at, table, at.night.current(), &Attempt { typed, ..Attempt::default() })
}

pub async fn send(AtCard(mut at, table): AtCard, Sent(typed): Sent) -> Result<Response, Refused> {
    let round = typed.given("round")?;
    let attempt = at.take(round, [table].into_iter(), typed, Source::Phone).await?;
    at.night.table(round, table)?;
    if attempt.faults.is_empty() {
        return Ok(taken(&attempt, &AT.table_card(&at.night, table)));
    }
    Ok(show(&at, table, Some(at.night.round(round)?), &attempt))
}

pub async fn changed(AtCard(at, _): AtCard, sent: Sent) -> Result<String, Refused> {
    night::changed(at, sent).await
}

pub async fn qr_code(AtCard(at, table): AtCard) -> Result<impl IntoResponse, Refused> {
    let origin = at.reach().ok_or_else(|| Cause::NotFound.because("Phones cannot reach this computer."))?;
    Ok(qr_image(&(origin + &AT.table_card(&at.night, table)))?)
}
