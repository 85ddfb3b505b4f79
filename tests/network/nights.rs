//! A club's night on screen: names, seats, results that enter themselves, and the secrecy of duplicate.

use std::{sync::Arc, time::Duration};

use futures_util::future::join_all;
use serde_json::{Value, json};
use whist_club::{
    MemberId, Night, Sheet,
    night::{self, Score},
    standings,
};
use whist_table::MatchId;

use crate::{
    Club, all_play_until,
    common::{Evening, Person, Socket},
    readers::{assert_routes, coach},
};

struct Online {
    club: Club,
    evening: Evening,
    /// By member.
    people: Vec<Person>,
}

impl Online {
    /// The first `joined` members have picked their names.
    async fn begin(members: usize, joined: u32, fields: &[(&str, &str)]) -> Online {
        let club = Club::new().await;
        let (evening, mut people) =
            (Evening::begin(club.member("Olga").await, members, fields).await, Vec::new());
        for member in 0..joined {
            let mut person = Person::visitor(&club.server.url);
            assert_eq!(evening.pick(&mut person, member).await.status, 303);
            person.post("/api/settings", json!({"speed": "instant"})).await;
            people.push(person);
        }
        Online { club, evening, people }
    }

    async fn night(&self) -> Arc<Night> {
        self.club.store.night(self.evening.id.parse().unwrap()).await.unwrap()
    }

    async fn night_when(&self, is_so: impl Fn(&Night) -> bool) -> Arc<Night> {
        for _ in 0..3000 {
            match self.night().await {
                night if is_so(&night) => return night,
                _ => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
        panic!("the night stayed at {:?}", self.night().await);
    }

    /// Those at a table of the latest round, from North.
    async fn company(&self, table: usize) -> Vec<&Person> {
        let seats = self.night().await.rounds.last().unwrap().tables[table - 1].seats;
        seats.into_iter().flatten().filter_map(|member| self.people.get(member.0 as usize)).collect()
    }

    async fn sit_down(&self, table: usize) -> Vec<Socket> {
        let sit = async |person: &Person| person.connect(&self.evening.lead(person).await.unwrap()).await;
        join_all(self.company(table).await.into_iter().map(sit)).await
    }

    async fn play(&self, table: usize) -> Socket {
        let mut sockets = self.sit_down(table).await;
        all_play_until(&mut sockets, Socket::is_over).await;
        sockets.swap_remove(0)
    }

    async fn free(&self, member: u32) {
        let from = self.night().await.picks[&MemberId(member)].to_string();
        let fields = [("member", &*member.to_string()), ("from", &from)];
        let answer = self.evening.organiser.clone().submit(&self.evening.page("devices"), &fields).await;
        assert_eq!(answer.status, 303, "{}", answer.text());
    }
}

fn id_of(socket: &Socket) -> String {
    socket.table["id"].as_str().unwrap().into()
}

fn sum(socket: &Socket, figures: &str) -> Score {
    let hands = socket.history.as_array().unwrap();
    let of =
        |side| hands.iter().map(|hand| hand.pointer(figures).unwrap()[side].as_i64().unwrap() as i32).sum();
    Score { ns: of("NS"), ew: of("EW") }
}

#[tokio::test]
async fn a_name_stays_with_its_first_device_until_an_organiser_frees_it() {
    let online = Online::begin(4, 4, &[]).await;
    let (evening, mut old, url) = (&online.evening, online.people[0].clone(), &online.club.server.url);
    let mut new = Person::visitor(url);
    let refused = evening.pick(&mut new, 0).await;
    assert!(refused.status == 403 && refused.text().contains("ask the organiser to free it"));
    assert_eq!(evening.pick(&mut old, 0).await.status, 303, "a double tap");
    assert!(evening.pick(&mut old, 1).await.text().contains("This device plays as Member 0"));
    assert_eq!(old.submit(&evening.page("devices"), &[("member", "0"), ("from", "1")]).await.status, 403);
    // The night's id is on its tables, and must not give away the club's link.
    for page in ["", "/table", "/place"] {
        assert_eq!(new.get(&format!("/night/{}{page}", evening.id)).await.status, 404);
    }

    assert_eq!(evening.lead(&old).await, None);
    evening.step("start", 1, &[]).await;
    let table = evening.lead(&old).await.unwrap();
    let mut socket = old.connect(&table).await;
    let (seat, cards) = (socket.seat().to_string(), socket.now["hand"]["mine"]["cards"].clone());
    let mut names: Vec<_> =
        socket.table["seats"].as_object().unwrap().values().map(|it| it["name"].clone()).collect();
    names.sort_by_key(Value::to_string);
    assert_eq!(names, ["Member 0", "Member 1", "Member 2", "Member 3"]);
    assert!(old.get("/home").await.text().contains("Back to the night"));
    socket.refused(json!({"type": "invite"}), "illegal").await;
    socket.refused(json!({"type": "hint"}), "forbidden").await;
    online
        .club
        .guest("Eve")
        .await
        .connect(&table)
        .await
        .refused(json!({"type": "sit", "seat": null}), "late")
        .await;

    online.free(0).await;
    socket.until(|socket| socket.table["you"].is_null() && socket.now["hand"]["mine"].is_null()).await;
    assert_eq!(evening.lead(&old).await, None);
    assert_eq!(evening.pick(&mut new, 0).await.status, 303);
    let socket = new.connect(&evening.lead(&new).await.unwrap()).await;
    assert_eq!((socket.seat(), &socket.now["hand"]["mine"]["cards"]), (&*seat, &cards));

    // The old device has seen a hand of this deal, and gets no second one.
    online.free(1).await;
    assert_eq!(evening.pick(&mut old, 1).await.status, 303);
    assert_eq!(old.get(&format!("/night/{}/table", evening.id)).await.status, 403);
}

#[tokio::test]
async fn an_accounts_name_needs_signing_in_and_a_guests_goes_with_them() {
    let online = Online::begin(4, 1, &[]).await;
    let (evening, mut organiser) = (&online.evening, online.evening.organiser.clone());
    let club = evening.address.split("/n/").next().unwrap();
    assert_eq!(organiser.submit(&format!("{club}/members/3/claim"), &[]).await.status, 303);
    let mut stranger = Person::visitor(&online.club.server.url);
    let refused = evening.pick(&mut stranger, 3).await;
    assert!(refused.status == 403 && refused.text().contains("This name belongs to an account"));
    assert!(organiser.get(&evening.page("play")).await.text().contains("Are you Member 3?"));
    assert_eq!(evening.pick(&mut organiser, 3).await.status, 303);

    let (guest, (_, account)) =
        (online.night().await.picks[&MemberId(0)], Person::member("", &online.club.store, "Bo").await);
    online.club.store.hand_over_clubs(guest, account).await.unwrap();
    assert_eq!(online.night().await.picks[&MemberId(0)], account);
}

#[tokio::test]
async fn results_enter_themselves_with_computers_for_the_absent_and_at_the_last_table() {
    let fields = [("format", "drive"), ("preset", "dakota"), ("hands", "2"), ("computers", "on")];
    let mut online = Online::begin(6, 6, &fields).await;
    online.evening.step("start", 1, &[]).await;
    let last = online.play(2).await;
    let computers = last.table["seats"].as_object().unwrap().values().filter(|it| it["player"].is_null());
    assert_eq!(computers.count(), 2);
    let waiting = online.company(2).await[0].clone().get(&online.evening.address).await.text();
    assert!(waiting.contains("you have finished this round") && waiting.contains("Watch table 1"));

    online.club.server.kill();
    online.club.server.restart();
    let north = online.company(1).await[0];
    let mut first = north.connect(&online.evening.lead(north).await.unwrap()).await;
    for seat in ["E", "S", "W"] {
        first.act(json!({"type": "cover", "seat": seat})).await;
    }
    first.play_until(Socket::is_over).await;
    let night = online.night_when(|night| night.screens().next().is_none()).await;
    for (table, socket) in [(1, &first), (2, &last)] {
        assert_eq!(night.table(1, table).unwrap().result(None), Some(sum(socket, "/score/points")));
    }

    // Computers are on the sheet, which reads back, and are not ranked.
    let sheet = north.clone().get(&online.evening.page("sheet.csv")).await.text();
    assert_eq!(sheet.matches("(computer)").count(), 2);
    let read = Sheet::read(sheet.trim_start_matches('\u{feff}'), night.terms.scoring()).unwrap();
    let scores: Vec<_> =
        standings::of(&read.results, night.terms.scoring()).iter().map(|it| it.score).collect();
    let club = online.club.store.club(night.club).await.unwrap();
    assert_eq!(scores.len(), 6);
    assert_eq!(scores, night::standings(&club, &night).iter().map(|it| it.score).collect::<Vec<_>>());
    let back = online
        .evening
        .organiser
        .clone()
        .send("POST", &online.evening.page("sheet"), "text/csv", sheet.into())
        .await;
    assert!(back.unwrap().text().contains("The sheet agrees"));

    online.evening.step("next", 1, &[]).await;
    let night = online.night().await;
    let with_computers = |round: u32| night.table(round, 2).unwrap().seats;
    assert!(with_computers(2).iter().flatten().all(|&member| !with_computers(1).contains(&Some(member))));
    let mut stopped = online.sit_down(1).await.remove(0);
    online.evening.step("finish", 2, &[("anyway", "on")]).await;
    stopped.until(|socket| socket.table["stage"] == "closed").await;
}

#[tokio::test]
async fn in_duplicate_no_route_shows_a_deal_until_every_table_has_played_it() {
    let online = Online::begin(9, 9, &[("duplicate", "on")]).await;
    let (evening, mut organiser) = (&online.evening, online.evening.organiser.clone());
    assert!(organiser.get(&evening.page("print/all-deals")).await.text().contains("set-deal\""));
    // An organiser who has had a name stays a player.
    online.free(8).await;
    evening.pick(&mut organiser, 8).await;
    online.free(8).await;
    evening.pick(&mut online.people[8].clone(), 8).await;

    evening.step("start", 1, &[]).await;
    let first = online.play(1).await;
    let (table, finished) = (id_of(&first), first.history[0].clone());
    let night = online.night_when(|night| night.table(1, 1).unwrap().is_complete(&night.terms)).await;
    let sheet = online.people[0].clone().get(&evening.page("sheet.csv")).await.text();
    assert_eq!(sheet.lines().count(), 1, "one table's result is a hint to the other");
    let fields = [("round", "1"), ("stamp-2", &night.table(1, 2).unwrap().stamp()), ("ns-2-1", "13")];
    organiser.submit(&evening.page("rounds/1"), &fields).await;
    assert!(
        online.night().await.table(1, 2).unwrap().is_complete(&night.terms),
        "a typed result proves nothing"
    );

    let (player, waiting) = (online.company(1).await[2], online.company(2).await[0]);
    for mut reader in [player, waiting, &organiser, &Person::visitor(&organiser.url)].map(Person::clone) {
        assert_routes(&reader, &table, 403).await;
        assert_eq!(coach(&reader, &table, &finished).await, [403; 2]);
        assert_eq!(reader.get(&format!("/t/{table}/hands/1/challenge")).await.status, 403);
        for page in ["print/deals", "print/all-deals", "rounds/1/deals"] {
            assert!(!reader.get(&evening.page(page)).await.text().contains("set-deal\""), "{page}");
        }
    }
    let mut watcher = Socket::open(waiting, &table, "tab=1").await.unwrap();
    watcher.until_closed().await;
    assert!(watcher.now.is_null());
    let export = player.clone().get("/account/data.json").await.json();
    assert!(export["records"][0]["hands"] == json!([]) && export["records"][0]["withheld"].is_string());

    let second = online.play(2).await;
    let night = online.night_when(|night| night.has_replays(1)).await;
    assert_routes(player, &table, 200).await;
    for socket in [&first, &second] {
        let record = waiting.clone().get(&format!("/t/{}/record.json", id_of(socket))).await.json();
        let set = night.set_deal(1, 1);
        let hand = &record["hands"][0];
        assert_eq!(
            (&hand["deal"], &hand["dealer"], &hand["turned"]),
            (&json!(set.deal), &json!("N"), &json!(set.turned))
        );
    }
    assert_eq!(night.table(1, 1).unwrap().result(Some(1)), Some(sum(&first, "/tricks")));
    let page = waiting.clone().get(&evening.page("rounds/1/deals")).await.text();
    assert!(page.contains("set-deal\"") && page.matches("/hands/1").count() == 2);
}

#[tokio::test]
async fn a_round_mixes_tables_in_the_hall_and_on_screen() {
    let mut online = Online::begin(8, 8, &[("place", "both")]).await;
    let venues = async |online: &Online| -> Vec<Option<MatchId>> {
        online.night().await.rounds.last().unwrap().tables.iter().map(|table| table.on_screen()).collect()
    };
    assert_eq!(venues(&online).await, [None, None]);
    let away = online.night().await.table(1, 2).unwrap().seats[0].unwrap();
    let fields = [("member", &*away.to_string()), ("at", "home")];
    assert_eq!(
        online.people[away.0 as usize].submit(&online.evening.page("play"), &fields).await.status,
        303
    );
    assert!(matches!(venues(&online).await[..], [None, Some(_)]));

    let evening = &online.evening;
    evening.step("start", 1, &[]).await;
    assert_eq!(evening.lead(online.company(1).await[0]).await, None);
    // Cards have been seen, so the seats stay.
    let seen = online.night().await.seq.to_string();
    let fields = [("seen", &*seen), ("reseat", "1"), ("names", "A\nB\nC\nD")];
    assert!(
        evening
            .organiser
            .clone()
            .submit(&evening.page("people"), &fields)
            .await
            .text()
            .contains("is under way")
    );

    evening.step("screen", 1, &[("table", "1")]).await;
    let mut moved = online.sit_down(1).await.remove(0);
    evening.step("hall", 1, &[("table", "1")]).await;
    moved.until(|socket| socket.table["stage"] == "closed").await;
    let night = online.night().await;
    for (table, status) in [(1, 303), (2, 422)] {
        let (stamp, figure) = (format!("stamp-{table}"), format!("ns-{table}"));
        let fields = [("round", "1"), (&stamp, &night.table(1, table).unwrap().stamp()), (&figure, "9")];
        let card = format!("/card/{}/{table}/{}", night.id, night.table_key(table));
        assert_eq!(Person::visitor(&evening.organiser.url).submit(&card, &fields).await.status, status);
    }
    online.play(2).await;
    evening.step("next", 1, &[]).await;
    let night = online.night().await;
    assert!(
        night.rounds[1].tables.iter().all(|it| it.on_screen().is_some() == it.seats.contains(&Some(away)))
    );
}
