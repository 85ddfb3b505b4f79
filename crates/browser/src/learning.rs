//! The coach's findings in the player's own hands. They are worked out in the worker that reviews have.

use whist_pages::{
    Visit,
    learn::puzzle::{self, PuzzlePage, Wish},
};
use whist_table::{
    MatchId, PlayerId, Refusal,
    learning::{Judge, Judging, Learning, OwnHand, Scope},
};

use crate::{Device, Fault, Platform};

/// The hands that a page is waiting for.
#[derive(Default)]
pub struct Docket {
    scope: Option<Scope>,
    current: Option<Judge>,
    /// With the next one last.
    waiting: Vec<OwnHand>,
    /// Why the last findings could not be stored.
    fault: Option<Fault>,
}

impl<P: Platform> Device<P> {
    /// The latest first.
    async fn unjudged(&self, learning: &Learning, scope: Scope) -> Result<Vec<OwnHand>, Fault> {
        let lacking = learning.lacking(&self.store.played(scope).await?, scope.most_hands());
        let mut hands = Vec::new();
        for of_table in lacking.chunk_by(|a, b| a.0 == b.0) {
            let table: MatchId = of_table[0].0;
            // A damaged log must not take the other matches' findings with it.
            let all = OwnHand::all(table, &self.store.log(table).await?, PlayerId::LOCAL).unwrap_or_default();
            hands.extend(all.into_iter().rev().filter(|hand| of_table.contains(&(table, hand.number))));
        }
        Ok(hands)
    }

    /// For a page, which is made by the table's worker and so starts nothing.
    pub(crate) async fn findings(&self, scope: Scope) -> Result<(Learning, Result<Judging, Refusal>), Fault> {
        let learning = self.store.learning().await?;
        let left = self.unjudged(&learning, scope).await?.len() as u32;
        Ok((learning, Ok(Judging { left })))
    }

    /// Starts on the hands that lack findings, in place of any others.
    pub(crate) async fn judge(&mut self, scope: Scope) -> Result<Judging, Refusal> {
        if let Some(fault) = self.docket.fault.take() {
            return Err(fault.into());
        }
        let left = |docket: &Docket| (docket.waiting.len() + usize::from(docket.current.is_some())) as u32;
        if self.docket.scope != Some(scope) || left(&self.docket) == 0 {
            let mut waiting = self.unjudged(&self.store.learning().await?, scope).await?;
            waiting.reverse();
            self.docket = Docket { scope: Some(scope), waiting, ..Docket::default() };
        }
        Ok(Judging { left: left(&self.docket) })
    }

    /// Takes one step, and says whether there may be more.
    pub(crate) async fn judge_further(&mut self) -> bool {
        let docket = &mut self.docket;
        let next = docket.current.take().or_else(|| docket.waiting.pop().map(Judge::new));
        let Some(mut judge) = next else { return false };
        let Some(findings) = judge.step() else {
            docket.current = Some(judge);
            return true;
        };
        if let Err(fault) = self.store.change_learning(|learning| learning.keep(findings.clone())).await {
            self.docket = Docket { fault: Some(fault), ..Docket::default() };
        }
        true
    }

    pub(crate) async fn puzzle(&self, visit: Visit<'_>, wish: &Wish) -> Result<PuzzlePage, Refusal> {
        let (learning, mut own) = (self.store.learning().await?, None);
        for (hand, mistake) in wish.mistakes_in_turn(&learning) {
            own = self.store.table(hand.table).await.ok().and_then(|table| hand.revisit(mistake, &table));
            if own.is_some() {
                break;
            }
        }
        Ok(puzzle::page(visit, wish, &learning, own)?())
    }
}
