//! The tables that are loaded on this node.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use tokio::sync::{mpsc, oneshot};
use whist_table::{Cause, MatchId, Player, Refusal};

use super::{Input, actor};
use crate::App;

/// Unbounded, but each socket may have only a few commands in it.
pub type Inbox = mpsc::UnboundedSender<Input>;

#[derive(Default)]
pub struct Hub {
    tables: Mutex<HashMap<MatchId, Inbox>>,
}

impl Hub {
    fn tables(&self) -> MutexGuard<'_, HashMap<MatchId, Inbox>> {
        self.tables.lock().expect("nothing panics under this lock")
    }

    /// Sends to a table, and loads it if need be.
    pub fn send(&self, app: &Arc<App>, id: MatchId, input: Input) -> Inbox {
        let mut tables = self.tables();
        if tables.get(&id).is_none_or(Inbox::is_closed) {
            let (inbox, inputs) = mpsc::unbounded_channel();
            tokio::spawn(actor::run(app.clone(), id, inbox.clone(), inputs));
            tables.insert(id, inbox);
        }
        let inbox = tables[&id].clone();
        let _ = inbox.send(input);
        inbox
    }

    pub fn send_if_loaded(&self, id: MatchId, input: Input) {
        if let Some(inbox) = self.tables().get(&id) {
            let _ = inbox.send(input);
        }
    }

    pub fn loaded(&self) -> Vec<MatchId> {
        self.tables().keys().copied().collect()
    }

    /// Gives `player` a seat at a waiting table.
    pub async fn seat(&self, app: &Arc<App>, id: MatchId, player: Player) -> Result<(), Refusal> {
        let (reply, answer) = oneshot::channel();
        self.send(app, id, Input::Seat { player: Box::new(player), reply });
        answer
            .await
            .unwrap_or_else(|_| Err(Cause::Unavailable.because("That table cannot be reached just now.")))
    }

    /// Forgets a table, unless something was sent to it in the meantime.
    pub(super) fn unload(&self, id: MatchId, inputs: &mpsc::UnboundedReceiver<Input>) -> bool {
        let mut tables = self.tables();
        let idle = inputs.is_empty();
        if idle {
            tables.remove(&id);
        }
        idle
    }
}
