//! Finding the deals in what a player has pasted or opened.

use whist_rules::{
    pbn::{self, BadDeal, Board},
    text,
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
    let fault = match pbn::read(&text::decode(bytes)) {
        Ok(boards) if boards.len() <= MOST_DEALS => return Ok(boards.into_iter().map(found).collect()),
        Err(pbn::ReadError::NoDeals) => {
            "There is no deal in that. Give a PBN file, or deals one to a line.".into()
        }
        _ => format!("That holds more than the limit of {MOST_DEALS} deals. Please split it."),
    };
    Err(Cause::Malformed.because(fault))
}

fn found(board: Result<Board, BadDeal>) -> FoundDeal {
    match board.and_then(|board| Ok((board.deal()?, board))) {
        Ok((deal, Board { line, label, dealer, hands })) => {
            FoundDeal::Good { line, label, dealer, deal, hands }
        }
        Err(BadDeal { line, cause }) => FoundDeal::Bad { line, cause },
    }
}
