//! Which socket controls each seat.

use whist_rules::Seat;

use super::{Session, Time};
use crate::{
    Stage,
    log::{Event, Link},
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
            && self
                .link_change(time.steady)
                .is_some_and(|event| self.propose(&[event], false, time) == Ok(true))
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
    fn live_link(&self, seat: Seat, now: i64) -> Option<Link> {
        let chair = self.table.chairs[seat].as_ref()?;
        chair.link.filter(|link| match &self.place.peers {
            _ if link.node == self.place.node => self.connections.iter().any(|each| each.link == *link),
            Some(peers) => peers.contains(&link.node) || now < chair.link_changed_at + NEW_LINK,
            None => false,
        })
    }

    /// When the benefit of the doubt ends for a link from a node that is not known to be alive.
    pub(super) fn doubt_ends_at(&self, now: i64) -> Option<i64> {
        let peers = self.place.peers.as_ref()?;
        let is_unknown = |link: Link| link.node != self.place.node && !peers.contains(&link.node);
        let doubted = self.table.occupied().filter(|(_, chair)| chair.link.is_some_and(is_unknown));
        doubted.map(|(_, chair)| chair.link_changed_at + NEW_LINK).filter(|&at| at > now).min()
    }

    fn link_change(&self, now: i64) -> Option<Event> {
        if self.table.stage() == Stage::Closed {
            return None;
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
        claim.or_else(|| {
            let mut chairs = self.table.occupied();
            let (seat, _) =
                chairs.find(|&(seat, chair)| chair.link.is_some() && self.live_link(seat, now).is_none())?;
            Some(Event::Disconnected { seat })
        })
    }
}
