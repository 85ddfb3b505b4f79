//! One of the arena's two rooms, each of which plays every deal.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, BySide, Call, HandRecord, Match, Move, Play, Record, Seat, Side, View};

use crate::{Arena, ArenaError, Entrant, Fault, Length, Partnership, outside::Process};
use whist_players::protocol;

/// A deal or a match as one room played it.
pub struct Played {
    pub game: Match,
    /// The side that A played.
    pub a: Side,
    pub(crate) move_times: BySide<Vec<Duration>>,
}

impl Played {
    pub fn record(&self) -> Record {
        let mut record =
            Record::new(self.game.rules(), self.game.hands().iter().map(HandRecord::from).collect());
        record.extra.insert("a".into(), serde_json::json!(self.a));
        record
    }
}

pub(crate) struct Room<'a> {
    arena: &'a Arena,
    a: Side,
    entrants: BySeat<&'a Entrant<'a>>,
    /// Each outside bot is started by its first request.
    processes: BySeat<Option<Process>>,
    move_times: BySide<Vec<Duration>>,
    stop: &'a AtomicBool,
}

impl<'a> Room<'a> {
    pub fn new(
        arena: &'a Arena,
        a: &'a Partnership,
        side_of_a: Side,
        b: &'a Partnership,
        stop: &'a AtomicBool,
    ) -> Room<'a> {
        let entrants =
            BySeat::from_fn(|seat| &if seat.side() == side_of_a { a } else { b }.0[seat.index() / 2]);
        Room {
            arena,
            a: side_of_a,
            entrants,
            processes: BySeat::default(),
            move_times: BySide::default(),
            stop,
        }
    }

    /// Plays the run's deal or match number `index`.
    pub fn play(&mut self, index: u32) -> Result<Played, ArenaError> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.arena.seed);
        rng.set_stream(index.into());
        let mut game = Match::new(self.arena.rules, Seat::from_index(index as usize));
        loop {
            game.deal(game.shuffle(&mut rng)).expect("the last hand is over and the match is not");
            self.play_hand(&mut game)?;
            if game.is_over() || matches!(self.arena.length, Length::Deals(_)) {
                return Ok(Played { game, a: self.a, move_times: std::mem::take(&mut self.move_times) });
            }
        }
    }

    fn play_hand(&mut self, game: &mut Match) -> Result<(), ArenaError> {
        while let Some(view) = self.next_view(game) {
            let choice = match self.arena.play {
                Some(play) if view.is_to_bid() => {
                    let grands = play == Play::High && view.seat == view.public.dealer;
                    Move::Bid(view.plain_bid(if grands { Call::Grand } else { Call::Low }))
                }
                _ => self.ask(&view)?,
            };
            let taken = match choice {
                Move::Bid(bid) => game.bid(view.seat, bid),
                Move::Play(card) => game.play(view.seat, card),
            };
            taken.map_err(|_| {
                self.blame(&view, protocol::BadReply::Illegal(protocol::write_reply(choice)).into())
            })?;
        }
        Ok(())
    }

    fn next_view(&self, game: &Match) -> Option<View> {
        let hand = game.hand()?;
        let mut view = hand.view(Seat::ALL.into_iter().find(|&seat| hand.awaits(seat))?);
        if self.arena.play.is_some() {
            view.public.shown = BySeat::default();
        }
        if view.is_to_bid() {
            // The bids are laid at the same time.
            view.public.laid = BySeat::default();
        }
        Some(view)
    }

    fn ask(&mut self, view: &View) -> Result<Move, ArenaError> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(ArenaError::Stopped);
        }
        let started = Instant::now();
        let (choice, includes_launch) = match self.entrants[view.seat] {
            Entrant::Inside { strategy, .. } => (protocol::answer(*strategy, view, self.arena.seed), false),
            Entrant::Outside { command } => {
                let is_first = self.processes[view.seat].is_none();
                (self.ask_outside(command, view).map_err(|fault| self.blame(view, fault))?, is_first)
            }
        };
        if !includes_launch {
            self.move_times[view.seat.side()].push(started.elapsed());
        }
        Ok(choice)
    }

    fn ask_outside(&mut self, command: &str, view: &View) -> Result<Move, Fault> {
        let process = match &mut self.processes[view.seat] {
            Some(process) => process,
            vacant => vacant.insert(Process::start(command)?),
        };
        let reply = process.ask(protocol::write_request(view), self.arena.patience, self.stop)?;
        Ok(protocol::read_reply(&reply, view)?)
    }

    fn blame(&self, view: &View, fault: Fault) -> ArenaError {
        if self.stop.load(Ordering::Relaxed) {
            return ArenaError::Stopped;
        }
        let name = format!("`{}`, sitting {},", self.entrants[view.seat].name(), view.seat.name());
        ArenaError::Player { name, fault, request: protocol::write_request(view) }
    }
}
