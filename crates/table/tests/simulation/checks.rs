//! What must hold, whatever has gone wrong.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whist_rules::{CardSet, Seat};
use whist_table::{
    Effect, Occupant, PlayerId,
    log::{self, Event, GroupEvent, StoredStep},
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
        let key = self.store.table.group.as_ref().map(|group| group.invitation.key);
        session.tell(Input::Connect(Caller { socket: 1, tab: 1, player, key, resume: false }));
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
            for knock in
                seen.pointer_mut("/table/group/knocks").and_then(Value::as_array_mut).into_iter().flatten()
            {
                knock["time_left"] = knock["time_left"].is_number().into();
            }
            // These go by the link that a page came by.
            (seen["table"]["can_join"], seen["table"]["name"]) = (Value::Null, Value::Null);
            seen
        };
        let (restarted, _) = self.hear_afresh(&self.store.log, page.player, &[]);
        assert_eq!(timeless(page), timeless(&restarted));
        self.count("restarts compared");
    }

    /// Cards are shown only to someone whom the log has given their seat, and of one seat in a hand.
    pub fn check_cards_shown(&mut self, player: Option<PlayerId>, shown: Option<(u32, CardSet)>) {
        let Some((number, card)) = shown.and_then(|(number, cards)| Some((number, cards.lowest()?))) else {
            return;
        };
        let player = player.expect("a visitor is shown no cards");
        let deal = self.store.table.game.as_ref().unwrap().hands()[number as usize - 1].dealing().deal;
        let seat = Seat::ALL.into_iter().find(|&seat| deal[seat].contains(card)).unwrap();
        assert!(
            self.store.holders.contains(&(player, number, seat)),
            "cards are shown to someone who was not let in"
        );
        assert_eq!(*self.shown.entry((player, number)).or_insert(seat), seat, "two seats in one hand");
    }

    pub fn check_the_end(&mut self) {
        self.compare_with_restart(0);
        let events: Vec<_> =
            self.store.log.iter().flat_map(|step| log::decode(&step.body).unwrap()).collect();
        let (mut moves, mut started) = (Vec::new(), false);
        for event in &events {
            match *event {
                Event::Bid { command, .. } | Event::Played { command, .. } => moves.extend(command),
                Event::Ready { command, .. } => moves.push(command),
                Event::TookBack { command, .. } => {
                    moves.push(command);
                    self.count("take-backs");
                }
                Event::ThrownIn { command, .. } => {
                    moves.extend(command);
                    self.count("hands thrown in");
                }
                Event::Started { .. } => started = true,
                Event::Seated { occupant: Some(Occupant::Person(_)), .. } if started => {
                    self.count("seats given mid-match")
                }
                Event::Hosted { .. } => self.count("new hosts"),
                Event::Group(GroupEvent::Knocked { .. }) => self.count("knocks"),
                Event::Group(GroupEvent::HandedOver { .. }) => self.count("seats handed over"),
                Event::Group(GroupEvent::Admitted { .. }) => self.count("hand-overs that waited"),
                Event::Group(GroupEvent::Removed { .. }) => self.count("removals"),
                Event::Covered { .. } => self.count("seats covered"),
                _ => {}
            }
        }
        moves.sort_unstable();
        assert!(moves.is_sorted_by(|a, b| a < b), "a move was taken twice");
        assert!(self.acknowledged.iter().all(|id| moves.binary_search(id).is_ok()), "a move was lost");
        if self.store.table.policy().is_contest() {
            self.check_contest(&events);
        }
        if self.is_over() {
            self.check_results();
            self.count("matches finished");
        }
    }

    fn check_results(&self) {
        let (mut hands, mut totals) = (Vec::new(), Vec::new());
        for effect in &self.store.effects {
            match effect {
                Effect::HandFinished(hand) => {
                    hands.push(hand.number as usize);
                    for (seat, player) in
                        hand.players.iter().filter_map(|(seat, player)| Some((seat, (*player)?)))
                    {
                        assert!(
                            self.store.holders.contains(&(player, hand.number, seat)),
                            "credit for another's hand"
                        );
                    }
                }
                Effect::MatchFinished(result) => totals.push(result.total),
                _ => {}
            }
        }
        let replayed = self.store.table.record().replay().unwrap();
        assert!(hands.into_iter().eq(1..=replayed.hands().len()), "each hand is counted once");
        assert_eq!(totals, [replayed.score().total]);
        assert!(self.store.table.group.as_ref().is_none_or(|group| group.tally.matches == 1));
    }
}
