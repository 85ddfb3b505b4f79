//! The sockets at a table, and what each is sent.

use whist_rules::Seat;

use super::{Caller, Output, Session, links::Claim};
use crate::{
    Cause, Person, PlayerId, duty,
    group::Viewer,
    log::{Key, Link},
    protocol::Message,
    show,
};

/// With this many people known, those who have left without a trace are forgotten.
const CROWD: usize = 1000;

pub struct Connection {
    pub link: Link,
    pub player: Option<PlayerId>,
    pub key: Option<Key>,
    pub claim: Claim,
    /// Whether it has had its first state.
    greeted: bool,
    /// The last chat line that it was sent, once it has had the earlier ones.
    pub chat_seen: Option<i64>,
}

/// What the next state must carry, beside what changes with each move.
#[derive(Clone, Copy, Default)]
pub struct Unshown {
    pub table: bool,
    pub history: bool,
}

impl Unshown {
    pub const TABLE: Unshown = Unshown { table: true, history: false };
    const ALL: Unshown = Unshown { table: true, history: true };
}

impl Session {
    pub(super) fn seat_of(&self, connection: &Connection) -> Option<Seat> {
        self.table.seat_of(connection.player?)
    }

    pub(super) fn connection(&self, socket: u64) -> Option<&Connection> {
        self.connections.iter().find(|connection| connection.link.socket == socket)
    }

    pub(super) fn send(&mut self, socket: u64, message: Message) {
        if self.connection(socket).is_some() {
            self.outputs.push_back(Output::Send { socket, message });
        }
    }

    pub(super) fn dismiss(&mut self, socket: u64, farewell: Message) {
        self.connections.retain(|connection| connection.link.socket != socket);
        self.outputs.extend([Output::Send { socket, message: farewell }, Output::Close { socket }]);
    }

    pub(super) fn connect(&mut self, Caller { socket, tab, player, key, resume }: Caller) {
        let link = Link { node: self.place.node, socket, tab };
        let claim = if resume { Claim::Resume } else { Claim::Take };
        let connection = Connection { link, player, key, claim, greeted: false, chat_seen: None };
        self.forget_passers_by();
        self.connections.push(connection);
        self.unread.steps |= self.place.peers.is_some();
        // Changes are announced only to tables where the player is connected.
        self.unread.people.extend(player);
        self.gather_if_older_than_groups();
    }

    /// Whether a socket's page has the right to ask for a seat at a private table.
    pub fn is_invited(&self, socket: u64) -> bool {
        self.connection(socket)
            .is_some_and(|it| self.table.invites(Viewer { player: it.player, key: it.key }))
    }

    fn forget_passers_by(&mut self) {
        if self.people.count() >= CROWD && self.jobs.is_empty() {
            let here = self.connections.iter().filter_map(|connection| connection.player);
            let kept: Vec<_> =
                self.table.named().chain(here).chain(self.chat.iter().map(|line| line.player)).collect();
            self.people.keep_only(&kept);
        }
    }

    pub(super) fn learn(&mut self, person: Person) {
        let id = person.player.id;
        if person.player.deleted && self.chat.extract_if(.., |line| line.player == id).count() > 0 {
            let readers = self.connections.iter().filter(|connection| connection.chat_seen.is_some());
            let erased = |reader: &Connection| Output::Send {
                socket: reader.link.socket,
                message: Message::Erased { player: id.0 },
            };
            self.outputs.extend(readers.map(erased));
        }
        if self.people.learn(person) && self.table.named().any(|named| named == id) {
            self.note_change(Unshown::TABLE);
        }
    }

    pub(super) fn note_change(&mut self, change: Unshown) {
        let unshown = self.unshown.get_or_insert_default();
        unshown.table |= change.table;
        unshown.history |= change.history;
    }

    /// Sends each socket what it has not seen, and says whether there was anything.
    pub(super) fn show(&mut self, now: i64) -> bool {
        self.turn_away_watchers();
        let change = self.unshown.take();
        if change.is_some() || self.connections.iter().any(|connection| !connection.greeted) {
            self.send_states(change, now);
        }
        self.deliver_chat();
        !self.outputs.is_empty()
    }

    fn turn_away_watchers(&mut self) {
        while !self.table.has_watchers()
            && let Some(watcher) = self.connections.iter().find(|each| self.seat_of(each).is_none())
        {
            let refusal =
                Cause::NotFound.because("Nobody can watch at this table, since others play the same cards.");
            self.dismiss(watcher.link.socket, Message::Error { id: None, refusal });
        }
    }

    /// The public part is built once, and each viewer's own is put in.
    fn send_states(&mut self, change: Option<Unshown>, now: i64) {
        let (table, people) = (&self.table, &self.people);
        let deadline = duty::people_deadline(table, people.pace(table), self.grace_from);
        let public = show::public(table, deadline.map(|deadline| (deadline - now).max(0) as u32));
        let mut history = None;
        for connection in &mut self.connections {
            let Some(change) = (if connection.greeted { change } else { Some(Unshown::ALL) }) else {
                continue;
            };
            connection.greeted = true;
            let seat = connection.player.and_then(|player| table.seat_of(player));
            let message = Message::State {
                table: change.table.then(|| {
                    Box::new(show::table_info(
                        table,
                        people,
                        Viewer { player: connection.player, key: connection.key },
                        now,
                    ))
                }),
                history: change.history.then(|| history.get_or_insert_with(|| show::history(table)).clone()),
                now: Box::new(show::personalised(public.clone(), table, seat)),
            };
            self.outputs.push_back(Output::Send { socket: connection.link.socket, message });
        }
    }
}
