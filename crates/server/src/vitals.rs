//! The tasks that the server cannot do without. If one dies, the server stops and says why, so that it is
//! restarted rather than left to look alive.

use std::{panic::AssertUnwindSafe, sync::Arc};

use futures_util::FutureExt;

use crate::App;

impl App {
    /// `task` may return, as a listener does when it is closed, but must not panic.
    pub(crate) fn spawn_vital(
        self: &Arc<App>,
        does: &'static str,
        task: impl Future<Output = ()> + Send + 'static,
    ) {
        let app = self.clone();
        self.tasks.spawn(async move {
            if AssertUnwindSafe(task).catch_unwind().await.is_err() {
                app.fail(format!("the task that {does} has died"));
            }
        });
    }

    pub(crate) fn watch_store(self: &Arc<App>) {
        let app = self.clone();
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            app.fail(app.store.failed().await.to_string());
        }));
    }

    fn fail(&self, cause: String) {
        tracing::error!(%cause, "stopping");
        let _ = self.failure.set(cause);
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use whist_store::{Store, testing::TestDatabase};

    use crate::{App, Config};

    #[tokio::test]
    async fn a_vital_task_s_death_stops_the_server_with_an_error() {
        let database = TestDatabase::sqlite();
        let start = async || App::start(Store::open(database.url()).await.unwrap(), Config::default()).await;
        let app = start().await;
        app.spawn_vital("rests", async {});
        app.stop();
        app.stopped().await.unwrap();

        let app = start().await;
        app.spawn_vital("juggles", async { panic!("dropped one") });
        assert_eq!(app.stopped().await.unwrap_err().to_string(), "the task that juggles has died");
    }
}
