//! Right or wrong, and why. The words are the coach's of today, and are never stored.

use serde::Serialize;
use ts_rs::TS;
use whist_rules::{Call, CardSet, Move, View};

use super::Puzzle;
use crate::{
    Budget, Champion,
    coach::{self, Explanation, Principle},
    review,
};

/// Fixed, so that a puzzle always gets the same words.
const SEED: u64 = 0;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Judgement {
    pub choice: Move,
    pub right: bool,
    /// True of the answer.
    pub principle: Option<Principle>,
    /// Why the answer is better than this choice or, where this is right, than the tempting one.
    pub reason: String,
}

impl Puzzle {
    /// `None` if the choice is not legal.
    pub fn judge(&self, choice: Move) -> Option<Judgement> {
        self.view.allows(choice).then(|| self.judgement(choice, self.wrong_cards()))
    }

    /// For every legal card, or for the two plain bids. It takes some tens of milliseconds.
    pub fn judge_all(&self) -> Vec<Judgement> {
        let calls = [Call::Grand, Call::Low].into_iter().filter(|_| self.view.is_to_bid());
        let bids = calls.map(|call| Move::Bid(self.view.plain_bid(call)));
        let wrong = self.wrong_cards();
        let choices = bids.chain(self.view.legal_cards().into_iter().map(Move::Play));
        choices.map(|choice| self.judgement(choice, wrong)).collect()
    }

    /// In the set, every other card is known to be wrong. Beside one's own mistake, several may do as well.
    fn wrong_cards(&self) -> CardSet {
        let (Move::Play(answer), Move::Play(tempting)) = (self.answer, self.tempting) else {
            return CardSet::EMPTY;
        };
        let wrong = match self.difficulty {
            Some(_) => self.view.legal_cards(),
            None => review::mistakes_beside(&self.view, answer) | coach::touching(&self.view, tempting),
        };
        wrong - coach::touching(&self.view, answer)
    }

    fn judgement(&self, choice: Move, wrong: CardSet) -> Judgement {
        let is_the_answer = are_alike(&self.view, choice, self.answer);
        let right = is_the_answer || matches!(choice, Move::Play(card) if !wrong.contains(card));
        // Among touching cards, the words are about the one that was chosen.
        let better = if is_the_answer { choice } else { self.answer };
        let Explanation { principle, reason } =
            self.reason(better, if right { self.tempting } else { choice });
        let reason = match (choice, self.answer) {
            (Move::Play(card), Move::Play(answer)) if right && !is_the_answer => {
                format!("The {} does about as well as the {}. {reason}", card.name(), answer.name())
            }
            _ => reason,
        };
        Judgement { choice, right, principle, reason }
    }

    /// Against the tempting card it names the puzzle's own principle, where the coach could name another too.
    fn reason(&self, better: Move, other: Move) -> Explanation {
        let (view, usual) = (&self.view, explain(&self.view, better, other, SEED));
        match (self.principle, better, other) {
            (Some(principle), Move::Play(better), Move::Play(card))
                if usual.principle != self.principle
                    && are_alike(view, other, self.tempting)
                    && principle.holds(view, better) =>
            {
                Explanation {
                    principle: self.principle,
                    reason: coach::explain_as(principle, view, better, card),
                }
            }
            _ => usual,
        }
    }
}

/// Why one card, or one call, is better than another. Both must be legal.
pub fn explain(view: &View, better: Move, other: Move, seed: u64) -> Explanation {
    if let (Move::Play(better), Move::Play(other)) = (better, other) {
        return coach::explain(view, better, other, seed);
    }
    let mut calls = Champion::new(Budget(240_000)).weigh_calls(view, seed);
    calls.sort_by_key(|call| !are_alike(view, Move::Bid(view.plain_bid(call.choice)), better));
    coach::explain_calls(view, &calls[0], &calls[1])
}

/// Whether two choices come to the same: bids of one call, or cards that touch.
pub fn are_alike(view: &View, one: Move, other: Move) -> bool {
    match (one, other, view.rules.minnesota()) {
        (Move::Play(one), Move::Play(other), _) => coach::touching(view, one).contains(other),
        (Move::Bid(one), Move::Bid(other), Some(rules)) => rules.call_of(one) == rules.call_of(other),
        _ => false,
    }
}
