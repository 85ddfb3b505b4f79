use std::{ops::Deref, time::Duration};

use tokio::sync::broadcast::Receiver;
use whist_rules::{BySeat, BySide, Contract, Play, Rules, Seat, Winner};
use whist_store::{testing::TestDatabase, *};
use whist_table::{log::*, results::Pool, *};

pub const DAY: i64 = 86_400_000;

pub struct Fixture {
    pub store: Store,
    pub database: TestDatabase,
}

impl Deref for Fixture {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Fixture {
    pub async fn new() -> Fixture {
        Fixture::on(TestDatabase::new().await).await
    }

    pub async fn on(database: TestDatabase) -> Fixture {
        Fixture { store: Store::open(database.url()).await.unwrap(), database }
    }

    /// A second node, or an operator's command.
    pub async fn another(&self) -> Store {
        Store::open(self.database.url()).await.unwrap()
    }

    pub async fn guest(&self, text: &str) -> PlayerId {
        self.create_guest(&name(text), "loon").await.unwrap().id
    }

    pub async fn member(&self, text: &str) -> PlayerId {
        self.create_account(self.guest(text).await, &name(text), "hash").await.unwrap().id
    }

    pub async fn four(&self) -> [PlayerId; 4] {
        [self.member("Ann").await, self.member("Bo").await, self.member("Cy").await, self.member("Di").await]
    }

    pub async fn table(&self, listing: Listing, at: i64) -> MatchId {
        let id = MatchId::random(&mut rand::rng());
        self.append(Step { at, ..step(id, 0, [Effect::Listing(listing)]) }).await.unwrap();
        id
    }

    /// Stores a match of one hand that ended at `at`.
    pub async fn finish(&self, listing: Listing, result: MatchResult, at: i64) -> MatchId {
        let (pool, players) = (Pool::of(listing.rules), listing.seats.clone().map(|seat| seat?.person()));
        let id = self.table(listing, at).await;
        let MatchResult { helped, known, .. } = result;
        let hand = HandResult { pool, players, helped, known, ..hand(1, Play::High, Some(Seat::North), 8) };
        let last = step(id, 1, [Effect::HandFinished(hand), Effect::MatchFinished(result)]);
        self.append(Step { at, ..last }).await.unwrap();
        id
    }
}

pub fn name(text: &str) -> Name {
    Name::parse(text).unwrap()
}

pub fn step(match_id: MatchId, seq: u32, effects: impl Into<Vec<Effect>>) -> Step {
    Step {
        match_id,
        seq,
        at: 1000 + i64::from(seq),
        body: format!("{{\"n\":{seq}}}"),
        effects: effects.into(),
    }
}

pub fn computer(name: &str, rating: f64) -> Option<Occupant> {
    Some(Occupant::Computer { name: name.into(), version: 3, rating })
}

/// A private, unrated match in play, with these people from North and computers in the other seats.
pub fn listing(people: &[PlayerId]) -> Listing {
    let occupant = |seat: Seat| people.get(seat.index()).copied().map(Occupant::Person);
    Listing {
        rules: Rules::default(),
        public: false,
        quick: false,
        rated: false,
        stage: Stage::Playing,
        host: people.first().copied(),
        seats: BySeat::from_fn(|seat| occupant(seat).or(computer("otto", 1500.0))),
        practice: false,
        put_away: BySeat::default(),
        contest: None,
        day: None,
    }
}

pub fn rated(people: &[PlayerId]) -> Listing {
    Listing { rated: true, ..listing(people) }
}

pub fn hand(number: u32, play: Play, grander: Option<Seat>, ns_tricks: u8) -> HandResult {
    let contract = Contract { play, grander, trump: None, leader: Seat::East };
    let tricks = BySide([ns_tricks, 13 - ns_tricks]);
    let (pool, players) = (Pool::Minnesota, BySeat::default());
    HandResult {
        number,
        pool,
        contract,
        tricks,
        points: BySide([2, 0]),
        players,
        helped: false,
        known: false,
    }
}

pub fn result(winner: Winner) -> MatchResult {
    MatchResult { winner, total: BySide([13, 5]), abandoned: BySeat::default(), helped: false, known: false }
}

pub async fn next_notice(notices: &mut Receiver<Notice>) -> Notice {
    tokio::time::timeout(Duration::from_secs(30), notices.recv()).await.expect("a notice").unwrap()
}
