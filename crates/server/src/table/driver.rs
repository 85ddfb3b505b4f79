//! The task that drives one session: it gives it the time, and does what it asks with the store, the sockets
//! and the thinking threads.

use std::{sync::Arc, time::Duration};

use axum::extract::ws::Message as Frame;
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};
use tokio_util::sync::CancellationToken;
use whist_store::{AppendError, Store};
use whist_table::{
    Effect, MatchId, PlayerId, Question, Refusal, Table,
    log::Step,
    protocol::Message,
    session::{Errand, Input, Outcome, Output, Reply, Request, Session},
};

use super::{
    loaded::{Inbox, Letter, Letters, Loaded},
    read,
    thinking::{Counted, Thinkers},
};
use crate::{
    clock,
    frame::frame_of,
    limits::{Limit, Limits},
    metrics::Metrics,
    node::Node,
    system_rng,
};

/// How long a table with nobody and nothing to do stays loaded.
const LINGER: i64 = 20_000;

/// What running a table takes.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub node: Arc<Node>,
    pub thinkers: Arc<Thinkers>,
    pub limits: Arc<Limits>,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
}

/// How a table reaches the others.
pub trait Neighbours: Send + Sync + 'static {
    fn loaded(&self) -> &Loaded;

    /// Gives the table at which `player` now plays on.
    fn rematch(
        &self,
        last: &Table,
        next: MatchId,
        player: PlayerId,
    ) -> impl Future<Output = Result<MatchId, Refusal>> + Send;

    /// Gives those of `movers` who now have a seat at an older table.
    fn seek(
        &self,
        table: &Table,
        movers: &[PlayerId],
    ) -> impl Future<Output = Vec<(PlayerId, MatchId)>> + Send;
}

struct Driver<N> {
    session: Session,
    services: Arc<Services>,
    neighbours: N,
    inbox: Inbox,
    outboxes: Vec<(u64, mpsc::Sender<Frame>)>,
    /// The one letter that is being answered may have a reply to give.
    reply: Option<oneshot::Sender<Outcome>>,
    rated_slot: Option<Counted>,
}

pub async fn run(
    id: MatchId,
    services: Arc<Services>,
    neighbours: impl Neighbours,
    inbox: Inbox,
    mut letters: Letters,
) {
    let session = match Box::pin(read::session(&services.store, id, services.node.place())).await {
        Ok(session) => session,
        Err(refusal) => return turn_away(neighbours.loaded(), id, letters, &refusal),
    };
    let outboxes = Vec::new();
    let mut driver = Driver { session, services, neighbours, inbox, outboxes, reply: None, rated_slot: None };
    let mut needed_at = clock::steady();
    let mut letter = letters.recv().await;
    while !driver.services.stopping.is_cancelled() {
        let was_needed = driver.session.has_connections();
        let due = driver.handle(letter).await;
        let now = clock::steady();
        if was_needed || due.is_some() {
            needed_at = now;
        }
        let idle = due.is_none() && !driver.session.has_connections();
        if idle && now >= needed_at + LINGER && driver.neighbours.loaded().unload(id, &letters) {
            return;
        }
        letter = match due.or(idle.then_some(needed_at + LINGER)) {
            Some(at) => {
                timeout(Duration::from_millis((at - now).max(0) as u64), letters.recv()).await.ok().flatten()
            }
            None => letters.recv().await,
        };
    }
}

fn turn_away(loaded: &Loaded, id: MatchId, mut letters: Letters, refusal: &Refusal) {
    while !loaded.unload(id, &letters) {
        match letters.try_recv() {
            Ok(Letter::Connect { outbox, .. }) => {
                let _ = outbox.try_send(frame_of(&Message::Error { id: None, refusal: refusal.clone() }));
            }
            Ok(Letter::Ask { reply, .. }) => drop(reply.send(Err(refusal.clone()))),
            _ => {}
        }
    }
}

impl<N: Neighbours> Driver<N> {
    /// Does all that follows from a letter, and says when the session wants to be woken.
    async fn handle(&mut self, letter: Option<Letter>) -> Option<i64> {
        let mut _permit = None;
        match letter {
            Some(Letter::Connect { caller, outbox }) => {
                self.outboxes.push((caller.socket, outbox));
                self.session.tell(Input::Connect(caller));
            }
            Some(Letter::Command { socket, command, permit }) => {
                _permit = Some(permit);
                self.session.tell(Input::Command { socket, command: *command });
            }
            Some(Letter::Ask { player, action, reply }) => {
                self.reply = Some(reply);
                self.session.tell(Input::Ask { ticket: 0, player, action: *action });
            }
            Some(Letter::Tell(input)) => match *input {
                Input::Disconnect { socket } => self.hang_up(socket),
                input => self.session.tell(input),
            },
            Some(Letter::Wake) | None => {}
        }
        loop {
            match self.session.poll(clock::time(), &mut system_rng()) {
                Output::Send { socket, message } => self.send(socket, &message),
                Output::Close { socket } => self.hang_up(socket),
                Output::Store(request) => {
                    let reply = match request {
                        Request::Append(step) => self.append(step).await,
                        Request::Invitation
                            if let Err(refusal) =
                                self.services.limits.check(Limit::NewLink, self.session.table().id) =>
                        {
                            Err(refusal)
                        }
                        request => {
                            Box::pin(read::answer(&self.services.store, self.session.table(), request)).await
                        }
                    };
                    let _ = self.session.reply(reply, clock::time()).map_err(read::report);
                }
                Output::Think(question) => self.think(*question),
                Output::Hint { socket, question } => self.hint(socket, *question),
                Output::Errand { asker, player, errand } => {
                    let outcome = Box::pin(self.run_errand(player, errand)).await;
                    self.session.tell(Input::Done { asker, outcome });
                }
                Output::Seek { movers } => {
                    for (player, table) in Box::pin(self.neighbours.seek(self.session.table(), &movers)).await
                    {
                        self.session.tell(Input::Moved { player, table });
                    }
                }
                Output::Answer { outcome, .. } => drop(self.reply.take().map(|reply| reply.send(outcome))),
                Output::Sleep { until } => {
                    self.keep_rated_slot();
                    return until;
                }
            }
        }
    }

    /// Never waits: a client whose queue is full has stopped reading, and is dropped.
    fn send(&mut self, socket: u64, message: &Message) {
        let outbox = self.outboxes.iter().find(|(number, _)| *number == socket);
        if outbox.is_some_and(|(_, outbox)| outbox.try_send(frame_of(message)).is_err()) {
            self.hang_up(socket);
        }
    }

    fn hang_up(&mut self, socket: u64) {
        self.outboxes.retain(|(number, _)| *number != socket);
        self.session.tell(Input::Disconnect { socket });
    }

    async fn append(&mut self, step: Step) -> Result<Reply, Refusal> {
        let Services { store, thinkers, metrics, .. } = &*self.services;
        let (table, next) = (self.session.table(), self.session.proposed().expect("a step is proposed"));
        if !table.needs_full_strength() {
            thinkers.check_room_for(next)?;
        }
        let is_move = next.moves > table.moves;
        let ends_match = step.effects.iter().any(|effect| matches!(effect, Effect::MatchFinished(_)));
        let began = clock::steady();
        match store.append(step).await {
            Ok(()) => {}
            Err(AppendError::Conflict) => return Ok(Reply::Conflict),
            Err(failure) => {
                metrics.commit_failures.inc();
                return Err(failure.into());
            }
        }
        metrics.commit_seconds.observe((clock::steady() - began) as f64 / 1000.0);
        metrics.moves.inc_by(is_move.into());
        if ends_match {
            metrics.matches.inc();
            tracing::info!(table = %next.id, rules = %next.terms.rules.preset(), rated = next.terms.rated, "a match ended");
        }
        Ok(Reply::Committed)
    }

    fn keep_rated_slot(&mut self) {
        if self.session.table().needs_full_strength() != self.rated_slot.is_some() {
            self.rated_slot = self.rated_slot.is_none().then(|| self.services.thinkers.count_rated_table());
        }
    }

    fn think(&self, question: Question) {
        let (services, inbox) = (self.services.clone(), self.inbox.clone());
        tokio::spawn(async move {
            let thought = services.thinkers.choose(question).await;
            services.metrics.fallbacks.inc_by(thought.fell_back.into());
            let (position, seat) = (question.position, question.view.seat);
            let _ = inbox.send(Input::Thought { position, seat, choice: thought.choice }.into());
        });
    }

    fn hint(&self, socket: u64, question: Question) {
        let (services, inbox) = (self.services.clone(), self.inbox.clone());
        tokio::spawn(async move {
            let hint = services.thinkers.hint(question).await;
            let _ = inbox.send(Input::Hint { socket, position: question.position, hint }.into());
        });
    }

    async fn run_errand(&mut self, player: PlayerId, errand: Errand) -> Outcome {
        let Services { store, limits, .. } = &*self.services;
        match errand {
            Errand::Say(text) => {
                limits.check_player(Limit::Chat, player)?;
                store.add_chat(self.session.table().id, player, &text).await?;
                self.session.tell(Input::ChatGrew);
            }
            Errand::Relate { other, relation } => {
                store.set_relation(player, other, relation).await?;
                self.session.tell(Input::PlayerChanged(player));
            }
            Errand::Rematch(next) => {
                return self.neighbours.rematch(self.session.table(), next, player).await.map(Some);
            }
        }
        Ok(None)
    }
}
