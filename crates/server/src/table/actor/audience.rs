//! The sockets at a table: what each is sent, and which one controls a seat.

use axum::extract::ws::Message as Frame;
use tokio::sync::mpsc;
use whist_rules::Seat;
use whist_store::now;
use whist_table::{
    Cause, PlayerId, Refusal, Stage, duty,
    log::{Event, Link},
    protocol::Message,
    show,
};

use super::Actor;
use crate::http::frame_of;

const MOST_WATCHERS: usize = 200;
/// A link this young may be from a node whose first heartbeat has not been read here yet. Dropping it would
/// only make that node claim it again.
const NEW_LINK: i64 = 3_000;

/// A socket's standing towards its player's seat.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// The player opened the page, and means to play here.
    Take,
    /// The page reconnected by itself, which must not unseat a device that is in use.
    Resume,
    Held,
}

pub struct Connection {
    pub(super) link: Link,
    pub(super) player: Option<PlayerId>,
    /// The last chat line that it was sent, once it has had the earlier ones.
    pub(super) chat_seen: Option<i64>,
    claim: Claim,
    /// `None` once the socket is given up. Dropping the sender closes it.
    outbox: Option<mpsc::Sender<Frame>>,
}

impl Connection {
    pub fn new(
        link: Link,
        player: Option<PlayerId>,
        resume: bool,
        outbox: mpsc::Sender<Frame>,
    ) -> Connection {
        let claim = if resume { Claim::Resume } else { Claim::Take };
        Connection { link, player, chat_seen: None, claim, outbox: Some(outbox) }
    }

    /// Never waits: a client whose queue is full has stopped reading, and is dropped.
    pub(super) fn send(&mut self, message: &Message) {
        self.outbox.take_if(|outbox| outbox.try_send(frame_of(message)).is_err());
    }

    pub(super) fn outbox(&self) -> Option<mpsc::Sender<Frame>> {
        self.outbox.clone()
    }
}

impl Actor {
    pub(super) fn seat_of(&self, connection: &Connection) -> Option<Seat> {
        self.table.seat_of(connection.player?)
    }

    pub(super) fn connection(&mut self, socket: u64) -> Option<&mut Connection> {
        self.connections.iter_mut().find(|connection| connection.link.socket == socket)
    }

    pub(super) fn send(&mut self, socket: u64, message: &Message) {
        if let Some(connection) = self.connection(socket) {
            connection.send(message);
        }
    }

    pub(super) async fn attach(&mut self, mut connection: Connection) {
        if self.app.store.is_shared() {
            let _ = self.catch_up().await;
        }
        if self.seat_of(&connection).is_none() && self.connections.len() >= MOST_WATCHERS {
            let refusal = Cause::TooMany.because("This table has as many watchers as it can take.");
            return connection.send(&Message::Error { id: None, refusal });
        }
        if let Some(player) = connection.player {
            // Changes are announced only to tables where the player is connected.
            self.learn(player).await;
        }
        self.connections.push(connection);
        self.send_state(self.connections.len() - 1, true, true);
        self.deliver_chat().await;
    }

    pub(super) fn broadcast(&mut self, with_table: bool, with_history: bool) {
        self.send_state(0, with_table, with_history);
    }

    /// To the connections from `first` on. The public part is built once, and each viewer's own is put in.
    fn send_state(&mut self, first: usize, with_table: bool, with_history: bool) {
        let (table, at) = (&self.table, now());
        let deadline = duty::people_deadline(table, self.people.pace(table), self.grace_from);
        let public = Box::new(show::public(table, deadline.map(|deadline| (deadline - at).max(0) as u32)));
        let mut state =
            Message::State { table: None, history: with_history.then(|| show::history(table)), now: public };
        for connection in &mut self.connections[first..] {
            if let Message::State { table: info, now, .. } = &mut state {
                *info = with_table
                    .then(|| Box::new(show::table_info(table, &self.people, connection.player, at)));
                show::personalise(now, table, connection.player.and_then(|player| table.seat_of(player)));
            }
            connection.send(&state);
        }
    }

    /// Brings the log's links into line with the sockets that are open.
    pub(super) async fn settle_links(&mut self) -> Result<(), Refusal> {
        self.judge_claims();
        while self.link_change().is_some() {
            Box::pin(self.step(|actor| Ok(actor.link_change().into_iter().collect()))).await?;
            self.judge_claims();
        }
        Ok(())
    }

    /// Notes which sockets now hold their seat, and closes those that have lost it.
    fn judge_claims(&mut self) {
        for index in 0..self.connections.len() {
            let connection = &self.connections[index];
            let Some(link) = self.seat_of(connection).and_then(|seat| self.live_link(seat)) else { continue };
            let connection = &mut self.connections[index];
            match connection.claim {
                _ if link == connection.link => connection.claim = Claim::Held,
                Claim::Take => {}
                Claim::Resume if link.tab == connection.link.tab => {}
                Claim::Resume | Claim::Held => {
                    connection.send(&Message::Replaced);
                    connection.outbox = None;
                }
            }
        }
        self.connections.retain(|connection| connection.outbox.is_some());
    }

    /// A seat's link, unless its socket or its node is gone.
    fn live_link(&self, seat: Seat) -> Option<Link> {
        let chair = self.table.chairs[seat].as_ref()?;
        chair.link.filter(|link| {
            if link.node == self.app.node.id {
                self.connections.iter().any(|connection| connection.link == *link)
            } else {
                self.app.node.is_alive(link.node)
                    || (self.app.store.is_shared() && now() < chair.link_changed_at + NEW_LINK)
            }
        })
    }

    fn link_change(&self) -> Option<Event> {
        if self.table.stage() == Stage::Closed {
            return None;
        }
        let claim = self.connections.iter().find_map(|connection| {
            let seat = self.seat_of(connection)?;
            let wins = self.live_link(seat).is_none_or(|link| match connection.claim {
                Claim::Take => link != connection.link,
                Claim::Resume => link != connection.link && link.tab == connection.link.tab,
                Claim::Held => false,
            });
            wins.then_some(Event::Connected { seat, link: connection.link })
        });
        claim.or_else(|| {
            let mut chairs = self.table.occupied();
            let (seat, _) =
                chairs.find(|&(seat, chair)| chair.link.is_some() && self.live_link(seat).is_none())?;
            Some(Event::Disconnected { seat })
        })
    }
}
