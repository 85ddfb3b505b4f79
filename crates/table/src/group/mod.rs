//! A private table's group: who belongs, who is on the bench or at the door, and who plays next.

mod apply;
mod cut_in;
mod door;
mod duty;
mod host;
mod show;
mod tally;

use rand::CryptoRng;

pub(crate) use self::{
    cut_in::{fill_from_bench, lineup},
    door::standing,
    duty::duty,
    host::check_may_invite,
    show::{group_info, person_info},
    tally::{EVENING_GAP, closing_event},
};
use crate::{
    Cause, MatchId, People, PlayerId, Refusal, Stage, Table,
    log::{Event, Group, GroupEvent, Invitation, Key, Link, Member, Tally, Until},
    protocol::Action,
};

pub use self::{
    door::{MOST_DECLINES, MOST_KNOCKS},
    tally::MOST_SIDES,
};

/// Past this, the member who has been away longest is forgotten, and needs the link again.
pub const MOST_MEMBERS: usize = 60;
pub const LONGEST_TABLE_NAME: usize = 40;
pub const LONGEST_CALL_LINK: usize = 300;

/// Whoever gives a command or is shown the table, and the key of the link by which they came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewer {
    pub player: Option<PlayerId>,
    pub key: Option<Key>,
}

/// Those who are at this table without a seat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Onlookers {
    /// The members who are connected, in the order of their coming.
    pub bench: Vec<Bencher>,
    pub knocks: Vec<Knock>,
    /// Once for each time.
    pub declined: Vec<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bencher {
    pub player: PlayerId,
    pub link: Link,
    pub since: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knock {
    pub player: PlayerId,
    pub claims: Option<PlayerId>,
    pub admitted: bool,
    /// When they knocked, or were admitted.
    pub since: i64,
}

impl Group {
    pub(crate) fn new(id: MatchId, invitation: Invitation, founder: PlayerId) -> Group {
        Group {
            id,
            follows: None,
            invitation,
            address_invites: Until::Start,
            founder,
            name: None,
            call: None,
            members: Vec::new(),
            removed: Vec::new(),
            tally: Tally::default(),
        }
    }

    pub fn member(&self, player: PlayerId) -> Option<&Member> {
        self.members.iter().find(|member| member.player == player)
    }

    pub(crate) fn enrol(&mut self, player: PlayerId) -> &mut Member {
        let known = self.members.iter().position(|member| member.player == player);
        let member = known.map(|index| self.members.remove(index));
        self.members.push(member.unwrap_or(Member { player, played: 0, waited: 0, resting: false }));
        self.members.last_mut().expect("one was just added")
    }
}

impl Table {
    pub fn is_member(&self, player: PlayerId) -> bool {
        self.group.as_ref().is_some_and(|group| group.member(player).is_some())
    }

    /// Whether someone is of the company here, and so may chat and ask for a rematch.
    pub fn is_of_company(&self, player: PlayerId) -> bool {
        if self.group.is_some() { self.is_member(player) } else { self.seat_of(player).is_some() }
    }

    /// Connected, in a seat or on the bench.
    pub fn is_present(&self, player: PlayerId) -> bool {
        let is_seated_here =
            self.occupied().any(|(_, chair)| chair.person() == Some(player) && chair.link.is_some());
        is_seated_here || self.onlookers.bench.iter().any(|bencher| bencher.player == player)
    }

    /// The seated first.
    pub(crate) fn present(&self) -> impl Iterator<Item = PlayerId> {
        let seated =
            self.occupied().filter(|(_, chair)| chair.link.is_some()).filter_map(|(_, chair)| chair.person());
        seated.chain(self.onlookers.bench.iter().map(|bencher| bencher.player))
    }

    fn knock_of(&self, player: PlayerId) -> Option<&Knock> {
        self.onlookers.knocks.iter().find(|knock| knock.player == player)
    }

    /// Whether a viewer may ask to join the group.
    pub(crate) fn invites(&self, viewer: Viewer) -> bool {
        let Some(group) = &self.group else { return false };
        let by_address = match group.address_invites {
            Until::Never => false,
            Until::Start => self.stage() == Stage::Waiting,
            Until::End => !self.has_ended(),
        };
        let by_key = viewer.key == Some(group.invitation.key);
        let is_removed = viewer.player.is_some_and(|player| group.removed.contains(&player));
        !is_removed && (by_address || by_key || viewer.player.is_some_and(|player| self.is_member(player)))
    }
}

/// What a command adds to the log, if it is the group's to decide. `fresh` has been reserved for the
/// commands that need it.
pub(crate) fn decide(
    table: &Table,
    people: &People,
    (player, key): (PlayerId, Option<Key>),
    action: &Action,
    fresh: Option<&Invitation>,
    rng: &mut impl CryptoRng,
) -> Option<Result<Vec<Event>, Refusal>> {
    let decided = match *action {
        Action::Invite | Action::ChangeLink => host::invite(table, player, action, fresh),
        _ if table.group.is_none() => return None,
        Action::Sit { seat } => door::join(table, people, player, key, seat),
        Action::Leave if table.knock_of(player).is_some() => Ok(vec![GroupEvent::Withdrew { player }.into()]),
        Action::Leave if table.seat_of(player).is_none() => Ok(Vec::new()),
        Action::AnswerKnock { player: knocker, answer } => {
            door::answer(table, player, PlayerId(knocker), answer)
        }
        Action::PutAway if table.seat_of(player).is_none() => host::give_up(table, player),
        Action::Reclaim => door::reclaim(table, player),
        Action::Rest { .. } if !table.is_member(player) => Err(not_a_member()),
        Action::Rest { resting } => Ok(vec![GroupEvent::Rested { player, resting }.into()]),
        Action::Place { player: other, seat } => host::place(table, people, player, PlayerId(other), seat),
        Action::Remove { player: other } => host::remove(table, player, PlayerId(other), rng),
        Action::Describe { ref name, ref call } => host::describe(table, player, name, call),
        _ => return None,
    };
    // The next table has its own copy of the group, which a change here would never reach.
    let moved_on = || Err(Cause::Late.because("The others have gone on to the next match."));
    Some(decided.and_then(|events| {
        if table.rematch.is_some() && !events.is_empty() { moved_on() } else { Ok(events) }
    }))
}

fn not_a_member() -> Refusal {
    Cause::Forbidden
        .because("This is a private table. To play, ask one of its players for the invitation link.")
}
