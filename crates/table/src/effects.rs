//! What a step changes in the lobby, the statistics and the ratings.

use whist_rules::{BySeat, BySide, Contract, Winner};

use crate::{Listing, Table, log::Event, protocol::TableKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Sets the match's row and seats. A finished match's no longer change.
    Listing(Listing),
    /// Counts once for each number, for the people then seated.
    HandFinished(HandResult),
    /// Sets [`Stage::Over`](crate::Stage::Over), with the result, statistics and ratings. Counts once.
    MatchFinished(MatchResult),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub number: u32,
    pub contract: Contract,
    pub tricks: BySide<u8>,
    pub points: BySide<i32>,
    /// Left out of statistics.
    pub practice: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    pub winner: Winner,
    pub total: BySide<i32>,
    pub abandoned: BySeat<bool>,
    /// Kept in the history, and left out of statistics and ratings.
    pub practice: bool,
}

pub fn effects(before: &Table, events: &[Event], after: &Table) -> Vec<Effect> {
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
        stage: table.stage(),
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
