//! The task that runs one loaded table: it takes one input at a time, and shows a step only once the store
//! has committed it. Several nodes may run the same table; the log's primary key decides between them.

mod audience;
mod chat;
mod commands;
mod duties;

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{OwnedSemaphorePermit, mpsc, oneshot},
    time::timeout,
};
use whist_rules::{Bid, Seat};
use whist_store::{AppendError, now};
use whist_table::{
    Cause, MatchId, People, Player, PlayerId, Refusal, Stage, Table,
    log::Event,
    protocol::{Command, Message},
};

use self::duties::Thinking;
use super::{effects, hub::Inbox, open, read, thinking::Counted};
use crate::App;

pub use audience::Connection;

/// How long a table with nobody and nothing to do stays loaded.
const LINGER: i64 = 20_000;
/// How often a step is tried again after other nodes got in first.
const RACES: usize = 8;

pub enum Input {
    Attach(Box<Connection>),
    Detach {
        socket: u64,
    },
    Command {
        socket: u64,
        command: Box<Command>,
        permit: OwnedSemaphorePermit,
    },
    Seat {
        player: Box<Player>,
        reply: oneshot::Sender<Result<(), Refusal>>,
    },
    Thought {
        position: u32,
        seat: Seat,
        choice: Bid,
    },
    /// Another node may have added to the log; up to this step, if that is known.
    LogGrew {
        to: Option<u32>,
    },
    ChatGrew,
    PlayerChanged(PlayerId),
    /// Only makes the table look at what is due.
    Wake,
}

struct Actor {
    app: Arc<App>,
    inbox: Inbox,
    table: Table,
    people: People,
    connections: Vec<Connection>,
    thinking: Option<Thinking>,
    /// No clock starts before this.
    grace_from: i64,
    /// After a failure, nothing is tried unasked before this.
    retry_at: i64,
    /// When a quick table next looks for an older one.
    seek_at: i64,
    /// The node that wrote the last step runs the duties; the others step in if it does not.
    wrote_last: bool,
    rated_slot: Option<Counted>,
}

pub(super) async fn run(
    app: Arc<App>,
    id: MatchId,
    inbox: Inbox,
    mut inputs: mpsc::UnboundedReceiver<Input>,
) {
    let mut actor = match Box::pin(Actor::load(app.clone(), id, inbox)).await {
        Ok(actor) => actor,
        Err(refusal) => return turn_away(&app, id, inputs, &refusal),
    };
    let mut last_input = now();
    let mut input = inputs.recv().await;
    while !app.stopping.is_cancelled() {
        if let Some(input) = input {
            actor.handle(input).await;
            last_input = now();
        }
        let due = actor.do_duties().await;
        let idle = due.is_none() && actor.connections.is_empty();
        if idle && now() >= last_input + LINGER && app.tables.unload(id, &inputs) {
            return;
        }
        input = match due.or(idle.then_some(last_input + LINGER)) {
            Some(at) => {
                timeout(Duration::from_millis((at - now()).max(0) as u64), inputs.recv()).await.ok().flatten()
            }
            None => inputs.recv().await,
        };
    }
}

fn turn_away(app: &App, id: MatchId, mut inputs: mpsc::UnboundedReceiver<Input>, refusal: &Refusal) {
    while !app.tables.unload(id, &inputs) {
        match inputs.try_recv() {
            Ok(Input::Attach(mut connection)) => {
                connection.send(&Message::Error { id: None, refusal: refusal.clone() })
            }
            Ok(Input::Seat { reply, .. }) => drop(reply.send(Err(refusal.clone()))),
            _ => {}
        }
    }
}

impl Actor {
    async fn load(app: Arc<App>, id: MatchId, inbox: Inbox) -> Result<Actor, Refusal> {
        let table = read::table(&app.store, id).await?;
        let mut people = read::people(&app.store, &table).await?;
        if table.setup.rated {
            people.ratings = read::ratings(&app.store, &table).await?;
        }
        let rated_slot = open::needs_full_strength(&table).then(|| app.thinkers.count_rated_table());
        let (connections, thinking, grace_from) = (Vec::new(), None, now());
        Ok(Actor {
            app,
            inbox,
            table,
            people,
            connections,
            thinking,
            grace_from,
            retry_at: 0,
            seek_at: 0,
            wrote_last: true,
            rated_slot,
        })
    }

    async fn handle(&mut self, input: Input) {
        match input {
            Input::Attach(connection) => Box::pin(self.attach(*connection)).await,
            Input::Detach { socket } => {
                self.connections.retain(|connection| connection.link.socket != socket)
            }
            Input::Command { socket, command, permit } => {
                self.answer(socket, &command).await;
                drop(permit);
            }
            Input::Seat { player, reply } => drop(reply.send(Box::pin(self.seat(&player, None)).await)),
            Input::Thought { position, seat, choice } => self.take_thought(position, seat, choice),
            Input::LogGrew { to } if to.is_some_and(|last| last < self.table.seq) => {}
            Input::LogGrew { .. } => drop(Box::pin(self.catch_up()).await),
            Input::ChatGrew => Box::pin(self.deliver_chat()).await,
            Input::PlayerChanged(player) => {
                self.learn(player).await;
                Box::pin(self.refresh()).await;
            }
            Input::Wake => {}
        }
    }

    /// Stores the events that `plan` makes of the table, and shows the result. If another node gets in
    /// first, `plan` is asked again about the table that this leaves.
    async fn step(&mut self, plan: impl Fn(&Actor) -> Result<Vec<Event>, Refusal>) -> Result<(), Refusal> {
        for _ in 0..RACES {
            let at = now();
            let planned = plan(self).and_then(|events| Ok((self.table.after(&events, at)?, events)));
            let (next, events) = match planned {
                Ok((_, events)) if events.is_empty() => return Ok(()),
                Ok(planned) => planned,
                // The command may answer a step that this node has not heard of yet.
                Err(_) if self.app.store.is_shared() && Box::pin(self.catch_up()).await? => continue,
                Err(refusal) => return Err(refusal),
            };
            if self.table.game.is_none() {
                open::check_capacity(&self.app, &next)?;
            }
            match effects::append(&self.app.store, &self.table, &events, &next, at).await {
                Ok(()) => {
                    self.count(&events, &next, now() - at);
                    self.wrote_last = true;
                    self.adopt(next, !events.iter().all(Event::is_play)).await;
                    return Ok(());
                }
                Err(AppendError::Conflict) => drop(Box::pin(self.catch_up()).await?),
                Err(failure) => {
                    self.app.metrics.commit_failures.inc();
                    self.grace_from = now();
                    return Err(failure.into());
                }
            }
        }
        Err(Cause::Unavailable.because("The table is busy. Please try again."))
    }

    fn count(&self, events: &[Event], next: &Table, milliseconds: i64) {
        let metrics = &self.app.metrics;
        metrics.commit_seconds.observe(milliseconds as f64 / 1000.0);
        if events.iter().any(|event| matches!(event, Event::Bid { .. } | Event::Played { .. })) {
            metrics.moves.inc();
            if next.stage() == Stage::Over {
                metrics.matches.inc();
                tracing::info!(table = %next.id, rules = %next.setup.rules.preset(), rated = next.setup.rated, "a match ended");
            }
        }
    }

    /// Reads the steps that other nodes have stored, and says whether there were any.
    async fn catch_up(&mut self) -> Result<bool, Refusal> {
        let steps = self.app.store.steps(self.table.id, self.table.seq).await?;
        if steps.is_empty() {
            return Ok(false);
        }
        let (mut next, mut seats_changed) = (self.table.clone(), false);
        for step in &steps {
            seats_changed |= !next.apply_stored(step).map_err(read::report)?.iter().all(Event::is_play);
        }
        self.wrote_last = false;
        self.adopt(next, seats_changed).await;
        Ok(true)
    }

    async fn adopt(&mut self, next: Table, seats_changed: bool) {
        let last = std::mem::replace(&mut self.table, next);
        let new_history = last.finished_hands().len() != self.table.finished_hands().len();
        if !seats_changed && last.stage() == self.table.stage() {
            return self.broadcast(false, new_history);
        }
        self.rated_slot =
            open::needs_full_strength(&self.table).then(|| self.app.thinkers.count_rated_table());
        Box::pin(self.update_people()).await;
        self.broadcast(true, new_history);
    }

    async fn refresh(&mut self) {
        self.update_people().await;
        self.broadcast(true, false);
    }

    async fn learn(&mut self, id: PlayerId) {
        match read::person(&self.app.store, id).await {
            Ok(person) => person.into_iter().for_each(|person| self.people.learn(person)),
            Err(error) => tracing::warn!(table = %self.table.id, %error, "a player could not be read"),
        }
    }

    async fn update_people(&mut self) {
        let unknown = self.table.people().map(|(_, id)| id).filter(|&id| self.people.player(id).is_none());
        for id in unknown.collect::<Vec<_>>() {
            self.learn(id).await;
        }
        if !self.table.setup.rated {
            self.people.ratings = Default::default();
        } else if let Ok(ratings) = read::ratings(&self.app.store, &self.table).await {
            self.people.ratings = ratings;
        }
    }
}
