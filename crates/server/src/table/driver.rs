//! The task that drives one session: it gives it the time, and does what it asks with the store, the sockets
//! and the thinking threads.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Duration};

use axum::extract::ws::Message as Frame;
use futures_util::FutureExt;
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
    session::{Caller, Errand, Input, Outcome, Output, Reply, Request, Session},
};

use super::{
    booked,
    loaded::{Inbox, Letter, Letters, Loaded},
    read,
    stakes::{Stakes, Standing},
    thinking::{HINT_PATIENCE, Thinkers},
    watchers,
};
use crate::{
    clock,
    frame::frame_of,
    limits::{Address, Limit, Limits, Share, Who, Work, sizes::MOST_WATCHERS},
    metrics::Metrics,
    node::Node,
    system_rng,
};

/// What running a table takes.
#[derive(Clone)]
pub struct Services {
    pub store: Store,
    pub node: Arc<Node>,
    pub thinkers: Arc<Thinkers>,
    pub stakes: Arc<Stakes>,
    pub limits: Arc<Limits>,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
    pub linger: Duration,
}

/// How a table reaches the others.
pub trait Neighbours: Clone + Send + Sync + 'static {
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
    /// With the oldest first.
    pages: Vec<Page>,
    /// The one letter that is being answered may have a reply to give.
    reply: Option<oneshot::Sender<Outcome>>,
    /// What the stakes were last told.
    standing: Option<Standing>,
}

struct Page {
    socket: u64,
    who: Who,
    outbox: mpsc::Sender<Frame>,
}

pub async fn run(
    id: MatchId,
    services: Arc<Services>,
    neighbours: impl Neighbours,
    inbox: Inbox,
    letters: Letters,
) {
    // A panic drops all that the table held, which closes its sockets.
    let driving = Box::pin(drive(id, services.clone(), neighbours.clone(), inbox, letters));
    if AssertUnwindSafe(driving).catch_unwind().await.is_err() {
        tracing::error!(table = %id, "a table failed, and will be loaded afresh");
        neighbours.loaded().bury(id, || services.stakes.update(id, None, None, clock::steady()));
    }
}

async fn drive(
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
    let (linger, standing) = (services.linger.as_millis() as i64, Standing::of(session.table()));
    services.stakes.update(id, standing, None, clock::steady());
    let mut driver =
        Driver { session, services, neighbours, inbox, pages: Vec::new(), reply: None, standing };
    let mut needed_at = clock::steady();
    let mut letter = letters.recv().await;
    while !driver.services.stopping.is_cancelled() {
        let was_needed = driver.session.has_connections() || matches!(letter, Some(Letter::Wake));
        let due = driver.handle(letter).await;
        let now = clock::steady();
        if was_needed || due.is_some() {
            needed_at = now;
        }
        let idle = due.is_none() && !driver.session.has_connections();
        if idle && now >= needed_at + linger {
            driver.set_standing(None);
            if driver.neighbours.loaded().unload(id, &letters) {
                return;
            }
        }
        letter = match due.or(idle.then_some(needed_at + linger)) {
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
            Some(Letter::Connect { caller, address, outbox }) => self.connect(caller, address, outbox),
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
                    self.set_standing(Standing::of(self.session.table()));
                    return until;
                }
            }
        }
    }

    fn connect(&mut self, caller: Caller, address: Address, outbox: mpsc::Sender<Frame>) {
        let resume = caller.resume;
        self.pages.push(Page { socket: caller.socket, who: Who { player: caller.player, address }, outbox });
        self.session.tell(Input::Connect(caller));
        if self.pages.len() > MOST_WATCHERS {
            let watching = self.pages.iter().filter(|page| !self.is_seated(page));
            let watching: Vec<_> = watching.map(|page| (page.socket, page.who)).collect();
            if let Some(socket) =
                watchers::one_too_many(&watching, resume, |socket| self.session.is_invited(socket))
            {
                self.send(socket, &Message::Error { id: None, refusal: watchers::refusal() });
                self.hang_up(socket);
            }
        }
    }

    fn is_seated(&self, page: &Page) -> bool {
        page.who.player.is_some_and(|player| self.session.table().seat_of(player).is_some())
    }

    fn page(&self, socket: u64) -> Option<&Page> {
        self.pages.iter().find(|page| page.socket == socket)
    }

    /// The address that the table's costs are counted against.
    fn address(&self) -> Option<Address> {
        self.pages.iter().find(|page| self.is_seated(page)).map(|page| page.who.address)
    }

    /// Never waits: a client whose queue is full has stopped reading, and is dropped.
    fn send(&mut self, socket: u64, message: &Message) {
        if self.page(socket).is_some_and(|page| page.outbox.try_send(frame_of(message)).is_err()) {
            self.hang_up(socket);
        }
    }

    fn hang_up(&mut self, socket: u64) {
        self.pages.retain(|page| page.socket != socket);
        self.session.tell(Input::Disconnect { socket });
    }

    async fn append(&mut self, step: Step) -> Result<Reply, Refusal> {
        let Services { store, stakes, metrics, .. } = &*self.services;
        let (table, next) = (self.session.table(), self.session.proposed().expect("a step is proposed"));
        if !table.needs_full_strength() && next.needs_full_strength() {
            let standing = Standing::of(next).expect("such a match has a stake");
            stakes.admit(next.id, standing, self.address(), clock::steady())?;
            stakes.update(next.id, Some(standing), None, clock::steady());
            self.standing = Some(standing);
        }
        let is_move = next.moves > table.moves;
        let ends_match = step.effects.iter().any(|effect| matches!(effect, Effect::MatchFinished(_)));
        let ends_hand = step.effects.iter().any(|effect| matches!(effect, Effect::HandFinished(_)));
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
        if let Some(booking) = next.opening.booking.filter(|_| ends_hand) {
            tokio::spawn(booked::report(store.clone(), next.id, booking));
        }
        if ends_match {
            metrics.matches.inc();
            tracing::info!(table = %next.id, rules = %next.terms.rules.preset(), rated = next.terms.rated, "a match ended");
        }
        Ok(Reply::Committed)
    }

    fn set_standing(&mut self, standing: Option<Standing>) {
        if standing != self.standing {
            self.standing = standing;
            self.services.stakes.update(self.session.table().id, standing, self.address(), clock::steady());
        }
    }

    fn think(&self, question: Question) {
        let (services, inbox) = (self.services.clone(), self.inbox.clone());
        let searches = question.character.is_some_and(|character| character.searches());
        let asker = self
            .address()
            .filter(|_| searches && !question.rated)
            .map(|address| Who { player: None, address });
        let (has_share, share) = match asker.map(|who| services.limits.hold(Share::Search, who)) {
            _ if searches && question.rated => {
                (services.stakes.claim_place(self.session.table().id, clock::steady()), None)
            }
            Some(share) => (share.is_ok(), share.ok()),
            None => (true, None),
        };
        tokio::spawn(async move {
            let thought = services.thinkers.choose(question, has_share).await;
            drop(share);
            services.metrics.fallbacks.inc_by(thought.fell_back.into());
            let (position, seat) = (question.position, question.view.seat);
            let _ = inbox.send(Input::Thought { position, seat, choice: thought.choice }.into());
        });
    }

    fn hint(&self, socket: u64, question: Question) {
        let Some(address) = self.page(socket).map(|page| page.who.address) else { return };
        let (services, inbox) = (self.services.clone(), self.inbox.clone());
        tokio::spawn(async move {
            let in_turn = async {
                let _turn = services.limits.turn(Work::Hint, address).await;
                services.thinkers.hint(question).await
            };
            let hint = timeout(HINT_PATIENCE, in_turn).await.ok().flatten();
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

#[cfg(test)]
mod tests {
    use whist_store::testing::TestDatabase;
    use whist_table::{Name, open::Wish, protocol::NewTable};

    use super::*;
    use crate::table::open;

    #[derive(Clone, Default)]
    struct Faulty(Arc<Loaded>);

    impl Neighbours for Faulty {
        fn loaded(&self) -> &Loaded {
            &self.0
        }

        async fn rematch(&self, _: &Table, _: MatchId, _: PlayerId) -> Result<MatchId, Refusal> {
            unreachable!()
        }

        async fn seek(&self, _: &Table, _: &[PlayerId]) -> Vec<(PlayerId, MatchId)> {
            panic!("a bug at a table")
        }
    }

    #[tokio::test]
    async fn a_table_that_panics_closes_its_sockets_and_holds_nothing() {
        let database = TestDatabase::sqlite();
        let (store, limits) = (Store::open(database.url()).await.unwrap(), Arc::<Limits>::default());
        let host = store.create_guest(&Name::parse("Ann").unwrap(), "pine").await.unwrap();
        let services = Arc::new(Services {
            node: Arc::new(Node::join(&store).await),
            store,
            thinkers: Arc::new(Thinkers::new(None)),
            stakes: Arc::new(Stakes::new(limits.clone(), 1)),
            limits,
            metrics: Arc::default(),
            stopping: CancellationToken::new(),
            linger: Duration::from_secs(20),
        });
        let request: NewTable = serde_json::from_str(r#"{"kind": "quick"}"#).unwrap();
        let (address, neighbours) = (Who::numbered(None, 1).address, Faulty::default());
        let id =
            open::hosted(&services, MatchId(1), &host, address, Wish::new(request, &host)).await.unwrap();
        for socket in 0..2 {
            let ((outbox, mut frames), mut task) = (mpsc::channel(16), None);
            let caller = Caller { socket, tab: 1, player: Some(host.id), key: None, resume: true };
            neighbours.0.send(id, Letter::Connect { caller, address, outbox }, |inbox, letters| {
                task = Some(tokio::spawn(run(id, services.clone(), neighbours.clone(), inbox, letters)));
            });
            assert!(frames.recv().await.is_some(), "the table is loaded");
            while frames.recv().await.is_some() {}
            task.unwrap().await.unwrap();
            assert!(!neighbours.0.has(id) && services.stakes.attendance(id).is_none());
        }
    }
}
