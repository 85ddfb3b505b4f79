//! The hands that wait for their findings. The thread that makes reviews works on them, between its own steps.

use std::{
    collections::VecDeque,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, MutexGuard},
};

use tokio::runtime::Handle;
use whist_table::{
    Cause, MatchId, PlayerId, Refusal,
    learning::{Findings, Judge, MOST_HANDS, OwnHand},
};

use crate::{
    App,
    limits::{Held, Limits, Share, Who, sizes::MOST_REVIEWS},
};

/// Players take turns, a hand at a time.
#[derive(Default)]
pub struct Docket(Mutex<VecDeque<Case>>);

/// All of one player's hands, which count as one review.
struct Case {
    player: PlayerId,
    waiting: VecDeque<OwnHand>,
    /// Being judged or stored.
    begun: Vec<(MatchId, u32)>,
    _share: Held,
}

impl Case {
    fn hands(&self) -> impl Iterator<Item = (MatchId, u32)> {
        self.waiting.iter().map(|hand| (hand.table, hand.number)).chain(self.begun.iter().copied())
    }
}

impl Docket {
    fn cases(&self) -> MutexGuard<'_, VecDeque<Case>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub(super) fn hands_of(&self, player: PlayerId) -> Vec<(MatchId, u32)> {
        self.cases().iter().filter(|case| case.player == player).flat_map(Case::hands).collect()
    }

    pub(super) fn add(
        &self,
        player: PlayerId,
        who: Who,
        mut hands: Vec<OwnHand>,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        let mut cases = self.cases();
        let busy =
            || Cause::TooMany.because("Many hands are being looked at just now. Please try again soon.");
        match cases.iter().position(|case| case.player == player) {
            Some(index) => {
                let case = &mut cases[index];
                hands.retain(|new| case.hands().all(|hand| hand != (new.table, new.number)));
                if case.waiting.len() + hands.len() > MOST_HANDS {
                    return Err(busy());
                }
                case.waiting.extend(hands);
            }
            None if cases.len() >= MOST_REVIEWS => return Err(busy()),
            None => {
                let _share = limits.hold(Share::Review, who)?;
                cases.push_front(Case { player, waiting: hands.into(), begun: Vec::new(), _share });
            }
        }
        Ok(())
    }

    /// Puts a match's hands before the player's others.
    pub(super) fn hurry(&self, player: PlayerId, table: MatchId) {
        for case in self.cases().iter_mut().filter(|case| case.player == player) {
            case.waiting.make_contiguous().sort_by_key(|hand| hand.table != table);
        }
    }

    pub fn has_work(&self) -> bool {
        self.cases().iter().any(|case| !case.waiting.is_empty())
    }

    fn take_next(&self) -> Option<(PlayerId, OwnHand)> {
        let mut cases = self.cases();
        let index = cases.iter().position(|case| !case.waiting.is_empty())?;
        let mut case = cases.remove(index)?;
        let (player, hand) = (case.player, case.waiting.pop_front()?);
        case.begun.push((hand.table, hand.number));
        cases.push_back(case);
        Some((player, hand))
    }

    fn finish(&self, player: PlayerId, hand: (MatchId, u32)) {
        let mut cases = self.cases();
        for case in cases.iter_mut().filter(|case| case.player == player) {
            case.begun.retain(|&other| other != hand);
        }
        cases.retain(|case| case.hands().next().is_some());
    }
}

/// Takes one step with `current`, or with the next hand if there is none, and gives what is left of it.
pub fn judge_further(
    app: &Arc<App>,
    runtime: &Handle,
    current: Option<(PlayerId, Judge)>,
) -> Option<(PlayerId, Judge)> {
    let next = || app.docket.take_next().map(|(player, hand)| (player, Judge::new(hand)));
    let (player, mut judge) = current.or_else(next)?;
    // A hand that cannot be judged is left out, so that it is not tried at every visit.
    let stepped = panic::catch_unwind(AssertUnwindSafe(|| judge.step()));
    let Some(findings) = stepped.unwrap_or_else(|_| Some(judge.hand().unjudged())) else {
        return Some((player, judge));
    };
    runtime.spawn(keep(app.clone(), player, findings));
    None
}

async fn keep(app: Arc<App>, player: PlayerId, findings: Findings) {
    if let Err(error) = app.store.change_learning(player, |learning| learning.keep(findings.clone())).await {
        tracing::warn!(%error, "a hand's findings could not be stored");
    }
    app.docket.finish(player, (findings.table, findings.hand));
}

#[cfg(test)]
mod tests {
    use whist_table::log::StoredStep;

    use super::*;

    fn hands(table: i64, count: u32) -> Vec<OwnHand> {
        let log = (0..).zip(include_str!("../../../table/tests/logs/1.jsonl").lines());
        let log: Vec<_> = log.map(|(seq, body)| StoredStep { seq, at: 0, body: body.into() }).collect();
        let mut hands =
            vec![OwnHand::all(MatchId(table), &log, PlayerId(1)).unwrap().remove(0); count as usize];
        hands.iter_mut().zip(1..).for_each(|(hand, number)| hand.number = number);
        hands
    }

    #[test]
    fn players_take_turns_and_each_holds_one_share_until_all_is_stored() {
        let (docket, limits) = (Docket::default(), Limits::default());
        let add =
            |player, hands| docket.add(PlayerId(player), Who::numbered(Some(player), 1), hands, &limits);
        for (player, table, count) in [(1, 10, 2), (1, 10, 2), (1, 11, 1), (2, 20, 2)] {
            add(player, hands(table, count)).unwrap();
        }
        assert_eq!(add(2, hands(21, MOST_HANDS as u32)).unwrap_err().cause, Cause::TooMany);
        docket.hurry(PlayerId(1), MatchId(11));
        let taken: Vec<_> = std::iter::from_fn(|| docket.take_next()).collect();
        assert_eq!(taken.iter().map(|(_, hand)| hand.table.0).collect::<Vec<_>>(), [20, 11, 20, 10, 10]);

        let free_shares = || {
            let hold = || limits.hold(Share::Review, Who::numbered(Some(1), 1)).ok();
            std::iter::from_fn(hold).collect::<Vec<_>>().len()
        };
        assert_eq!((docket.hands_of(PlayerId(1)).len(), free_shares()), (3, 7));
        taken.iter().for_each(|(player, hand)| docket.finish(*player, (hand.table, hand.number)));
        assert_eq!((docket.hands_of(PlayerId(1)).len(), free_shares()), (0, 8));
    }
}
