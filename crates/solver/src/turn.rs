use crate::names::Names;
use crate::node::{Node, Trick, Verdict, and_above, lowest, suit_of};

/// A seat's choice of card.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub node: &'a Node,
    pub names: &'a Names,
    pub trick: &'a Trick,
    /// Counted from the leader: so also the number of cards on the table.
    pub seat: usize,
    /// The points that the leader's side needs.
    pub need: i32,
    pub kind: usize,
}

impl Turn<'_> {
    #[inline(always)]
    pub fn is_void(&self) -> bool {
        self.seat > 0 && self.node.hands[self.seat] & self.trick.led == 0
    }

    /// The verdict that this seat's side hopes for.
    #[inline(always)]
    pub fn wanted(&self) -> bool {
        self.seat.is_multiple_of(2)
    }

    /// The card to play for `choice`. Any of its run would do, but fewer ranks decide the search if a run
    /// wins with its top and loses with its bottom.
    #[inline(always)]
    pub fn card_for(&self, choice: u64) -> u64 {
        let hand = self.node.hands[self.seat];
        let may_win = self.seat == 0 || choice & self.trick.beaters != 0;
        if may_win { lowest((hand + choice) & !hand) >> 1 } else { choice }
    }
}

/// The cards that a seat has yet to try, with the lowest of each run standing for the rest.
pub struct Choices {
    pub untried: u64,
    /// What decided the failures so far.
    pub ranks: u64,
}

impl Choices {
    #[inline(always)]
    pub fn new(turn: &Turn) -> Self {
        let legal = turn.trick.legal(turn.node.hands[turn.seat]);
        Self { untried: legal & !(legal << 1), ranks: 0 }
    }

    /// Strikes out a choice that has failed, and those that would fail in the same way.
    #[inline(always)]
    pub fn strike(&mut self, turn: &Turn, choice: u64, failure: Verdict) {
        let hand = turn.node.hands[turn.seat];
        let small = suit_of(choice) & !failure.ranks;
        self.untried &= !if turn.card_for(choice) & small == 0 { choice } else { small };
        self.ranks |= failure.ranks;
        // One card stands for a whole run, so a run that is small only in part must stay a run.
        if choice & small != 0 && (hand & small) << 1 & hand & failure.ranks != 0 {
            self.ranks |= and_above(1 << (hand & !(hand << 1) & small).ilog2());
        }
    }
}
