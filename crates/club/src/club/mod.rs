//! A club: its organisers, members and seasons.

mod decide;
mod event;

pub use decide::{Command, check_apart, decide, enrol, forget, found, hand_over, title};
pub use event::Event;
use whist_table::{Name, PlayerId};

use crate::{ClubId, MemberId, log::Fold};

#[derive(Clone, Debug, PartialEq)]
pub struct Club {
    pub id: ClubId,
    pub name: String,
    pub organisers: Vec<PlayerId>,
    /// Everyone who ever was one, by id.
    pub members: Vec<Member>,
    /// Claims that wait for an organiser's consent.
    pub requests: Vec<(PlayerId, MemberId)>,
    /// Never empty. The last is the current one.
    pub seasons: Vec<Season>,
    pub seq: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    /// The same for names that count as one.
    key: String,
    /// The person whose name this is, with an organiser's consent.
    pub player: Option<PlayerId>,
    /// Off the list of members. Their results stay.
    pub removed: bool,
    merged_into: Option<MemberId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Season {
    pub name: String,
    /// How many of each member's nights count, if not all.
    pub best: Option<u32>,
}

/// Who is asking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub player: PlayerId,
    /// Owns the private game, and so organises all its clubs.
    pub owner: bool,
}

impl Club {
    pub fn is_organiser(&self, actor: Actor) -> bool {
        actor.owner || self.organisers.contains(&actor.player)
    }

    /// A night keeps the ids that it was played under, so this follows merges.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        let member = self.members.get(id.0 as usize)?;
        member.merged_into.map_or(Some(member), |into| self.members.get(into.0 as usize))
    }

    /// The id that a member has after any merges.
    pub fn same_as(&self, id: MemberId) -> MemberId {
        self.member(id).map_or(id, |member| member.id)
    }

    pub fn name_of(&self, id: MemberId) -> &str {
        self.member(id).map_or("?", |member| &member.name)
    }

    /// Today's members, by name.
    pub fn roster(&self) -> Vec<&Member> {
        let mut roster: Vec<_> = self.members.iter().filter(|member| !member.removed).collect();
        roster.sort_by_key(|member| &member.key);
        roster
    }

    /// Perhaps one who was removed. A name that was merged away leads to the member that it became.
    pub fn named(&self, name: &Name) -> Option<&Member> {
        let key = name.key();
        let namesakes = self.members.iter().filter(|member| member.key == key);
        self.member(namesakes.min_by_key(|member| member.merged_into.is_some())?.id)
    }

    pub fn claimed_by(&self, player: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player == Some(player))
    }

    pub fn current_season(&self) -> u32 {
        self.seasons.len() as u32 - 1
    }

    /// Every person whom the club refers to.
    pub fn people(&self) -> Vec<PlayerId> {
        let claims = self.members.iter().filter_map(|member| member.player);
        let requests = self.requests.iter().map(|&(player, _)| player);
        let mut people: Vec<_> = self.organisers.iter().copied().chain(claims).chain(requests).collect();
        people.sort();
        people.dedup();
        people
    }

    fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.get_mut(id.0 as usize)
    }

    fn remove(&mut self, id: MemberId) -> Option<Option<PlayerId>> {
        self.requests.retain(|&(_, member)| member != id);
        let member = self.member_mut(id)?;
        member.removed = true;
        Some(member.player)
    }
}

/// Replaces an item, or adds the next.
pub(crate) fn put<T>(list: &mut Vec<T>, index: usize, item: T) -> Option<()> {
    if index == list.len() {
        list.push(item);
    } else {
        *list.get_mut(index)? = item;
    }
    Some(())
}

impl Fold for Club {
    type Event = Event;

    fn begin(event: Event, _: i64) -> Option<Club> {
        let Event::Founded { id, name, by } = event else { return None };
        let seasons = vec![Season { name: "First season".into(), best: None }];
        Some(Club { id, name, organisers: vec![by], members: vec![], requests: vec![], seasons, seq: 0 })
    }

    fn apply(&mut self, event: Event, _: i64) -> Option<()> {
        match event {
            Event::Founded { .. } => return None,
            Event::Named { name } => self.name = name,
            Event::OrganiserAdded { player } => self.organisers.push(player),
            Event::OrganiserRemoved { player } => self.organisers.retain(|&it| it != player),
            Event::Member { member: id, name } => {
                let key = Name::parse(&name).map_or_else(|_| name.clone(), |name| name.key());
                let player = self.member_mut(id).and_then(|member| member.player);
                let member = Member { id, name, key, player, removed: false, merged_into: None };
                put(&mut self.members, id.0 as usize, member)?;
            }
            Event::Removed { member } => _ = self.remove(member)?,
            Event::Merged { member, into } => {
                let player = self.remove(member)?;
                self.member_mut(member)?.player = None;
                let kept = self.member_mut(into)?;
                kept.player = kept.player.or(player);
                for other in &mut self.members {
                    if other.id == member || other.merged_into == Some(member) {
                        other.merged_into = Some(into);
                    }
                }
            }
            Event::Asked { member, player } => {
                self.requests.retain(|&(it, _)| it != player);
                self.requests.push((player, member));
            }
            Event::Declined { player } => self.requests.retain(|&(it, _)| it != player),
            Event::Claimed { member, player } => {
                self.requests.retain(|&(asker, asked)| asked != member && Some(asker) != player);
                self.member_mut(member)?.player = player;
            }
            Event::Season { season, name, best } => {
                put(&mut self.seasons, season as usize, Season { name, best })?
            }
        }
        Some(())
    }

    fn seq(&self) -> u32 {
        self.seq
    }

    fn count_step(&mut self) {
        self.seq += 1;
    }
}
