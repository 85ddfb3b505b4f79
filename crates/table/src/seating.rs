//! Filling a waiting table and starting its match.

use rand::CryptoRng;
use whist_players::{CAST, Character};
use whist_rules::{BySeat, Cut, Dealing, Illegal, Match, Salt, Seat};

use crate::{
    Cause, Chair, Deals, Occupant, Player, PlayerId, Policy, Refusal, Stage, Table, TableKind, draw,
    log::{Event, Terms},
};

/// The first two people to arrive sit down as partners.
const SEATING_ORDER: [Seat; 4] = [Seat::South, Seat::North, Seat::West, Seat::East];

pub fn check_terms(terms: Terms, kind: TableKind) -> Result<(), Refusal> {
    let needs_clock = Policy::of(kind, terms.rated, Deals::Shuffled).clock.is_some();
    let fault = match terms {
        Terms { clock: Some(seconds), .. } if !(10..=300).contains(&seconds) => {
            "The turn clock must be from 10 to 300 seconds."
        }
        Terms { clock: None, .. } if needs_clock => "Public and rated tables need a turn clock.",
        Terms { rated: true, rules, .. } if rules.has_house_rules() => {
            "A rated match cannot have house rules."
        }
        Terms { rated: true, cut_for_partners: false, .. } => "A rated match must cut for partners.",
        Terms { level: Some(level), .. } if CAST.iter().all(|character| character.level != level) => {
            "There are no computer players at that level."
        }
        _ => return Ok(()),
    };
    Err(Cause::Illegal.because(fault))
}

pub fn character(id: &str) -> Result<&'static Character, Refusal> {
    whist_players::character(id)
        .ok_or_else(|| Cause::Malformed.because("There is no computer player of that name."))
}

pub fn is_seated(table: &Table, character: &Character) -> bool {
    table
        .occupied()
        .any(|(_, chair)| chair.occupant.character().is_some_and(|seated| seated.id == character.id))
}

/// Seats a newcomer: where they ask, or else in a free seat.
pub fn sit(table: &Table, player: &Player, wanted: Option<Seat>) -> Result<Event, Refusal> {
    if table.stage() != Stage::Waiting {
        return Err(Cause::Late.because("This match has already begun. You can watch it."));
    }
    if table.terms.rated && !player.account {
        return Err(Cause::Forbidden
            .because("Rated matches are for players with an account. Sign in or sign up first."));
    }
    let seat = match wanted {
        Some(seat) => Some(seat)
            .filter(|&seat| is_free(table, seat, player.id))
            .ok_or("Someone has just taken that seat."),
        None => free_seat(table, player.id).ok_or("This table is full. You can watch."),
    };
    let seat = seat.map_err(|message| Cause::Late.because(message))?;
    Ok(match table.seat_of(player.id) {
        Some(current) => Event::Swapped { a: current, b: wanted.unwrap_or(current) },
        None => Event::Seated { seat, occupant: Some(Occupant::Person(player.id)) },
    })
}

fn is_free(table: &Table, seat: Seat, player: PlayerId) -> bool {
    let person = table.chairs[seat].as_ref().and_then(Chair::person);
    person.is_none() && table.held[seat].is_none_or(|held| held == player)
}

/// At a waiting table: the seat that is kept for the player, else an empty one, else a computer's.
pub fn free_seat(table: &Table, player: PlayerId) -> Option<Seat> {
    let free = SEATING_ORDER.into_iter().filter(|&seat| is_free(table, seat, player));
    free.min_by_key(|&seat| (table.held[seat].is_none(), table.chairs[seat].is_some()))
}

pub fn needs_account(name: &str) -> Refusal {
    Cause::Illegal.because(format!("Rated matches are for players with an account, and {name} has none."))
}

/// Empties a seat, and closes the table behind its last person unless a group may come back to it.
pub fn unseat(table: &Table, seat: Seat) -> Vec<Event> {
    let mut events = vec![Event::Seated { seat, occupant: None }];
    if table.group.is_none() && table.people().all(|(taken, _)| taken == seat) {
        events.push(Event::Closed);
    }
    events
}

/// Fills the table, cuts, and deals the first hand.
pub fn start(table: &Table, rng: &mut impl CryptoRng) -> Vec<Event> {
    let (cut, came_from) = if table.terms.cut_for_partners {
        Cut::for_partners(rng)
    } else {
        (Cut::for_deal(rng), BySeat(Seat::ALL))
    };
    let mut events = draw::fill(table, came_from, rng);
    let dealing = Match::new(table.terms.rules, cut.dealer).shuffle(rng);
    events.extend([
        Event::Started { came_from, dealer: cut.dealer, cut: Some(cut) },
        dealt(dealing, false, rng),
    ]);
    events
}

/// Gives up the hand in play for `seat`, and deals again.
pub fn throw_in(
    table: &Table,
    seat: Seat,
    command: Option<u32>,
    rng: &mut impl CryptoRng,
) -> Result<Vec<Event>, Illegal> {
    let mut game = table.game.clone().filter(|_| table.may_throw_in(seat)).ok_or(Illegal::NoRedeal)?;
    game.throw_in(seat)?;
    Ok(vec![Event::ThrownIn { seat, command }, dealt(game.shuffle(rng), false, rng)])
}

pub fn dealt(dealing: Dealing, known: bool, rng: &mut impl CryptoRng) -> Event {
    Event::Dealt { dealing, salt: Salt::random(rng), known }
}
