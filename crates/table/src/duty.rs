//! What a table must do unasked, and when. No deadline is stored: each follows from when a step was taken.

use whist_rules::Seat;

use crate::{Chair, Speed, Stage, Start, Table, protocol::Pace};

/// How long "Play now" looks for people before it offers computer players.
pub const QUICK_WAIT: i64 = 12_000;
/// How long a table without a clock waits for someone whose connection has dropped.
const ABSENCE: i64 = 60_000;
/// With a clock, the longest that a score sheet holds up the next deal.
const SCORE_SHEET: i64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Start,
    Unseat(Seat),
    Deal,
    /// A computer bids or plays.
    Move(Seat),
    Cover(Seat),
}

impl From<Speed> for Pace {
    fn from(speed: Speed) -> Pace {
        match speed {
            Speed::Slow => Pace { cut: 4000, deal: 2000, reveal: 1200, card: 1200, trick: 2400 },
            Speed::Normal => Pace { cut: 3000, deal: 1400, reveal: 800, card: 650, trick: 1400 },
            Speed::Fast => Pace { cut: 1600, deal: 700, reveal: 400, card: 330, trick: 700 },
            Speed::Instant => Pace { cut: 0, deal: 0, reveal: 0, card: 0, trick: 0 },
        }
    }
}

/// The earliest duty. No clock starts before `grace_from`, so that nobody pays for the server's own outage.
pub fn next(table: &Table, pace: Pace, grace_from: i64) -> Option<(i64, Duty)> {
    match table.stage() {
        Stage::Waiting => while_waiting(table, grace_from),
        Stage::Playing if !table.is_paused() => in_play(table, pace, grace_from),
        _ => None,
    }
}

fn while_waiting(table: &Table, grace_from: i64) -> Option<(i64, Duty)> {
    let expected = || table.opening.expected.0.into_iter().flatten();
    let all_back = expected().count() > 0 && expected().all(|player| table.seat_of(player).is_some());
    let nothing_to_arrange =
        !table.opening.awaits_host && table.onlookers.bench.is_empty() && table.occupied().count() == 4;
    let is_full = table.policy().start == Start::WhenFull && table.people().count() == 4;
    if ((all_back && nothing_to_arrange) || is_full) && table.people().all(|(_, id)| table.is_present(id)) {
        return Some((table.since, Duty::Start));
    }
    let keep = table.policy().keeps_seat?;
    let absent = table.occupied().filter(|(_, chair)| chair.person().is_some() && chair.link.is_none());
    let due = absent.map(|(seat, chair)| (chair.link_changed_at.max(grace_from) + keep, Duty::Unseat(seat)));
    due.min_by_key(|&(at, _)| at)
}

fn in_play(table: &Table, pace: Pace, grace_from: i64) -> Option<(i64, Duty)> {
    let shown_at = table.since + animation(table, pace);
    let between_hands = table.hand()?.is_over();
    if between_hands && table.awaited().next().is_none() {
        let someone_asked = table.occupied().any(|(_, chair)| chair.ready);
        return Some((
            if someone_asked { table.since } else { shown_at + 2 * i64::from(pace.trick) },
            Duty::Deal,
        ));
    }
    let duties = table.awaited().filter_map(|(seat, chair)| {
        if chair.computer_plays() {
            // The same wait for a forced card as for a hard choice.
            return Some((shown_at + i64::from(pace.card), Duty::Move(seat)));
        }
        let at = deadline(table, chair, shown_at.max(grace_from))?;
        Some((at, if between_hands && table.terms.clock.is_some() { Duty::Deal } else { Duty::Cover(seat) }))
    });
    duties.min_by_key(|&(at, _)| at)
}

/// When the table stops waiting for the people whom it awaits, if it ever does.
pub fn people_deadline(table: &Table, pace: Pace, grace_from: i64) -> Option<i64> {
    let from = (table.since + animation(table, pace)).max(grace_from);
    let people = table.awaited().filter(|(_, chair)| !chair.computer_plays() && !table.is_paused());
    people.filter_map(|(_, chair)| deadline(table, chair, from)).min()
}

fn deadline(table: &Table, chair: &Chair, from: i64) -> Option<i64> {
    match table.terms.clock {
        _ if chair.excused => None,
        Some(_) if table.hand()?.is_over() => Some(from + SCORE_SHEET),
        Some(seconds) => {
            // Coming back earns a fresh turn, but only once, so that reconnecting cannot stall a table.
            let turn = 1000 * i64::from(seconds);
            Some(chair.link.map_or(from, |_| chair.link_changed_at.clamp(from, from + turn)) + turn)
        }
        None => chair.link.is_none().then(|| from.max(chair.link_changed_at) + ABSENCE),
    }
}

/// How long the page takes to show the step that made this position.
fn animation(table: &Table, pace: Pace) -> i64 {
    let Some(hand) = table.hand().map(|hand| hand.public()) else { return 0 };
    let cut = table.cut.as_ref().filter(|_| table.position == 1).map_or(0, |cut| cut.rounds.len() as u32);
    let shown = hand.shown.0.iter().flatten().count() as u32;
    i64::from(match hand.plays.as_ref().map_or(0, |plays| plays.cards().len()) {
        0 if shown > 0 => (shown + 1) * pace.reveal,
        0 => cut * pace.cut + pace.deal,
        cards if cards.is_multiple_of(4) => pace.trick,
        _ => 0,
    })
}
