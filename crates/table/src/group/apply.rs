//! What a group's events do to its table.

use std::sync::Arc;

use whist_rules::{Illegal, Seat};

use super::{Bencher, Knock, MOST_MEMBERS, Onlookers};
use crate::{
    Occupant, PlayerId, Table,
    log::{Group, GroupEvent, Until},
};

impl Table {
    pub(crate) fn apply_to_group(&mut self, event: &GroupEvent, at: i64) -> Result<(), Illegal> {
        match *event {
            GroupEvent::Gathered(ref group) => {
                self.group = Some(Arc::new(Group::clone(group)));
                self.people().collect::<Vec<_>>().into_iter().for_each(|(_, player)| self.welcome(player));
            }
            GroupEvent::Described { ref name, ref call } => {
                let group = self.group_mut()?;
                (group.name, group.call) = (name.clone(), call.clone());
            }
            GroupEvent::LinkChanged(ref invitation) => {
                let group = self.group_mut()?;
                (group.invitation, group.address_invites) = (invitation.clone(), Until::Never);
                let members = self.group.clone().ok_or(Illegal::NoHand)?;
                self.onlookers_mut().knocks.retain(|knock| members.member(knock.player).is_some());
            }
            GroupEvent::Joined { player } => self.welcome(player),
            GroupEvent::Removed { player } => self.shut_out(player)?,
            GroupEvent::Rested { player, resting } => self.group_mut()?.enrol(player).resting = resting,
            GroupEvent::Arrived { player, link } => {
                self.group_mut()?.enrol(player);
                self.leave_bench(player, at);
                self.onlookers_mut().bench.push(Bencher { player, link, since: at });
            }
            GroupEvent::Went { player } => self.leave_bench(player, at),
            GroupEvent::Knocked { player, claims } => {
                self.leave_door(player);
                self.onlookers_mut().knocks.push(Knock { player, claims, admitted: false, since: at });
            }
            GroupEvent::Admitted { player } => {
                for knock in self.onlookers_mut().knocks.iter_mut().filter(|knock| knock.player == player) {
                    (knock.admitted, knock.since) = (true, at);
                }
            }
            GroupEvent::Declined { player } => {
                self.leave_door(player);
                self.onlookers_mut().declined.push(player);
            }
            GroupEvent::Withdrew { player } => self.leave_door(player),
            GroupEvent::HandedOver { seat, to } => self.hand_over(seat, to, at)?,
            GroupEvent::Tallied { at } => {
                let winner =
                    self.game.as_ref().and_then(|game| game.score().winner).ok_or(Illegal::NoHand)?;
                let players = self.players_of_match().map(|occupant| occupant?.person());
                self.group_mut()?.tally.count(players, winner, at);
            }
        }
        Ok(())
    }

    /// Makes someone a member, if the table has a group.
    pub(crate) fn welcome(&mut self, player: PlayerId) {
        let Ok(group) = self.group_mut() else { return };
        group.enrol(player).resting = false;
        if group.members.len() > MOST_MEMBERS {
            let is_idle = |id| self.seat_of(id).is_none() && self.host != Some(id) && !self.is_present(id);
            let idle =
                self.group.iter().flat_map(|group| &group.members).position(|member| is_idle(member.player));
            idle.zip(self.group_mut().ok()).map(|(index, group)| group.members.remove(index));
        }
        self.leave_door(player);
        self.onlookers_mut().declined.retain(|&declined| declined != player);
    }

    pub(crate) fn leave_bench(&mut self, player: PlayerId, at: i64) {
        if self.onlookers.bench.iter().any(|bencher| bencher.player == player) {
            self.onlookers_mut().bench.retain(|bencher| bencher.player != player);
            self.note_going(player, at);
        }
    }

    fn leave_door(&mut self, player: PlayerId) {
        self.onlookers_mut().knocks.retain(|knock| knock.player != player);
    }

    fn shut_out(&mut self, player: PlayerId) -> Result<(), Illegal> {
        let group = self.group_mut()?;
        group.members.retain(|member| member.player != player);
        group.removed.push(player);
        group.removed.drain(..group.removed.len().saturating_sub(MOST_MEMBERS));
        self.leave_door(player);
        self.onlookers_mut().bench.retain(|bencher| bencher.player != player);
        self.held = self.held.map(|held| held.filter(|&held| held != player));
        for chair in self.chairs.0.iter_mut().flatten() {
            chair.earlier.retain(|&earlier| earlier != player);
        }
        Ok(())
    }

    /// Whoever had the seat may take it back from anyone who came after them.
    fn hand_over(&mut self, seat: Seat, to: PlayerId, at: i64) -> Result<(), Illegal> {
        let chair = self.chairs[seat].take().ok_or(Illegal::NoHand)?;
        let from = chair.person().ok_or(Illegal::NoHand)?;
        let earlier = chair.earlier.into_iter().chain([from]).take_while(|&earlier| earlier != to).collect();
        self.seat(seat, Some(Occupant::Person(to)), at);
        self.chairs[seat].as_mut().ok_or(Illegal::NoHand)?.earlier = earlier;
        let group = self.group_mut()?;
        let displaced = group.enrol(from);
        // It is most likely the same person on another device, who must not cut in twice.
        displaced.resting = true;
        let played = displaced.played;
        group.enrol(to).played = played;
        Ok(())
    }

    fn group_mut(&mut self) -> Result<&mut Group, Illegal> {
        self.group.as_mut().map(Arc::make_mut).ok_or(Illegal::NoHand)
    }

    fn onlookers_mut(&mut self) -> &mut Onlookers {
        Arc::make_mut(&mut self.onlookers)
    }
}
