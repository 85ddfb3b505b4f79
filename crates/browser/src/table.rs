//! Opening tables, and driving the session of the one that this tab shows.

use std::mem;

use rand::RngExt;
use rand_chacha::ChaCha20Rng;
use whist_players::coach;
use whist_rules::Dealing;
use whist_table::{
    Cause, MatchId, People, Person, Player, PlayerId, Question, Refusal, Start, Table,
    open::{Opened, Opener, Wish},
    protocol::{Action, Message, NewTable, Practice},
    session::{Caller, Errand, Input, Outcome, Output, Place, Reply, Request, Session},
};

use crate::{Device, Fault, Platform, server_info};

pub struct Sitting {
    session: Session,
    socket: u64,
}

/// Why a session has stopped giving out work.
enum Pause {
    Closed,
    Answered(Outcome),
    /// Until this time by the steady clock, or the next input.
    Asleep(Option<i64>),
}

fn needs_a_server() -> Refusal {
    Cause::Forbidden.because("That needs a server. Here you play with the computer.")
}

pub fn person(player: Player) -> Person {
    Person { player, relations: Vec::new() }
}

impl<P: Platform> Device<P> {
    /// Takes the place of any earlier line. The table is read anew, so this is also how a crash is mended.
    pub async fn connect(&mut self, socket: u64, table: &str, tab: u64, resume: bool) {
        self.sitting = None;
        match self.load(table).await {
            Ok((mut session, player)) => {
                let hello =
                    Message::Hello { build: self.build, me: Some((&player).into()), server: server_info() };
                self.platform().send(socket, &hello);
                session.tell(Input::Connect(Caller {
                    socket,
                    tab,
                    player: Some(player.id),
                    key: None,
                    resume,
                }));
                self.sitting = Some(Sitting { session, socket });
            }
            Err(refusal) => {
                self.platform().send(socket, &Message::Error { id: None, refusal });
                self.platform().close(socket);
            }
        }
    }

    async fn load(&mut self, table: &str) -> Result<(Session, Player), Refusal> {
        let id = table.parse().map_err(|_| Table::not_found())?;
        // Each tab is a node that knows of no other, so the one that took the seat last has it.
        let place = Place { node: self.rng.random_range(1..1 << 53), peers: Some(Vec::new()) };
        let session = Session::load(id, &self.store.existing_log(id).await?, place, self.platform().time())?;
        Ok((session, self.store.player().await?))
    }

    pub fn command(&mut self, socket: u64, json: &str) {
        let Some(sitting) = self.sitting.as_mut().filter(|sitting| sitting.socket == socket) else { return };
        match serde_json::from_str(json) {
            Ok(command) => sitting.session.tell(Input::Command { socket, command }),
            Err(error) => {
                let refusal = Cause::Malformed.because(error.to_string());
                self.platform().send(socket, &Message::Error { id: None, refusal });
            }
        }
    }

    pub fn disconnect(&mut self, socket: u64) {
        self.sitting.take_if(|sitting| sitting.socket == socket);
    }

    /// Something was stored behind the table's back, here or in another tab.
    pub fn refresh(&mut self) {
        if let Some(Sitting { session, .. }) = &mut self.sitting {
            session.tell(Input::LogGrew { to: None });
            session.tell(Input::PlayerChanged(PlayerId::LOCAL));
        }
    }

    /// Says when the session wants to be woken, by the steady clock.
    pub(crate) async fn drive(&mut self) -> Option<i64> {
        let mut sitting = self.sitting.take()?;
        let Pause::Asleep(until) = self.run(&mut sitting.session).await else { return None };
        self.sitting = Some(sitting);
        until
    }

    /// Acts for the player at a table that this tab need not be showing.
    pub(crate) async fn act(&mut self, table: &str, action: Action) -> Outcome {
        let (mut session, player) = self.load(table).await?;
        session.tell(Input::Ask { ticket: 0, player: player.id, action });
        let Pause::Answered(outcome) = self.run(&mut session).await else {
            return Err(Fault::Conflict.into());
        };
        outcome
    }

    async fn run(&mut self, session: &mut Session) -> Pause {
        loop {
            match session.poll(self.platform().time(), &mut self.rng) {
                Output::Send { socket, message } => self.platform().send(socket, &message),
                Output::Close { socket } => {
                    self.platform().close(socket);
                    return Pause::Closed;
                }
                Output::Store(request) => {
                    let reply = self.answer(session.table().id, request).await;
                    // The session has told the page if the log cannot be read.
                    let _ = session.reply(reply.map_err(Refusal::from), self.platform().time());
                }
                Output::Think(question) => session.tell(self.think(&question)),
                Output::Hint { socket, question } => {
                    let hint = Some(coach::hint(&question.view, question.seed));
                    session.tell(Input::Hint { socket, position: question.position, hint });
                }
                Output::Errand { asker, errand, .. } => {
                    let outcome = self.run_errand(session.table(), errand).await;
                    session.tell(Input::Done { asker, outcome });
                }
                Output::Answer { outcome, .. } => return Pause::Answered(outcome),
                Output::Sleep { until } => return Pause::Asleep(until),
                // The rest concerns other people.
                _ => {}
            }
        }
    }

    fn think(&mut self, question: &Question) -> Input {
        let thought = if mem::take(&mut self.wary) { None } else { question.put_to(question.strategy()) };
        let choice = thought.unwrap_or_else(|| question.last_resort());
        Input::Thought { position: question.position, seat: question.view.seat, choice }
    }

    async fn answer(&self, id: MatchId, request: Request) -> Result<Reply, Fault> {
        Ok(match request {
            Request::Append(step) => match self.store.append(step).await {
                Ok(()) => Reply::Committed,
                Err(Fault::Conflict) => Reply::Conflict,
                Err(fault) => return Err(fault),
            },
            Request::Steps { from } => {
                Reply::Steps(self.store.log(id).await?.into_iter().skip(from as usize).collect())
            }
            Request::People(_) => Reply::People(vec![person(self.store.player().await?)]),
            Request::Invitation => {
                return Err(Fault::Failed("playing with friends needs a server".into()));
            }
            Request::Ratings => Reply::Ratings(Default::default()),
            Request::Chat { .. } => Reply::Chat(Vec::new()),
        })
    }

    async fn run_errand(&mut self, table: &Table, errand: Errand) -> Outcome {
        let Errand::Rematch(id) = errand else { return Err(needs_a_server()) };
        if self.store.summary(id).await?.is_none() {
            let player = self.store.player().await?;
            let opened = self.opener(id).rematch(table, &People::default(), &player)?;
            self.store.append(opened.step).await?;
        }
        Ok(Some(id))
    }

    fn opener(&mut self, id: MatchId) -> Opener<'_, ChaCha20Rng> {
        Opener { id, invitation: None, at: self.platform().time().wall, rng: &mut self.rng }
    }

    /// Opens the table `id`, unless it is there already.
    pub(crate) async fn open_with(
        &mut self,
        id: MatchId,
        open: impl FnOnce(Opener<'_, ChaCha20Rng>) -> Result<Opened, Refusal>,
    ) -> Result<MatchId, Refusal> {
        let step = open(self.opener(id))?.step;
        match self.store.append(step).await {
            Err(Fault::Conflict) if self.store.summary(id).await?.is_some() => Ok(id),
            outcome => Ok(outcome.map(|()| id)?),
        }
    }

    /// Remembers the choice of game.
    pub(crate) async fn open_table(
        &mut self,
        player: &Player,
        mut request: NewTable,
    ) -> Result<MatchId, Refusal> {
        let (id, practice) =
            (MatchId::requested(player.id, request.key.as_deref(), &mut self.rng), request.practice.take());
        if self.store.summary(id).await?.is_some() {
            return Ok(id);
        }
        let wish = Wish::new(request, player);
        if wish.policy().start != Start::AtOnce || wish.rated {
            return Err(needs_a_server());
        }
        let remembered = wish.remembered(&player.settings).filter(|_| practice.is_none());
        let Opened { step, .. } = match practice {
            None => self.opener(id).hosted(player, wish)?,
            Some(Practice::Deal { deal, dealer, seat, turned }) => {
                self.opener(id).own_deal(player, wish, Dealing { deal, turned }, dealer, seat)?
            }
            Some(Practice::Hand { table, hand, seat }) => {
                let origin = self.store.table(table.parse().map_err(|_| Table::not_found())?).await?;
                self.opener(id).hand_again(player, wish, &origin, hand, seat)?
            }
        };
        self.store.append(step).await?;
        if let Some(settings) = remembered {
            self.store.save_player(&Player { settings, ..player.clone() }).await?;
        }
        Ok(id)
    }
}
