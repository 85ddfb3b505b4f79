//! The tables that are loaded on this node, and what can be sent to one.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard},
};

use axum::extract::ws::Message as Frame;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use whist_table::{
    MatchId, PlayerId,
    protocol::{Action, Command},
    session::{Caller, Input, Outcome},
};

use crate::limits::Address;

pub enum Letter {
    /// The table closes the socket by dropping `outbox`.
    Connect {
        caller: Caller,
        address: Address,
        outbox: mpsc::Sender<Frame>,
    },
    Command {
        socket: u64,
        command: Box<Command>,
        permit: OwnedSemaphorePermit,
    },
    Ask {
        player: PlayerId,
        action: Box<Action>,
        reply: oneshot::Sender<Outcome>,
    },
    Tell(Box<Input>),
    /// Only loads the table, which then does what is due.
    Wake,
}

impl From<Input> for Letter {
    fn from(input: Input) -> Letter {
        Letter::Tell(Box::new(input))
    }
}

/// Unbounded, but each socket may have only a few commands in it.
pub type Inbox = mpsc::UnboundedSender<Letter>;
pub type Letters = mpsc::UnboundedReceiver<Letter>;

#[derive(Default)]
pub struct Loaded(Mutex<HashMap<MatchId, Inbox>>);

impl Loaded {
    fn tables(&self) -> MutexGuard<'_, HashMap<MatchId, Inbox>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    /// Sends to a table, calling `load` if nothing reads its letters yet.
    pub fn send(&self, id: MatchId, letter: Letter, load: impl FnOnce(Inbox, Letters)) -> Inbox {
        let mut tables = self.tables();
        if tables.get(&id).is_none_or(Inbox::is_closed) {
            let (inbox, letters) = mpsc::unbounded_channel();
            load(inbox.clone(), letters);
            tables.insert(id, inbox);
        }
        let inbox = tables[&id].clone();
        let _ = inbox.send(letter);
        inbox
    }

    /// Does nothing if the table is not loaded.
    pub fn tell(&self, id: MatchId, input: Input) {
        if let Some(inbox) = self.tables().get(&id) {
            let _ = inbox.send(input.into());
        }
    }

    pub fn tell_all(&self, input: impl Fn() -> Input) {
        self.tables().values().for_each(|inbox| drop(inbox.send(input().into())));
    }

    pub fn has(&self, id: MatchId) -> bool {
        self.tables().contains_key(&id)
    }

    /// Forgets a table whose task has died. Its pages reconnect, and so load it afresh.
    pub fn bury(&self, id: MatchId, clean_up: impl FnOnce()) {
        let mut tables = self.tables();
        if tables.get(&id).is_some_and(Inbox::is_closed) {
            tables.remove(&id);
            clean_up();
        }
    }

    pub fn ids(&self) -> Vec<MatchId> {
        self.tables().keys().copied().collect()
    }

    /// Forgets a table, unless something was sent to it in the meantime.
    pub fn unload(&self, id: MatchId, letters: &Letters) -> bool {
        let mut tables = self.tables();
        let idle = letters.is_empty();
        if idle {
            tables.remove(&id);
        }
        idle
    }
}
