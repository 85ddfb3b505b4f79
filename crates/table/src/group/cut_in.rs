//! Who plays the next match.

use std::cmp::Reverse;

use rand::{Rng, seq::SliceRandom};
use whist_rules::{BySeat, Seat};

use super::door::have_one_name;
use crate::{
    Occupant, People, PlayerId, Stage, Table,
    log::{Event, Group, Until},
};

pub struct Lineup {
    pub seats: BySeat<Option<Occupant>>,
    /// Whether anyone has come in from the bench.
    pub changed: bool,
}

/// Those on the bench who want to play and may, with the one who has waited longest first.
fn queue(table: &Table, people: &People) -> Vec<PlayerId> {
    let members =
        table.onlookers.bench.iter().filter_map(|bencher| table.group.as_ref()?.member(bencher.player));
    let may_play = |id| {
        people.player(id).is_some_and(|player| !player.deleted && (player.account || !table.terms.rated))
    };
    let mut queue: Vec<_> = members.filter(|member| !member.resting && may_play(member.player)).collect();
    queue.sort_by_key(|member| Reverse(member.waited));
    queue.into_iter().map(|member| member.player).collect()
}

/// The bench takes the seats of computer players, then of those who have gone, then of those who have played
/// longest. Equals cut for it.
pub fn lineup(last: &Table, people: &People, rng: &mut impl Rng) -> Lineup {
    let stays =
        |&id: &PlayerId| last.is_of_company(id) && people.player(id).is_none_or(|player| !player.deleted);
    let mut seats = BySeat::from_fn(|seat| {
        let occupant = last.chairs[seat].as_ref().map(|chair| &chair.occupant);
        match occupant.and_then(Occupant::person).or(last.held[seat]) {
            Some(person) => Some(person).filter(stays).map(Occupant::Person),
            None => occupant?.character().map(Occupant::computer),
        }
    });
    let mut queue = queue(last, people);
    for occupant in seats.0.iter_mut().flatten() {
        // A guest who has come back on another device is not waiting to cut in.
        let absent = occupant.person().filter(|&id| !last.is_present(id)).and_then(|id| people.player(id));
        let is_namesake = |id: &mut PlayerId| {
            absent
                .zip(people.player(*id))
                .is_some_and(|(absent, back)| !absent.account && have_one_name(absent, back))
        };
        if let Some(back) = queue.extract_if(.., is_namesake).next() {
            *occupant = Occupant::Person(back);
        }
    }
    let claim_to_stay = |seat: &Seat| {
        let person = seats[*seat].as_ref()?.person()?;
        let group = last.group.as_ref()?;
        let member = group.member(person)?;
        Some((
            last.is_present(person) && !member.resting,
            Reverse(member.played),
            Reverse(group.tally.this_evening(person)),
        ))
    };
    let mut going = Seat::ALL;
    going.shuffle(rng);
    going.sort_by_key(claim_to_stay);
    for (seat, &player) in going.into_iter().zip(&queue) {
        seats[seat] = Some(Occupant::Person(player));
    }
    Lineup { seats, changed: !queue.is_empty() }
}

/// At the start, people on the bench get the empty seats before any computer does.
pub fn fill_from_bench(table: &Table, people: &People) -> Vec<Event> {
    let mut queue = queue(table, people);
    let mut events = Vec::new();
    let mut empty: Vec<_> = Seat::ALL.into_iter().filter(|&seat| table.chairs[seat].is_none()).collect();
    empty.sort_by_key(|&seat| table.held[seat].is_none_or(|held| !queue.contains(&held)));
    for seat in empty {
        let own = queue.iter().position(|&id| table.held[seat] == Some(id));
        if !queue.is_empty() {
            events.push(Event::Seated {
                seat,
                occupant: Some(Occupant::Person(queue.remove(own.unwrap_or(0)))),
            });
        }
    }
    events
}

impl Group {
    /// The copy with which the table after `last` begins.
    pub(crate) fn after(&self, last: &Table) -> Group {
        let mut group = Group { follows: Some(last.id), address_invites: Until::Start, ..self.clone() };
        for member in group.members.iter_mut().filter(|_| last.stage() == Stage::Over) {
            (member.played, member.waited) = match last.seat_of(member.player) {
                Some(_) => (member.played + 1, 0),
                None => (0, member.waited + u32::from(last.is_present(member.player) && !member.resting)),
            };
        }
        group
    }
}
