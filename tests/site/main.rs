//! The pages around the table, as a browser without script meets them. Set `WHIST_TEST_POSTGRES` to run this
//! on PostgreSQL.

#[path = "../common/mod.rs"]
mod common;

mod accounts;
mod clubs;
mod first_page;
mod hall;
mod learn;
mod own_match;
mod progress;
mod results;
mod transfer;

use common::{Answer, Person, Server, Socket};
use serde_json::{Value, json};
use whist_store::{Store, testing::TestDatabase};
use whist_table::PlayerId;

const PASSWORD: &str = "lutefisk & lefse";

struct Site {
    server: Server,
    store: Store,
    _database: TestDatabase,
}

impl Site {
    async fn central() -> Site {
        Site::start(Server::central).await
    }

    async fn start(serve: fn(&str) -> Server) -> Site {
        let database = TestDatabase::new().await;
        let server = serve(database.url());
        Site { server, store: Store::open(database.url()).await.unwrap(), _database: database }
    }

    fn visitor(&self) -> Person {
        Person::visitor(&self.server.url).with("accept", "text/html,*/*")
    }

    async fn guest(&self, name: &str) -> Person {
        Person::guest(&self.server.url, name).await
    }

    /// Signs up through the form.
    async fn account(&self, name: &str) -> Person {
        let mut person = self.guest(name).await;
        person.submit("/sign-up", &[("name", name), ("password", PASSWORD)]).await.leads_to("/home");
        person
    }
}

impl Person {
    async fn sign_in(&mut self, name: &str, password: &str) -> Answer {
        self.submit("/sign-in", &[("name", name), ("password", password)]).await
    }

    /// Whom the first page takes this browser for.
    async fn id(&mut self) -> Option<PlayerId> {
        let page = self.get("/home").await.text();
        Some(PlayerId(between(&page, "href=\"/players/", "\"")?.parse().unwrap()))
    }

    /// Plays a match against the computer to its end, and gives its table.
    async fn play_match(&mut self, mut request: Value) -> (String, Socket) {
        (request["kind"], request["computers"]) = ("computer".into(), json!({"level": 1}));
        let table = self.open_table(request).await;
        let mut socket = self.connect(&table).await;
        socket.play_until(Socket::is_over).await;
        (table, socket)
    }

    async fn play_one_hand(&mut self) -> String {
        self.play_match(json!({"rules": {"preset": "minnesota", "target": 1}})).await.0
    }
}

impl Answer {
    #[track_caller]
    fn leads_to(&self, path: &str) {
        assert_eq!((self.status, self.header("location")), (303, path), "{}", self.text());
    }

    #[track_caller]
    fn table(&self) -> String {
        let address =
            self.header("location").strip_prefix("/t/").unwrap_or_else(|| panic!("{}", self.text()));
        address.split('?').next().unwrap().into()
    }

    #[track_caller]
    fn says(&self, status: u16, words: &str) -> &Answer {
        assert!(
            self.status == status && self.text().contains(words),
            "{words}: {} {}",
            self.status,
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(&self, words: &str) -> &Answer {
        assert!(!self.text().contains(words), "{words}: {}", self.text());
        self
    }
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
