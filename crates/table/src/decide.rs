//! What a player's command adds to the log, or why it is refused.

use rand::CryptoRng;
use whist_rules::{Bid, Call, Illegal, Seat};

use crate::{
    Cause, Chair, Entry, MatchId, Occupant, People, PlayerId, Refusal, Stage, Start, Table, duty, group,
    log::{Contest, Event},
    protocol::{Action, Command},
    put_away, seating,
};

/// The rules have the last word when the events are applied.
pub fn decide(
    table: &Table,
    people: &People,
    player: PlayerId,
    command: &Command,
    now: i64,
    rng: &mut impl CryptoRng,
) -> Result<Vec<Event>, Refusal> {
    match command.action {
        Action::Sit { seat } => sit(table, people, player, seat),
        Action::TakeBooked { seat } => take_booked(table, player, seat),
        Action::CallOff => Ok(Vec::from_iter((!table.has_ended()).then_some(Event::Closed))),
        _ if !table.is_of_company(player) => Err(no_seat()),
        Action::PlayAgain if table.policy().entry == Entry::Booked => {
            Err(Cause::Illegal.because("The organiser starts the next round."))
        }
        Action::PlayAgain if table.policy().is_contest() => {
            Err(Cause::Illegal.because("These cards can be played only once."))
        }
        Action::PlayAgain if !table.has_ended() => Err(Cause::Illegal.because("This match is not over.")),
        Action::PlayAgain if table.rematch.is_some() => Ok(Vec::new()),
        Action::PlayAgain => Ok(vec![Event::Rematch { table: MatchId::random(rng), by: player }]),
        Action::Start => start(table, people, player, now, rng),
        Action::Configure { .. } | Action::Swap { .. } | Action::Assign { .. } => {
            as_host(table, people, player, &command.action)
        }
        _ => from_a_seat(table, player, command, rng),
    }
}

fn from_a_seat(
    table: &Table,
    player: PlayerId,
    command: &Command,
    rng: &mut impl CryptoRng,
) -> Result<Vec<Event>, Refusal> {
    let seat = table.seat_of(player).ok_or_else(no_seat)?;
    let chair = table.chairs[seat].as_ref().expect("the seat is the sender's");
    let resumed = chair.covered.then_some(Event::Resumed { seat });
    match command.action {
        Action::Bid { .. } | Action::Play { .. } | Action::NextHand | Action::TakeBack | Action::Hint => {
            check_position(table, chair, command)?;
            Ok(resumed.into_iter().chain([at_play(table, seat, chair, command)?]).collect())
        }
        Action::ThrowIn => {
            check_position(table, chair, command)?;
            Ok(resumed.into_iter().chain(seating::throw_in(table, seat, Some(command.id), rng)?).collect())
        }
        Action::Resume => Ok(resumed.into_iter().collect()),
        Action::Leave | Action::Cover { .. } if table.policy().is_contest() => Ok(Vec::new()),
        Action::SignIn { player } if table.opening.contest == Some(Contest::Daily) => {
            Ok(vec![Event::SignedIn { seat, player }])
        }
        Action::Leave => Ok(match table.stage() {
            Stage::Waiting => seating::unseat(table, seat),
            Stage::Playing if !table.allows_help() => vec![Event::Covered { seat }],
            _ => Vec::new(),
        }),
        Action::PutAway => Ok(put_away::events(table, seat)),
        Action::Skip => Ok(Vec::new()),
        Action::Cover { seat } => cover(table, seat),
        _ => Err(Cause::Illegal.because("That can be done only at a private table.")),
    }
}

pub fn no_seat() -> Refusal {
    Cause::Forbidden.because("You have no seat at this table.")
}

fn sit(table: &Table, people: &People, id: PlayerId, wanted: Option<Seat>) -> Result<Vec<Event>, Refusal> {
    if table.seat_of(id).is_some() && wanted.is_none() {
        return Ok(Vec::new());
    }
    if table.policy().is_public() && table.people().any(|(_, other)| people.has_block_between(id, other)) {
        return Err(Cause::Forbidden.because("You cannot sit at this table. Please choose another."));
    }
    Ok(vec![seating::sit(table, people.existing(id)?, wanted)?])
}

fn take_booked(table: &Table, player: PlayerId, seat: Seat) -> Result<Vec<Event>, Refusal> {
    if table.has_ended() || table.seat_of(player) == Some(seat) {
        return Ok(Vec::new());
    }
    if table.has_held_another_seat(player, seat) {
        return Err(Cause::Forbidden.because(
            "You have seen another seat’s cards in this hand. Please try again after the next deal.",
        ));
    }
    Ok(vec![Event::Seated { seat, occupant: Some(Occupant::Person(player)) }])
}

fn check_all_have_accounts(table: &Table, people: &People) -> Result<(), Refusal> {
    match table.people().find(|&(_, id)| people.player(id).is_none_or(|player| !player.account)) {
        Some((_, guest)) => Err(seating::needs_account(&people.name(guest))),
        None => Ok(()),
    }
}

pub fn can_start(table: &Table, player: PlayerId, now: i64) -> bool {
    table.stage() == Stage::Waiting
        && match table.policy().start {
            Start::WhenFull => table.seat_of(player).is_some() && now >= table.since + duty::QUICK_WAIT,
            Start::AtOnce | Start::ByHost => table.host == Some(player),
        }
}

/// A rated match is dealt only to people who are connected.
fn start(
    table: &Table,
    people: &People,
    player: PlayerId,
    now: i64,
    rng: &mut impl CryptoRng,
) -> Result<Vec<Event>, Refusal> {
    if table.stage() != Stage::Waiting {
        return Err(already_begun());
    }
    if !can_start(table, player, now) {
        let why = if table.policy().has_host() {
            "Only the host can do that."
        } else {
            "We are still looking for other players."
        };
        return Err(Cause::Forbidden.because(why));
    }
    let mut events = group::fill_from_bench(table, people);
    for (seat, absent) in table.people().filter(|&(_, id)| table.terms.rated && !table.is_present(id)) {
        if table.policy().has_host() {
            return Err(Cause::Illegal.because(format!(
                "{} is not here, and a rated match is dealt only to those who are. Wait, or empty that seat.",
                people.name(absent)
            )));
        }
        events.push(Event::Seated { seat, occupant: None });
    }
    let seated = table.after(&events, now)?;
    if seated.people().next().is_none() {
        return Err(Cause::Illegal.because("Take a seat first."));
    }
    events.extend(seating::start(&seated, rng));
    Ok(events)
}

fn already_begun() -> Refusal {
    Cause::Late.because("The match has already begun.")
}

fn check_position(table: &Table, chair: &Chair, command: &Command) -> Result<(), Refusal> {
    if chair.last_command == Some(command.id) {
        return Err(Cause::Repeated.because("That move has already been made."));
    }
    match table.stage() {
        Stage::Waiting => Err(Cause::Illegal.because("The match has not begun.")),
        Stage::Over | Stage::Closed => Err(Cause::Late.because("The match is over.")),
        _ if command.position != table.position => {
            Err(Cause::Late.because("The play has moved on since then."))
        }
        _ => Ok(()),
    }
}

fn at_play(table: &Table, seat: Seat, chair: &Chair, command: &Command) -> Result<Event, Refusal> {
    let hand = table.hand().ok_or(Illegal::NoHand)?;
    let is_plain =
        |bid: Bid| [Call::Grand, Call::Low].iter().any(|&call| hand.view(seat).plain_bid(call) == bid);
    let id = command.id;
    match command.action {
        Action::Bid { bid } if table.terms.rated && hand.view(seat).is_to_bid() && !is_plain(bid) => {
            Err(Cause::Illegal.because("In a rated match you must lay the lowest card of the colour."))
        }
        Action::Bid { bid } => Ok(Event::Bid { seat, bid, command: Some(id) }),
        Action::Play { card } => Ok(Event::Played { seat, card, command: Some(id) }),
        Action::NextHand if !hand.is_over() => Err(Cause::Illegal.because("This hand is not finished.")),
        Action::NextHand if chair.ready => {
            Err(Cause::Repeated.because("You are ready; the others are not yet."))
        }
        Action::NextHand => Ok(Event::Ready { seat, command: id }),
        _ if table.policy().is_contest() => {
            Err(Cause::Forbidden.because("There are no hints or take-backs when results are compared."))
        }
        _ if !table.allows_help() => {
            Err(Cause::Forbidden.because("Hints and take-backs are for unrated play against the computer."))
        }
        Action::Hint if hand.awaits(seat) => Ok(Event::Hinted { seat }),
        Action::Hint => Err(Cause::Illegal.because("It is not your turn.")),
        _ => match table.take_back_point(seat) {
            Some(cards) => Ok(Event::TookBack { seat, cards: cards as u8, command: id }),
            None => Err(Cause::Illegal.because("You have no card to take back.")),
        },
    }
}

fn cover(table: &Table, seat: Seat) -> Result<Vec<Event>, Refusal> {
    match &table.chairs[seat] {
        _ if table.stage() != Stage::Playing => Err(Cause::Illegal.because("No match is in play.")),
        _ if table.terms.rated => {
            Err(Cause::Forbidden.because("In a rated match, only the clock can do that."))
        }
        Some(chair) if chair.link.is_some() => Err(Cause::Late.because("That player is here.")),
        Some(chair) if !chair.computer_plays() => Ok(vec![Event::Covered { seat }]),
        _ => Ok(Vec::new()),
    }
}

fn as_host(table: &Table, people: &People, player: PlayerId, action: &Action) -> Result<Vec<Event>, Refusal> {
    if table.stage() != Stage::Waiting {
        return Err(already_begun());
    }
    if !table.policy().has_host() || Some(player) != table.host {
        return Err(Cause::Forbidden.because("Only the host can do that."));
    }
    let event = match *action {
        Action::Configure { setup } => {
            if setup.rated {
                check_all_have_accounts(table, people)?;
            }
            seating::check_terms(setup.into(), table.opening.kind)?;
            Event::Configured { terms: setup.into() }
        }
        Action::Swap { a, b } => Event::Swapped { a, b },
        Action::Assign { seat, .. } if table.group.is_none() && table.seat_of(player) == Some(seat) => {
            return Err(Cause::Illegal.because("That is your own seat."));
        }
        Action::Assign { seat, computer: None } if table.held[seat].is_some() => {
            Event::Held { seat, player: None }
        }
        Action::Assign { seat, ref computer } => {
            let character = computer.as_deref().map(seating::character).transpose()?;
            if let Some(twin) = character.filter(|character| seating::is_seated(table, character)) {
                return Err(Cause::Illegal.because(format!("{} already has a seat.", twin.name)));
            }
            Event::Seated { seat, occupant: character.map(Occupant::computer) }
        }
        _ => return Err(Cause::Malformed.because("That is not a command for the host.")),
    };
    Ok(vec![event])
}
