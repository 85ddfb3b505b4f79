//! What a group's host can do.

use rand::CryptoRng;
use whist_rules::{BySeat, Seat};

use super::{LONGEST_CALL_LINK, LONGEST_TABLE_NAME};
use crate::{
    Cause, Deals, Entry, Name, Occupant, People, PlayerId, Refusal, Stage, Table, draw,
    log::{Event, Group, GroupEvent, Invitation, Until},
    protocol::Action,
    seating,
};

fn check_host(table: &Table, player: PlayerId) -> Result<(), Refusal> {
    if table.host == Some(player) {
        Ok(())
    } else {
        Err(Cause::Forbidden.because("Only the host can do that."))
    }
}

/// Says whether the command needs a new link and code.
pub fn check_may_invite(table: &Table, player: PlayerId, action: &Action) -> Result<bool, Refusal> {
    let policy = table.policy();
    let fault = match action {
        Action::ChangeLink if table.group.is_none() => "This table has no lasting link.",
        Action::ChangeLink => return check_host(table, player).map(|()| true),
        Action::Invite if table.group.is_some() => return Ok(false),
        Action::Invite if policy.entry == Entry::Anyone => "This table is already open to everyone.",
        Action::Invite if policy.entry == Entry::Booked => "The organiser of the night says who sits here.",
        Action::Invite if table.has_ended() => "This match is over.",
        Action::Invite if policy.entry == Entry::Nobody && table.terms.rated => {
            "Friends cannot join a rated match once it has begun."
        }
        Action::Invite if policy.is_contest() => "These cards are for you alone to play.",
        Action::Invite if policy.deals != Deals::Shuffled => {
            "Friends cannot join a deal that you have chosen."
        }
        Action::Invite => return check_host(table, player).map(|()| true),
        _ => return Ok(false),
    };
    Err(Cause::Illegal.because(fault))
}

pub fn invite(
    table: &Table,
    player: PlayerId,
    action: &Action,
    fresh: Option<&Invitation>,
) -> Result<Vec<Event>, Refusal> {
    let is_needed = check_may_invite(table, player, action)?;
    let Some(invitation) = fresh.filter(|_| is_needed).cloned() else { return Ok(Vec::new()) };
    if table.group.is_some() {
        return Ok(vec![GroupEvent::LinkChanged(invitation).into()]);
    }
    let mut group = Group::new(table.id, invitation, player);
    if table.policy().entry == Entry::Invited {
        group.address_invites = Until::End;
    }
    for player in table.held.0.into_iter().flatten() {
        group.enrol(player);
    }
    Ok(vec![GroupEvent::Gathered(Box::new(group)).into()])
}

/// Gives a member a seat at a waiting table. Whoever had it goes to the bench.
pub fn place(
    table: &Table,
    people: &People,
    host: PlayerId,
    player: PlayerId,
    seat: Seat,
) -> Result<Vec<Event>, Refusal> {
    check_host(table, host)?;
    if table.stage() != Stage::Waiting {
        return Err(Cause::Late.because("The match has already begun."));
    }
    if !table.is_member(player) {
        return Err(Cause::Late.because("That person is no longer at this table."));
    }
    if table.terms.rated && !people.existing(player)?.account {
        return Err(seating::needs_account(&people.name(player)));
    }
    Ok(vec![match table.seat_of(player) {
        Some(from) => Event::Swapped { a: from, b: seat },
        None => Event::Seated { seat, occupant: Some(Occupant::Person(player)) },
    }])
}

/// A match that its players have left would otherwise hold the group's link for ever.
pub fn give_up(table: &Table, host: PlayerId) -> Result<Vec<Event>, Refusal> {
    check_host(table, host)?;
    match table.stage() {
        Stage::Playing if table.is_paused() => Ok(vec![Event::Closed]),
        Stage::Playing => Err(Cause::Forbidden.because("This match is being played.")),
        _ => Ok(Vec::new()),
    }
}

/// In a match, a computer player takes their seat. With nobody left to play it, the match is given up.
pub fn remove(
    table: &Table,
    host: PlayerId,
    player: PlayerId,
    rng: &mut impl CryptoRng,
) -> Result<Vec<Event>, Refusal> {
    check_host(table, host)?;
    if player == host || table.group.as_ref().is_some_and(|group| group.founder == player) {
        return Err(Cause::Illegal.because("The host and whoever opened this table cannot be removed."));
    }
    if !table.is_member(player) && table.knock_of(player).is_none() {
        return Ok(Vec::new());
    }
    let mut events = vec![GroupEvent::Removed { player }.into()];
    let Some(seat) = table.seat_of(player).filter(|_| !table.has_ended()) else { return Ok(events) };
    events.push(Event::Seated { seat, occupant: None });
    if table.stage() == Stage::Playing {
        if table.terms.rated {
            return Err(Cause::Forbidden.because("Nobody can be removed from a rated match before its end."));
        }
        events.extend(draw::fill(&table.after(&events, 0)?, BySeat(Seat::ALL), rng));
        events.extend((table.people().count() == 1).then_some(Event::Closed));
    }
    Ok(events)
}

pub fn describe(table: &Table, host: PlayerId, name: &str, call: &str) -> Result<Vec<Event>, Refusal> {
    check_host(table, host)?;
    let name = Some(name).filter(|name| !name.trim().is_empty());
    let name = name.map(|name| Name::parse_up_to(name, LONGEST_TABLE_NAME)).transpose()?;
    let call = Some(call.trim()).filter(|call| !call.is_empty()).map(call_link).transpose()?;
    Ok(vec![GroupEvent::Described { name: name.map(|name| name.to_string()), call }.into()])
}

/// People leave out the `https://`, or paste a whole invitation. Any other kind of address could run a script.
fn call_link(text: &str) -> Result<String, Refusal> {
    const SCHEME: &str = "https://";
    let after_scheme = text.to_ascii_lowercase().find(SCHEME).map(|at| &text[at + SCHEME.len()..]);
    let rest = after_scheme.map_or(text, |rest| rest.split_whitespace().next().unwrap_or_default());
    let host = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let is_host = name.contains('.') && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-'));
    if !is_host || rest.contains(|c: char| c.is_whitespace() || c.is_control()) {
        Err(Cause::Malformed.because("That is not a link to a call. It should begin with https://."))
    } else if SCHEME.len() + rest.chars().count() > LONGEST_CALL_LINK {
        Err(Cause::Malformed.because(format!("A link can have at most {LONGEST_CALL_LINK} characters.")))
    } else {
        Ok(format!("{SCHEME}{rest}"))
    }
}

#[test]
fn a_call_is_an_https_link_however_it_was_pasted() {
    for (text, link) in [
        ("https://meet.example.org/abc?pwd=X", Some("https://meet.example.org/abc?pwd=X")),
        ("meet.example.org:8443/abc", Some("https://meet.example.org:8443/abc")),
        ("Join our call\nHTTPS://example.org/j/12 Passcode: 7", Some("https://example.org/j/12")),
        ("javascript:alert(1)//example.org", None),
        ("http://example.org", None),
        ("https://bank.example@example.org", None),
        ("ask Ann. She has it", None),
        (&format!("example.org/{}", "x".repeat(300)), None),
    ] {
        assert_eq!(call_link(text).ok().as_deref(), link, "{text}");
    }
}
