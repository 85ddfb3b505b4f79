//! Private tables: the host, coming and going, chat and the rematch.

use serde_json::{Value, json};

use crate::{Club, all_play_until, common::Socket, friends, gather, public, start};

fn configure(socket: &Socket, changes: Value) -> Value {
    let mut setup = socket.table["setup"].clone();
    setup.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"type": "configure", "setup": setup})
}

#[tokio::test]
async fn the_host_sets_the_table_and_all_see_it() {
    let club = Club::new().await;
    let (table, mut sockets) = gather(&mut club.guests(2).await, friends()).await;
    let [host, guest] = &mut sockets[..] else { unreachable!() };
    let code = host.table["code"].as_str().unwrap();
    let led_to = club.guest("Cy").await.get(&format!("/join/{code}")).await;
    assert!(led_to.header("location").starts_with(&format!("/t/{table}?")));

    let rotating = configure(host, json!({"rules": {"preset": "rotating"}, "cut_for_partners": false}));
    guest.refused(rotating.clone(), "forbidden").await;
    guest.refused(json!({"type": "start"}), "forbidden").await;
    let message =
        host.refused(configure(host, json!({"rules": {"preset": "short", "target": 3}})), "malformed").await;
    assert!(message.contains("`target` is not an option of `short`"), "{message}");
    assert!(host.refused(configure(host, json!({"rated": true})), "illegal").await.contains("has none"));
    host.refused(configure(host, json!({"clock": 2})), "illegal").await;
    host.act(rotating).await;
    host.act(json!({"type": "swap", "a": "N", "b": "E"})).await;
    host.act(json!({"type": "assign", "seat": "N", "computer": "tilda"})).await;
    host.refused(json!({"type": "assign", "seat": "W", "computer": "tilda"}), "illegal").await;
    start(&mut sockets).await;
    let seen = &sockets[1].table;
    assert_eq!(
        (&seen["you"], &seen["seats"]["N"]["name"], &seen["seats"]["S"]["name"]),
        (&json!("E"), &json!("Tilda"), &json!("Ann"))
    );
    assert_eq!(sockets[1].now["hand"]["contract"]["trump"], "H");
}

#[tokio::test]
async fn a_seat_is_kept_for_its_owner_and_nobody_else() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let (table, mut sockets) = gather(&mut people, friends()).await;
    let seat = sockets.remove(0).seat().to_string();
    sockets[0].until(|socket| socket.table["seats"][&seat]["connected"] == false).await;

    let mut namesake = club.guest("Ann").await.connect(&table).await;
    namesake.refused(json!({"type": "sit", "seat": seat}), "late").await;
    let owner = people[0].connect(&table).await;
    assert_eq!((owner.seat(), &owner.table["can_start"]), (seat.as_str(), &json!(true)));
}

#[tokio::test]
async fn a_second_tab_takes_over_and_the_first_cannot_sneak_back() {
    let club = Club::new().await;
    let (person, table, mut first) = club.alone(json!({"preset": "classic", "hands": 1})).await;
    first.play_until(|socket| socket.cards_played() > 4).await;
    let mut second = person.connect(&table).await;
    first.hear("replaced").await;
    first.until_closed().await;

    let mut woken = Socket::open(&person, &table, "tab=old&resume=true").await.unwrap();
    woken.hear("replaced").await;
    second.play_until(Socket::is_over).await;
}

#[tokio::test]
async fn someone_leaves_and_returns_at_every_phase() {
    let club = Club::new().await;
    let mut people = club.guests(4).await;
    let request = json!({"kind": "friends", "rules": {"preset": "minnesota", "target": 100}});
    let (table, mut sockets) = gather(&mut people, request).await;
    start(&mut sockets).await;
    // The bidding, the first lead, mid-trick, the last card and the score sheet.
    for (leave_at, return_at) in [(1, 2), (2, 7), (12, 17), (53, 54), (54, 56)] {
        let reached = |position| move |socket: &Socket| socket.now["position"].as_u64().unwrap() >= position;
        all_play_until(&mut sockets, reached(leave_at)).await;
        let mut leaver = sockets.pop().unwrap();
        let seat = leaver.seat().to_string();
        leaver.act(json!({"type": "leave"})).await;
        drop(leaver);
        all_play_until(&mut sockets, reached(return_at)).await;
        assert_eq!(sockets[0].table["seats"][&seat]["covered"], true);

        sockets.push(people[3].connect(&table).await);
        for socket in &mut sockets {
            socket.until(|socket| socket.table["seats"][&seat]["covered"] == false).await;
        }
        assert!(sockets.iter().all(|socket| public(socket) == public(&sockets[0])));
    }
}

#[tokio::test]
async fn a_match_waits_for_next_week_and_goes_on_without_the_absent() {
    let mut club = Club::new().await;
    let mut people = club.guests(2).await;
    let (table, mut sockets) = gather(&mut people, friends()).await;
    start(&mut sockets).await;
    all_play_until(&mut sockets, |socket| socket.cards_played() >= 6).await;
    let absent = sockets[1].seat().to_string();
    sockets[0].refused(json!({"type": "cover", "seat": absent}), "late").await;
    club.server.restart();

    let mut back = people[0].connect(&table).await;
    back.play_until(|socket| {
        socket.now["awaiting"] == json!([absent]) && socket.table["seats"][&absent]["connected"] == false
    })
    .await;
    back.act(json!({"type": "cover", "seat": absent})).await;
    back.play_until(Socket::is_over).await;
}

#[tokio::test]
async fn the_clock_gives_a_seat_to_the_computer_until_its_owner_resumes() {
    let club = Club::new().await;
    let (_, mut sockets) = gather(&mut club.guests(2).await, friends()).await;
    let clock = configure(&sockets[0], json!({"clock": 10}));
    sockets[0].act(clock).await;
    start(&mut sockets).await;
    let sleeper = sockets[1].seat().to_string();
    assert!(sockets[1].now["time_left"].as_u64().unwrap() <= 10_000);
    sockets[0].play_until(|socket| socket.cards_played() >= 4).await;
    assert_eq!(sockets[0].table["seats"][&sleeper]["covered"], true);
    sockets[1].act(json!({"type": "resume"})).await;
    assert_eq!(sockets[1].table["seats"][&sleeper]["covered"], false);
    all_play_until(&mut sockets, Socket::is_over).await;
}

#[tokio::test]
async fn chat_reaches_the_seated_who_have_not_muted_the_writer() {
    let club = Club::new().await;
    let (table, mut sockets) = gather(&mut club.guests(3).await, friends()).await;
    let mut watcher = club.guest("Di").await.connect(&table).await;
    let [ann, bo, cy] = &mut sockets[..] else { unreachable!() };
    cy.act(json!({"type": "relate", "player": ann.hello["me"]["id"], "relation": "muted"})).await;
    let text = "<b>God jul</b> '); -- שלום 🎄";
    ann.act(json!({"type": "chat", "text": text})).await;
    assert_eq!(bo.hear("chat").await["lines"][0]["text"], text);
    bo.act(json!({"type": "chat", "text": "Takk"})).await;
    let heard = cy.hear("chat").await;
    assert_eq!((heard["lines"].as_array().unwrap().len(), &heard["lines"][0]["name"]), (1, &json!("Bo")));

    watcher.refused(json!({"type": "chat", "text": "He has the ace"}), "forbidden").await;
    assert!(watcher.heard.is_empty());
    ann.refused(json!({"type": "chat", "text": "x".repeat(201)}), "malformed").await;
    let mut answers = Vec::new();
    for _ in 0..30 {
        answers.push(ann.ask(&ann.command(json!({"type": "chat", "text": "Again"}))).await.unwrap());
    }
    assert!(answers.iter().any(|answer| answer["cause"] == "too_many"));
}

#[tokio::test]
async fn a_rematch_starts_when_everyone_has_come() {
    let club = Club::new().await;
    let mut people = club.guests(2).await;
    let (first, mut sockets) = gather(&mut people, friends()).await;
    start(&mut sockets).await;
    sockets[0].refused(json!({"type": "play_again"}), "illegal").await;
    all_play_until(&mut sockets, Socket::is_over).await;

    sockets[0].act(json!({"type": "play_again"})).await;
    let second = sockets[0].hear("goto").await["table"].as_str().unwrap().to_string();
    let mut host = people[0].connect(&second).await;
    assert!(second != first && host.table["stage"] == "waiting");
    sockets[1].until(|socket| socket.table["rematch_by"] == "Ann").await;
    sockets[1].act(json!({"type": "play_again"})).await;
    assert_eq!(sockets[1].hear("goto").await["table"], second);
    let _guest = people[1].connect(&second).await;
    host.until(|socket| socket.table["stage"] == "playing").await;
    assert_eq!(host.table["setup"], sockets[0].table["setup"]);
}
