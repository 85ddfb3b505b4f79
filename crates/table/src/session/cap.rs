//! The cap on a table's log. Past it, people may add only steps that cannot be repeated without end, and those
//! are enough to finish the match. What the table does of its own accord follows from them, and is never held up.
//!
//! A step is judged by what it does to the table, so any new kind of event is refused unless it does one of these.

use whist_rules::Seat;

use super::Session;
use crate::{Cause, Chair, Refusal, Stage, Table, log::Event};

/// In steps. A match of 100 hands takes 6,000, and 15,000 with a take-back and a lost connection in every trick.
pub const LONGEST_LOG: u32 = 30_000;

pub fn check(before: &Table, after: &Table) -> Result<(), Refusal> {
    if before.seq < LONGEST_LOG || moves_on(before, after) || winds_down(before, after) {
        return Ok(());
    }
    Err(Cause::TooMany.because(format!(
        "This table has reached its limit of {LONGEST_LOG} changes. The match can still be played to its end."
    )))
}

fn chairs(table: &Table, counts: fn(&Chair) -> bool) -> usize {
    table.occupied().filter(|(_, chair)| counts(chair)).count()
}

fn moves_on(before: &Table, after: &Table) -> bool {
    let grows = |counts| chairs(after, counts) > chairs(before, counts);
    let in_play = before.stage() == Stage::Playing;
    after.moves > before.moves
        || after.stage() != before.stage()
        || after.rematch != before.rematch
        // A hand's first hint.
        || (after.notes != before.notes && after.position == before.position)
        || (in_play && (grows(|chair| chair.ready) || grows(|chair| chair.link.is_some())))
        || (in_play && Seat::ALL.into_iter().any(|seat| changes_cover(before, after, seat)))
}

/// A computer takes over only on a seat's turn, and hands back only off it, so a move comes between the two.
fn changes_cover(before: &Table, after: &Table, seat: Seat) -> bool {
    let (Some(was), Some(is)) = (&before.chairs[seat], &after.chairs[seat]) else { return false };
    let on_turn = before.awaited().any(|(awaited, _)| awaited == seat);
    let in_hand = before.hand().is_some_and(|hand| !hand.is_over());
    was.occupant == is.occupant
        && was.covered != is.covered
        && if is.covered { on_turn } else { in_hand && !on_turn }
}

/// Before and after the play, people and their connections can only go.
fn winds_down(before: &Table, after: &Table) -> bool {
    let shrinks = |counts| chairs(after, counts) < chairs(before, counts);
    before.stage() != Stage::Playing
        && (shrinks(|chair| chair.person().is_some()) || shrinks(|chair| chair.link.is_some()))
}

impl Session {
    /// In play, a lost connection is no longer logged. Instead a computer takes over when its turn comes, if
    /// anyone is there to wait for it.
    pub(super) fn link_change_at_cap(&self, now: i64) -> Option<Event> {
        let here = |seat| self.connections.iter().rfind(|connection| self.seat_of(connection) == Some(seat));
        let anyone_waits = Seat::ALL.into_iter().any(|seat| here(seat).is_some());
        let changes = self.table.occupied().filter_map(|(seat, chair)| match here(seat) {
            _ if self.live_link(seat, now).is_some() => None,
            Some(connection) => Some(Event::Connected { seat, link: connection.link }),
            None if self.table.stage() != Stage::Playing => chair.link.map(|_| Event::Disconnected { seat }),
            None => chair.link.filter(|_| anyone_waits).map(|_| Event::Covered { seat }),
        });
        changes.into_iter().find(|event| {
            self.table
                .after(std::slice::from_ref(event), now)
                .is_ok_and(|next| check(&self.table, &next).is_ok())
        })
    }
}
