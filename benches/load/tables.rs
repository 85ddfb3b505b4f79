//! Tables of four people who play match after match.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use futures_util::StreamExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;
use serde_json::json;
use tokio::{
    sync::Semaphore,
    task::JoinSet,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use whist_rules::{Bid, Card, Seat};

use crate::{
    Waits,
    common::{Person, Socket},
};

pub const CARD_EVERY: Duration = Duration::from_secs(2);
const ARRIVING_AT_ONCE: u32 = 16;

pub struct Crowd {
    url: String,
    tables: JoinSet<()>,
    flat_out: Arc<AtomicBool>,
    /// From sending a bid or card until the last of the four screens has it.
    pub waits: Waits,
}

impl Crowd {
    pub fn new(url: &str) -> Crowd {
        Crowd { url: url.into(), tables: JoinSet::new(), flat_out: Arc::default(), waits: Waits::default() }
    }

    pub async fn grow_to(&mut self, tables: usize) {
        let door = Arc::new(Semaphore::new(ARRIVING_AT_ONCE as usize));
        for number in self.tables.len()..tables {
            let arriving = door.clone().acquire_owned().await.unwrap();
            let (visitor, flat_out, waits) =
                (household(&self.url, number), self.flat_out.clone(), self.waits.clone());
            self.tables.spawn(async move {
                let mut people = vec![visitor; 4];
                for person in &mut people {
                    assert_eq!(person.post("/api/profile", json!({"name": "Player"})).await.status, 200);
                }
                let mut screens = Box::pin(sit_down(&mut people)).await;
                drop(arriving);
                loop {
                    play_match(&mut screens, &flat_out, &waits).await;
                    screens = Box::pin(sit_down(&mut people)).await;
                }
            });
        }
        drop(door.acquire_many(ARRIVING_AT_ONCE).await.unwrap());
    }

    pub fn go_flat_out(&self) {
        self.flat_out.store(true, Relaxed);
    }

    pub async fn stop(mut self) {
        assert!(self.tables.try_join_next().is_none(), "a table failed, so the figures do not stand");
        self.tables.shutdown().await;
    }
}

/// A visitor who says, as through a proxy, that they come from an address set aside for documentation.
pub fn household(url: &str, number: usize) -> Person {
    Person::visitor(url).with("x-forwarded-for", &format!("2001:db8:{number:x}::1"))
}

/// The little of a state that playing takes, since the generator shares the machine with the server.
#[derive(Deserialize)]
struct State {
    now: Now,
}

#[derive(Deserialize)]
struct Now {
    hand: Hand,
}

#[derive(Deserialize)]
struct Hand {
    mine: Mine,
}

#[derive(Deserialize)]
struct Mine {
    legal: Vec<Card>,
    grand: Option<Bid>,
    low: Option<Bid>,
}

struct Screen {
    socket: Socket,
    seat: Seat,
    /// The latest state. Only the player on turn reads all of it.
    state: Utf8Bytes,
}

/// The text between `opening` and the next `closing`.
fn field<'a>(json: &'a str, opening: &str, closing: char) -> &'a str {
    json.split_once(opening).and_then(|(_, rest)| rest.split_once(closing)).expect("a state").0
}

impl Screen {
    fn now(&self) -> Now {
        serde_json::from_str::<State>(&self.state).unwrap().now
    }

    fn position(&self) -> u32 {
        field(&self.state, r#""position":"#, ',').parse().unwrap()
    }

    fn awaited(&self) -> impl Iterator<Item = Seat> {
        let letters = field(&self.state, r#""awaiting":["#, ']');
        Seat::ALL.into_iter().filter(move |seat| letters.contains(seat.letter()))
    }

    async fn send(&mut self, action: &str) {
        let command =
            format!(r#"{{"id":{},"position":{},"action":{action}}}"#, rand::random::<u32>(), self.position());
        self.socket.send(command).await.expect("the socket is open");
    }

    async fn until(&mut self, done: impl Fn(&Screen) -> bool) {
        while !done(self) {
            if let Message::Text(text) = self.socket.stream.next().await.expect("the socket is open").unwrap()
            {
                assert!(!text.starts_with(r#"{"type":"error""#), "{text}");
                if text.starts_with(r#"{"type":"state""#) {
                    self.state = text.as_str().to_string().into();
                }
            }
        }
    }
}

/// In the order of the seats.
async fn sit_down(people: &mut [Person]) -> Vec<Screen> {
    let table = people[0].open_table(json!({"kind": "friends"})).await;
    let mut sockets = Vec::new();
    for person in &*people {
        let mut socket = person.connect(&table).await;
        socket.act(json!({"type": "sit", "seat": null})).await;
        sockets.push(socket);
    }
    sockets[0].act(json!({"type": "start"})).await;
    let mut screens = Vec::new();
    for mut socket in sockets {
        socket.until(|socket| socket.table["stage"] == "playing").await;
        let (seat, state) =
            (socket.seat().parse().unwrap(), json!({"now": socket.now.take()}).to_string().into());
        drop((socket.table.take(), socket.hello.take()));
        screens.push(Screen { socket, seat, state });
    }
    screens.sort_by_key(|screen| screen.seat);
    screens
}

async fn play_match(screens: &mut [Screen], flat_out: &AtomicBool, waits: &Waits) {
    let mut due = Instant::now() + CARD_EVERY.mul_f64(rand::random());
    // Nobody is awaited once the match is over.
    while let Some(seat) = { screens[0].awaited().next() } {
        let (position, mine) = (screens[0].position(), screens[seat.index()].now().hand.mine);
        let bid = if rand::random_ratio(1, 4) { mine.grand } else { mine.low };
        let action = match (bid, mine.legal.choose(&mut rand::rng())) {
            (Some(bid), _) => format!(r#"{{"type":"bid","bid":"{bid}"}}"#),
            (None, Some(card)) => format!(r#"{{"type":"play","card":"{card}"}}"#),
            (None, None) => String::new(),
        };
        if action.is_empty() {
            next_hand(screens, position).await;
            continue;
        }
        // A paced move is timed from when it was due, so that a stall of the generator counts too.
        let began = if flat_out.load(Relaxed) { Instant::now() } else { due };
        if began == due {
            sleep_until(due).await;
        }
        due += CARD_EVERY;
        screens[seat.index()].send(&action).await;
        for screen in &mut *screens {
            screen
                .until(|screen| {
                    screen.position() > position || screen.awaited().all(|awaited| awaited != seat)
                })
                .await;
        }
        waits.add(began.elapsed());
    }
}

async fn next_hand(screens: &mut [Screen], position: u32) {
    for screen in &mut *screens {
        screen.send(r#"{"type":"next_hand"}"#).await;
    }
    for screen in screens {
        screen.until(|screen| screen.position() > position).await;
    }
}
