//! A player's learning: marking what they have done, and having their hands judged.

mod docket;

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Path, State},
    routing::{get, post},
};
use axum_extra::extract::CookieJar;
use whist_store::Store;
use whist_table::{
    Cause, MatchId, PlayerId, Refusal,
    learning::{Findings, Judging, Learning, Mark, Mistake, OwnHand, OwnMistake, Scope},
};

use crate::{
    App,
    http::{Body, Refused, table_page::table_id, visitor::Visitor},
    limits::{Limit, Work},
    table::read,
};

pub use docket::{Docket, judge_further};

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/learning", post(mark))
        .route("/api/review/own", get(judge_recent))
        .route("/api/review/own/{id}", get(judge_match))
}

async fn mark(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Body(mark): Body<Mark>,
) -> Result<(CookieJar, Json<()>), Refused> {
    mark.check()?;
    let (player, cookie) = visitor.player_or_guest(&app.store, &app.limits, None).await?;
    app.store.change_learning(player.id, |learning| learning.mark(&mark)).await??;
    Ok((cookie, Json(())))
}

async fn judge_recent(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Json<Judging>, Refused> {
    Ok(Json(findings(&app, &visitor, Scope::Recent).await?.1?))
}

async fn judge_match(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<Json<Judging>, Refused> {
    Ok(Json(findings(&app, &visitor, Scope::Match(table_id(&id)?)).await?.1?))
}

/// The visitor's learning so far. It starts on the hands that lack findings, and says how many they are, or why
/// they must wait.
pub async fn findings(
    app: &Arc<App>,
    visitor: &Visitor,
    scope: Scope,
) -> Result<(Learning, Result<Judging, Refusal>), Refusal> {
    let Some(player) = &visitor.player else { return Ok((Learning::default(), Ok(Judging { left: 0 }))) };
    // Read first, so that a hand which is stored meanwhile is in one or the other.
    let queued = app.docket.hands_of(player.id);
    let learning = app.store.learning(player.id).await?;
    let lacking = learning.lacking(&app.store.played(player.id, scope).await?, scope.most_hands());
    let (queued, new): (Vec<_>, Vec<_>) = lacking.into_iter().partition(|hand| queued.contains(hand));
    let judging = start(app, visitor, player.id, scope, &new).await;
    if let Scope::Match(table) = scope {
        app.docket.hurry(player.id, table);
    }
    Ok((learning, judging.map(|started| Judging { left: (queued.len() + started) as u32 })))
}

/// Says how many of the hands it has queued: one that may not be shown yet is left for later.
async fn start(
    app: &Arc<App>,
    visitor: &Visitor,
    player: PlayerId,
    scope: Scope,
    lacking: &[(MatchId, u32)],
) -> Result<usize, Refusal> {
    let mut hands = Vec::new();
    for of_table in lacking.chunk_by(|a, b| a.0 == b.0) {
        let table = of_table[0].0;
        app.limits.check_both([Limit::ReadLog, Limit::ReadLogAtAddress], visitor.who())?;
        let _turn = app.limits.turn(Work::Reading, visitor.arrival.address).await;
        // A damaged log must not take the other matches' findings with it.
        let all =
            read::replay(&app.store, table, Some(player), move |log| OwnHand::all(table, log, player)).await;
        let all = all.unwrap_or_default();
        // Someone who only looks at a match keeps nothing of it.
        if scope == Scope::Recent || all.iter().any(OwnHand::has_moves) {
            hands.extend(all.into_iter().rev().filter(|hand| of_table.contains(&(table, hand.number))));
        }
    }
    let count = hands.len();
    if count > 0 {
        app.limits.check_both([Limit::Review, Limit::ReviewAtAddress], visitor.who())?;
        app.docket.add(player, visitor.who(), hands, &app.limits)?;
        crate::replay::wake(app)?;
    }
    Ok(count)
}

/// The first of some mistakes whose table can be read, with what the player knew.
pub async fn own_mistake(
    app: &App,
    visitor: &Visitor,
    mistakes: Vec<(&Findings, &Mistake)>,
) -> Result<Option<OwnMistake>, Refusal> {
    for (hand, mistake) in mistakes {
        app.limits.check_both([Limit::ReadLog, Limit::ReadLogAtAddress], visitor.who())?;
        let _turn = app.limits.turn(Work::Reading, visitor.arrival.address).await;
        match read::table(&app.store, hand.table, visitor.who().player).await {
            Ok(table) => {
                if let Some(found) = hand.revisit(mistake, &table) {
                    return Ok(Some(found));
                }
            }
            // A match that was never finished is removed in time.
            Err(refusal) if refusal.cause == Cause::NotFound => {
                let forget = |learning: &mut Learning| learning.hands.retain(|it| it.table != hand.table);
                app.store.change_learning(visitor.known()?.id, forget).await?;
            }
            Err(_) => {}
        }
    }
    Ok(None)
}

/// A guest who becomes another player brings their lessons and puzzles. Their findings stay with their matches.
pub async fn bring_along(store: &Store, visitor: &Visitor, to: PlayerId) -> Result<(), Refusal> {
    let Some(guest) = visitor.player.as_ref().filter(|it| !it.account && it.id != to) else { return Ok(()) };
    let learnt = Learning { hands: Vec::new(), ..store.learning(guest.id).await? };
    Ok(store.change_learning(to, |learning| learning.merge(learnt.clone())).await?)
}
