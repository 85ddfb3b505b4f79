//! A log that cannot be written harms nothing.

use serde_json::json;
use whist_store::testing::TestDatabase;

use crate::common::{Person, Server, Socket};

#[tokio::test]
async fn a_log_that_is_full_closed_or_unread() {
    // The last is a pipe that the server itself holds open, filled before it starts.
    let unread =
        "f=$(mktemp -u); mkfifo $f; exec 2<>$f; dd if=/dev/zero of=$f oflag=nonblock 2>/dev/null; rm $f";
    for set_up in ["exec 2>/dev/full", "exec 2> >(:); wait $!", unread] {
        let database = TestDatabase::new().await;
        let wrapper = ["bash", "-c", &format!("{set_up}; exec \"$@\""), "-"].map(String::from).into();
        let server = Server::start_under(wrapper, &["serve", "--database", database.url()]);
        let mut ann = Person::guest(&server.url, "Ann").await;
        let rules = json!({"preset": "classic", "hands": 1});
        let table =
            ann.open_table(json!({"kind": "friends", "rules": rules, "computers": {"level": 1}})).await;
        let mut socket = ann.connect(&table).await;

        // The store's writer warns of this, and the table logs the end of the match.
        let lock = database.lock().await;
        socket.refused(json!({"type": "start"}), "unavailable").await;
        lock.release().await;
        socket.act(json!({"type": "start"})).await;
        socket.play_until(Socket::is_over).await;
        assert_eq!(ann.get("/healthz").await.status, 200, "{set_up}");
    }
}
