//! Doing what is due at a table: computers' moves, clocks, deals and "Play now".

use rand::CryptoRng;
use whist_rules::{Move, Seat};

use super::{Output, RETRY, Session, Time, audience::Unshown};
use crate::{
    Question, Stage, Start, challenge,
    duty::{self, Duty},
    group,
    log::{Contest, Event},
    protocol::Pace,
    seating,
};

/// How long the other nodes leave a duty to the one that wrote the last step.
const OTHERS_WAIT: i64 = 1_500;
const SEEK_EVERY: i64 = 2_000;

/// The computer move that is being thought out. Thinking starts early, inside the pause before the move.
pub struct Thinking {
    position: u32,
    seat: Seat,
    choice: Option<Move>,
}

impl Session {
    /// Starts one thing that is due, or else says when the next is.
    pub(super) fn do_duty(&mut self, time: Time, rng: &mut impl CryptoRng) -> Option<i64> {
        let now = time.steady;
        if now < self.duties_from {
            return Some(self.duties_from);
        }
        let seeking = self.table.policy().start == Start::WhenFull && self.table.stage() == Stage::Waiting;
        if seeking && now >= self.seek_at {
            self.seek_company(now);
            return Some(now);
        }
        let beside_play = self.do_duty_beside_play(time);
        let due = self.outputs.is_empty().then(|| self.do_table_duty(time, rng)).flatten();
        [due, beside_play, seeking.then_some(self.seek_at), self.doubt_ends_at(now)]
            .into_iter()
            .flatten()
            .min()
    }

    fn do_duty_beside_play(&mut self, time: Time) -> Option<i64> {
        let (at, event) = group::duty(&self.table, &self.people, self.grace_from)?;
        if time.steady < self.turn_at(at) {
            return Some(self.turn_at(at));
        }
        if let Err(refusal) = self.propose(&[event], false, time) {
            self.fail(refusal, false, time.steady);
        }
        Some(time.steady + RETRY)
    }

    /// When this node does a duty that is due at `at`.
    fn turn_at(&self, at: i64) -> i64 {
        if self.wrote_last { at } else { at + OTHERS_WAIT }
    }

    /// Skipping hurries the computer players, but no clock.
    fn next_duty(&self) -> Option<(i64, Duty)> {
        let (next, pace) =
            (|pace| duty::next(&self.table, pace, self.grace_from), self.people.pace(&self.table));
        let hurried = self.skipped.filter(|&position| position == self.table.position);
        let hurried = hurried.and_then(|_| next(Pace { cut: 0, deal: 0, ..pace }));
        hurried.filter(|(_, duty)| matches!(duty, Duty::Move(_))).or_else(|| next(pace))
    }

    fn do_table_duty(&mut self, time: Time, rng: &mut impl CryptoRng) -> Option<i64> {
        let (at, duty) = self.next_duty()?;
        let (now, at) = (time.steady, self.turn_at(at));
        let events = match duty {
            Duty::Move(seat) if now >= at && self.table.may_throw_in(seat) => {
                seating::throw_in(&self.table, seat, None, rng).ok()?
            }
            Duty::Move(seat) if (now >= at || self.wrote_last) && self.thought(seat).is_none() => {
                self.think(seat);
                // The thought wakes the table; so does a clock that runs out before it.
                return Some(at.max(now + RETRY));
            }
            _ if now < at => return Some(at),
            Duty::Start => seating::start(&self.table, rng),
            Duty::Unseat(seat) => seating::unseat(&self.table, seat),
            Duty::Deal => {
                let (game, fixed) =
                    (self.table.game.as_ref()?, self.table.opening.deals.get(self.table.notes.len()));
                vec![seating::dealt(fixed.copied().unwrap_or_else(|| game.shuffle(rng)), false, rng)]
            }
            Duty::Cover(seat) => vec![Event::Covered { seat }],
            Duty::Move(seat) => vec![match self.thought(seat)? {
                Move::Bid(bid) => Event::Bid { seat, bid, command: None },
                Move::Play(card) => Event::Played { seat, card, command: None },
            }],
        };
        if let Err(refusal) = self.propose(&events, false, time) {
            self.thinking = None;
            self.fail(refusal, false, now);
        }
        Some(now + RETRY)
    }

    fn thinking_for(&self, position: u32, seat: Seat) -> Option<&Thinking> {
        self.thinking.as_ref().filter(|thinking| (thinking.position, thinking.seat) == (position, seat))
    }

    fn thought(&self, seat: Seat) -> Option<Move> {
        if let Some(Contest::Challenge { sent, .. }) = &self.table.opening.contest
            && let Some(choice) = challenge::same_reply(sent, &self.table.hand()?.view(seat))
        {
            return Some(choice);
        }
        self.thinking_for(self.table.position, seat)?.choice
    }

    fn think(&mut self, seat: Seat) {
        let position = self.table.position;
        if self.thinking_for(position, seat).is_none()
            && let Some(question) = Question::of(&self.table, seat)
        {
            self.thinking = Some(Thinking { position, seat, choice: None });
            self.outputs.push_back(Output::Think(Box::new(question)));
        }
    }

    pub(super) fn take_thought(&mut self, position: u32, seat: Seat, choice: Move) {
        if self.thinking_for(position, seat).is_some() {
            self.thinking = Some(Thinking { position, seat, choice: Some(choice) });
        }
    }

    fn seek_company(&mut self, now: i64) {
        let offer_at = self.table.since + duty::QUICK_WAIT;
        if (self.seek_at..=now).contains(&offer_at) {
            self.note_change(Unshown::TABLE);
        }
        self.seek_at = if now < offer_at { offer_at.min(now + SEEK_EVERY) } else { now + SEEK_EVERY };
        // Each node moves the people whose sockets it has, since it must tell them where to go.
        let people = self.table.people().map(|(_, id)| id);
        let movers =
            people.filter(|&id| self.connections.iter().any(|each| each.player == Some(id))).collect();
        self.outputs.push_back(Output::Seek { movers });
    }
}
