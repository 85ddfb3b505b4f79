//! Reading a deal of one's own.

use axum::{Json, body::Bytes, extract::rejection::BytesRejection, http::StatusCode};
use whist_pages::deal_reader;
use whist_table::{Cause, protocol::FoundDeal};

use crate::{
    http::{Part, Refused, visitor::Visitor},
    limits::{Limit, Limits, Work},
};

pub async fn read(
    limits: Part<Limits>,
    visitor: Visitor,
    bytes: Result<Bytes, BytesRejection>,
) -> Result<Json<Vec<FoundDeal>>, Refused> {
    limits.check_address(Limit::ReadDeals, visitor.arrival.address)?;
    let bytes = bytes.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => deal_reader::too_large(),
        _ => Cause::Malformed.because(rejection.body_text()),
    })?;
    let _turn = limits.turn(Work::Reading, visitor.arrival.address).await;
    let deals = tokio::task::spawn_blocking(move || deal_reader::read(&bytes)).await;
    Ok(Json(deals.map_err(|_| Cause::Unavailable.because("That could not be read."))??))
}
