//! Lessons and puzzles.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
    response::IntoResponse,
};
use maud::Markup;
use whist_pages::learn::{
    self,
    lesson::{self, LessonPage},
    puzzle::{self, PuzzlePage, Wish},
};
use whist_players::coach::ShowMe;
use whist_store::{Store, StoreError};
use whist_table::learning::Learning;

use super::{Fields, ladder};
use crate::{
    App,
    http::{Part, Refused, assets, visitor::Visitor},
    learning::own_mistake,
};

async fn learning(store: &Store, visitor: &Visitor) -> Result<Learning, StoreError> {
    match &visitor.player {
        Some(player) => store.learning(player.id).await,
        None => Ok(Learning::default()),
    }
}

pub async fn page(store: Part<Store>, visitor: Visitor) -> Result<Markup, Refused> {
    Ok(learn::page(visitor.visit(), &learning(&store, &visitor).await?, &ladder::of(&store, &visitor).await?))
}

pub async fn lesson_page(Path(id): Path<String>, visitor: Visitor) -> Result<impl IntoResponse, Refused> {
    lesson::find(&id)?;
    Ok((visitor.renewed_cookie(), assets::page("learn.html")?))
}

pub async fn lesson(Path(id): Path<String>, visitor: Visitor) -> Result<Json<LessonPage>, Refused> {
    Ok(Json(lesson::page(visitor.visit(), lesson::find(&id)?)))
}

pub async fn puzzles_page(
    visitor: Visitor,
    Fields(wish): Fields<Wish>,
) -> Result<impl IntoResponse, Refused> {
    wish.filter()?;
    Ok((visitor.renewed_cookie(), assets::page("learn.html")?))
}

pub async fn puzzle(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(wish): Fields<Wish>,
) -> Result<Json<PuzzlePage>, Refused> {
    let learning = learning(&app.store, &visitor).await?;
    let own = own_mistake(&app, &visitor, wish.mistakes_in_turn(&learning)).await?;
    Ok(Json(app.coach(&visitor, puzzle::page(visitor.visit(), &wish, &learning, own)?).await?))
}

pub async fn show_me(
    State(app): State<Arc<App>>,
    Path((id, other)): Path<(String, String)>,
    visitor: Visitor,
) -> Result<Json<ShowMe>, Refused> {
    Ok(Json(app.coach(&visitor, puzzle::show_me(&id, &other)?).await?))
}
