//! What a step changes in the lobby, the statistics and the ratings.

use whist_rules::{BySeat, BySide, Contract, Winner};

use crate::{
    ContestKind, GroupListing, Listing, MatchId, Occupant, PlayerId, Stage, Start, Table,
    log::{self, Booking, Contest, Event, Group, Step, StoredStep, Unreadable},
    results::Pool,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Sets the match's row and seats. A finished match's no longer change.
    Listing(Listing),
    /// Counts once for each number.
    HandFinished(HandResult),
    /// Sets [`Stage::Over`](crate::Stage::Over), with the result, statistics and ratings. Counts once.
    MatchFinished(MatchResult),
    Group(GroupListing),
    /// A person has made a move, which puts the match first among the unfinished.
    Moved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandResult {
    pub number: u32,
    pub pool: Pool,
    pub contract: Contract,
    pub tricks: BySide<u8>,
    pub points: BySide<i32>,
    /// Who is credited with each seat.
    pub players: BySeat<Option<PlayerId>>,
    /// Someone took a hint, or took a card back.
    pub helped: bool,
    /// The deals are chosen or shared, so the hand is left out of statistics.
    pub known: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    pub winner: Winner,
    pub total: BySide<i32>,
    pub abandoned: BySeat<bool>,
    /// In any of its hands.
    pub helped: bool,
    /// Kept in the history, and left out of statistics and ratings.
    pub known: bool,
}

impl HandResult {
    /// What a record calls `practice`.
    pub fn is_practice(&self) -> bool {
        self.helped || self.known
    }
}

impl MatchResult {
    /// What an export calls `practice`.
    pub fn is_practice(&self) -> bool {
        self.helped || self.known
    }
}

/// The row that takes a table from `before` to `after`, at a time by the wall clock.
pub fn step(before: &Table, events: &[Event], after: &Table, at: i64) -> Step {
    let effects = effects(before, events, after);
    Step { match_id: before.id, seq: before.seq, at, body: log::encode(events), effects }
}

/// All that a log's steps changed when they were committed, each with its step's time.
pub fn effects_of_log(id: MatchId, log: &[StoredStep]) -> Result<Vec<(i64, Effect)>, Unreadable> {
    let first = Table::from_log(id, &log[..log.len().min(1)])?;
    let (mut table, mut all) = (Table::new(id, (*first.opening).clone(), first.opened_at), Vec::new());
    for step in log {
        let before = table.clone();
        let events = table.apply_stored(step, step.at)?;
        all.extend(effects(&before, &events, &table).into_iter().map(|effect| (step.at, effect)));
    }
    Ok(all)
}

fn effects(before: &Table, events: &[Event], after: &Table) -> Vec<Effect> {
    let mut effects = Vec::new();
    let beyond_play = !events.iter().all(Event::is_play) || after.stage() == Stage::Closed;
    if before.seq == 0 || (beyond_play && listing(before) != listing(after)) {
        effects.push(Effect::Listing(listing(after)));
    }
    if !events.iter().all(Event::is_play) {
        effects.extend(
            group_listing(after)
                .filter(|group| Some(group) != group_listing(before).as_ref())
                .map(Effect::Group),
        );
    }
    effects.extend(events.iter().any(Event::is_a_persons_move).then_some(Effect::Moved));
    // Inherited hands were counted at the table that they came from.
    if events.iter().any(|event| matches!(event, Event::Played { .. })) {
        effects.extend(hand_result(after).map(Effect::HandFinished));
        if let Some(result) = match_result(after) {
            let credited = Listing { seats: after.players_of_match().map(listed), ..listing(before) };
            effects.extend((credited != listing(before)).then_some(Effect::Listing(credited)));
            effects.push(Effect::MatchFinished(result));
        }
    }
    effects
}

pub fn listing(table: &Table) -> Listing {
    Listing {
        rules: table.terms.rules,
        public: table.policy().is_public(),
        quick: table.policy().start == Start::WhenFull,
        rated: table.terms.rated,
        stage: table.stage(),
        host: table.host.filter(|_| table.opening.booking.is_none()),
        seats: table.chairs.clone().map(|chair| listed(chair.map(|chair| chair.occupant))),
        practice: table.is_practice(),
        put_away: BySeat::from_fn(|seat| table.chairs[seat].as_ref().is_some_and(|chair| chair.put_away)),
        contest: match (&table.opening.contest, table.opening.booking) {
            (Some(Contest::Daily), _) => Some(ContestKind::Daily),
            (Some(Contest::Challenge { .. }), _) => Some(ContestKind::Challenge),
            (Some(Contest::Sent { .. }), _) => Some(ContestKind::Sent),
            (None, Some(Booking { duplicate: true, .. })) => Some(ContestKind::DuplicateNight),
            (None, booking) => booking.map(|_| ContestKind::Night),
        },
        day: table.opening.day,
    }
}

/// Someone who never came to a booked seat has no results of their own: the stand-in played.
fn listed(occupant: Option<Occupant>) -> Option<Occupant> {
    occupant.map(|occupant| match occupant.person().and_then(PlayerId::awaited_member) {
        Some(_) => Occupant::Computer { name: "stand-in".into(), version: 0, rating: 0.0 },
        None => occupant,
    })
}

fn group_listing(table: &Table) -> Option<GroupListing> {
    let Group { id, follows, invitation, name, members, tally, .. } = &**table.group.as_ref()?;
    let mut members: Vec<_> = members.iter().map(|member| member.player).collect();
    members.sort_unstable();
    let (key, name) = (invitation.key, name.clone());
    Some(GroupListing {
        id: *id,
        key,
        table: table.id,
        follows: *follows,
        name,
        matches: tally.matches,
        members,
    })
}

fn hand_result(table: &Table) -> Option<HandResult> {
    let hand = table.hand()?;
    let outcome = hand.outcome()?;
    Some(HandResult {
        number: table.notes.len() as u32,
        pool: Pool::of(table.terms.rules),
        contract: outcome.contract,
        tricks: outcome.tricks,
        points: hand.score()?.points,
        players: table.players_of_hand(table.notes.len() - 1).map(|occupant| listed(occupant)?.person()),
        helped: table.notes.last()?.helped,
        known: table.is_practice(),
    })
}

fn match_result(table: &Table) -> Option<MatchResult> {
    let score = table.game.as_ref()?.score();
    let winner = score.winner.filter(|_| table.stage() == Stage::Over)?;
    let credited = table.players_of_match();
    let abandoned = BySeat::from_fn(|seat| {
        let chair =
            table.chairs[seat].as_ref().filter(|chair| credited[seat].as_ref() == Some(&chair.occupant));
        chair.is_some_and(|chair| chair.person().is_some() && 4 * chair.cards_by_computer > chair.cards)
    });
    Some(MatchResult {
        winner,
        total: score.total,
        abandoned,
        helped: table.notes.iter().any(|hand| hand.helped),
        known: table.is_practice(),
    })
}
