//! The tasks that the store cannot do without.

use tokio::{sync::watch, task::JoinHandle};

use crate::{Store, StoreError};

/// Holds the name of a task that has died.
#[derive(Clone, Default)]
pub struct Vitals(watch::Sender<Option<&'static str>>);

impl Vitals {
    /// `task` returns only when the store closes.
    pub fn spawn(
        &self,
        name: &'static str,
        task: impl Future<Output = ()> + Send + 'static,
    ) -> JoinHandle<()> {
        let (task, died) = (tokio::spawn(task), self.0.clone());
        tokio::spawn(async move {
            if task.await.is_err_and(|error| error.is_panic()) {
                died.send_replace(Some(name));
            }
        })
    }
}

impl Store {
    /// Returns if one of the store's own tasks has died, and only then. The process should exit, since nothing
    /// short of a restart mends that. A database that is away is no such failure.
    pub async fn failed(&self) -> StoreError {
        let mut died = self.0.vitals.0.subscribe();
        let name = died.wait_for(Option::is_some).await.ok().and_then(|name| *name);
        StoreError::Failed(format!("the task that {} has died", name.unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use crate::{Store, testing::TestDatabase};

    #[tokio::test]
    async fn a_death_is_known_and_a_close_is_none() {
        let database = TestDatabase::sqlite();
        let store = Store::open(database.url()).await.unwrap();
        store.close().await;
        tokio::task::yield_now().await;
        assert_eq!(store.failed().now_or_never(), None);

        store.0.vitals.spawn("juggles", async { panic!("dropped one") });
        assert!(store.failed().await.to_string().ends_with("the task that juggles has died"));
        assert!(store.failed().now_or_never().is_some(), "those who ask late are told too");
    }
}
