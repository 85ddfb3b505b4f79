//! The null-window search: does the leader's side get `need` points from the tricks that are left?
//!
//! A trick gives a point to its winners in high play, and to its losers in low.

mod compiled;
mod recall;

use std::sync::atomic::Ordering;

use compiled::Compiled;

use crate::names::Names;
use crate::node::{Gaps, Node, SUIT, Trick, Verdict, and_above, suit_of};
use crate::order::{History, Order, Weights};
use crate::transpositions::{Question, Transpositions};
use crate::turn::{Choices, Turn};
use crate::{Limit, Stopped, kind, sure};

const NODES_BETWEEN_CHECKS: u64 = 1024;

pub struct Search<'a> {
    transpositions: &'a mut Transpositions,
    weights: &'a Weights,
    limit: Limit<'a>,
    /// [`SUIT`] or nothing.
    pub trumps: u64,
    compiled: Compiled,
    /// The verdict that the turn under way will have if every first choice is right.
    pub expected: bool,
    /// The whole tricks tried so far.
    pub nodes: u64,
    next_check: u64,
    pub history: History,
    /// Once set, verdicts mean nothing and are not recorded.
    pub stopped: Option<Stopped>,
    #[cfg(feature = "train")]
    pub observer: Option<&'a mut dyn Observer>,
    /// A second table, read but never written.
    #[cfg(feature = "train")]
    pub known: Option<&'a Transpositions>,
}

/// Is shown each turn before it is searched.
#[cfg(feature = "train")]
pub trait Observer {
    fn offer(
        &mut self,
        turn: Turn,
        choices: u64,
        known: &Transpositions,
        weights: &Weights,
        history: &History,
    );
}

impl<'a> Search<'a> {
    pub fn new(
        transpositions: &'a mut Transpositions,
        weights: &'a Weights,
        kind: usize,
        trumps: u64,
        limit: Limit<'a>,
    ) -> Self {
        Self {
            transpositions,
            weights,
            limit,
            trumps,
            compiled: Compiled::fastest(kind),
            expected: true,
            nodes: 0,
            next_check: 0,
            history: History::EMPTY,
            stopped: None,
            #[cfg(feature = "train")]
            observer: None,
            #[cfg(feature = "train")]
            known: None,
        }
    }

    /// The verdict once `card` is played.
    pub fn after_card(&mut self, turn: Turn, card: u64) -> Verdict {
        let trick = &turn.trick.with(turn.seat, card, self.trumps);
        if turn.seat == 3 {
            self.finish(turn, trick)
        } else {
            self.at(Turn { trick, seat: turn.seat + 1, ..turn })
        }
    }

    /// The verdict at any turn. Only a search's first trick comes this way.
    pub fn at(&mut self, turn: Turn) -> Verdict {
        if turn.seat == 0 {
            return (self.compiled.lead)(self, turn.node, turn.names, turn.need);
        }
        self.choose(turn, Choices::new(&turn), |search, card| search.after_card(turn, card))
    }

    /// Plays out one trick in every way that matters.
    ///
    /// All that it calls is inlined, closures included, so as to be compiled for its kind and processor.
    #[inline(always)]
    fn lead<const KIND: usize>(&mut self, node: &Node, names: &Names, need: i32) -> Verdict {
        let turn = Turn { node, names, trick: &Trick::default(), seat: 0, need, kind: KIND };
        self.pass_on(
            turn,
            #[inline(always)]
            |search, turn| {
                search.pass_on(
                    turn,
                    #[inline(always)]
                    |search, turn| {
                        search.pass_on(
                            turn,
                            #[inline(always)]
                            |search, turn| search.play_last(turn),
                        )
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn trumps(&self, turn: &Turn) -> u64 {
        match turn.kind {
            kind::NO_TRUMPS => 0,
            kind::TRUMPS => SUIT,
            _ => self.trumps,
        }
    }

    /// A turn after which `next` plays the following one.
    #[inline(always)]
    fn pass_on(&mut self, turn: Turn, mut next: impl FnMut(&mut Self, Turn) -> Verdict) -> Verdict {
        let mut choices = Choices::new(&turn);
        if self.is_worth_recalling(&turn, choices.untried) {
            match self.recall_after(turn.node, turn.trick.played, turn.need, turn.kind) {
                Ok(verdict) => return verdict,
                Err(left) => choices = left,
            }
        }
        self.choose(
            turn,
            choices,
            #[inline(always)]
            |search, card| {
                let trick = &turn.trick.with(turn.seat, card, search.trumps(&turn));
                next(search, Turn { trick, seat: turn.seat + 1, ..turn })
            },
        )
    }

    #[inline(always)]
    fn play_last(&mut self, turn: Turn) -> Verdict {
        let trumps = self.trumps(&turn);
        let mut choices = Choices::new(&turn);
        // Low play transposes so often that it pays to look every card up before searching any.
        let look_first = turn.kind == kind::LOW;
        if look_first && let Some(verdict) = self.recall_last(turn, &mut choices, turn.wanted()) {
            return verdict;
        }
        self.choose(
            turn,
            choices,
            #[inline(always)]
            |search, card| {
                let trick = &turn.trick.with(3, card, trumps);
                if look_first { search.search_on(&turn, trick) } else { search.finish(turn, trick) }
            },
        )
    }

    /// Tries one seat's cards until one gets its side's way.
    #[inline(always)]
    fn choose(
        &mut self,
        turn: Turn,
        mut choices: Choices,
        mut play: impl FnMut(&mut Self, u64) -> Verdict,
    ) -> Verdict {
        #[cfg(feature = "train")]
        if let Some(observer) = &mut self.observer {
            observer.offer(turn, choices.untried, self.transpositions, self.weights, &self.history);
        }
        let order = Order::new(self.weights, &self.history, &turn, choices.untried);
        let (first_node, mut failed) = (self.nodes, 0);
        while choices.untried != 0 {
            let (choice, wasted) = (order.next(choices.untried), self.nodes - first_node);
            let verdict = play(self, turn.card_for(choice));
            if verdict.made == turn.wanted() {
                if failed != 0 {
                    self.history.learn(&turn, choice, failed, wasted);
                }
                return verdict;
            }
            failed |= choice;
            self.expected = !turn.wanted();
            choices.strike(&turn, choice, verdict);
        }
        Verdict { made: !turn.wanted(), ranks: choices.ranks }
    }

    /// The verdict after a whole trick.
    #[inline(always)]
    fn finish(&mut self, turn: Turn, trick: &Trick) -> Verdict {
        match self.look_up(&turn, trick) {
            Some(verdict) => verdict,
            None => self.search_on(&turn, trick),
        }
    }

    /// The verdict after a whole trick, if it takes no search.
    #[inline(always)]
    fn look_up(&mut self, turn: &Turn, trick: &Trick) -> Option<Verdict> {
        self.nodes += 1;
        let outcome = Outcome::of(turn, trick);
        if outcome.need <= 0 || outcome.need >= turn.node.tricks_left {
            return Some(Verdict { made: (outcome.need <= 0) == outcome.keeps_lead, ranks: outcome.ranks });
        }
        let (node, gaps) = turn.node.after(trick);
        #[cfg(target_arch = "x86_64")]
        self.transpositions.prefetch(node.shape);
        let sure = match turn.kind {
            kind::NO_TRUMPS => sure::high::without_trumps(&node, outcome.need),
            kind::TRUMPS => sure::high::with_trumps(&node, outcome.need),
            _ if self.trumps != 0 => None,
            _ => sure::low::verdict(&node, outcome.need),
        };
        if let Some(verdict) = sure {
            return Some(outcome.before(verdict, &gaps));
        }
        let question = Question::new(&node, outcome.need);
        let known = self.transpositions.answer(&question);
        #[cfg(feature = "train")]
        let known = known.or_else(|| self.known?.peek(&question));
        Some(outcome.before(known?, &gaps))
    }

    /// The verdict after a whole trick that [`Search::look_up`] could not judge.
    #[inline(always)]
    fn search_on(&mut self, turn: &Turn, trick: &Trick) -> Verdict {
        if self.nodes >= self.next_check && self.must_stop() {
            return Verdict { made: false, ranks: 0 };
        }
        let outcome = Outcome::of(turn, trick);
        let (node, gaps) = turn.node.after(trick);
        self.expected = self.expected == outcome.keeps_lead;
        let verdict = (self.compiled.lead)(self, &node, &turn.names.without(trick.played), outcome.need);
        self.expected = verdict.made == outcome.keeps_lead;
        if self.stopped.is_none() {
            self.transpositions.record(&Question::new(&node, outcome.need), verdict);
        }
        outcome.before(verdict, &gaps)
    }

    #[cold]
    pub fn must_stop(&mut self) -> bool {
        if self.limit.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            self.stopped = Some(Stopped::Cancelled);
        } else if self.nodes >= self.limit.nodes {
            self.stopped = Some(Stopped::OutOfNodes);
        } else if self.stopped.is_none() {
            self.next_check = self.limit.nodes.min(self.nodes + NODES_BETWEEN_CHECKS);
        }
        self.stopped.is_some()
    }
}

/// What a whole trick means for the question that was being asked.
struct Outcome {
    keeps_lead: bool,
    /// What the winner's side needs from the rest.
    need: i32,
    /// The ranks that decided the trick.
    ranks: u64,
}

impl Outcome {
    #[inline(always)]
    fn of(turn: &Turn, trick: &Trick) -> Self {
        let keeps_lead = trick.winner.is_multiple_of(2);
        let need = turn.need - i32::from(keeps_lead != (turn.kind == kind::LOW));
        let won_by_rank = trick.played & suit_of(trick.best) != trick.best;
        Self {
            keeps_lead,
            need: if keeps_lead { need } else { turn.node.tricks_left - need },
            ranks: if won_by_rank { and_above(trick.best) } else { 0 },
        }
    }

    /// Turns a verdict from after the trick into one from before it.
    #[inline(always)]
    fn before(&self, after: Verdict, gaps: &Gaps) -> Verdict {
        Verdict { made: after.made == self.keeps_lead, ranks: self.ranks | gaps.reopen(after.ranks) }
    }
}
