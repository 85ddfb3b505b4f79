//! The sockets that are open on this node.

use std::{
    collections::BTreeMap,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicI64, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::sync::Notify;
use whist_table::PlayerId;

use crate::clock::steady;

/// A socket's player, if it has one, and its number.
type Key = (Option<i64>, u64);

pub struct Sockets {
    open: Mutex<BTreeMap<Key, Arc<Notify>>>,
    next_number: AtomicU64,
    last_activity: AtomicI64,
}

/// Keeps a socket listed for as long as it lives.
pub struct Listed<'a> {
    sockets: &'a Sockets,
    key: Key,
    /// Told when the socket's player has changed, and may have been signed out.
    pub recheck: Arc<Notify>,
}

impl Default for Sockets {
    fn default() -> Sockets {
        Sockets {
            open: Mutex::default(),
            next_number: AtomicU64::new(0),
            last_activity: AtomicI64::new(steady()),
        }
    }
}

impl Sockets {
    fn open(&self) -> MutexGuard<'_, BTreeMap<Key, Arc<Notify>>> {
        self.open.lock().expect("nothing panics under this lock")
    }

    pub fn list(&self, player: Option<PlayerId>) -> Listed<'_> {
        let (key, recheck) =
            ((player.map(|id| id.0), self.next_number.fetch_add(1, Relaxed)), Arc::<Notify>::default());
        self.open().insert(key, recheck.clone());
        Listed { sockets: self, key, recheck }
    }

    pub fn recheck(&self, player: PlayerId) {
        self.open()
            .range((Some(player.0), 0)..=(Some(player.0), u64::MAX))
            .for_each(|(_, socket)| socket.notify_one());
    }

    pub fn count(&self) -> usize {
        self.open().len()
    }

    pub fn note_activity(&self) {
        self.last_activity.store(steady(), Relaxed);
    }

    /// How long there has been no socket and no request.
    pub fn idle_for(&self) -> Duration {
        let since = if self.count() == 0 { steady() - self.last_activity.load(Relaxed) } else { 0 };
        Duration::from_millis(since.max(0) as u64)
    }
}

impl Listed<'_> {
    pub fn number(&self) -> u64 {
        self.key.1
    }
}

impl Drop for Listed<'_> {
    fn drop(&mut self) {
        self.sockets.note_activity();
        self.sockets.open().remove(&self.key);
    }
}
