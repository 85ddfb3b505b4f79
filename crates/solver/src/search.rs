//! The null-window search: does the leader's side get `need` points from the tricks that are left?
//!
//! A trick gives a point to its winners in high play, and to its losers in low.

use std::sync::atomic::Ordering;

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
    /// [`Search::lead`], compiled for this processor.
    lead: Lead,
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

type Lead = fn(&mut Search, &Node, &Names, i32) -> Verdict;

fn fastest_lead<const KIND: usize>() -> Lead {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn lead<const KIND: usize>(search: &mut Search, node: &Node, names: &Names, need: i32) -> Verdict {
            search.lead::<KIND>(node, names, need)
        }
        if crate::processor::has_avx2() {
            // SAFETY: the processor has every feature that `lead` is compiled with.
            return |search, node, names, need| unsafe { lead::<KIND>(search, node, names, need) };
        }
    }
    |search, node, names, need| search.lead::<KIND>(node, names, need)
}

impl<'a> Search<'a> {
    pub fn new(
        transpositions: &'a mut Transpositions,
        weights: &'a Weights,
        kind: usize,
        trumps: u64,
        limit: Limit<'a>,
    ) -> Self {
        let lead = match kind {
            kind::NO_TRUMPS => fastest_lead::<{ kind::NO_TRUMPS }>(),
            kind::TRUMPS => fastest_lead::<{ kind::TRUMPS }>(),
            _ => fastest_lead::<{ kind::LOW }>(),
        };
        Self {
            transpositions,
            weights,
            limit,
            trumps,
            lead,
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
            return (self.lead)(self, turn.node, turn.names, turn.need);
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
        self.choose(
            turn,
            Choices::new(&turn),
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
        let mut unseen = if look_first { choices.untried } else { 0 };
        while unseen != 0 {
            let choice = 1 << unseen.ilog2();
            let trick = turn.trick.with(3, turn.card_for(choice), trumps);
            match self.look_up(&turn, &trick) {
                Some(verdict) if verdict.made == turn.wanted() => return verdict,
                Some(failure) => choices.strike(&turn, choice, failure),
                None => {}
            }
            unseen &= choices.untried & !choice;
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
        let mut order = Order::new(self.weights, &self.history, &turn, choices.untried);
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
        let has_trumps = self.trumps(turn) != 0;
        let sure = match turn.kind {
            kind::NO_TRUMPS => sure::high::without_trumps(&node, outcome.need),
            kind::TRUMPS => sure::high::with_trumps(&node, outcome.need),
            _ if has_trumps => None,
            _ => sure::low::verdict(&node, outcome.need),
        };
        if let Some(verdict) = sure {
            return Some(outcome.before(verdict, &gaps));
        }
        let question = Question::new(&node, outcome.need, has_trumps);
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
        let verdict = (self.lead)(self, &node, &turn.names.without(trick.played), outcome.need);
        if self.stopped.is_none() {
            self.transpositions.record(&Question::new(&node, outcome.need, self.trumps(turn) != 0), verdict);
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
