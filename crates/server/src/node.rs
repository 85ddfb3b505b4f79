//! This process among the others that serve one database.

use std::sync::RwLock;

use whist_store::Store;

pub struct Node {
    /// New at each start, so that the links of an earlier run are known to be dead.
    pub id: i64,
    alive: RwLock<Vec<i64>>,
}

impl Node {
    pub async fn join(store: &Store) -> Node {
        let node = Node { id: rand::random_range(1..1 << 53), alive: RwLock::default() };
        node.beat(store).await;
        node
    }

    /// Tells the others that this node lives, and says whether one of them has gone.
    pub async fn beat(&self, store: &Store) -> bool {
        if !store.is_shared() {
            return false;
        }
        let Ok(seen) = store.heartbeat(self.id).await else { return false };
        let mut alive = self.alive.write().expect("nothing panics under this lock");
        let lost = alive.iter().any(|node| !seen.contains(node));
        *alive = seen;
        lost
    }

    pub fn is_alive(&self, node: i64) -> bool {
        self.alive.read().expect("nothing panics under this lock").contains(&node)
    }

    pub async fn leave(&self, store: &Store) {
        if store.is_shared() {
            let _ = store.retire(self.id).await;
        }
    }
}
