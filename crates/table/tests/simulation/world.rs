//! One table, its nodes and its people, from the opening to the end of the match.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::json;
use whist_rules::{Preset, Rules, Seat};
use whist_table::{
    Cause, Computers, MatchId, Player, PlayerId, Settings, Speed, Stage, TableKind,
    open::{Opener, Wish},
    protocol::{Action, Command, Message},
    session::{Caller, Input, Output, Place, Request, Time},
};

use crate::{
    contests,
    node::{Node, Store, invitation, outage},
    page::Page,
};

/// How often each thing happened.
pub type Coverage = BTreeMap<&'static str, u32>;

/// A run of many matches proves little unless it met all of these.
pub const EXPECTED: &[&str] = &[
    "matches finished",
    "restarts",
    "races",
    "lost commits",
    "tabs replaced",
    "moves refused as repeated",
    "moves refused as late",
    "take-backs",
    "seats covered",
    "knocks",
    "seats given mid-match",
    "seats handed over",
    "hand-overs that waited",
    "new hosts",
    "removals",
    "restarts compared",
    "twins compared",
    "daily deals finished",
    "challenges finished",
    "watchers turned away",
    "sign-ins",
];

/// Things go wrong only for this many turns, so that every match has the chance to end.
const TROUBLED_TURNS: u32 = 400;
pub const MOST_TURNS: u32 = 20_000;

pub struct World {
    pub rng: ChaCha8Rng,
    pub time: Time,
    pub store: Store,
    pub nodes: Vec<Node>,
    pub pages: Vec<Page>,
    /// The ids of the moves that were acknowledged.
    pub acknowledged: Vec<u32>,
    pub coverage: Coverage,
    /// For each person and hand, the seat whose cards they have been shown.
    pub shown: BTreeMap<(PlayerId, u32), Seat>,
    pub troubled: bool,
    /// For nodes, sockets and tabs.
    last_number: u64,
}

pub fn short_rules(rng: &mut ChaCha8Rng) -> Rules {
    // The usual game most often, which also brings enough hands that can be thrown in.
    let preset = if rng.random() { Preset::default() } else { *Preset::ALL.choose(rng).unwrap() };
    let mut rules = match rng.random_range(0..=3) {
        0 => json!({"preset": preset, "hands": 1}),
        target => json!({"preset": preset, "target": target}),
    };
    if Rules::from(preset).minnesota().is_some() {
        rules["redeal"] = "no_ace_no_face".into();
    }
    let short = serde_json::from_value(rules).ok();
    // The rubbers cannot be shortened, so they come up less often.
    short.or(rng.random_ratio(1, 20).then(|| preset.into())).unwrap_or_else(|| short_rules(rng))
}

impl World {
    pub fn run(seed: u64) -> Coverage {
        let mut world = World::new(ChaCha8Rng::seed_from_u64(seed));
        for turn in 0.. {
            assert!(turn < MOST_TURNS, "the match does not end: {:?}", world.store.table);
            world.troubled = turn < TROUBLED_TURNS;
            if world.store.table.has_ended() {
                break;
            }
            world.turn();
        }
        world.check_the_end();
        world.coverage
    }

    pub fn new(mut rng: ChaCha8Rng) -> World {
        let kinds =
            [TableKind::Computer, TableKind::Friends, TableKind::Friends, TableKind::Open, TableKind::Quick];
        let (kind, rated) = (*kinds.choose(&mut rng).unwrap(), rng.random_ratio(1, 60));
        let speed = *[Speed::Slow, Speed::Normal, Speed::Instant].choose(&mut rng).unwrap();
        let player = |id| Player {
            id: PlayerId(id),
            // Some are the same guest on another device.
            name: format!("Person {}", id % 5),
            avatar: "pine".into(),
            account: rated,
            banned: false,
            deleted: false,
            settings: Settings { speed, ..Settings::default() },
        };
        let players: Vec<_> = (10..10 + rng.random_range(1..=8)).map(player).collect();
        let rules = short_rules(&mut rng);
        let rules = if rated { rules.preset().into() } else { rules };
        let wish = Wish::once(kind, rules, Computers::default(), rated);
        let time = Time { wall: 1_800_000_000_000, steady: 0 };
        let invitation = (kind == TableKind::Friends).then(|| invitation(0));
        let mut rng_for_contest = rng.clone();
        let opener = Opener { id: MatchId(1), invitation, at: time.wall, rng: &mut rng };
        let opened = match kind {
            TableKind::Computer if !rated && rng_for_contest.random_ratio(1, 3) => {
                contests::open(&players[0], time, &mut rng_for_contest)
            }
            _ => opener.hosted(&players[0], wish).unwrap(),
        };

        let people = players.iter().map(|player| Some(player.id)).chain([None]);
        let pages = people.map(|player| Page { player, ..Page::default() }).collect();
        let (store, node_count) = (Store::new(opened, players), rng.random_range(1..=2));
        let (nodes, acknowledged, coverage, shown) = Default::default();
        let mut world = World {
            rng,
            time,
            store,
            nodes,
            pages,
            acknowledged,
            coverage,
            shown,
            troubled: true,
            last_number: 100,
        };
        for node in 1..=node_count {
            let place = Place { node, peers: (node_count > 1).then(|| vec![1, 2]) };
            world.nodes.push(Node::start(&world.store, place, time));
        }
        for page in 0..world.pages.len() {
            world.open_tab(page);
            if world.rng.random_ratio(2, 3) {
                world.send(page, Action::Sit { seat: None });
            }
        }
        world
    }

    pub fn count(&mut self, what: &'static str) {
        *self.coverage.entry(what).or_default() += 1;
    }

    fn number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub fn turn(&mut self) {
        let page = self.rng.random_range(0..self.pages.len());
        if self.troubled && self.rng.random_ratio(1, 4) {
            return self.make_trouble(page);
        }
        // Comparing reads the whole log.
        if self.rng.random_ratio(1, 60) && self.store.log.len() < 10_000 {
            self.compare_with_restart(page);
            self.compare_with_twin(page);
        }
        if self.pages[page].line.is_none() && (!self.troubled || self.rng.random_ratio(1, 3)) {
            self.mend(page);
        }
        let connected = (0..self.pages.len()).filter(|&page| self.pages[page].line.is_some());
        let wanted: Vec<_> =
            connected.filter_map(|page| Some((page, self.pages[page].wanted(&mut self.rng)?))).collect();
        match wanted.choose(&mut self.rng) {
            Some((page, action)) => self.send(*page, action.clone()),
            None => self.wait(1000),
        }
    }

    fn make_trouble(&mut self, page: usize) {
        let seat = Seat::from_index(self.rng.random_range(0..4));
        let player = self.store.players.choose(&mut self.rng).unwrap().id.0;
        match self.rng.random_range(0..36) {
            0..=3 => self.drop_line(page),
            4 | 5 => {
                self.pages.push(Page { player: self.pages[page].player, ..Page::default() });
                self.open_tab(self.pages.len() - 1);
            }
            6..=10 => self.resend(page),
            11 => self.restart(page % self.nodes.len()),
            12 | 13 => self.wait(70_000),
            14 => self.time.wall += *[-3_600_000, 3_600_000].choose(&mut self.rng).unwrap(),
            15 => self.send(page, Action::Leave),
            16 => self.send(page, Action::Resume),
            17 => self.send(page, Action::Cover { seat }),
            18 | 19 => self.send(page, Action::TakeBack),
            20 => self.send(page, Action::Hint),
            21 => self.send(page, Action::Sit { seat: Some(seat) }),
            22..=26 => self.send(page, Action::Sit { seat: None }),
            27 => self.send(page, Action::Reclaim),
            28 => self.send(page, Action::Invite),
            29 => self.send(page, Action::Remove { player }),
            30 => self.send(page, Action::ChangeLink),
            31 => self.send(page, Action::Place { player, seat }),
            32 => self.wait(10_000),
            33 => self.send(page, Action::Skip),
            34 if self.store.table.policy().is_contest() && seat == Seat::South => {
                self.sign_in(PlayerId(player))
            }
            34 if self.store.table.terms.rated || self.store.table.policy().is_contest() => {
                self.send(page, Action::PutAway)
            }
            _ => self.wait(2000),
        }
    }

    pub fn open_tab(&mut self, page: usize) {
        (self.pages[page].tab, self.pages[page].replaced) = (self.number(), false);
        self.connect(page, false);
    }

    /// A page reconnects by itself unless it was replaced. A person with no page left opens another.
    fn mend(&mut self, page: usize) {
        let Page { player, replaced, .. } = self.pages[page];
        if !replaced {
            self.connect(page, true);
            self.resend(page);
        } else if self.pages.iter().all(|other| other.player != player || other.replaced) {
            self.open_tab(page);
        }
    }

    fn connect(&mut self, page: usize, resume: bool) {
        let (node, socket) = (self.rng.random_range(0..self.nodes.len()), self.number());
        let (page, key) =
            (&mut self.pages[page], self.store.table.group.as_ref().map(|group| group.invitation.key));
        page.line = Some((node, socket));
        let caller = Caller { socket, tab: page.tab, player: page.player, key, resume };
        self.tell(node, Input::Connect(caller));
    }

    pub fn drop_line(&mut self, page: usize) {
        if let Some((node, socket)) = self.pages[page].line.take() {
            self.tell(node, Input::Disconnect { socket });
        }
    }

    pub fn send(&mut self, page: usize, action: Action) {
        let is_move = matches!(
            action,
            Action::Bid { .. } | Action::Play { .. } | Action::ThrowIn | Action::NextHand | Action::TakeBack
        );
        let command = self.pages[page].command(action, &mut self.rng);
        if is_move {
            self.pages[page].last_move = Some(command.clone());
        }
        self.send_command(page, command);
    }

    fn resend(&mut self, page: usize) {
        if let Some(command) = self.pages[page].last_move.clone() {
            self.send_command(page, command);
        }
    }

    fn send_command(&mut self, page: usize, command: Command) {
        if let Some((node, socket)) = self.pages[page].line {
            self.tell(node, Input::Command { socket, command });
        }
    }

    pub fn restart(&mut self, node: usize) {
        self.count("restarts");
        for page in &mut self.pages {
            page.line.take_if(|&mut (at, _)| at == node);
        }
        self.nodes[node].id = self.number() as i64;
        let alive: Vec<_> = self.nodes.iter().map(|node| node.id).collect();
        let place = Place { node: alive[node], peers: (alive.len() > 1).then(|| alive.clone()) };
        self.nodes[node] = Node::start(&self.store, place, self.time);
        for other in self.nodes.iter_mut().filter(|other| other.id != alive[node]) {
            other.post.push((self.time.steady + 1000, Input::Peers(alive.clone())));
        }
    }

    /// Lets time pass, and with it all that falls due.
    pub fn wait(&mut self, milliseconds: i64) {
        let end = self.time.steady + milliseconds;
        loop {
            let due = self
                .nodes
                .iter()
                .enumerate()
                .filter_map(|(index, node)| Some((node.next_event_at()?, index)));
            let next = due.min().filter(|&(at, _)| at <= end);
            let passed = next.map_or(end, |(at, _)| at).max(self.time.steady) - self.time.steady;
            self.time = Time { wall: self.time.wall + passed, steady: self.time.steady + passed };
            let Some((_, index)) = next else { return };
            let Node { post, session, .. } = &mut self.nodes[index];
            post.extract_if(.., |(at, _)| *at <= self.time.steady).for_each(|(_, input)| session.tell(input));
            self.drive(index);
        }
    }

    pub fn tell(&mut self, node: usize, input: Input) {
        self.nodes[node].session.tell(input);
        self.drive(node);
    }

    fn drive(&mut self, node: usize) {
        for _ in 0..10_000 {
            match self.nodes[node].session.poll(self.time, &mut self.rng) {
                Output::Send { socket, message } => self.deliver((node, socket), message),
                Output::Close { socket } => {
                    for page in &mut self.pages {
                        page.line.take_if(|line| *line == (node, socket));
                    }
                }
                Output::Store(request) => self.use_store(node, request),
                Output::Think(question) => self.nodes[node].think(*question, self.time.steady, &mut self.rng),
                Output::Errand { asker, .. } => {
                    self.nodes[node].session.tell(Input::Done { asker, outcome: Ok(None) })
                }
                Output::Hint { .. } | Output::Seek { .. } | Output::Answer { .. } => {}
                Output::Sleep { until } => {
                    assert!(until.is_none_or(|at| at > self.time.steady), "it asks to be woken in the past");
                    return self.nodes[node].wake_at = until;
                }
            }
        }
        panic!("the session never sleeps");
    }

    /// In troubled times a request may fail, before or after it has had its effect.
    fn use_store(&mut self, node: usize, request: Request) {
        let (length, is_append) = (self.store.log.len(), matches!(request, Request::Append(_)));
        let [fails_before, fails_after] = [(); 2].map(|()| self.troubled && self.rng.random_ratio(1, 100));
        let reply = (!fails_before).then(|| self.store.answer(request)).filter(|_| !fails_after);
        if self.store.log.len() > length {
            let heard_at = self.time.steady + *[1, 1, 50, 2000].choose(&mut self.rng).unwrap();
            for (_, other) in self.nodes.iter_mut().enumerate().filter(|&(index, _)| index != node) {
                other.post.push((heard_at, Input::LogGrew { to: None }));
            }
            if reply.is_none() {
                self.count("lost commits");
            }
        } else if is_append && reply.is_some() {
            self.count("races");
        }
        self.nodes[node].session.reply(reply.ok_or_else(outage), self.time).unwrap();
    }

    fn deliver(&mut self, line: (usize, u64), message: Message) {
        let page = self.pages.iter().position(|page| page.line == Some(line)).expect("the socket is open");
        let is_move = |id| self.pages[page].last_move.as_ref().is_some_and(|command| command.id == id);
        match &message {
            Message::State { now, .. } => {
                let cards = now.hand.as_ref().and_then(|hand| Some((hand.number, hand.mine.as_ref()?.cards)));
                assert!(self.store.table.has_watchers() || cards.is_some(), "a watcher at a contest");
                self.check_cards_shown(self.pages[page].player, cards);
                assert!(now.position <= self.store.table.position, "a step is shown before it is stored");
            }
            &Message::Ack { id } if is_move(id) => self.acknowledged.push(id),
            Message::Error { id: Some(id), refusal } if is_move(*id) => match refusal.cause {
                Cause::Repeated => self.count("moves refused as repeated"),
                Cause::Late => self.count("moves refused as late"),
                _ => {}
            },
            Message::Error { id: None, refusal } if refusal.cause == Cause::NotFound => {
                self.count("watchers turned away")
            }
            Message::Replaced => self.count("tabs replaced"),
            _ => {}
        }
        self.pages[page].receive(message);
    }

    /// Runs on without trouble until all the nodes and pages have heard everything.
    pub fn settle(&mut self) {
        let troubled = std::mem::replace(&mut self.troubled, false);
        self.wait(600);
        while let Some(node) =
            self.nodes.iter().position(|node| node.session.table().seq < self.store.table.seq)
        {
            self.tell(node, Input::LogGrew { to: None });
        }
        self.troubled = troubled;
    }

    pub fn is_over(&self) -> bool {
        self.store.table.stage() == Stage::Over
    }
}
