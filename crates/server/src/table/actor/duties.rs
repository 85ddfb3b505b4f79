//! Doing what is due at a table: computers' moves, clocks, deals and "Play now".

use whist_rules::{Bid, Seat};
use whist_store::now;
use whist_table::{
    PlayerId, Refusal, Stage, Table,
    duty::{self, Duty},
    log::Event,
    protocol::{Message, TableKind},
    seating,
};

use super::{Actor, Input};
use crate::{
    system_rng,
    table::matchmaking::{self, Party},
};

/// How long the other nodes leave a duty to the one that wrote the last step.
const OTHERS_WAIT: i64 = 1_500;
const RETRY: i64 = 500;
const SEEK_EVERY: i64 = 2_000;

/// The computer move that is being thought out. Thinking starts early, inside the pause before the move.
pub(super) struct Thinking {
    position: u32,
    seat: Seat,
    choice: Option<Bid>,
}

impl Actor {
    /// Does one thing that is due, and says when to come back.
    pub(super) async fn do_duties(&mut self) -> Option<i64> {
        if now() < self.retry_at {
            return Some(self.retry_at);
        }
        self.try_duties().await.unwrap_or_else(|refusal| {
            for connection in &mut self.connections {
                connection.send(&Message::Error { id: None, refusal: refusal.clone() });
            }
            self.retry_at = now() + RETRY;
            Some(self.retry_at)
        })
    }

    async fn try_duties(&mut self) -> Result<Option<i64>, Refusal> {
        self.settle_links().await?;
        let seeking = self.table.kind() == TableKind::Quick && self.table.stage() == Stage::Waiting;
        if seeking && now() >= self.seek_at {
            Box::pin(self.seek_company()).await?;
        }
        let seek_at = seeking.then_some(self.seek_at);
        let Some((at, duty)) = self.next_duty() else { return Ok(seek_at) };
        let is_due = now() >= at;
        if let Duty::Move(seat) = duty
            && (is_due || self.wrote_last)
            && self.thought(seat).is_none()
        {
            self.think(seat);
            // The thought wakes the table; so does a clock that runs out before it.
            return Ok(Some(at.max(now() + RETRY)));
        }
        if !is_due {
            return Ok(Some(seek_at.map_or(at, |seek_at| seek_at.min(at))));
        }
        self.step(Actor::due_events).await?;
        Ok(Some(now()))
    }

    fn next_duty(&self) -> Option<(i64, Duty)> {
        let (at, duty) = duty::next(&self.table, self.people.pace(&self.table), self.grace_from)?;
        Some((if self.wrote_last { at } else { at + OTHERS_WAIT }, duty))
    }

    fn due_events(&self) -> Result<Vec<Event>, Refusal> {
        let Some((_, duty)) = self.next_duty().filter(|&(at, _)| now() >= at) else { return Ok(Vec::new()) };
        let rng = &mut system_rng();
        Ok(match duty {
            Duty::Start => seating::start(&self.table, rng),
            Duty::Unseat(seat) => seating::unseat(&self.table, seat),
            Duty::Deal => {
                self.table.game.iter().map(|game| seating::dealt(game.shuffle(rng), false, rng)).collect()
            }
            Duty::Cover(seat) => vec![Event::Covered { seat }],
            Duty::Move(seat) => self
                .thought(seat)
                .map(|choice| computer_move(&self.table, seat, choice))
                .into_iter()
                .collect(),
        })
    }

    fn thinking_for(&self, position: u32, seat: Seat) -> Option<&Thinking> {
        self.thinking.as_ref().filter(|thinking| (thinking.position, thinking.seat) == (position, seat))
    }

    fn thought(&self, seat: Seat) -> Option<Bid> {
        self.thinking_for(self.table.position, seat)?.choice
    }

    fn think(&mut self, seat: Seat) {
        let position = self.table.position;
        let Some(hand) = self.table.hand().filter(|_| self.thinking_for(position, seat).is_none()) else {
            return;
        };
        let character =
            self.table.chairs[seat].as_ref().and_then(|chair| seating::character_of(&chair.occupant));
        let (app, inbox, view, rated) =
            (self.app.clone(), self.inbox.clone(), hand.view(seat), self.table.setup.rated);
        self.thinking = Some(Thinking { position, seat, choice: None });
        tokio::spawn(async move {
            let thought = app.thinkers.choose(character, view, rated).await;
            app.metrics.fallbacks.inc_by(thought.fell_back.into());
            let _ = inbox.send(Input::Thought { position, seat, choice: thought.choice });
        });
    }

    pub(super) fn take_thought(&mut self, position: u32, seat: Seat, choice: Bid) {
        if self.thinking_for(position, seat).is_some() {
            self.thinking = Some(Thinking { position, seat, choice: Some(choice) });
        }
    }

    /// Moves the people who wait here to an older quick table that has room for them all.
    async fn seek_company(&mut self) -> Result<(), Refusal> {
        let offer_at = self.table.opened_at + duty::QUICK_WAIT;
        if self.seek_at <= offer_at && now() >= offer_at {
            self.broadcast(true, false);
        }
        self.seek_at = if now() < offer_at { offer_at.min(now() + SEEK_EVERY) } else { now() + SEEK_EVERY };
        let people: Vec<PlayerId> = self.table.people().map(|(_, id)| id).collect();
        let (rules, rated) = (self.table.setup.rules, self.table.setup.rated);
        let party = Party { people: &people, rules, rated, table: Some(self.table.id) };
        let tables = matchmaking::suitable(&self.app, &party).await?;
        // Each node moves the people whose sockets it has, since it must tell them where to go.
        for id in people {
            let Some(index) = self.connections.iter().position(|connection| connection.player == Some(id))
            else {
                continue;
            };
            let player = self.fresh_player(id).await?;
            let Some(table) = matchmaking::join(&self.app, tables.clone(), &player).await else { break };
            self.connections.remove(index).send(&Message::Goto { table: table.to_string() });
            self.step(|actor| {
                let seat = actor.table.seat_of(id).filter(|_| actor.table.stage() == Stage::Waiting);
                Ok(seat.map(|seat| seating::unseat(&actor.table, seat)).unwrap_or_default())
            })
            .await?;
        }
        Ok(())
    }
}

fn computer_move(table: &Table, seat: Seat, choice: Bid) -> Event {
    match choice {
        Bid::Card(card) if table.hand().is_some_and(|hand| hand.to_play().is_some()) => {
            Event::Played { seat, card, command: None }
        }
        bid => Event::Bid { seat, bid, command: None },
    }
}
