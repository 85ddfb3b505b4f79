//! A released database, unpacked beside what the release said about it.

use std::{collections::BTreeMap, fs, io::Read, ops::Deref};

use flate2::read::GzDecoder;
use serde::Deserialize;
use serde_json::Value;
use whist_store::{Store, testing::TestDatabase};

use crate::{
    common::{Answer, Person, Server, fake_clock, whist},
    compare::differences,
};

/// What `record.py` wrote.
#[derive(Deserialize)]
pub struct Recording {
    /// The database's own date, in epoch milliseconds.
    pub now: i64,
    date: String,
    /// SQL in the release's schema, which adds a session with a known token for each player.
    sign_in: String,
    pub finished: Vec<String>,
    pub in_play: Vec<InPlay>,
    answers: Vec<Asked>,
}

#[derive(Deserialize)]
pub struct InPlay {
    pub id: String,
    /// By seat.
    pub tokens: BTreeMap<String, String>,
    /// The seats of deleted players.
    pub gone: Vec<String>,
    pub deal: String,
    pub plays: Vec<Value>,
}

#[derive(Deserialize)]
struct Asked {
    path: String,
    /// Empty for a stranger.
    token: String,
    answer: Value,
}

pub struct Released {
    recording: Recording,
    database: TestDatabase,
    private: bool,
}

impl Deref for Released {
    type Target = Recording;

    fn deref(&self) -> &Recording {
        &self.recording
    }
}

impl Released {
    pub const ALL: [&str; 2] = ["3dc08ba/friends", "3dc08ba/private"];

    pub async fn unpack(name: &str) -> Released {
        let recording: Recording = serde_json::from_slice(&unzip(&format!("{name}.json.gz"))).unwrap();
        let database = TestDatabase::sqlite();
        fs::write(database.url().trim_start_matches("sqlite://"), unzip(&format!("{name}.db.gz"))).unwrap();
        database.execute(&recording.sign_in).await;
        let mut released = Released { recording, database, private: name.ends_with("/private") };
        let other = TestDatabase::new().await;
        if other.is_postgres() {
            released.run(&["move-database", "--to", other.url()]);
            released.database = other;
        }
        released
    }

    pub fn run(&self, args: &[&str]) {
        let output = whist().args(args).args(["--database", self.database.url()]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    pub async fn store(&self) -> Store {
        Store::open(self.database.url()).await.unwrap()
    }

    pub fn serve(&self) -> Server {
        let command: &[&str] = if self.private { &["--no-open"] } else { &["serve", "--log", "error"] };
        let args = [command, &["--database", self.database.url()]].concat();
        Server::start_under(fake_clock(&format!("FAKETIME=@{}", self.date)), &args)
    }

    /// Asks again for each of the `wanted` paths, and expects all that the release answered.
    pub async fn check(&self, server: &Server, wanted: impl Fn(&str) -> bool) {
        let asked: Vec<&Asked> = self.answers.iter().filter(|asked| wanted(&asked.path)).collect();
        assert!(!asked.is_empty());
        let mut found = Vec::new();
        for Asked { path, token, answer } in asked {
            let new = gist(path, &holder(&server.url, token).get(path).await);
            found.extend(differences(
                &format!("{path} {}", token.trim_start_matches('0')),
                answer,
                Some(&new),
            ));
        }
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}

pub fn holder(url: &str, token: &str) -> Person {
    let cookie = (!token.is_empty()).then(|| format!("whist_session={token}"));
    Person { cookie, ..Person::visitor(url) }
}

/// A file's JSON, a redirect's address, or the players that a page links to.
fn gist(path: &str, answer: &Answer) -> Value {
    match answer.status {
        300..400 => answer.header("location").into(),
        200 if path.ends_with(".json") => answer.json(),
        200 => answer
            .text()
            .split("href=\"/players/")
            .skip(1)
            .filter_map(|rest| rest.split('"').next())
            .collect(),
        status => panic!("{path}: {status} {}", answer.text()),
    }
}

fn unzip(name: &str) -> Vec<u8> {
    let packed = fs::read(format!("{}/tests/releases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes
}
