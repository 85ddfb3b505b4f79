//! What must hold, whatever has gone wrong.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whist_table::{
    Effect, PlayerId,
    log::{self, Event, StoredStep},
    protocol::Command,
    session::{Caller, Input, Output, Place, Reply, Request, Session},
};

use crate::{page::Page, world::World};

impl World {
    /// What a new session on this log tells one player, as they connect and give these commands. The session
    /// may write, but to no store.
    pub fn hear_afresh(
        &self,
        log: &[StoredStep],
        player: Option<PlayerId>,
        commands: &[Command],
    ) -> (Page, Vec<Value>) {
        let mut session = Session::load(self.store.table.id, log, Place::default(), self.time).unwrap();
        session.tell(Input::Connect(Caller { socket: 1, tab: 1, player, resume: false }));
        commands
            .iter()
            .for_each(|command| session.tell(Input::Command { socket: 1, command: command.clone() }));
        let (mut greeted, mut heard, rng) = (Page::default(), Vec::new(), &mut ChaCha8Rng::seed_from_u64(0));
        loop {
            match session.poll(self.time, rng) {
                Output::Send { message, .. } => {
                    heard.push(json!(message));
                    if greeted.now.is_none() {
                        greeted.receive(message);
                    }
                }
                Output::Store(Request::Append(_)) => session.reply(Ok(Reply::Committed), self.time).unwrap(),
                Output::Store(request) => session.reply(Ok(self.store.read(request)), self.time).unwrap(),
                Output::Hint { question, .. } => {
                    heard.push(json!(format!("{:?}", (question.view, question.seed))))
                }
                // When a computer will move must give nothing away either.
                Output::Sleep { until } => return (greeted, [heard, vec![json!(until)]].concat()),
                _ => {}
            }
        }
    }

    /// A page that has followed the match sees just what a session made from the log would show it.
    pub fn compare_with_restart(&mut self, page: usize) {
        self.settle();
        let page = &self.pages[page];
        if page.line.is_none() {
            return;
        }
        // A restart does start the clocks again.
        let timeless = |page: &Page| {
            let mut seen = json!({"table": page.table, "history": page.history, "now": page.now});
            (seen["now"]["time_left"], seen["table"]["can_start"]) = (Value::Null, Value::Null);
            seen
        };
        let (restarted, _) = self.hear_afresh(&self.store.log, page.player, &[]);
        assert_eq!(timeless(page), timeless(&restarted));
        self.count("restarts compared");
    }

    pub fn check_the_end(&mut self) {
        self.compare_with_restart(0);
        let events: Vec<_> =
            self.store.log.iter().flat_map(|step| log::decode(&step.body).unwrap()).collect();
        let mut moves = Vec::new();
        for event in &events {
            match *event {
                Event::Bid { command, .. } | Event::Played { command, .. } => moves.extend(command),
                Event::Ready { command, .. } => moves.push(command),
                Event::TookBack { command, .. } => {
                    moves.push(command);
                    self.count("take-backs");
                }
                Event::Covered { .. } => self.count("seats covered"),
                _ => {}
            }
        }
        moves.sort_unstable();
        assert!(moves.is_sorted_by(|a, b| a < b), "a move was taken twice");
        assert!(self.acknowledged.iter().all(|id| moves.binary_search(id).is_ok()), "a move was lost");
        if self.is_over() {
            self.check_results();
            self.count("matches finished");
        }
    }

    fn check_results(&self) {
        let (mut hands, mut totals) = (Vec::new(), Vec::new());
        for effect in &self.store.effects {
            match effect {
                Effect::HandFinished(hand) => hands.push(hand.number as usize),
                Effect::MatchFinished(result) => totals.push(result.total),
                _ => {}
            }
        }
        let replayed = self.store.table.record().replay().unwrap();
        assert!(hands.into_iter().eq(1..=replayed.hands().len()), "each hand is counted once");
        assert_eq!(totals, [replayed.score().total]);
    }
}
