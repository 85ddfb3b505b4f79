//! Finding the deals in what a player has pasted or opened.

use whist_rules::{
    text,
    written::{self, Board, Fault, ReadError, Reading},
};
use whist_table::{Cause, Refusal, protocol::FoundDeal};

pub(crate) const MOST_MEGABYTES: usize = 1;
pub const MOST_BYTES: usize = MOST_MEGABYTES << 20;
pub const MOST_DEALS: usize = 1000;

pub fn too_large() -> Refusal {
    Cause::Malformed
        .because(format!("That is larger than the limit of {MOST_MEGABYTES} MB. Please split it."))
}

/// Takes the bytes as they were saved, in any common encoding.
pub fn read(bytes: &[u8]) -> Result<Vec<FoundDeal>, Refusal> {
    if bytes.len() > MOST_BYTES {
        return Err(too_large());
    }
    let fault = match written::read(&text::decode(bytes)) {
        Ok(Reading { boards, warnings }) if boards.len().max(warnings.len()) <= MOST_DEALS => {
            let warning = |Fault { line, label, cause }| FoundDeal::Warning { line, label, cause };
            return Ok(boards.into_iter().map(found).chain(warnings.into_iter().map(warning)).collect());
        }
        Err(ReadError::NoDeals) => {
            "There is no deal in that. Give each hand with its seat and its suits, as in the example.".into()
        }
        _ => format!("That holds more than the limit of {MOST_DEALS} deals. Please split it."),
    };
    Err(Cause::Malformed.because(fault))
}

fn found(board: Result<Board, Fault>) -> FoundDeal {
    match board.and_then(|board| Ok((board.deal()?, board))) {
        Ok((deal, Board { line, facts, hands })) => {
            let (turned, trump) = (facts.turned, facts.turned.map(|card| card.suit()).or(facts.trump));
            // Whoever holds the turned card dealt it.
            let holder = turned.and_then(|card| hands.iter().find(|(_, hand)| hand.contains(card)));
            let dealer = facts.dealer.or(holder.map(|(seat, _)| seat));
            FoundDeal::Good { line, label: facts.label, dealer, game: facts.game, trump, turned, deal, hands }
        }
        Err(Fault { line, label, cause }) => FoundDeal::Bad { line, label, cause },
    }
}
