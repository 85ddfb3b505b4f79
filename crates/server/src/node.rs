//! This process among the others that serve one database.

use std::sync::RwLock;

use whist_store::Store;
use whist_table::session::Place;

pub struct Node {
    /// New at each start, so that the links of an earlier run are known to be dead.
    id: i64,
    /// `None` where the database is this process's alone.
    alive: RwLock<Option<Vec<i64>>>,
}

impl Node {
    pub async fn join(store: &Store) -> Node {
        let node =
            Node { id: rand::random_range(1..1 << 53), alive: RwLock::new(store.is_shared().then(Vec::new)) };
        node.beat(store).await;
        node
    }

    /// Tells the others that this node lives. If any has come or gone, gives those that are alive.
    pub async fn beat(&self, store: &Store) -> Option<Vec<i64>> {
        if !store.is_shared() {
            return None;
        }
        let mut seen = store.heartbeat(self.id).await.ok()?;
        seen.sort_unstable();
        let mut alive = self.alive.write().expect("nothing panics under this lock");
        (alive.replace(seen.clone()).as_ref() != Some(&seen)).then_some(seen)
    }

    pub fn place(&self) -> Place {
        Place { node: self.id, peers: self.alive.read().expect("nothing panics under this lock").clone() }
    }

    pub async fn leave(&self, store: &Store) {
        if store.is_shared() {
            let _ = store.retire(self.id).await;
        }
    }
}
