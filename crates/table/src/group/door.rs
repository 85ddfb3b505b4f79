//! Coming in: by the link before the start, and by knocking after it.

use whist_rules::Seat;

use super::{Knock, MOST_MEMBERS, Viewer, not_a_member};
use crate::{
    Cause, Name, Occupant, People, Player, PlayerId, Refusal, Stage, Table,
    log::{Event, GroupEvent, Key},
    protocol::{KnockAnswer, Standing},
    seating,
};

pub const MOST_KNOCKS: usize = 8;
/// In one match.
pub const MOST_DECLINES: usize = 3;

pub fn join(
    table: &Table,
    people: &People,
    id: PlayerId,
    key: Option<Key>,
    wanted: Option<Seat>,
) -> Result<Vec<Event>, Refusal> {
    if table.seat_of(id).is_some() && wanted.is_none() && table.is_member(id) {
        return Ok(Vec::new());
    }
    if !table.invites(Viewer { player: Some(id), key }) {
        return Err(not_a_member());
    }
    let player = people.existing(id)?;
    let is_member = table.is_member(id);
    if !is_member && table.onlookers.bench.len() + 4 >= MOST_MEMBERS {
        return Err(
            Cause::TooMany.because(format!("A table has room for {MOST_MEMBERS} people, with its bench."))
        );
    }
    let to_bench =
        || Ok((!is_member).then_some(GroupEvent::Joined { player: id }.into()).into_iter().collect());
    match table.stage() {
        _ if wanted.is_some() => Ok(vec![seating::sit(table, player, wanted)?]),
        Stage::Waiting if table.terms.rated && !player.account && is_member => to_bench(),
        Stage::Waiting => before_the_start(table, people, player),
        Stage::Playing if table.terms.rated && is_member => to_bench(),
        Stage::Playing if table.terms.rated => Err(Cause::Late
            .because("This rated match has already begun. You can watch, and join when it is over.")),
        Stage::Playing => match namesake(table, people, player)? {
            None if is_member && free_seat(table, id).is_none() => to_bench(),
            claims => knock(table, id, claims),
        },
        Stage::Over | Stage::Closed => to_bench(),
    }
}

fn before_the_start(table: &Table, people: &People, player: &Player) -> Result<Vec<Event>, Refusal> {
    let is_own = |held: &Option<PlayerId>| *held == Some(player.id);
    if !table.terms.rated && !table.held.0.iter().any(is_own) {
        let is_away = |&id: &PlayerId| !table.is_present(id);
        let can_answer = table.people().any(|(_, id)| table.is_present(id));
        if let Some(away) =
            namesake(table, people, player).ok().flatten().filter(|id| is_away(id) && can_answer)
        {
            return knock(table, player.id, Some(away));
        }
        // No cards are at stake, and a guest who comes back on another device has only the name.
        let is_theirs = |&seat: &Seat| {
            let holder = table.held[seat].filter(is_away).and_then(|id| people.player(id));
            holder.is_some_and(|holder| !holder.account && have_one_name(holder, player))
        };
        if let Some(seat) = Seat::ALL.into_iter().find(is_theirs) {
            return Ok(vec![Event::Seated { seat, occupant: Some(Occupant::Person(player.id)) }]);
        }
    }
    match seating::sit(table, player, None) {
        Err(refusal) if refusal.cause == Cause::Late => {
            Ok(vec![GroupEvent::Joined { player: player.id }.into()])
        }
        seated => Ok(vec![seated?]),
    }
}

pub fn have_one_name(a: &Player, b: &Player) -> bool {
    let key =
        |player: &Player| Name::parse(&player.name).ok().filter(|_| !player.deleted).map(|name| name.key());
    key(a).is_some_and(|a| Some(a) == key(b))
}

/// The seated guest who has this player's name; of two, one who is away.
fn namesake(table: &Table, people: &People, player: &Player) -> Result<Option<PlayerId>, Refusal> {
    let seated = table.people().filter_map(|(_, id)| people.player(id));
    let namesakes = seated.filter(|other| other.id != player.id && have_one_name(other, player));
    match namesakes.min_by_key(|other| (other.account, table.is_present(other.id))) {
        Some(other) if other.account => Err(Cause::SignIn.because(format!(
            "{} plays with an account. If that is you, sign in. If not, please give another name.",
            other.name
        ))),
        other => Ok(other.map(|other| other.id)),
    }
}

fn knock(table: &Table, player: PlayerId, claims: Option<PlayerId>) -> Result<Vec<Event>, Refusal> {
    let onlookers = &table.onlookers;
    if table.knock_of(player).is_some_and(|knock| knock.claims == claims) {
        return Ok(Vec::new());
    }
    if onlookers.declined.iter().filter(|&&declined| declined == player).count() >= MOST_DECLINES {
        return Err(Cause::Forbidden
            .because("The players have said no for now. You can watch, and join when the match is over."));
    }
    if onlookers.knocks.len() >= MOST_KNOCKS {
        return Err(Cause::TooMany.because(format!(
            "{MOST_KNOCKS} people are already waiting to be let in. Please try again soon."
        )));
    }
    if let Some(seat) = claims.and_then(|guest| table.seat_of(guest)) {
        check_one_seat(table, player, seat)?;
    }
    Ok(vec![GroupEvent::Knocked { player, claims }.into()])
}

fn check_one_seat(table: &Table, player: PlayerId, seat: Seat) -> Result<(), Refusal> {
    if table.seat_of(player).is_some() || table.has_held_another_seat(player, seat) {
        return Err(Cause::Forbidden
            .because("You have seen another seat’s cards in this hand. Please wait for the next."));
    }
    Ok(())
}

/// A computer's seat that this player may take in a match; a person's partner before any other.
fn free_seat(table: &Table, player: PlayerId) -> Option<Seat> {
    let is_person = |seat: Seat| table.chairs[seat].as_ref().is_some_and(|chair| chair.person().is_some());
    let free =
        Seat::ALL.into_iter().filter(|&seat| !is_person(seat) && !table.has_held_another_seat(player, seat));
    free.min_by_key(|seat| !is_person(seat.partner()))
}

pub fn answer(
    table: &Table,
    by: PlayerId,
    player: PlayerId,
    answer: KnockAnswer,
) -> Result<Vec<Event>, Refusal> {
    if table.seat_of(by).is_none() {
        return Err(Cause::Forbidden.because("Only someone with a seat can answer the door."));
    }
    // Several people may answer at once.
    let Some(knock) = table.knock_of(player) else { return Ok(Vec::new()) };
    let claimed = knock.claims.filter(|&guest| table.seat_of(guest).is_some());
    Ok(match answer {
        KnockAnswer::Decline => vec![GroupEvent::Declined { player }.into()],
        KnockAnswer::Admit if claimed.is_some_and(|guest| guest != by && table.is_present(guest)) => {
            (!knock.admitted).then_some(GroupEvent::Admitted { player }.into()).into_iter().collect()
        }
        KnockAnswer::Admit => vec![let_in(table, knock)],
        KnockAnswer::AdmitAsNew => vec![let_in(table, &Knock { claims: None, ..*knock })],
    })
}

/// To the seat that they claim, else to a free one, else to the bench.
pub fn let_in(table: &Table, &Knock { player, claims, .. }: &Knock) -> Event {
    let claimed = claims
        .and_then(|guest| table.seat_of(guest))
        .filter(|&seat| check_one_seat(table, player, seat).is_ok());
    let free = match table.stage() {
        Stage::Waiting => seating::free_seat(table, player),
        _ => free_seat(table, player),
    };
    match (claimed, free) {
        _ if table.has_ended() || table.terms.rated => GroupEvent::Joined { player }.into(),
        (Some(seat), _) => GroupEvent::HandedOver { seat, to: player }.into(),
        (None, Some(seat)) => Event::Seated { seat, occupant: Some(Occupant::Person(player)) },
        (None, None) => GroupEvent::Joined { player }.into(),
    }
}

fn former_seat(table: &Table, player: PlayerId) -> Option<Seat> {
    let mut chairs = table.occupied().filter(|_| !table.has_ended() && !table.terms.rated);
    chairs.find(|(_, chair)| chair.earlier.contains(&player)).map(|(seat, _)| seat)
}

pub fn reclaim(table: &Table, player: PlayerId) -> Result<Vec<Event>, Refusal> {
    match former_seat(table, player) {
        None if table.seat_of(player).is_some() => Ok(Vec::new()),
        None => Err(Cause::Illegal.because("You have no seat to take back.")),
        Some(seat) => check_one_seat(table, player, seat)
            .map(|()| vec![GroupEvent::HandedOver { seat, to: player }.into()]),
    }
}

/// Where a viewer stands, and whether "Join" would do anything for them.
pub fn standing(table: &Table, people: &People, viewer: Viewer) -> (Standing, bool) {
    let is = |test: &dyn Fn(PlayerId) -> bool| viewer.player.is_some_and(test);
    let standing = match viewer.player.and_then(|player| table.knock_of(player)) {
        _ if is(&|id| table.seat_of(id).is_some() && table.is_of_company(id)) => Standing::Seated,
        Some(knock) if knock.admitted => Standing::Admitted,
        Some(_) => Standing::Knocking,
        None if is(&|id| former_seat(table, id).is_some()) => Standing::Displaced,
        None if is(&|id| table.is_member(id)) => Standing::Bench,
        None if is(&|id| table.group.as_ref().is_some_and(|group| group.removed.contains(&id))) => {
            Standing::Removed
        }
        None if is(&|id| table.onlookers.declined.contains(&id)) => Standing::Declined,
        None => Standing::Watching,
    };
    let can_join = match (standing, viewer.player) {
        _ if table.rematch.is_some() => false,
        (Standing::Bench, Some(id)) => join(table, people, id, None, None)
            .is_ok_and(|events| events.iter().any(|event| !is_to_bench(event))),
        (Standing::Watching | Standing::Declined, _) if table.group.is_some() => {
            table.invites(viewer) && !(table.terms.rated && table.stage() == Stage::Playing)
        }
        (Standing::Watching, _) => table.stage() == Stage::Waiting && table.people().count() < 4,
        _ => false,
    };
    (standing, can_join)
}

fn is_to_bench(event: &Event) -> bool {
    matches!(event, Event::Group(GroupEvent::Joined { .. }))
}
