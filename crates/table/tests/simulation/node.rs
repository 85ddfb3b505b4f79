//! A host and its store, in memory.

use std::collections::HashSet;

use rand::{Rng, RngExt, seq::IndexedRandom};
use whist_rules::{BySeat, Move, Seat};
use whist_table::{
    Cause, Effect, MatchId, Person, Player, PlayerId, Question, Refusal, Table,
    log::{self, Invitation, Key, Step, StoredStep},
    open::Opened,
    session::{Input, Place, Reply, Request, Session, Time},
};

pub struct Store {
    pub log: Vec<StoredStep>,
    pub effects: Vec<Effect>,
    /// What the log says.
    pub table: Table,
    pub players: Vec<Player>,
    /// Who has had which seat in which hand.
    pub holders: HashSet<(PlayerId, u32, Seat)>,
}

impl Store {
    pub fn new(Opened { table, step }: Opened, players: Vec<Player>) -> Store {
        let log = vec![StoredStep { seq: 0, at: step.at, body: step.body }];
        let mut store = Store { log, effects: step.effects, table, players, holders: HashSet::new() };
        store.note_holders();
        store
    }

    fn note_holders(&mut self) {
        let number = self.table.notes.len() as u32;
        self.holders.extend(self.table.people().map(|(seat, player)| (player, number, seat)));
    }

    pub fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Append(step) => self.append(step),
            request => self.read(request),
        }
    }

    pub fn read(&self, request: Request) -> Reply {
        match request {
            Request::Append(_) => unreachable!(),
            Request::Steps { from } => Reply::Steps(self.log[from as usize..].to_vec()),
            Request::People(ids) => {
                let players = self.players.iter().filter(|player| ids.contains(&player.id));
                Reply::People(
                    players.map(|player| Person { player: player.clone(), relations: Vec::new() }).collect(),
                )
            }
            Request::Invitation => Reply::Invitation(invitation(self.log.len())),
            Request::Ratings => Reply::Ratings(BySeat::default()),
            Request::Chat { .. } => Reply::Chat(Vec::new()),
        }
    }

    fn append(&mut self, Step { seq, at, body, effects, .. }: Step) -> Reply {
        assert!(seq <= self.table.seq, "a gap in the log");
        if seq < self.table.seq {
            return Reply::Conflict;
        }
        self.table = self.table.after(&log::decode(&body).unwrap(), at).unwrap();
        self.log.push(StoredStep { seq, at, body });
        self.effects.extend(effects);
        self.note_holders();
        Reply::Committed
    }
}

pub fn invitation(number: usize) -> Invitation {
    Invitation { key: Key(MatchId(number as i64)), code: format!("CODE{number}") }
}

pub fn outage() -> Refusal {
    Cause::Unavailable.because("The store is down.")
}

pub struct Node {
    pub id: i64,
    pub session: Session,
    pub wake_at: Option<i64>,
    /// What is on its way to the session, and when it arrives.
    pub post: Vec<(i64, Input)>,
}

impl Node {
    pub fn start(store: &Store, place: Place, time: Time) -> Node {
        let (id, session) = (place.node, Session::load(store.table.id, &store.log, place, time).unwrap());
        Node { id, session, wake_at: Some(time.steady), post: Vec::new() }
    }

    pub fn next_event_at(&self) -> Option<i64> {
        self.post.iter().map(|&(at, _)| at).chain(self.wake_at).min()
    }

    /// Any legal move will do, and it may come late.
    pub fn think(&mut self, Question { position, view, .. }: Question, now: i64, rng: &mut impl Rng) {
        let bid = view.legal_bids().choose(rng).copied().map(Move::Bid);
        let choice =
            bid.or(view.legal_cards().choose(rng).map(Move::Play)).expect("a question has an answer");
        let delay = if rng.random_ratio(1, 50) { 5000 } else { 5 };
        self.post.push((now + delay, Input::Thought { position, seat: view.seat, choice }));
    }
}
