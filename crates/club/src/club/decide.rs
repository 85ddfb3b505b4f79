//! What a command adds to a club's log.

use std::collections::HashSet;

use whist_table::{Cause, Name, PlayerId, Refusal};

use super::{Actor, Club, Event, Member, Season};
use crate::{
    ClubId, MemberId, Night,
    limits::{LONGEST_TITLE, MOST_MEMBERS, MOST_NIGHTS, MOST_ORGANISERS, MOST_REQUESTS, MOST_SEASONS},
    log::{already_done, illegal, organisers_only},
    sheet,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Name(String),
    AddOrganiser(PlayerId),
    RemoveOrganiser(PlayerId),
    AddMembers(Vec<Name>),
    Rename(MemberId, Name),
    Remove(MemberId),
    /// The caller has asked [`check_apart`].
    Merge {
        member: MemberId,
        into: MemberId,
    },
    /// The only command that is not for organisers alone.
    Ask(MemberId),
    Grant(PlayerId, MemberId),
    Decline(PlayerId),
    Release(MemberId),
    Season(u32, Season),
}

/// The name of a club, a night or a season.
pub fn title(text: &str) -> Result<String, Refusal> {
    Ok(Name::parse_up_to(text, LONGEST_TITLE)?.to_string())
}

pub fn found(id: ClubId, name: &str, by: PlayerId) -> Result<Vec<Event>, Refusal> {
    Ok(vec![Event::Founded { id, name: title(name)?, by }])
}

pub fn decide(club: &Club, by: Actor, command: &Command) -> Result<Vec<Event>, Refusal> {
    if !club.is_organiser(by) && !matches!(command, Command::Ask(_)) {
        return Err(organisers_only());
    }
    let event = match *command {
        Command::Name(ref name) => match title(name)? {
            name if name == club.name => return Err(already_done()),
            name => Event::Named { name },
        },
        Command::AddOrganiser(player) if club.organisers.contains(&player) => {
            return Err(Cause::Repeated.because("They are an organiser already."));
        }
        Command::AddOrganiser(_) if club.organisers.len() >= MOST_ORGANISERS => {
            return illegal(format!("A club can have at most {MOST_ORGANISERS} organisers."));
        }
        Command::AddOrganiser(player) => Event::OrganiserAdded { player },
        Command::RemoveOrganiser(player) if !club.organisers.contains(&player) => return Err(already_done()),
        Command::RemoveOrganiser(_) if club.organisers.len() == 1 => {
            return illegal("A club needs an organiser. Add another one first.");
        }
        Command::RemoveOrganiser(player) => Event::OrganiserRemoved { player },
        Command::AddMembers(ref names) => return add_members(club, names),
        Command::Rename(member, ref name) => rename(club, listed(club, member)?, name)?,
        Command::Remove(member) if club.member(member).is_some_and(|it| it.removed) => {
            return Err(already_done());
        }
        Command::Remove(member) => Event::Removed { member: listed(club, member)?.id },
        Command::Merge { member, into } => merge(club, member, into)?,
        Command::Ask(member) => ask(club, by, listed(club, member)?)?,
        Command::Grant(player, member) if club.requests.contains(&(player, member)) => {
            Event::Claimed { member, player: Some(player) }
        }
        Command::Decline(player) if club.requests.iter().any(|&(it, _)| it == player) => {
            Event::Declined { player }
        }
        Command::Grant(..) | Command::Decline(_) => {
            return Err(Cause::Late.because("That request has already been answered or changed."));
        }
        Command::Release(member) => match club.member(member) {
            Some(&Member { id, player: Some(_), .. }) => Event::Claimed { member: id, player: None },
            _ => return Err(already_done()),
        },
        Command::Season(number, ref season) => change_season(club, number, season)?,
    };
    Ok(vec![event])
}

/// The members who have these names, and the events that add those who are new or bring them back.
pub fn enrol(club: &Club, names: &[Name]) -> Result<(Vec<MemberId>, Vec<Event>), Refusal> {
    if names.len() > MOST_MEMBERS {
        return too_many_members();
    }
    let (mut ids, mut events, mut keys) = (Vec::new(), Vec::new(), HashSet::new());
    let mut next = club.members.len();
    for name in names {
        check_not_reserved(name)?;
        let known = club.named(name);
        if !keys.insert(known.map_or_else(|| name.key(), |member| member.key.clone())) {
            return illegal(format!(
                "“{name}” is in the list twice. If they are two people, add a surname or an initial to one."
            ));
        }
        let member = known.map_or(MemberId(next as u32), |member| member.id);
        next += usize::from(known.is_none());
        if known.is_none_or(|member| member.removed) {
            events.push(Event::Member { member, name: known.map_or(name.to_string(), |it| it.name.clone()) });
        }
        ids.push(member);
    }
    if next > MOST_MEMBERS { too_many_members() } else { Ok((ids, events)) }
}

/// What follows when a person deletes their account, and the members whose names are then to be erased from the
/// earlier steps.
pub fn forget(club: &Club, player: PlayerId) -> (Vec<Event>, Vec<MemberId>) {
    let mut events = vec![Event::OrganiserRemoved { player }, Event::Declined { player }];
    let Some(&Member { id: member, .. }) = club.claimed_by(player) else { return (events, Vec::new()) };
    events.extend([
        Event::Claimed { member, player: None },
        Event::Member { member, name: member.former_name() },
        Event::Removed { member },
    ]);
    (events, club.members.iter().map(|it| it.id).filter(|&id| club.same_as(id) == member).collect())
}

/// What follows when a guest signs in: the account takes their claim or their request, unless it has a name here.
pub fn hand_over(club: &Club, guest: PlayerId, account: PlayerId) -> Vec<Event> {
    let heir = club.claimed_by(account).is_none().then_some(account);
    let claim = club.claimed_by(guest).map(|member| Event::Claimed { member: member.id, player: heir });
    let asked = club.requests.iter().find(|&&(player, _)| player == guest);
    let request = asked.zip(heir).map(|(&(_, member), player)| Event::Asked { member, player });
    claim.into_iter().chain(asked.map(|_| Event::Declined { player: guest })).chain(request).collect()
}

/// Two names that were at one night are two people.
pub fn check_apart<'a>(
    club: &Club,
    mut nights: impl Iterator<Item = &'a Night>,
    both: [MemberId; 2],
) -> Result<(), Refusal> {
    let was_at = |night: &Night, id| {
        let seated = night.rounds.iter().flat_map(|round| round.members());
        let due = night.present.iter().copied().filter(|_| !night.finished);
        seated.chain(due).any(|it| club.same_as(it) == id)
    };
    match nights.find(|night| both.iter().all(|&id| was_at(night, id))) {
        Some(night) => {
            illegal(format!("Both were at “{}”, so they cannot be one person.", night.terms.title))
        }
        None => Ok(()),
    }
}

impl MemberId {
    /// Stands in the results for someone who has deleted their account.
    pub fn former_name(self) -> String {
        format!("Former member {}", self.0 + 1)
    }
}

fn check_not_reserved(name: &Name) -> Result<(), Refusal> {
    if name.key() != sheet::COMPUTER {
        return Ok(());
    }
    illegal(format!("“{name}” stands for a computer player on the result sheet. Please choose another name."))
}

fn too_many_members<T>() -> Result<T, Refusal> {
    illegal(format!("A club can have at most {MOST_MEMBERS} members, past and present."))
}

fn listed(club: &Club, id: MemberId) -> Result<&Member, Refusal> {
    let member = club.members.get(id.0 as usize).filter(|member| !member.removed);
    member.ok_or_else(|| Cause::Late.because("That person is no longer on the list of members."))
}

fn taken<T>(other: &Member) -> Result<T, Refusal> {
    let tense = if other.removed { "has had" } else { "already has" };
    illegal(format!(
        "The club {tense} a member called “{}”. If this is someone else, add a surname or an initial.",
        other.name
    ))
}

fn add_members(club: &Club, names: &[Name]) -> Result<Vec<Event>, Refusal> {
    let (_, events) = enrol(club, names)?;
    match names.iter().find_map(|name| club.named(name).filter(|member| !member.removed)) {
        Some(other) => taken(other),
        None if events.is_empty() => illegal("Please type at least one name."),
        None => Ok(events),
    }
}

fn rename(club: &Club, member: &Member, name: &Name) -> Result<Event, Refusal> {
    check_not_reserved(name)?;
    match club.named(name) {
        Some(other) if other.id != member.id => taken(other),
        _ if member.name == name.as_str() => Err(already_done()),
        _ => Ok(Event::Member { member: member.id, name: name.to_string() }),
    }
}

fn merge(club: &Club, member: MemberId, into: MemberId) -> Result<Event, Refusal> {
    if club.same_as(member) == club.same_as(into) {
        return Err(already_done());
    }
    if listed(club, member)?.player.and(listed(club, into)?.player).is_some() {
        return illegal("Two different people have claimed those names. Free one of the names first.");
    }
    Ok(Event::Merged { member, into })
}

fn ask(club: &Club, by: Actor, member: &Member) -> Result<Event, Refusal> {
    let Actor { player, .. } = by;
    if let Some(own) = club.claimed_by(player) {
        return Err(Cause::Repeated.because(format!("You are already “{}” in this club.", own.name)));
    }
    if member.player.is_some() {
        return illegal("Someone else has that name. If it is yours, please ask an organiser to free it.");
    }
    if club.is_organiser(by) {
        Ok(Event::Claimed { member: member.id, player: Some(player) })
    } else if club.requests.contains(&(player, member.id)) {
        Err(Cause::Repeated.because("You have already asked. An organiser will answer."))
    } else if club.requests.len() >= MOST_REQUESTS {
        illegal(format!("{MOST_REQUESTS} people are waiting for an organiser’s answer, which is the limit."))
    } else {
        Ok(Event::Asked { member: member.id, player })
    }
}

fn change_season(club: &Club, number: u32, season: &Season) -> Result<Event, Refusal> {
    let season = Season { name: title(&season.name)?, best: season.best };
    if club.seasons.get(number as usize) == Some(&season) {
        return Err(already_done());
    }
    if number as usize > club.seasons.len() || number as usize >= MOST_SEASONS {
        return illegal(format!("A club can have at most {MOST_SEASONS} seasons, each after the last."));
    }
    if season.best.is_some_and(|best| !(1..=MOST_NIGHTS).contains(&(best as usize))) {
        return illegal(format!(
            "From 1 to {MOST_NIGHTS} nights can count. Leave the box empty to count them all."
        ));
    }
    Ok(Event::Season { season: number, name: season.name, best: season.best })
}
