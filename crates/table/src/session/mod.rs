//! One loaded table, as a machine with no I/O, clock or thread of its own.
//!
//! The host calls [`Session::tell`] with whatever happens, and then [`Session::poll`] until that says to
//! sleep. A step is shown only once the host has committed it. Several nodes may run the same table: the
//! log's numbering decides between them.

mod audience;
mod cap;
mod chat;
mod commands;
mod duties;
mod io;
mod links;

use std::{collections::VecDeque, mem};

use rand::CryptoRng;

use self::{
    audience::{Connection, Unshown},
    commands::Job,
    duties::Thinking,
};
use crate::{
    Cause, MatchId, People, PlayerId, Refusal, Table, effects, group,
    log::{Event, StoredStep, Unreadable},
    protocol::Message,
};

pub use cap::LONGEST_LOG;
pub use io::*;

/// After the store has failed, it is not asked again unbidden for this long.
const RETRY: i64 = 500;

pub struct Session {
    table: Table,
    place: Place,
    people: People,
    chat: Vec<Said>,
    connections: Vec<Connection>,
    jobs: VecDeque<Job>,
    /// Errands to answer, once what they changed has been shown.
    done: Vec<(Asker, Outcome)>,
    outputs: VecDeque<Output>,
    awaited: Option<Awaited>,
    unread: Unread,
    unshown: Option<Unshown>,
    thinking: Option<Thinking>,
    /// The position whose cut and deal the only person here has skipped.
    skipped: Option<u32>,
    /// No clock starts before this, so that nobody pays for the host's own outage.
    grace_from: i64,
    duties_from: i64,
    /// When a quick table next looks for an older one.
    seek_at: i64,
    /// The node that wrote the last step runs the duties; the others step in if it does not.
    wrote_last: bool,
}

/// The request that the store has yet to answer.
enum Awaited {
    Commit { next: Box<Table>, only_play: bool, for_job: bool },
    Steps,
    People(Vec<PlayerId>),
    Ratings,
    Chat,
    Invitation,
}

/// What the store may know better.
#[derive(Default)]
struct Unread {
    steps: bool,
    people: Vec<PlayerId>,
    ratings: bool,
    chat: bool,
    /// After a failure, all but the steps wait until this.
    retry_at: Option<i64>,
}

impl Session {
    pub fn load(id: MatchId, log: &[StoredStep], place: Place, time: Time) -> Result<Session, Unreadable> {
        let mut table = Table::from_log(id, log)?;
        // If the wall clock has been set back, the last steps lie in the future.
        table.retime(|at| time.steady - (time.wall - at).max(0));
        let unread = Unread {
            people: table.named().collect(),
            ratings: table.terms.rated,
            chat: table.policy().has_chat(),
            ..Unread::default()
        };
        Ok(Session {
            table,
            place,
            people: People::default(),
            chat: Vec::new(),
            connections: Vec::new(),
            jobs: VecDeque::new(),
            done: Vec::new(),
            outputs: VecDeque::new(),
            awaited: None,
            unread,
            unshown: None,
            thinking: None,
            skipped: None,
            grace_from: time.steady,
            duties_from: time.steady,
            seek_at: time.steady,
            wrote_last: true,
        })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table as it will be if the step that is being appended is committed.
    pub fn proposed(&self) -> Option<&Table> {
        if let Some(Awaited::Commit { next, .. }) = &self.awaited { Some(next) } else { None }
    }

    pub fn has_connections(&self) -> bool {
        !self.connections.is_empty()
    }

    /// May be called at any time, even while a reply is awaited.
    pub fn tell(&mut self, input: Input) {
        match input {
            Input::Connect(caller) => self.connect(caller),
            Input::Disconnect { socket } => self.connections.retain(|each| each.link.socket != socket),
            Input::Command { socket, command } => self.take_command(socket, command),
            Input::Ask { ticket, player, action } => self.take_request(ticket, player, action),
            Input::Thought { position, seat, choice } => self.take_thought(position, seat, choice),
            Input::Hint { socket, position, hint } => self.pass_on_hint(socket, position, hint),
            Input::Done { asker, outcome } => self.done.push((asker, outcome)),
            Input::Moved { player, table } => self.send_on(player, table),
            Input::LogGrew { to } => self.unread.steps |= to.is_none_or(|last| last >= self.table.seq),
            Input::ChatGrew => self.unread.chat |= self.table.policy().has_chat(),
            Input::PlayerChanged(player) => {
                self.unread.people.extend(self.people.player(player).map(|known| known.id))
            }
            Input::Peers(peers) => self.place.peers = Some(peers),
        }
    }

    /// The next thing for the host to do.
    pub fn poll(&mut self, time: Time, rng: &mut impl CryptoRng) -> Output {
        loop {
            if let Some(output) = self.outputs.pop_front() {
                return output;
            }
            if self.awaited.is_some() {
                return Output::Sleep { until: None };
            }
            let now = time.steady;
            let busy = self.read(now)
                || self.show(now)
                || self.finish_job()
                || self.settle_links(time)
                || self.start_job(time, rng);
            if busy {
                continue;
            }
            let wake_at = self.do_duty(time, rng);
            if self.outputs.is_empty() {
                return Output::Sleep { until: wake_at.into_iter().chain(self.unread.retry_at).min() };
            }
        }
    }

    /// Answers the last [`Output::Store`]. An error in the result means that the log itself is damaged.
    pub fn reply(&mut self, reply: Result<Reply, Refusal>, time: Time) -> Result<(), Unreadable> {
        let now = time.steady;
        match (self.awaited.take().expect("a request came first"), reply) {
            (Awaited::Commit { next, only_play, for_job }, Ok(Reply::Committed)) => {
                self.wrote_last = true;
                self.adopt(*next, only_play);
                if for_job {
                    self.settle_job(Ok(()));
                }
            }
            (Awaited::Commit { .. }, Ok(Reply::Conflict)) => self.unread.steps = true,
            (Awaited::Commit { for_job, .. }, Err(refusal)) => self.fail(refusal, for_job, now),
            (Awaited::Steps, Ok(Reply::Steps(steps))) => {
                return self
                    .catch_up(&steps, now)
                    .inspect_err(|error| self.fail(error.clone().into(), true, now));
            }
            (Awaited::Invitation, Ok(Reply::Invitation(invitation))) => self.take_invitation(invitation),
            (Awaited::Steps | Awaited::Invitation, Err(refusal)) => self.fail(refusal, true, now),
            (Awaited::People(_), Ok(Reply::People(people))) => {
                people.into_iter().for_each(|person| self.learn(person));
            }
            (Awaited::Ratings, Ok(Reply::Ratings(ratings))) => {
                self.people.ratings = ratings;
                self.note_change(Unshown::TABLE);
            }
            (Awaited::Chat, Ok(Reply::Chat(lines))) => self.hear(lines),
            (awaited, reply) => {
                assert!(reply.is_err(), "a reply must be of its request's kind");
                match awaited {
                    Awaited::People(ids) => self.unread.people.extend(ids),
                    Awaited::Ratings => self.unread.ratings = true,
                    _ => self.unread.chat = true,
                }
                self.unread.retry_at = Some(now + RETRY);
            }
        }
        Ok(())
    }

    /// Asks the store for one thing that is needed before anything more is shown.
    fn read(&mut self, now: i64) -> bool {
        let unread = &mut self.unread;
        unread.retry_at.take_if(|at| now >= *at);
        let (awaited, request) = if mem::take(&mut unread.steps) {
            (Awaited::Steps, Request::Steps { from: self.table.seq })
        } else if unread.retry_at.is_some() {
            return false;
        } else if mem::take(&mut unread.chat) {
            (Awaited::Chat, Request::Chat { after: self.chat.last().map_or(0, |line| line.id) })
        } else if !unread.people.is_empty() {
            let mut ids = mem::take(&mut unread.people);
            ids.sort_unstable();
            ids.dedup();
            (Awaited::People(ids.clone()), Request::People(ids))
        } else if mem::take(&mut unread.ratings) {
            (Awaited::Ratings, Request::Ratings)
        } else {
            return false;
        };
        self.request(awaited, request);
        true
    }

    fn request(&mut self, awaited: Awaited, request: Request) {
        self.awaited = Some(awaited);
        self.outputs.push_back(Output::Store(request));
    }

    /// Asks the store to commit `events`. Says whether it did, which it does not if they change nothing.
    fn propose(&mut self, events: &[Event], for_job: bool, time: Time) -> Result<bool, Refusal> {
        let next = self.table.after(events, time.steady)?;
        if let Some(closing) =
            group::closing_event(&self.table, &next, time.wall).filter(|closing| !events.contains(closing))
        {
            return self.propose(&[events, &[closing]].concat(), for_job, time);
        }
        if events.is_empty() || next.is_unchanged_from(&self.table) {
            return Ok(false);
        }
        if for_job {
            cap::check(&self.table, &next)?;
        }
        let step = effects::step(&self.table, events, &next, time.wall);
        let only_play = events.iter().all(Event::is_play);
        self.request(Awaited::Commit { next: Box::new(next), only_play, for_job }, Request::Append(step));
        Ok(true)
    }

    /// Another node's steps count from when they are read here, so the nodes' clocks need not agree.
    fn catch_up(&mut self, steps: &[StoredStep], now: i64) -> Result<(), Unreadable> {
        if steps.is_empty() {
            return Ok(());
        }
        let (mut next, mut only_play) = (self.table.clone(), true);
        for step in steps {
            only_play &= next.apply_stored(step, now)?.iter().all(Event::is_play);
        }
        self.wrote_last = false;
        self.adopt(next, only_play);
        Ok(())
    }

    fn adopt(&mut self, next: Table, only_play: bool) {
        let last = mem::replace(&mut self.table, next);
        let table = &self.table;
        let history = last.finished_hands().len() != table.finished_hands().len();
        let beyond_play = !only_play || last.stage() != table.stage();
        if beyond_play {
            self.unread.people.extend(table.named().filter(|&id| self.people.player(id).is_none()));
            if table.terms.rated {
                self.unread.ratings |= effects::listing(&last) != effects::listing(table);
            } else {
                self.people.ratings = Default::default();
            }
        }
        self.note_change(Unshown { table: beyond_play, history });
    }

    /// Whoever's command it was is told, and otherwise everyone.
    fn fail(&mut self, refusal: Refusal, for_job: bool, now: i64) {
        self.duties_from = now + RETRY;
        if refusal.cause == Cause::Unavailable {
            self.grace_from = now;
        }
        if for_job {
            return self.settle_job(Err(refusal));
        }
        for connection in &self.connections {
            let message = Message::Error { id: None, refusal: refusal.clone() };
            self.outputs.push_back(Output::Send { socket: connection.link.socket, message });
        }
    }
}
