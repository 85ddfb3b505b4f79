//! Full schedules, made by turning one round.

use whist_rules::BySeat;

use super::{Round, full_pairs};
use crate::Entrant;

/// The first round of the full mixer for each number of players, with each table clockwise from North.
///
/// Each later round adds one to every number, round a circle. Of 4n players the last stands outside the circle, and
/// of 4n+1 the one at 0 sits out. So every distance round the circle must part partners once and opponents twice,
/// and these rounds were found by swapping players until it did. Nine have no such round, and move on a 3×3 grid.
#[rustfmt::skip]
const FIRST_ROUNDS: [(usize, &[[u8; 4]]); 15] = [
    (4, &[[0, 1, 2, 3]]),
    (5, &[[1, 2, 4, 3]]),
    (8, &[[0, 5, 2, 6], [4, 7, 1, 3]]),
    (9, &[[3, 8, 6, 4], [1, 5, 2, 7]]),
    (12, &[[2, 5, 4, 11], [3, 10, 7, 9], [0, 6, 8, 1]]),
    (13, &[[5, 10, 7, 9], [8, 1, 2, 4], [3, 6, 12, 11]]),
    (16, &[[0, 4, 9, 7], [1, 11, 14, 10], [5, 15, 13, 12], [2, 3, 6, 8]]),
    (17, &[[15, 8, 9, 13], [4, 5, 2, 12], [11, 16, 10, 7], [1, 6, 14, 3]]),
    (20, &[[9, 18, 5, 19], [1, 12, 17, 0], [14, 16, 8, 2], [7, 10, 15, 11], [4, 3, 6, 13]]),
    (21, &[[3, 9, 14, 17], [4, 2, 11, 1], [13, 6, 8, 12], [18, 10, 15, 19], [16, 7, 20, 5]]),
    (24, &[[12, 6, 11, 21], [19, 15, 16, 17], [14, 7, 0, 3], [8, 2, 23, 18],
           [10, 22, 20, 5], [9, 13, 4, 1]]),
    (25, &[[14, 3, 16, 18], [11, 4, 20, 5], [12, 19, 24, 22], [2, 7, 8, 21],
           [1, 23, 6, 15], [10, 13, 17, 9]]),
    (28, &[[12, 22, 19, 24], [23, 11, 2, 16], [0, 27, 4, 1], [14, 9, 13, 20],
           [8, 18, 26, 10], [25, 7, 15, 21], [3, 5, 6, 17]]),
    (29, &[[10, 17, 12, 16], [22, 1, 9, 26], [5, 3, 19, 20], [15, 24, 6, 21],
           [25, 7, 14, 13], [23, 4, 2, 28], [8, 11, 27, 18]]),
    (32, &[[10, 27, 11, 3], [13, 30, 22, 18], [28, 29, 2, 0], [7, 19, 1, 8],
           [5, 17, 23, 14], [31, 6, 16, 21], [25, 4, 15, 12], [9, 24, 26, 20]]),
];

pub fn has_mixer(players: usize) -> bool {
    FIRST_ROUNDS.iter().any(|&(size, _)| size == players)
}

/// Round `number`, from 0, of a full mixer.
pub fn mixer(drawn: &[Entrant], number: usize) -> Round {
    let players = drawn.len();
    let (_, first) = FIRST_ROUNDS.iter().find(|&&(size, _)| size == players).expect("there is a full mixer");
    let circle = players - 1 + players % 4;
    let moved = |place: usize| match players {
        9 => drawn[(place / 3 + number / 3) % 3 * 3 + (place + number) % 3],
        _ if place == circle => drawn[place],
        _ => drawn[(place + number) % circle],
    };
    let tables = first.iter().map(|table| BySeat(table.map(|place| moved(place.into()))));
    Round::new(tables.collect(), (players == circle).then(|| moved(0)).into_iter().collect())
}

/// Round `number`, from 0, of a round robin. The pairs stand in a circle and meet across it. The one left over
/// meets the pair outside the circle, or sits out if there is none.
pub fn pairs(drawn: &[[Entrant; 2]], number: usize) -> Round {
    let circle = full_pairs(drawn.len());
    let at = |place: usize| drawn[(place + number) % circle];
    let table = |[north, south]: [Entrant; 2], [east, west]: [Entrant; 2]| BySeat([north, east, south, west]);
    let mut tables: Vec<_> = (1..=circle / 2).map(|place| table(at(place), at(circle - place))).collect();
    let Some(&outside) = drawn.get(circle) else { return Round::new(tables, at(0).into()) };
    tables.push(if number.is_multiple_of(2) { table(outside, at(0)) } else { table(at(0), outside) });
    Round::new(tables, Vec::new())
}
