//! A private table's group: knocks, seats handed over, the bench and the lasting link.

use futures_util::future::join_all;
use serde_json::{Value, json};
use whist_table::{PlayerId, results::Pool};

use crate::{
    Club, all_play_until,
    common::{Person, Server, Socket},
    friends, gather, start,
};

const YEAR: i64 = 365 * 86_400_000;

/// On PostgreSQL, every other person is at a second node, which runs for as long as the result is kept.
fn spread(club: &Club, people: &mut [Person]) -> Option<Server> {
    let other = club.store.is_shared().then(|| Server::central(club.database.url()))?;
    people.iter_mut().skip(1).step_by(2).for_each(|person| *person = person.at(&other.url));
    Some(other)
}

fn link(socket: &Socket) -> String {
    format!("/g/{}", socket.table["group"]["key"].as_str().unwrap())
}

fn id(socket: &Socket) -> Value {
    socket.hello["me"]["id"].clone()
}

fn join() -> Value {
    json!({"type": "sit", "seat": null})
}

fn answer(knocker: &Socket, answer: &str) -> Value {
    json!({"type": "answer_knock", "player": id(knocker), "answer": answer})
}

fn long_match() -> Value {
    json!({"kind": "friends", "rules": {"preset": "classic", "hands": 2}, "computers": {"level": 1}})
}

/// Opens a link as a page does.
async fn follow(person: &mut Person, link: &str) -> Socket {
    let led_to = person.get(link).await;
    let (table, query) = led_to.header("location").strip_prefix("/t/").unwrap().split_once('?').unwrap();
    let mut socket = Socket::open(person, table, query).await.unwrap();
    socket.until(|socket| !socket.table.is_null()).await;
    socket
}

async fn play_again(person: &Person, socket: &mut Socket) {
    socket.act(json!({"type": "play_again"})).await;
    let next = socket.hear("goto").await;
    *socket = person.connect(next["table"].as_str().unwrap()).await;
}

async fn hands_played(club: &Club, socket: &Socket) -> u32 {
    club.store.statistics(PlayerId(id(socket).as_i64().unwrap()), Pool::Trump).await.unwrap().hands.played()
}

#[tokio::test]
async fn a_latecomer_knocks_and_takes_a_computers_seat_mid_hand() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let _node = spread(&club, &mut people);
    let (table, mut sockets) = gather(&mut people[..1], long_match()).await;
    start(&mut sockets).await;
    sockets[0].play_until(|socket| socket.cards_played() >= 44).await;

    let mut stranger = people[1].connect(&table).await;
    assert!(stranger.table["can_join"] == false && stranger.table["group"].is_null());
    assert!(stranger.refused(join(), "forbidden").await.contains("invitation link"));

    let mut late = follow(&mut people[1], &link(&sockets[0])).await;
    late.act(join()).await;
    assert!(
        late.table["standing"] == "knocking"
            && late.now["hand"]["mine"].is_null()
            && late.table["code"].is_null()
    );
    late.refused(answer(&late, "admit"), "forbidden").await;
    sockets[0].act(answer(&late, "decline")).await;
    late.until(|socket| socket.table["standing"] == "declined").await;
    late.act(join()).await;
    sockets[0].act(answer(&late, "admit")).await;
    sockets[0].act(answer(&late, "admit")).await;
    late.until(|socket| socket.table["standing"] == "seated").await;
    assert!(!late.now["hand"]["mine"]["cards"].as_array().unwrap().is_empty());

    drop(stranger);
    sockets.push(follow(&mut people[1], &link(&late)).await);
    all_play_until(&mut sockets, Socket::is_over).await;
    let hands = sockets[0].now["score"]["hands"].as_u64().unwrap() as u32;
    assert_eq!(
        (hands_played(&club, &sockets[0]).await, hands_played(&club, &sockets[1]).await),
        (hands, hands - 1)
    );
    let record = people[0].get(&format!("/t/{table}/record.json")).await.json();
    let seat = sockets[1].seat();
    assert!(
        record["names"][seat] == "Bo"
            && record["hands"][0]["computers"].as_array().unwrap().contains(&json!(seat))
    );
}

#[tokio::test]
async fn a_guest_gets_the_seat_back_by_name_and_its_own_device_has_the_last_word() {
    let club = Club::new().await;
    let mut people = vec![club.member("Ann").await, club.guest("Åse").await];
    let _node = spread(&club, &mut people);
    let (_, mut sockets) = gather(&mut people, long_match()).await;
    start(&mut sockets).await;
    let [ann, old] = &mut sockets[..] else { unreachable!() };
    let (seat, cards) = (old.seat().to_string(), old.now["hand"]["mine"]["cards"].clone());
    let mut false_ann = follow(&mut club.guest("ann").await, &link(ann)).await;
    assert!(false_ann.refused(join(), "sign_in").await.contains("sign in"));

    let mut new = follow(&mut club.guest(" åse").await, &link(ann)).await;
    for refuses in [true, false] {
        new.act(join()).await;
        ann.act(answer(&new, "admit")).await;
        new.until(|socket| socket.table["standing"] == "admitted").await;
        assert!(new.now["hand"]["mine"].is_null());
        if refuses {
            old.act(answer(&new, "decline")).await;
        }
    }
    new.until(|socket| socket.table["you"] == seat).await;
    assert_eq!(new.now["hand"]["mine"]["cards"], cards);
    assert_ne!(id(&new), id(old));
    old.until(|socket| socket.table["standing"] == "displaced").await;
    assert!(old.now["hand"]["mine"].is_null());

    old.act(json!({"type": "reclaim"})).await;
    assert_eq!(old.seat(), seat);
    new.until(|socket| socket.table["you"].is_null()).await;
    new.refused(json!({"type": "reclaim"}), "illegal").await;
    // Having seen one hand, they get the bench rather than another.
    new.act(join()).await;
    ann.act(answer(&new, "admit_as_new")).await;
    new.until(|socket| socket.table["standing"] == "bench").await;
}

#[tokio::test]
async fn nobody_knocks_at_a_rated_table_and_it_is_dealt_only_to_those_who_are_there() {
    let club = Club::new().await;
    let mut people = vec![club.member("Ann").await, club.member("Bo").await];
    let (table, mut sockets) =
        gather(&mut people, json!({"kind": "friends", "rated": true, "computers": {"level": 1}})).await;
    let seat = sockets.pop().unwrap().seat().to_string();
    sockets[0]
        .until(|socket| {
            socket.table["seats"][&seat]["name"] == "Bo" && socket.table["seats"][&seat]["connected"] == false
        })
        .await;
    assert!(sockets[0].refused(json!({"type": "start"}), "illegal").await.starts_with("Bo is not here"));
    sockets.push(people[1].connect(&table).await);
    start(&mut sockets).await;
    follow(&mut club.member("Cy").await, &link(&sockets[0])).await.refused(join(), "late").await;
}

#[tokio::test]
async fn six_cut_in_and_the_first_link_and_the_tally_last() {
    let mut club = Club::new().await;
    let mut people = join_all(["Ann", "Bo", "Cy", "Di", "Ed", "Flo"].map(|name| club.guest(name))).await;
    let _node = spread(&club, &mut people);
    let (first, mut sockets) = gather(&mut people, friends()).await;
    let (link, code) = (link(&sockets[0]), sockets[0].table["code"].as_str().unwrap().to_string());
    sockets[0].act(json!({"type": "describe", "name": " Sunday <b>", "call": "meet.example.org/x"})).await;
    sockets[5].act(json!({"type": "chat", "text": "I am next"})).await;
    assert_eq!(sockets[0].hear("chat").await["lines"][0]["name"], "Flo");
    sockets[0].until(|socket| socket.table["group"]["bench"].as_array().unwrap().len() == 2).await;

    let mut played = [0; 6];
    for _ in 0..3 {
        let host = sockets.iter().position(|socket| socket.table["can_start"] == true).unwrap();
        sockets[host].act(json!({"type": "start"})).await;
        all_play_until(&mut sockets, Socket::is_over).await;
        for (index, person) in people.iter().enumerate() {
            played[index] += u32::from(sockets[index].table["you"].is_string());
            play_again(person, &mut sockets[index]).await;
        }
    }
    assert_eq!(played, [2; 6]);

    drop(sockets);
    club.server.restart();
    club.store.clean_up(whist_store::now() + YEAR).await.unwrap();
    let mut newcomer = club.guest("Gus").await;
    let mut next_year = follow(&mut newcomer, &format!("/join/{code}")).await;
    assert_eq!(
        (&next_year.table["name"], &next_year.table["stage"]),
        (&json!("Sunday <b>"), &json!("waiting"))
    );
    next_year.act(join()).await;
    let group = &next_year.table["group"];
    let lines = group["all_time"]["people"].as_array().unwrap();
    assert!(lines.len() == 6 && lines.iter().all(|line| line["played"] == 2), "{lines:?}");
    assert_eq!(lines.iter().map(|line| line["won"].as_u64().unwrap()).sum::<u64>(), 6);
    assert_eq!(
        (&group["evening"], &group["call"]),
        (&group["all_time"], &json!("https://meet.example.org/x"))
    );

    // The first match is still shown. It sends on those who played it, and nobody else.
    let current = next_year.table["id"].clone();
    assert_eq!(follow(&mut people[1], &link).await.table["id"], current);
    let mut old = people[1].connect(&first).await;
    assert!(old.is_over() && old.table["moved_on"] == true);
    play_again(&people[1], &mut old).await;
    assert_eq!(old.table["id"], current);
    let mut stranger = club.guest("Hal").await.connect(&first).await;
    stranger.refused(json!({"type": "play_again"}), "forbidden").await;
    assert!(!stranger.table.to_string().contains(&link[3..]) && stranger.table["name"].is_null());
    assert!(people[1].get("/home").await.text().contains("Sunday &lt;b&gt;"));
}

#[tokio::test]
async fn the_host_removes_someone_and_changes_the_link() {
    let club = Club::new().await;
    let mut people = club.guests(3).await;
    let _node = spread(&club, &mut people);
    let (_, mut sockets) = gather(&mut people, long_match()).await;
    start(&mut sockets).await;
    let [ann, bo, cy] = &mut sockets[..] else { unreachable!() };
    let (old_link, old_code, seat) = (link(ann), ann.table["code"].clone(), cy.seat().to_string());
    bo.refused(json!({"type": "remove", "player": id(cy)}), "forbidden").await;
    bo.refused(json!({"type": "change_link"}), "forbidden").await;
    ann.act(json!({"type": "remove", "player": id(cy)})).await;
    assert!(ann.table["seats"][&seat]["player"].is_null());
    follow(&mut people[2], &old_link).await.refused(join(), "forbidden").await;

    ann.act(json!({"type": "change_link"})).await;
    assert_eq!(people[2].get(&old_link).await.status, 404);
    assert_eq!(people[2].get(&format!("/join/{}", old_code.as_str().unwrap())).await.status, 404);
    cy.until(|socket| socket.table["standing"] == "removed").await;
    assert!(cy.table["group"].is_null() && cy.now["hand"]["mine"].is_null());
    cy.refused(json!({"type": "chat", "text": "Hello?"}), "forbidden").await;
    assert_eq!(follow(&mut club.guest("Di").await, &link(ann)).await.table["can_join"], true);
}

#[tokio::test]
async fn a_deleted_host_is_a_former_player_at_once_and_another_takes_over() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(2).await, long_match()).await;
    start(&mut sockets).await;
    sockets[0].act(json!({"type": "chat", "text": "Farewell"})).await;
    let (ann, seat) = (id(&sockets[0]), sockets.remove(0).seat().to_string());
    let bo = &mut sockets[0];
    bo.until(|socket| socket.table["seats"][&seat]["connected"] == false).await;
    club.store.delete_player(PlayerId(ann.as_i64().unwrap())).await.unwrap();
    let erased = bo.hear("erased").await;
    bo.until(|socket| socket.table["host"]["name"] == "Bo").await;
    assert_eq!((&bo.table["seats"][&seat]["name"], &erased["player"]), (&json!("Former player"), &ann));
    bo.play_until(Socket::is_over).await;
}

#[tokio::test]
async fn a_rematch_outlives_the_one_who_offered_it() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let _node = spread(&club, &mut people);
    let (_, mut sockets) = gather(&mut people, friends()).await;
    start(&mut sockets).await;
    all_play_until(&mut sockets, Socket::is_over).await;
    play_again(&people[0], &mut sockets[0]).await;
    assert!(sockets[0].table["held"].as_object().unwrap().values().any(|held| held["name"] == "Bo"));
    sockets.remove(0).act(json!({"type": "leave"})).await;
    play_again(&people[1], &mut sockets[0]).await;
    assert_eq!(
        (&sockets[0].table["stage"], &sockets[0].table["standing"]),
        (&json!("waiting"), &json!("seated"))
    );
}

#[tokio::test]
async fn a_computer_goes_on_playing_for_someone_when_the_others_come_back() {
    let mut club = Club::new().await;
    let mut people = club.guests(2).await;
    let _node = spread(&club, &mut people);
    let (table, mut sockets) = gather(&mut people, long_match()).await;
    start(&mut sockets).await;
    sockets.pop().unwrap().act(json!({"type": "leave"})).await;
    let mut watcher = club.guest("Cy").await.connect(&table).await;
    drop(sockets);
    let is_empty = |socket: &Socket| {
        socket.table["seats"]
            .as_object()
            .unwrap()
            .values()
            .all(|seat| seat["player"].is_null() || seat["connected"] == false)
    };
    watcher.until(is_empty).await;
    club.server.restart();
    people[0].connect(&table).await.play_until(Socket::is_over).await;
}

#[tokio::test]
async fn a_match_against_the_computer_is_opened_to_friends_midway() {
    let club = Club::new().await;
    let (_, _, mut ann) = club.alone(json!({"preset": "classic", "hands": 2})).await;
    ann.play_until(|socket| socket.cards_played() >= 8).await;
    assert_eq!(ann.table["can_invite"], true);
    ann.act(json!({"type": "invite"})).await;
    let mut bo = follow(&mut club.guest("Bo").await, &link(&ann)).await;
    bo.act(join()).await;
    ann.act(answer(&bo, "admit")).await;
    bo.until(|socket| socket.table["you"] == "N").await;
    ann.refused(json!({"type": "hint"}), "forbidden").await;
}

#[tokio::test]
async fn a_match_that_its_players_have_left_does_not_hold_the_link() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(2).await, long_match()).await;
    sockets[0].act(json!({"type": "leave"})).await;
    sockets[0].act(json!({"type": "rest", "resting": true})).await;
    start(&mut sockets).await;
    let seat = sockets[1].seat().to_string();
    sockets[0].refused(json!({"type": "put_away"}), "forbidden").await;
    sockets.pop();
    sockets[0].until(|socket| socket.table["seats"][&seat]["connected"] == false).await;
    sockets[0].act(json!({"type": "put_away"})).await;
    sockets[0].act(json!({"type": "play_again"})).await;
    sockets[0].hear("goto").await;
}

#[tokio::test]
async fn next_weeks_first_visitor_on_a_new_device_gets_her_own_seat() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(4).await, friends()).await;
    start(&mut sockets).await;
    all_play_until(&mut sockets, Socket::is_over).await;
    let (link, seat) = (link(&sockets[0]), sockets[2].seat().to_string());
    drop(sockets);
    let mut person = club.guest("Cy").await;
    let mut cy = follow(&mut person, &link).await;
    cy.until(|socket| {
        socket.table["seats"].as_object().unwrap().values().all(|seat| seat["connected"] == false)
    })
    .await;
    cy.act(join()).await;
    play_again(&person, &mut cy).await;
    let mut held: Vec<_> =
        cy.table["held"].as_object().unwrap().values().filter_map(|held| held["name"].as_str()).collect();
    held.sort_unstable();
    assert_eq!((cy.seat(), held), (seat.as_str(), vec!["Ann", "Bo", "Di"]));
}
