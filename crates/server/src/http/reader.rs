//! The limits on requests that load a table's whole log.

use std::sync::Arc;

use axum::{extract::FromRequestParts, http::request::Parts};
use tokio::sync::OwnedMutexGuard;
use whist_table::Refusal;

use super::{Refused, visitor::Visitor};
use crate::{
    App,
    limits::{Limit, Work},
};

/// A visitor whose turn it is to read a log.
pub struct Reader {
    pub visitor: Visitor,
    _turn: OwnedMutexGuard<()>,
}

impl Reader {
    /// Needed before waiting for another turn.
    pub fn end_turn(self) -> Visitor {
        self.visitor
    }

    pub async fn admit(app: &App, visitor: Visitor) -> Result<Reader, Refusal> {
        app.limits.check_both([Limit::ReadLog, Limit::ReadLogAtAddress], visitor.who())?;
        Ok(Reader { _turn: app.limits.turn(Work::Reading, visitor.arrival.address).await, visitor })
    }
}

impl FromRequestParts<Arc<App>> for Reader {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Reader, Refused> {
        Ok(Reader::admit(app, Visitor::from_request_parts(parts, app).await?).await?)
    }
}
