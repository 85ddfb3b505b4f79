//! A progressive drive, in which each round's seating follows from the last one's results.

use std::collections::BTreeSet;

use rand::Rng;
use whist_rules::{BySeat, BySide, Side};

use super::{PlanError, Round, check, turns::Turns};
use crate::{Entrant, Figure};

/// Which side leaves its table, by the club's custom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movers {
    Winners,
    Losers,
}

/// The next round. `won` has the result of each table in the last of `past`. With no past, the round is drawn.
pub fn drive(
    past: &[Round],
    won: &[BySide<Figure>],
    movers: Movers,
    present: &[Entrant],
    rng: &mut impl Rng,
) -> Result<Round, PlanError> {
    check(present, past.len() + 1)?;
    let last = past.last().map_or(&[][..], |round| &round.tables);
    if won.len() != last.len() {
        return Err(PlanError::ResultsMissing);
    }
    let singles: Vec<_> = present.iter().map(std::slice::from_ref).collect();
    let (playing, out) = Turns::after(past).draw(&singles, rng);
    let playing = playing.concat();

    // Those who sit out or have left give their places to those who have none. Tables open and close at the end.
    let mut waiting: BTreeSet<_> = playing.iter().copied().collect();
    let mut tables: Vec<_> = moved(last, won, movers).into_iter().map(|table| table.map(Some)).collect();
    tables.resize(playing.len() / 4, BySeat([None; 4]));
    for place in tables.iter_mut().flat_map(|table| &mut table.0) {
        place.take_if(|entrant| !waiting.remove(entrant));
    }
    let mut waiting = playing.into_iter().filter(|entrant| waiting.contains(entrant));
    let mut fill =
        |place: Option<Entrant>| place.or_else(|| waiting.next()).expect("each place has a player");
    Ok(Round::new(tables.into_iter().map(|table| table.map(&mut fill)).collect(), out))
}

/// Of the side that moves, North or East goes up a table and the other down. Those who stay become opponents.
fn moved(tables: &[BySeat<Entrant>], won: &[BySide<Figure>], movers: Movers) -> Vec<BySeat<Entrant>> {
    let moving = |table: usize| {
        let [ns, ew] = won[table].0;
        if ns == ew || (ns > ew) == (movers == Movers::Winners) { Side::NorthSouth } else { Side::EastWest }
    };
    let mover = |table: usize, which: usize| tables[table][moving(table).seats()[which]];
    let count = tables.len();
    let seat_table = |table: usize| {
        let [keeps_seat, shifts] = moving(table).other().seats();
        let mut seats = tables[table];
        seats[keeps_seat.left()] = tables[table][shifts];
        seats[keeps_seat.partner()] = mover((table + count - 1) % count, 0);
        seats[keeps_seat.right()] = mover((table + 1) % count, 1);
        seats
    };
    (0..count).map(seat_table).collect()
}
