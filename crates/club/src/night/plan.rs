//! Seating a round.

use super::{Event, Night, Seating};

/// Seats those who are present, after the rounds before `round`.
pub(super) fn seat(night: &Night, round: u32) -> Event {
    let mut order: Vec<_> = night.present.iter().copied().map(Some).collect();
    order.sort_by_key(|member| member.map(|member| night.secret.seed("seat", &[round, member.0])));
    if night.terms.computers {
        order.resize(order.len().next_multiple_of(4), None);
    }
    let (tables, out) = order.as_chunks::<4>();
    let seating = |(table, &seats): (u32, &[_; 4])| Seating {
        seats,
        venue: night.venue(round, table, night.terms.online || seats.contains(&None)),
    };
    Event::Seated {
        round,
        tables: (1..).zip(tables).map(seating).collect(),
        out: out.iter().flatten().copied().collect(),
    }
}
