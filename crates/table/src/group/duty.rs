//! What is due at the door, and who should be host.

use super::{Knock, door};
use crate::{
    People, PlayerId, Stage, Table,
    log::{Event, GroupEvent},
};

/// How long a connected device has to refuse to give up its seat.
pub const TO_REFUSE: i64 = 10_000;
const KNOCK_LASTS: i64 = 600_000;
/// How long a host may be away before someone who is present stands in.
const HOST_ABSENCE: i64 = 20_000;

/// The earliest step that is due beside the play, and when.
pub fn duty(table: &Table, people: &People, grace_from: i64) -> Option<(i64, Event)> {
    if table.rematch.is_some() || (table.stage() == Stage::Closed && table.group.is_none()) {
        return None;
    }
    let knocks = table.onlookers.knocks.iter().map(|knock| at_the_door(table, knock, grace_from));
    let is_deleted = |id| people.player(id).is_some_and(|player| player.deleted);
    let deserted =
        table.occupied().filter(|(_, chair)| !chair.covered && chair.person().is_some_and(is_deleted));
    let deserted = deserted.filter(|_| table.stage() == Stage::Playing && !table.is_paused());
    let deserted = deserted.map(|(seat, _)| (table.since, Event::Covered { seat }));
    knocks.chain(deserted).chain(new_host(table, is_deleted, grace_from)).min_by_key(|&(at, _)| at)
}

fn at_the_door(table: &Table, knock: &Knock, grace_from: i64) -> (i64, Event) {
    let from = knock.since.max(grace_from);
    match knock {
        _ if table.has_ended() => (knock.since, door::let_in(table, knock)),
        Knock { admitted: true, .. } => (from + TO_REFUSE, door::let_in(table, knock)),
        &Knock { player, .. } => (from + KNOCK_LASTS, GroupEvent::Withdrew { player }.into()),
    }
}

fn new_host(table: &Table, is_deleted: impl Fn(PlayerId) -> bool, grace_from: i64) -> Option<(i64, Event)> {
    if !table.policy().has_host() || (table.group.is_none() && table.stage() != Stage::Waiting) {
        return None;
    }
    let founder = table.group.as_ref().map(|group| group.founder);
    let candidates = || table.present().filter(|&id| table.is_of_company(id) && !is_deleted(id));
    let (at, player) = match (candidates().find(|&id| Some(id) == founder), table.host) {
        (Some(founder), _) => (table.since, founder),
        (None, Some(host)) if candidates().any(|id| id == host) => return None,
        (None, Some(host)) if !is_deleted(host) => {
            (table.host_went_at.max(grace_from) + HOST_ABSENCE, candidates().next()?)
        }
        (None, _) => (table.since, candidates().next()?),
    };
    (table.host != Some(player)).then_some((at, Event::Hosted { player }))
}
