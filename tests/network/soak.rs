//! Members who play rated match after rated match through any fault, and the audit of what they were told.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::{task::JoinHandle, time::sleep};
use whist_store::Store;
use whist_table::{PlayerId, results::Pool};

use crate::common::{PATIENCE, Person, Socket};

const RETRY: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Shared {
    last_match: AtomicBool,
    acks: AtomicUsize,
}

/// What one player was told at one table.
#[derive(Default)]
struct Diary {
    /// For each acknowledged move, its place in the record and its card.
    acknowledged: Vec<(String, Value)>,
    position: u64,
    /// When each new position was seen.
    seen_at: Vec<Instant>,
}

struct Played {
    table: String,
    diaries: Vec<Diary>,
}

pub struct Soak {
    shared: Arc<Shared>,
    groups: Vec<(Vec<PlayerId>, JoinHandle<Vec<Played>>)>,
}

impl Soak {
    /// Every other table has two people and two computer players.
    pub async fn start(url: &str, store: &Store, tables: usize) -> Soak {
        let (shared, mut groups) = (Arc::<Shared>::default(), Vec::new());
        for table in 0..tables {
            let names: Vec<_> = (0..4 - table % 2 * 2).map(|seat| format!("Member {table}-{seat}")).collect();
            let (people, ids) =
                join_all(names.iter().map(|name| Person::member(url, store, name))).await.into_iter().unzip();
            groups.push((ids, tokio::spawn(play_matches(people, shared.clone()))));
        }
        Soak { shared, groups }
    }

    /// Returns once this many more moves have been acknowledged.
    pub async fn moves(&self, count: usize) {
        let (wanted, began) = (self.shared.acks.load(Relaxed) + count, Instant::now());
        while self.shared.acks.load(Relaxed) < wanted {
            assert!(began.elapsed() < PATIENCE, "play has stopped");
            sleep(Duration::from_millis(2)).await;
        }
    }

    /// Lets each match finish, and checks the store against every acknowledgement. Gives each pause in play
    /// that a player saw, as its start and its length.
    pub async fn audit(self, url: &str, store: &Store) -> Vec<(Instant, Duration)> {
        self.shared.last_match.store(true, Relaxed);
        let (mut pauses, mut ratings, mut matches) = (Vec::new(), Vec::new(), 0);
        for (players, group) in self.groups {
            let played = group.await.unwrap();
            for game in &played {
                audit_match(url, store, game).await;
                let gaps = game.diaries.iter().flat_map(|diary| diary.seen_at.windows(2));
                pauses.extend(gaps.map(|pair| (pair[0], pair[1] - pair[0])));
            }
            for player in players {
                let rating = store.rating(player, Pool::Minnesota).await.unwrap();
                assert_eq!(store.history(player, None, 1000).await.unwrap().matches.len(), played.len());
                assert_eq!(rating.matches as usize, played.len(), "each match is rated once");
                ratings.push((player, rating));
            }
            matches += played.len();
        }
        assert_eq!(store.rebuild_ratings().await.unwrap() as usize, matches);
        for (player, rating) in ratings {
            assert_eq!(
                store.rating(player, Pool::Minnesota).await.unwrap(),
                rating,
                "the rebuilt ratings are the same"
            );
        }
        println!(
            "{} acknowledged moves in {matches} rated matches: none lost or doubled",
            self.shared.acks.load(Relaxed)
        );
        pauses
    }
}

async fn audit_match(url: &str, store: &Store, game: &Played) {
    let record = Person::visitor(url).get(&format!("/t/{}/record.json", game.table)).await.json();
    for (place, card) in game.diaries.iter().flat_map(|diary| &diary.acknowledged) {
        assert_eq!(record.pointer(place), Some(card), "an acknowledged move is lost at {place}");
    }
    let steps = store.steps(game.table.parse().unwrap(), 0).await.unwrap();
    let count = |event: &str| steps.iter().map(|step| step.body.matches(event).count()).sum::<usize>();
    let hands = record["hands"].as_array().unwrap().len();
    assert_eq!((count("{\"played\":"), count("{\"bid\":")), (52 * hands, 4 * hands), "a move is doubled");
}

async fn play_matches(mut people: Vec<Person>, shared: Arc<Shared>) -> Vec<Played> {
    let request = json!({"kind": "friends", "rated": true, "computers": {"level": 1}});
    let mut played = Vec::new();
    while !shared.last_match.load(Relaxed) {
        let Some(answer) =
            people[0].try_post("/api/tables", &request).await.filter(|answer| answer.status == 200)
        else {
            sleep(RETRY).await;
            continue;
        };
        let table = answer.json()["id"].as_str().unwrap().to_string();
        let diaries =
            join_all(people.iter().map(|person| play_match(person, &table, people.len(), &shared))).await;
        played.push(Played { table, diaries });
    }
    played
}

async fn play_match(person: &Person, table: &str, people: usize, shared: &Shared) -> Diary {
    let (mut diary, mut unanswered) = (Diary::default(), None);
    loop {
        if let Ok(socket) = Socket::open(person, table, "tab=one&resume=true").await
            && sit_and_play(socket, people, &mut diary, &mut unanswered, shared).await.is_some()
        {
            return diary;
        }
        sleep(RETRY).await;
    }
}

/// `None` if the socket is lost. As the page does, the next socket first sends any unanswered command again.
async fn sit_and_play(
    mut socket: Socket,
    people: usize,
    diary: &mut Diary,
    unanswered: &mut Option<(Value, Option<(String, Value)>)>,
    shared: &Shared,
) -> Option<()> {
    while !socket.is_over() {
        let position = socket.now["position"].as_u64();
        assert!(
            position.is_none_or(|position| position >= diary.position),
            "a position that was shown is lost"
        );
        if let Some(position) = position.filter(|&position| position > diary.position) {
            diary.position = position;
            diary.seen_at.push(Instant::now());
        }
        if unanswered.is_none() {
            *unanswered = wanted(&socket, people)
                .map(|action| (socket.command(action.clone()), place(&socket, &action)));
        }
        let Some((command, claim)) = unanswered.clone().filter(|_| position.is_some()) else {
            socket.receive().await?;
            continue;
        };
        let answer = socket.ask(&command).await?;
        *unanswered = None;
        match answer["cause"].as_str() {
            None | Some("repeated") => {
                diary.acknowledged.extend(claim);
                shared.acks.fetch_add(1, Relaxed);
            }
            Some("unavailable" | "too_many") => sleep(RETRY).await,
            Some("late") => {}
            // A bid that was stored although its sender was told to try again.
            Some(_) if answer["message"] == "You have already laid your bid." => {}
            // Someone lost their connection just as the host pressed Start.
            Some("illegal") if command["action"]["type"] == "start" => sleep(RETRY).await,
            Some(_) => panic!("{command} got {answer}"),
        }
    }
    Some(())
}

fn wanted(socket: &Socket, people: usize) -> Option<Value> {
    if socket.table["stage"] != "waiting" {
        return socket.next_action();
    }
    let seated = socket.table["seats"].as_object()?.values().filter(|seat| seat["connected"] == true).count();
    let start = socket.table["can_start"] == true && seated == people;
    if socket.table["you"].is_null() {
        Some(json!({"type": "sit", "seat": null}))
    } else {
        start.then(|| json!({"type": "start"}))
    }
}

fn place(socket: &Socket, action: &Value) -> Option<(String, Value)> {
    let hand = socket.now["hand"]["number"].as_u64()? - 1;
    match action["type"].as_str()? {
        "bid" => Some((format!("/hands/{hand}/bids/{}", socket.seat()), action["bid"].clone())),
        "play" => Some((format!("/hands/{hand}/plays/{}", socket.cards_played()), action["card"].clone())),
        _ => None,
    }
}
