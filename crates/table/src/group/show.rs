//! What a group's members are told of it. Nobody else is told anything.

use super::{duty::TO_REFUSE, tally};
use crate::{
    Occupant, People, PlayerId, Table,
    player::is_named,
    protocol::{BenchInfo, GroupInfo, KnockInfo, PersonInfo},
};

pub fn person_info(people: &People, viewer: Option<PlayerId>, id: PlayerId) -> PersonInfo {
    let (name, avatar) = people.face(&Occupant::Person(id));
    let named = people.player(id).is_some_and(is_named);
    PersonInfo {
        player: id.0,
        name,
        named,
        avatar,
        relation: viewer.and_then(|viewer| people.relation(viewer, id)),
    }
}

pub fn group_info(table: &Table, people: &People, viewer: PlayerId, now: i64) -> Option<GroupInfo> {
    let group = table.group.as_ref()?;
    let own = group.member(viewer)?;
    let person = |id| person_info(people, Some(viewer), id);
    let bench = table.onlookers.bench.iter().filter(|_| table.rematch.is_none()).filter_map(|bencher| {
        Some(BenchInfo { person: person(bencher.player), resting: group.member(bencher.player)?.resting })
    });
    let knocks = table.onlookers.knocks.iter().map(|knock| KnockInfo {
        person: person(knock.player),
        claims: knock.claims.and_then(|guest| table.seat_of(guest)),
        time_left: knock.admitted.then(|| (knock.since + TO_REFUSE - now).max(0) as u32),
    });
    Some(GroupInfo {
        key: group.invitation.key.to_string(),
        call: group.call.clone(),
        founder: group.founder.0,
        resting: own.resting,
        bench: bench.collect(),
        knocks: knocks.collect(),
        matches: group.tally.matches,
        evening_ends_at: group.tally.last_at + tally::EVENING_GAP,
        evening: tally::info(&group.tally.evening, people),
        all_time: tally::info(&group.tally.all_time, people),
    })
}
