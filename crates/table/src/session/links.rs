//! Which socket controls each seat, and who is on the bench.

use whist_rules::Seat;

use super::{Session, Time};
use crate::{
    Stage,
    group::{self, Bencher},
    log::{Event, GroupEvent, Link},
    protocol::Message,
};

/// A link this young may be from a node whose first heartbeat has not been read here yet. Dropping it would
/// only make that node claim it again.
const NEW_LINK: i64 = 3_000;

/// A socket's standing towards its player's seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// The player opened the page, and means to play here.
    Take,
    /// The page reconnected by itself.
    Resume,
    Held,
}

impl Session {
    /// Takes one step to bring the log's links into line with the sockets that are open, if one is needed.
    pub(super) fn settle_links(&mut self, time: Time) -> bool {
        if let Some(socket) = self.judge_claims(time.steady) {
            self.dismiss(socket, Message::Replaced);
            return true;
        }
        time.steady >= self.duties_from
            && self.link_change(time.steady).is_some_and(|event| {
                self.propose(&self.with_carrying_on(event, time.steady), false, time) == Ok(true)
            })
    }

    /// Notes which sockets now hold their seat, and finds one that has lost it.
    fn judge_claims(&mut self, now: i64) -> Option<u64> {
        for index in 0..self.connections.len() {
            let connection = &self.connections[index];
            let Some(link) = self.seat_of(connection).and_then(|seat| self.live_link(seat, now)) else {
                continue;
            };
            let connection = &mut self.connections[index];
            match connection.claim {
                _ if link == connection.link => connection.claim = Claim::Held,
                Claim::Take => {}
                Claim::Resume if link.tab == connection.link.tab => {}
                Claim::Resume | Claim::Held => return Some(connection.link.socket),
            }
        }
        None
    }

    /// A seat's link, unless its socket or its node is gone.
    pub(super) fn live_link(&self, seat: Seat, now: i64) -> Option<Link> {
        let chair = self.table.chairs[seat].as_ref()?;
        chair.link.filter(|&link| self.is_live(link, chair.link_changed_at, now))
    }

    fn is_live(&self, link: Link, since: i64, now: i64) -> bool {
        match &self.place.peers {
            _ if link.node == self.place.node => self.connections.iter().any(|each| each.link == link),
            Some(peers) => peers.contains(&link.node) || now < since + NEW_LINK,
            None => false,
        }
    }

    /// The first one back on the same evening, as after a restart, finds the table as it was.
    fn with_carrying_on(&self, event: Event, now: i64) -> Vec<Event> {
        let chairs = || self.table.occupied().map(|(_, chair)| chair);
        let carries_on = matches!(event, Event::Connected { .. })
            && self.table.is_paused()
            && chairs().any(|chair| chair.was_covered)
            && chairs().any(|chair| now < chair.link_changed_at + group::EVENING_GAP);
        [event].into_iter().chain(carries_on.then_some(Event::CarriedOn)).collect()
    }

    fn bench_change(&self, now: i64) -> Option<GroupEvent> {
        let table = &self.table;
        table.group.as_ref().filter(|_| table.rematch.is_none())?;
        let (here, gone): (Vec<Bencher>, _) =
            table.onlookers.bench.iter().partition(|bencher| self.is_live(bencher.link, bencher.since, now));
        let arrival = self.connections.iter().find_map(|connection| {
            let player =
                connection.player.filter(|&id| table.is_member(id) && table.seat_of(id).is_none())?;
            here.iter()
                .all(|bencher| bencher.player != player)
                .then_some(GroupEvent::Arrived { player, link: connection.link })
        });
        arrival.or(gone.first().map(|bencher| GroupEvent::Went { player: bencher.player }))
    }

    /// When the benefit of the doubt ends for a link from a node that is not known to be alive.
    pub(super) fn doubt_ends_at(&self, now: i64) -> Option<i64> {
        let peers = self.place.peers.as_ref()?;
        let is_unknown = |link: Link| link.node != self.place.node && !peers.contains(&link.node);
        let seated =
            self.table.occupied().filter_map(|(_, chair)| Some((chair.link?, chair.link_changed_at)));
        let bench = self.table.onlookers.bench.iter().map(|bencher| (bencher.link, bencher.since));
        let doubted = seated.chain(bench).filter(|&(link, _)| is_unknown(link));
        doubted.map(|(_, since)| since + NEW_LINK).filter(|&at| at > now).min()
    }

    fn link_change(&self, now: i64) -> Option<Event> {
        if self.table.stage() == Stage::Closed && self.table.group.is_none() {
            return None;
        }
        if self.table.seq >= super::LONGEST_LOG {
            return self.link_change_at_cap(now);
        }
        let claim = self.connections.iter().find_map(|connection| {
            let seat = self.seat_of(connection)?;
            let wins = self.live_link(seat, now).is_none_or(|link| match connection.claim {
                Claim::Take => link != connection.link,
                Claim::Resume => link != connection.link && link.tab == connection.link.tab,
                Claim::Held => false,
            });
            wins.then_some(Event::Connected { seat, link: connection.link })
        });
        claim
            .or_else(|| {
                let mut chairs = self.table.occupied();
                let (seat, _) = chairs
                    .find(|&(seat, chair)| chair.link.is_some() && self.live_link(seat, now).is_none())?;
                Some(Event::Disconnected { seat })
            })
            .or_else(|| self.bench_change(now).map(Event::Group))
    }
}
