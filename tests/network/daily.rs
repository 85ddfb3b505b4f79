//! The daily deals: one try, the same replies for all, and no way to see them early.

use futures_util::future::join_all;
use serde_json::{Value, json};
use whist_store::{Store, now, testing::TestDatabase};
use whist_table::{Day, PlayerId, daily::Daily};

use crate::{
    challenges::{is_closed, play_plainly, submit, table_in},
    clock::Clock,
    common::{Person, Server, Socket},
    readers::{again, assert_routes, coach},
};

/// A server at which it is about noon, so that the day turns only when a test says so.
struct Noon {
    server: Server,
    store: Store,
    clock: Clock,
    hours: i64,
    day: Day,
    database: TestDatabase,
}

impl Noon {
    async fn new() -> Noon {
        let (database, clock, now) = (TestDatabase::new().await, Clock::new(), now());
        let hours = 12 - now / 3_600_000 % 24;
        clock.set(hours);
        let server = clock.start(&["serve", "--log", "error", "--database", database.url()]);
        let store = Store::open(database.url()).await.unwrap();
        Noon { server, store, clock, hours, day: Day::at(now), database }
    }

    fn next_day(&self) {
        self.clock.set(self.hours + 24);
    }

    async fn member(&self, name: &str) -> (Person, PlayerId) {
        Person::member(&self.server.url, &self.store, name).await
    }
}

async fn begin(person: &mut Person) -> String {
    table_in(&submit(person, "/daily", "").await)
}

async fn finish(person: &Person, table: &str) -> Value {
    let mut socket = person.connect(table).await;
    play_plainly(&mut socket, is_closed).await;
    socket.history
}

async fn assert_no_watching(person: &Person, table: &str) {
    let mut socket = Socket::open(person, table, "tab=1").await.unwrap();
    socket.until_closed().await;
    assert!(socket.now.is_null() && socket.history.is_null(), "{}", socket.now);
    assert!(socket.heard[0]["message"].as_str().unwrap().contains("Nobody can watch"));
    assert_eq!(person.clone().get(&format!("/t/{table}")).await.header("location"), "/daily");
}

#[tokio::test]
async fn no_route_shows_the_deals_to_someone_who_has_not_finished_them() {
    let noon = Noon::new().await;
    let ((mut ann, anns_id), (mut bo, _)) = (noon.member("Ann").await, noon.member("Bo").await);
    let (stranger, visitor) = (noon.member("Cy").await.0, Person::visitor(&noon.server.url));
    let profile = format!("/players/{anns_id}");
    let profile_before = bo.get(&profile).await.text();
    let (table, bos) = (begin(&mut ann).await, begin(&mut bo).await);
    let first = &finish(&ann, &table).await[0];
    assert!(!coach(&ann, &table, first).await.contains(&403));
    // This also puts the review into the server's cache.
    assert_routes(&ann, &table, 200).await;
    let practice = ann.open_table(again(&table)).await;
    finish(&ann, &practice).await;

    for person in [&bo, &stranger, &visitor] {
        for table in [&table, &practice] {
            assert_routes(person, table, 403).await;
            assert_no_watching(person, table).await;
            assert_eq!(coach(person, table, first).await, [403; 2]);
            assert_eq!(person.clone().get(&format!("/api/review/own/{table}")).await.json()["left"], 0);
        }
        for path in ["/daily", &format!("/daily/{}", noon.day), "/home", "/puzzles?own"] {
            assert!(!person.clone().get(path).await.text().contains(&table), "{path}");
        }
    }
    assert_eq!(bo.get(&profile).await.text(), profile_before);
    for (mut person, table) in [(ann.clone(), &table), (ann.clone(), &practice), (bo.clone(), &table)] {
        assert_eq!(person.get(&format!("/t/{table}/hands/1/challenge")).await.status, 403);
    }

    // Someone who is part of the way through gets only the hands that they have finished.
    let mut socket = bo.connect(&bos).await;
    play_plainly(&mut socket, |socket| socket.now["hand"]["number"] == 2).await;
    let record = ann.get(&format!("/t/{table}/record.json")).await.json();
    for path in ["/account/data.json", &format!("/t/{bos}/record.json")] {
        let text = bo.get(path).await.text();
        let shown = [0, 1, 2, 3].map(|hand| text.contains(record["hands"][hand]["deal"].as_str().unwrap()));
        assert_eq!(shown, [true, false, false, false], "{path}");
    }
    assert_eq!(bo.get(&format!("/api/replay/{bos}/2")).await.status, 404);
    assert_routes(&bo, &table, 403).await;

    play_plainly(&mut socket, is_closed).await;
    assert_routes(&bo, &table, 200).await;
    assert_no_watching(&bo, &table).await;
    let page = bo.get("/daily").await.text();
    for words in ["Hand by hand", "Aurora", "for fun", "1 other person has", &table] {
        assert!(page.contains(words), "{words}: {page}");
    }

    noon.next_day();
    assert_routes(&visitor, &table, 200).await;
    let challenge = ann.get(&format!("/t/{table}/hands/1/challenge")).await;
    assert!(challenge.header("location").starts_with("/challenge/"));
}

#[tokio::test]
async fn there_is_one_try_without_help_which_goes_on_over_midnight() {
    let noon = Noon::new().await;
    let mut guest = Person::guest(&noon.server.url, "Ann").await;
    let own_match = guest.open_table(json!({"kind": "computer"})).await;
    let taps =
        join_all([guest.clone(), guest.clone(), guest.clone()].map(async |mut tab| begin(&mut tab).await))
            .await;
    let table = &taps[0];
    assert!(taps.iter().all(|each| each == table), "{taps:?}");
    assert_eq!(guest.get("/api/unfinished").await.json(), json!([own_match]));

    let mut socket = guest.connect(table).await;
    play_plainly(&mut socket, |socket| socket.cards_played() > 8 && socket.next_action().is_some()).await;
    for (action, cause) in [("hint", "forbidden"), ("take_back", "forbidden"), ("invite", "illegal")] {
        socket.refused(json!({"type": action}), cause).await;
    }
    socket.refused(json!({"type": "sign_in", "player": 5}), "malformed").await;
    socket.act(json!({"type": "leave"})).await;
    submit(&mut guest, &format!("/put-away/{table}"), "").await;
    assert!(!guest.get("/home").await.text().contains(table.as_str()));
    assert_eq!(begin(&mut guest).await, *table);
    let stopped_at = socket.now.clone();
    assert_eq!(guest.connect(table).await.now, stopped_at, "nobody has played for her");

    // She signs in to an account that has not played today.
    let credentials = "name=Annie&password=lutefisk-and-lefse&leave_guest=true";
    let mut elsewhere = Person::guest(&noon.server.url, "Annie").await;
    assert_eq!(submit(&mut elsewhere, "/sign-up", credentials).await.status, 303);
    assert_eq!(submit(&mut guest, "/sign-in", credentials).await.status, 303);
    assert_eq!([begin(&mut guest).await, begin(&mut elsewhere).await], [table.as_str(); 2]);
    assert_eq!(elsewhere.connect(table).await.now, stopped_at);

    noon.next_day();
    assert!(guest.get("/daily").await.text().contains("Finish yesterday’s deals"));
    let yesterday = finish(&guest, table).await;
    assert_eq!(yesterday.as_array().unwrap().len(), 4);
    assert_eq!(guest.get(&format!("/api/replay/{table}/1")).await.json()["you"], "S");
    guest.connect(table).await.refused(json!({"type": "play_again"}), "illegal").await;

    let next = begin(&mut guest).await;
    assert_ne!(finish(&guest, &next).await, yesterday);
    assert_eq!(submit(&mut guest, "/daily", "").await.header("location"), "/daily");
    assert!(guest.get("/daily").await.text().contains("2 days in a row"));
    assert!(guest.get(&format!("/daily/{}", noon.day)).await.text().contains("1. <a"), "she is ranked");
    assert_eq!(guest.get("/account/data.json").await.json()["player"]["daily_deals"][1]["match_id"], *table);
}

#[tokio::test]
async fn those_who_play_alike_get_the_same_replies_under_load_and_after_a_restart() {
    let mut noon = Noon::new().await;
    let (mut ann, _) = noon.member("Ann").await;
    let table = begin(&mut ann).await;
    let mut socket = ann.connect(&table).await;
    play_plainly(&mut socket, |socket| socket.now["hand"]["number"] == 2 && socket.cards_played() > 20).await;
    noon.server.restart();
    let alone = finish(&ann, &table).await;

    // Where the database can be shared, the others play at a second node.
    let args = ["serve", "--log", "error", "--database", noon.database.url()];
    let second = noon.store.is_shared().then(|| noon.clock.start(&args));
    let url = &second.as_ref().unwrap_or(&noon.server).url;
    let champions = (0..6).map(async |number| {
        let mut person = Person::guest(url, &format!("Busy {number}")).await;
        let table = person.open_table(json!({"kind": "computer", "computers": {"level": 5}})).await;
        person.connect(&table).await.play_until(|socket| socket.now["score"]["hands"] == 1).await;
    });
    let others = (0..6).map(async |number| {
        let mut person = Person::guest(url, &format!("Guest {number}")).await;
        let settings = json!({"rules": {"preset": "classic"}, "computers": {"level": 1 + number % 5}});
        assert_eq!(person.post("/api/settings", settings).await.status, 200);
        let table = begin(&mut person).await;
        finish(&person, &table).await
    });
    let (_, others) = tokio::join!(join_all(champions), join_all(others));
    assert!(others.iter().all(|history| *history == alone));

    let page = ann.get("/daily").await.text();
    assert!(
        page.contains("6 other people have") && !page.contains("Guest 0"),
        "guests are not ranked: {page}"
    );
}

#[tokio::test]
async fn the_cast_meets_the_same_replies_as_a_person_and_the_secret_is_in_a_backup() {
    let noon = Noon::new().await;
    let secret = noon.store.daily_secret().await.unwrap();
    let game = Daily::of(&secret, noon.day).played_by(whist_players::character("bruno").unwrap());
    let (mut ann, _) = noon.member("Ann").await;
    let table = begin(&mut ann).await;
    let mut socket = ann.connect(&table).await;
    for hand in game.hands() {
        let (south, plays) = (whist_rules::Seat::South, hand.public().plays.unwrap());
        let cards = plays.by_seat().filter(|&(seat, _)| seat == south);
        let moves = [json!({"type": "bid", "bid": hand.bids()[south]})].into_iter();
        for action in moves.chain(cards.map(|(_, card)| json!({"type": "play", "card": card}))) {
            socket.until(|socket| socket.next_action().is_some_and(|it| it["type"] == action["type"])).await;
            socket.act(action).await;
        }
        socket.until(|socket| socket.cards_played() == 52).await;
        assert_eq!(socket.now["hand"]["plays"], json!(plays.cards()));
        play_plainly(&mut socket, |socket| is_closed(socket) || socket.cards_played() < 52).await;
    }

    let folder = tempfile::TempDir::new().unwrap();
    let (file, other) = (folder.path().join("backup.db"), TestDatabase::new().await);
    whist_store::backup::back_up(noon.database.url(), &file).await.unwrap();
    let fresh = TestDatabase::sqlite();
    assert_ne!(Store::open(fresh.url()).await.unwrap().daily_secret().await.unwrap(), secret);
    whist_store::backup::restore(&file, other.url()).await.unwrap();
    assert_eq!(Store::open(other.url()).await.unwrap().daily_secret().await.unwrap(), secret);
}
