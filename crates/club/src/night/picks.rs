//! Which device or account plays under each name.

use whist_table::{Cause, PlayerId, Refusal};

use super::{Event, Night, Place, screens};
use crate::{Club, MemberId, log::illegal};

impl Night {
    pub fn picked(&self, player: PlayerId) -> Option<MemberId> {
        self.picked_by.get(&player).copied().filter(|member| self.picks.get(member) == Some(&player))
    }

    /// Whom a name belongs to, tonight or in the club.
    pub fn holder(&self, club: &Club, member: MemberId) -> Option<PlayerId> {
        self.picks.get(&member).copied().or_else(|| club.member(member)?.player)
    }

    /// Whether people pick their names, to be led to tables on screen.
    pub fn takes_picks(&self) -> bool {
        let has_screen = |round: &super::Round| round.tables.iter().any(|it| it.on_screen().is_some());
        self.current().is_some_and(|round| self.terms.place != Place::Hall || has_screen(round))
    }

    /// Those who have a place in this round, or will have in the next.
    pub fn expected(&self) -> Vec<MemberId> {
        let seated = self.current().into_iter().flat_map(|round| round.members());
        seated.filter(|it| !self.present.contains(it)).chain(self.present.iter().copied()).collect()
    }
}

/// `player` is `None` for a visitor who is not yet a guest, to learn whether it is worth making one.
pub fn pick(
    club: &Club,
    night: &Night,
    member: MemberId,
    player: Option<PlayerId>,
    at_home: bool,
) -> Result<Vec<Event>, Refusal> {
    let name = club.name_of(member);
    if !night.takes_picks() {
        return Err(Cause::Late.because("This night has no tables on screen now."));
    }
    if !night.expected().contains(&member) {
        return illegal("That name is not on tonight’s list. Please ask the organiser to add it.");
    }
    if let Some(own) = player.and_then(|player| night.picked(player)).filter(|&own| own != member) {
        let own = club.name_of(own);
        return illegal(format!(
            "This device plays as {own}. If that is wrong, ask the organiser to free the name."
        ));
    }
    if night.holder(club, member).is_some_and(|holder| Some(holder) != player) {
        return Err(Cause::Forbidden.because(format!(
            "Someone already has the name {name}. If it is yours, ask the organiser to free it."
        )));
    }
    let mut events = Vec::new();
    events.extend((!night.picks.contains_key(&member)).then_some(Event::Picked { member, player }));
    if night.terms.place == Place::Both && at_home != night.at_home.contains(&member) {
        events.push(Event::AtHome { member, at_home });
        events.extend(follow_home(night, member, at_home));
    }
    Ok(events)
}

/// A table that has not begun goes where its people are.
fn follow_home(night: &Night, member: MemberId, at_home: bool) -> Vec<Event> {
    let round = night.current().filter(|round| round.started_at.is_none());
    let Some((round, table)) = round.and_then(|round| Some((round, round.table_of(member)?))) else {
        return Vec::new();
    };
    let others_at_home = table.seats.iter().flatten().any(|it| *it != member && night.at_home.contains(it));
    screens::move_table(night, round.number, table.number, at_home || others_at_home).unwrap_or_default()
}

/// `from` is whom the organiser saw with the name, so that a second tap cannot take it from its next holder.
pub fn free(night: &Night, member: MemberId, from: PlayerId) -> Vec<Event> {
    Vec::from_iter(
        (night.picks.get(&member) == Some(&from)).then_some(Event::Picked { member, player: None }),
    )
}

/// What follows when a guest signs in: the account takes their name, unless it has one.
pub fn hand_over(night: &Night, guest: PlayerId, account: PlayerId) -> Vec<Event> {
    let member = night.picked(guest).filter(|_| !night.finished && night.picked(account).is_none());
    Vec::from_iter(member.map(|member| Event::Picked { member, player: Some(account) }))
}
