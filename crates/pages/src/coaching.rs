//! What the coach may be asked about a table. Each question is checked here, and gives a job that holds one
//! seat's view and nothing else, for the host to run where it does its long work.

use whist_players::{
    coach::{self, ShowMe},
    review::{self, CardReview},
};
use whist_rules::{Card, View};
use whist_table::{
    Cause, PlayerId, Refusal, Table,
    protocol::{Attempt, Comparison, Spot},
};

use crate::replay::Finished;

/// Fixed, so that asking again shows the same layout.
pub(crate) const SEED: u64 = 0x7368_6f77;

/// Another card in a finished hand, judged as the review judges the one that was played.
pub fn judge(table: Table, attempt: &Attempt) -> Result<impl FnOnce() -> CardReview + use<>, Refusal> {
    let (view, card) = (looking_back(table, &attempt.spot)?, attempt.card);
    check_legal(&view, [card])?;
    Ok(move || review::judge_card(&view, card))
}

/// Two cards played out: in a finished hand, or for a player who has just had a hint.
pub fn show_me(
    table: Table,
    asker: Option<PlayerId>,
    comparison: &Comparison,
) -> Result<impl FnOnce() -> ShowMe + use<>, Refusal> {
    let &Comparison { ref spot, better, other } = comparison;
    let view = match spot.hand as usize <= table.finished_hands().len() {
        true => looking_back(table, spot)?,
        false => after_hint(&table, asker, spot)?,
    };
    check_legal(&view, [better, other])?;
    Ok(move || coach::show_me(&view, better, other, SEED))
}

fn looking_back(table: Table, spot: &Spot) -> Result<View, Refusal> {
    let finished = Finished::new(table, spot.hand)?;
    finished.view_before(spot.index).ok_or_else(|| Cause::NotFound.because("A hand has only 52 cards."))
}

fn after_hint(table: &Table, asker: Option<PlayerId>, spot: &Spot) -> Result<View, Refusal> {
    // The hint has marked the hand as played with help, which this question does not.
    let is_helped = table.allows_help() && table.notes.last().is_some_and(|notes| notes.helped);
    let seat = asker.and_then(|asker| table.seat_of(asker)).filter(|_| is_helped);
    let forbidden =
        || Cause::Forbidden.because("During a hand, this is shown only to a player who has had a hint.");
    let view = table.hand().zip(seat).map(|(hand, seat)| hand.view(seat)).ok_or_else(forbidden)?;
    let is_now = spot.hand as usize == table.notes.len()
        && view.plays().map(|plays| plays.cards().len()) == Some(spot.index);
    is_now.then_some(view).ok_or_else(|| Cause::Late.because("The hand has moved on since that hint."))
}

fn check_legal(view: &View, cards: impl IntoIterator<Item = Card>) -> Result<(), Refusal> {
    match cards.into_iter().find(|&card| !view.legal_cards().contains(card)) {
        Some(card) => Err(Cause::Illegal.because(format!("The {} cannot be played there.", card.name()))),
        None => Ok(()),
    }
}
