//! Storing a step, with what it changes in the lobby, the statistics and the ratings.

use whist_store::{AppendError, Effect, HandResult, Listing, MatchResult, Stage, Step, Store};

use super::{
    Table,
    event::{self, Event},
};
use crate::protocol::{TableKind, TableStage};

/// Commits `events`, which take the table from `before` to `after`.
pub async fn append(
    store: &Store,
    before: &Table,
    events: &[Event],
    after: &Table,
    at: i64,
) -> Result<(), AppendError> {
    let effects = effects(before, events, after);
    store
        .append(Step { match_id: before.id, seq: before.seq, at, body: event::encode(events), effects })
        .await
}

pub(super) fn effects(before: &Table, events: &[Event], after: &Table) -> Vec<Effect> {
    let mut effects = Vec::new();
    if before.seq == 0 || (!events.iter().all(Event::is_play) && listing(before) != listing(after)) {
        effects.push(Effect::Listing(listing(after)));
    }
    // Inherited hands were counted at the table that they came from.
    if events.iter().any(|event| matches!(event, Event::Played { .. })) {
        effects.extend(hand_result(after).map(Effect::HandFinished));
        effects.extend(match_result(after).map(Effect::MatchFinished));
    }
    effects
}

fn listing(table: &Table) -> Listing {
    Listing {
        rules: table.setup.rules,
        public: table.is_public(),
        quick: table.kind() == TableKind::Quick,
        rated: table.setup.rated,
        stage: match table.stage() {
            TableStage::Waiting => Stage::Waiting,
            TableStage::Playing => Stage::Playing,
            TableStage::Over => Stage::Over,
            TableStage::Closed => Stage::Closed,
        },
        host: table.host,
        seats: table.chairs.clone().map(|chair| chair.map(|chair| chair.occupant)),
    }
}

fn hand_result(table: &Table) -> Option<HandResult> {
    let hand = table.hand()?;
    let outcome = hand.outcome()?;
    Some(HandResult {
        number: table.notes.len() as u32,
        contract: outcome.contract,
        tricks: outcome.tricks,
        points: hand.score()?.points,
        practice: table.notes.last()?.practice,
    })
}

fn match_result(table: &Table) -> Option<MatchResult> {
    let score = table.game.as_ref()?.score();
    let winner = score.winner?;
    let abandoned = table.chairs.clone().map(|chair| {
        chair.is_some_and(|chair| chair.person().is_some() && 4 * chair.cards_by_computer > chair.cards)
    });
    Some(MatchResult {
        winner,
        total: score.total,
        abandoned,
        practice: table.notes.iter().any(|hand| hand.practice),
    })
}
