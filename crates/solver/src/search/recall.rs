//! Settles a turn from the table alone, by looking up the ways in which its trick can end.
//!
//! The network's first choice may need a new proof where another card leads only to known positions.

use super::Search;
use crate::names::Names;
use crate::node::{Node, Trick, Verdict, lowest};
use crate::turn::{Choices, Turn};

/// With fewer tricks left, the look-ups cost more than the searches that they save.
const LEAST_TRICKS: i32 = 7;

impl Search<'_> {
    /// Only a turn that should succeed has anything to gain: one that fails tries every card anyway.
    #[inline(always)]
    pub(super) fn is_worth_recalling(&self, turn: &Turn, choices: u64) -> bool {
        turn.node.tricks_left >= LEAST_TRICKS && self.expected == turn.wanted() && choices != lowest(choices)
    }

    /// The verdict at the turn after `played`, or else the choices that are not known to fail.
    ///
    /// It builds a turn of its own, so that the caller's can stay in registers.
    #[inline(never)]
    pub(super) fn recall_after(
        &mut self,
        node: &Node,
        played: u64,
        need: i32,
        kind: usize,
    ) -> Result<Verdict, Choices> {
        let seat = played.count_ones() as usize;
        let add_card = |trick: Trick, seat| trick.with(seat, node.hands[seat] & played, self.trumps);
        let trick = &(0..seat).fold(Trick::default(), add_card);
        let turn = Turn { node, names: &Names::FIRST, trick, seat, need, kind };
        let mut choices = Choices::new(&turn);
        (self.compiled.recall)(self, &turn, &mut choices, turn.wanted()).ok_or(choices)
    }

    /// The verdict at any turn but a trick's last. It gives up once the verdict `hope` is out of reach.
    #[inline(always)]
    pub(super) fn recall(&mut self, turn: Turn, choices: &mut Choices, hope: bool) -> Option<Verdict> {
        if turn.seat < 2 {
            return self.sift(
                turn,
                choices,
                hope,
                #[inline(always)]
                |search, next| (search.compiled.recall)(search, &next, &mut Choices::new(&next), hope),
            );
        }
        self.sift(
            Turn { seat: 2, ..turn },
            choices,
            hope,
            #[inline(always)]
            |search, last| search.recall_last(last, &mut Choices::new(&last), hope),
        )
    }

    /// The same at a trick's last turn.
    #[inline(always)]
    pub(super) fn recall_last(&mut self, turn: Turn, choices: &mut Choices, hope: bool) -> Option<Verdict> {
        self.sift(
            turn,
            choices,
            hope,
            #[inline(always)]
            |search, over| search.look_up(&over, over.trick),
        )
    }

    /// Asks what is `known` after each choice, and strikes out those that fail.
    #[inline(always)]
    fn sift(
        &mut self,
        turn: Turn,
        choices: &mut Choices,
        hope: bool,
        mut known: impl FnMut(&mut Self, Turn) -> Option<Verdict>,
    ) -> Option<Verdict> {
        let mut unseen = choices.untried;
        while unseen != 0 {
            let choice = if turn.seat.is_multiple_of(2) { lowest(unseen) } else { 1 << unseen.ilog2() };
            let trick = &turn.trick.with(turn.seat, turn.card_for(choice), self.trumps(&turn));
            match known(self, Turn { trick, seat: turn.seat + 1, ..turn }) {
                Some(verdict) if verdict.made == turn.wanted() => return Some(verdict),
                Some(failure) => choices.strike(&turn, choice, failure),
                None if hope != turn.wanted() => return None,
                None => {}
            }
            unseen &= choices.untried & !choice;
        }
        (choices.untried == 0).then_some(Verdict { made: !turn.wanted(), ranks: choices.ranks })
    }
}
