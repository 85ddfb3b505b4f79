//! Drawing computer players for the empty seats, so that the sides are of about equal strength.

use rand::{Rng, seq::SliceRandom};
use whist_players::{CAST, Character};
use whist_rules::{BySeat, Seat};

use crate::{Occupant, Start, Table, log::Event, results::Rating, seating::is_seated};

/// Sides whose ratings add up to within this of each other are as good as equal.
const EVEN: u32 = 150;

type Draw = BySeat<Option<&'static Character>>;

/// `came_from` is what the cut is about to do with the seats, which decides who plays with whom.
pub fn fill(table: &Table, came_from: BySeat<Seat>, rng: &mut impl Rng) -> Vec<Event> {
    let mut draws = vec![Draw::default()];
    for seat in Seat::ALL.into_iter().filter(|&seat| table.chairs[seat].is_none()) {
        draws = draws.into_iter().flat_map(|draw| with_each_free_player(table, draw, seat)).collect();
    }
    draws.shuffle(rng);
    let best = draws.into_iter().min_by_key(|draw| faults(table, draw, came_from)).unwrap_or_default();
    let seated = |seat| Some(Event::Seated { seat, occupant: Some(Occupant::computer(best[seat]?)) });
    Seat::ALL.into_iter().filter_map(seated).collect()
}

fn with_each_free_player(table: &Table, draw: Draw, seat: Seat) -> impl Iterator<Item = Draw> {
    let is_drawn = move |id| draw.0.iter().flatten().any(|drawn| drawn.id == id);
    // A server has few rated places for players that search, and "Play now" has no other choice to offer.
    let may_search = !(table.terms.rated && table.policy().start == Start::WhenFull);
    CAST.iter()
        .filter(move |it| !is_seated(table, it) && !is_drawn(it.id) && (may_search || !it.searches()))
        .map(move |character| {
            let mut draw = draw;
            draw[seat] = Some(character);
            draw
        })
}

/// The worst first: straying from the table's level, giving a person the weakest computer player as partner,
/// and uneven sides.
fn faults(table: &Table, draw: &Draw, came_from: BySeat<Seat>) -> (u8, bool, u32) {
    let level = table.terms.level;
    let astray = draw.0.iter().flatten().filter_map(|drawn| Some(drawn.level.abs_diff(level?))).sum();
    let computers =
        came_from.map(|seat| draw[seat].or_else(|| table.chairs[seat].as_ref()?.occupant.character()));
    let ratings = computers.map(|computer| computer.map_or_else(|| person(level), |it| it.rating));
    let lets_down = |seat: Seat| {
        let is_outplayed_by = |other: Seat| computers[other].is_some() && ratings[other] > ratings[seat];
        draw[came_from[seat]].is_some()
            && computers[seat.partner()].is_none()
            && [seat.left(), seat.right()].into_iter().all(is_outplayed_by)
    };
    let [north, east, south, west] = ratings.0;
    let gap = (north + south - east - west).abs() as u32;
    (astray, Seat::ALL.into_iter().any(lets_down), gap.max(EVEN))
}

/// People are taken to play at the level that they chose, or else like a newcomer.
fn person(level: Option<u8>) -> f64 {
    let peers: Vec<f64> = CAST.iter().filter(|it| Some(it.level) == level).map(|it| it.rating).collect();
    if peers.is_empty() { Rating::default().value } else { peers.iter().sum::<f64>() / peers.len() as f64 }
}
