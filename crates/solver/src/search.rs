//! The null-window search: does the leader's side get `need` points from the tricks that are left?
//!
//! A trick gives a point to its winners in high play, and to its losers in low.

use std::sync::atomic::Ordering;

use crate::node::{Node, SUIT, Trick, Verdict, and_above, lowest, suit_of};
use crate::order::{self, Turn, Weights};
use crate::table::{Question, Table};
use crate::{Limit, Stopped, sure_tricks};

/// The kinds of play that the search is compiled for. Constants, since an enum cannot be a const parameter.
pub mod kind {
    pub const NO_TRUMPS: usize = 0;
    pub const TRUMPS: usize = 1;
    /// With or without trumps.
    pub const LOW: usize = 2;
}

const NODES_BETWEEN_CHECKS: u64 = 1024;

pub struct Search<'a> {
    table: &'a mut Table,
    weights: &'a Weights,
    limit: Limit<'a>,
    kind: usize,
    /// [`SUIT`] or nothing.
    pub trumps: u64,
    /// [`Search::lead`], compiled for this processor.
    lead: Lead,
    /// The tricks played out so far.
    pub nodes: u64,
    next_check: u64,
    /// Once set, verdicts mean nothing and are not recorded.
    pub stopped: Option<Stopped>,
    #[cfg(feature = "train")]
    pub sampler: Option<&'a mut crate::train::Sampler>,
}

type Lead = fn(&mut Search, &Node, i32) -> Verdict;

fn fastest_lead<const KIND: usize>() -> Lead {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn lead<const KIND: usize>(search: &mut Search, node: &Node, need: i32) -> Verdict {
            search.lead::<KIND>(node, need)
        }
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") {
            // SAFETY: the processor has every feature that `lead` is compiled with.
            return |search, node, need| unsafe { lead::<KIND>(search, node, need) };
        }
    }
    |search, node, need| search.lead::<KIND>(node, need)
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a mut Table,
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
            table,
            weights,
            limit,
            kind,
            trumps,
            lead,
            nodes: 0,
            next_check: 0,
            stopped: None,
            #[cfg(feature = "train")]
            sampler: None,
        }
    }

    /// The verdict once `seat` has played `card`.
    pub fn after_card(&mut self, node: &Node, trick: &Trick, seat: usize, card: u64, need: i32) -> Verdict {
        let trick = trick.with(seat, card, self.trumps);
        self.from(node, &trick, seat + 1, need)
    }

    /// The verdict with `played` cards on the table. Only the first trick comes this way, so it is not tuned.
    pub fn from(&mut self, node: &Node, trick: &Trick, played: usize, need: i32) -> Verdict {
        if played == 0 {
            return (self.lead)(self, node, need);
        }
        if played == 4 {
            return match self.kind {
                kind::NO_TRUMPS => self.finish::<{ kind::NO_TRUMPS }>(node, trick, need),
                kind::TRUMPS => self.finish::<{ kind::TRUMPS }>(node, trick, need),
                _ => self.finish::<{ kind::LOW }>(node, trick, need),
            };
        }
        let turn = Turn { node, trick, seat: played, need, kind: self.kind };
        self.choose(turn, |search, trick| search.from(node, trick, played + 1, need))
    }

    /// Plays out one trick in every way that matters.
    #[inline(always)]
    fn lead<const KIND: usize>(&mut self, node: &Node, need: i32) -> Verdict {
        // The closures must be inlined, or they would lose the caller's processor features.
        self.choose(
            Turn { node, trick: &Trick::default(), seat: 0, need, kind: KIND },
            #[inline(always)]
            |search, trick| {
                search.choose(
                    Turn { node, trick, seat: 1, need, kind: KIND },
                    #[inline(always)]
                    |search, trick| {
                        search.choose(
                            Turn { node, trick, seat: 2, need, kind: KIND },
                            #[inline(always)]
                            |search, trick| {
                                search.choose(
                                    Turn { node, trick, seat: 3, need, kind: KIND },
                                    #[inline(always)]
                                    |search, trick| search.finish::<KIND>(node, trick, need),
                                )
                            },
                        )
                    },
                )
            },
        )
    }

    /// Tries one seat's cards until one gets its side's way.
    #[inline(always)]
    fn choose(&mut self, turn: Turn, mut next: impl FnMut(&mut Self, &Trick) -> Verdict) -> Verdict {
        let trumps = match turn.kind {
            kind::NO_TRUMPS => 0,
            kind::TRUMPS => SUIT,
            _ => self.trumps,
        };
        let hand = turn.node.hands[turn.seat];
        let wanted = turn.seat.is_multiple_of(2);
        let mut untried = turn.choices();
        let mut order = order::Order::new(self.weights, &turn, untried);
        let mut ranks = 0;
        #[cfg(feature = "train")]
        let nodes_before = self.nodes;
        while untried != 0 {
            let card = order.next(untried);
            // Any card of the run would do. Fewer ranks decide if it wins with its top and loses with its bottom.
            let may_win = turn.seat == 0 || card & turn.trick.beaters != 0;
            let played = if may_win { lowest((hand + card) & !hand) >> 1 } else { card };
            let verdict = next(self, &turn.trick.with(turn.seat, played, trumps));
            if verdict.made == wanted {
                #[cfg(feature = "train")]
                if let Some(sampler) = &mut self.sampler {
                    sampler.offer(&turn, self.nodes - nodes_before);
                }
                return verdict;
            }
            ranks |= verdict.ranks;
            untried ^= card;
            let small = suit_of(card) & !verdict.ranks;
            if played & small != 0 {
                // Its rank did not matter, so the suit's other small cards would fail in the same way.
                untried &= !small;
            }
            // One card stands for a whole run, so a run that is small only in part must stay a run.
            if card & small != 0 && (hand & small) << 1 & hand & verdict.ranks != 0 {
                ranks |= and_above(1 << (hand & !(hand << 1) & small).ilog2());
            }
        }
        Verdict { made: !wanted, ranks }
    }

    #[inline(always)]
    fn finish<const KIND: usize>(&mut self, node: &Node, trick: &Trick, need: i32) -> Verdict {
        self.nodes += 1;
        let won_by_rank = trick.played & suit_of(trick.best) != trick.best;
        let ranks = if won_by_rank { and_above(trick.best) } else { 0 };
        let keeps_lead = trick.winner.is_multiple_of(2);
        let need = need - i32::from(keeps_lead != (KIND == kind::LOW));
        if need <= 0 || need >= node.tricks_left {
            return Verdict { made: need <= 0, ranks };
        }
        let (next, gaps) = node.after(trick);
        let verdict =
            self.between_tricks::<KIND>(&next, if keeps_lead { need } else { node.tricks_left - need });
        Verdict { made: verdict.made == keeps_lead, ranks: ranks | gaps.reopen(verdict.ranks) }
    }

    #[inline(always)]
    fn between_tricks<const KIND: usize>(&mut self, node: &Node, need: i32) -> Verdict {
        let question = Question::new(node, need);
        if let Some(verdict) = self.table.answer(&question) {
            return verdict;
        }
        let sure = match KIND {
            kind::NO_TRUMPS => sure_tricks::without_trumps(node, need),
            kind::TRUMPS => sure_tricks::with_trumps(node, need),
            _ => None,
        };
        if let Some(verdict) = sure {
            return verdict;
        }
        if self.nodes >= self.next_check && self.must_stop() {
            return Verdict { made: false, ranks: 0 };
        }
        let verdict = (self.lead)(self, node, need);
        if self.stopped.is_none() {
            self.table.record(&question, verdict);
        }
        verdict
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
