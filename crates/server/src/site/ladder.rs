//! The ladder of computer players.

use axum::Json;
use maud::Markup;
use whist_pages::ladder;
use whist_store::{Store, StoreError};
use whist_table::{protocol::Rung, results::Ladder};

use crate::http::{Part, Refused, visitor::Visitor};

pub(super) async fn of(store: &Store, visitor: &Visitor) -> Result<Ladder, StoreError> {
    match &visitor.player {
        Some(player) => store.ladder(player.id).await,
        None => Ok(Ladder::default()),
    }
}

pub async fn page(store: Part<Store>, visitor: Visitor) -> Result<Markup, Refused> {
    Ok(ladder::page(visitor.visit(), &of(&store, &visitor).await?))
}

pub async fn next_rung(store: Part<Store>, visitor: Visitor) -> Result<Json<Option<Rung>>, Refused> {
    Ok(Json(of(&store, &visitor).await?.next_rung()))
}
