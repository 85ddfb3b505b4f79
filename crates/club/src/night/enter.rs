//! Entering a result.

use whist_table::{Cause, Refusal};

use super::{Event, Night, Score, Source};
use crate::log::illegal;

/// The caller vouches for `by`. An entry that would tell nothing new makes no event.
pub fn enter(
    night: &Night,
    round: u32,
    table: u32,
    deal: Option<u32>,
    score: Option<Score>,
    by: Source,
) -> Result<Option<Event>, Refusal> {
    let entered = night.table(round, table)?;
    if !night.terms.deals().contains(&deal) {
        return illegal("This round has no such deal.");
    }
    if night.round(round)?.closed && by == Source::Phone {
        return Err(
            Cause::Late.because(format!("Round {round} is over. Please give the result to the organiser."))
        );
    }
    if entered.on_screen().is_some() && by == Source::Phone {
        return illegal("This table plays on screen, so its result enters itself.");
    }
    match score {
        Some(_) if by == Source::Screen => {}
        Some(score) => night.terms.check_score(score)?,
        None if by.is_organiser() => {}
        None => return illegal("Please give both sides’ figures."),
    }
    let is_known = if by.is_organiser() {
        entered.result(deal) == score && !entered.is_disputed(deal)
    } else if by == Source::Screen {
        entered.is_reported(deal)
    } else {
        entered.live_entries(deal).any(|entry| entry.score == score)
    };
    Ok((!is_known).then_some(Event::Entered { round, table, deal, score, by }))
}
