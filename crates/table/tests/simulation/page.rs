//! A person's browser tab: what it has been told, and what it would do next.

use rand::{Rng, RngExt, seq::IndexedRandom};
use whist_rules::{Bid, Seat};
use whist_table::{
    PlayerId, Stage,
    protocol::{Action, Command, FinishedHand, Message, Now, TableInfo},
};

#[derive(Default)]
pub struct Page {
    pub player: Option<PlayerId>,
    pub tab: u64,
    /// The node's index, and the socket.
    pub line: Option<(usize, u64)>,
    pub replaced: bool,
    pub table: Option<Box<TableInfo>>,
    pub history: Vec<FinishedHand>,
    pub now: Option<Box<Now>>,
    /// The last move, which a nervous finger or a mended connection sends again.
    pub last_move: Option<Command>,
}

impl Page {
    pub fn receive(&mut self, message: Message) {
        match message {
            Message::State { table, history, now } => {
                self.table = table.or(self.table.take());
                self.history = history.unwrap_or(std::mem::take(&mut self.history));
                self.now = Some(now);
            }
            Message::Replaced => self.replaced = true,
            _ => {}
        }
    }

    pub fn command(&self, action: Action, rng: &mut impl Rng) -> Command {
        Command { id: rng.random(), position: self.now.as_ref().map_or(0, |now| now.position), action }
    }

    /// What the table is waiting for from this page, if anything.
    pub fn wanted(&self, rng: &mut impl Rng) -> Option<Action> {
        let (table, now) = (self.table.as_ref()?, self.now.as_ref()?);
        if table.can_start && (table.you.is_some() || table.group.is_none()) {
            return Some(Action::Start);
        }
        if table.stage == Stage::Waiting && table.can_join {
            return Some(Action::Sit { seat: None });
        }
        if table.can_start {
            return Some(Action::Place { player: self.player?.0, seat: Seat::South });
        }
        if let Some(knock) =
            table.group.as_ref().filter(|_| table.you.is_some()).and_then(|group| group.knocks.first())
            && rng.random_ratio(1, if knock.time_left.is_some() { 40 } else { 2 })
        {
            use whist_table::protocol::KnockAnswer::*;
            let answer = *[Admit, Admit, Admit, Admit, AdmitAsNew, Decline].choose(rng)?;
            return Some(Action::AnswerKnock { player: knock.person.player, answer });
        }
        let mine = now
            .hand
            .as_ref()?
            .mine
            .as_ref()
            .filter(|_| table.you.is_some_and(|you| now.awaiting.contains(&you)))?;
        if mine.can_throw_in && rng.random_ratio(3, 4) {
            return Some(Action::ThrowIn);
        }
        let bids: Vec<Bid> = [mine.grand, mine.low, mine.low, mine.low].into_iter().flatten().collect();
        Some(match (bids.choose(rng), mine.legal.choose(rng)) {
            (Some(&bid), _) => Action::Bid { bid },
            (None, Some(card)) => Action::Play { card },
            (None, None) => Action::NextHand,
        })
    }
}
