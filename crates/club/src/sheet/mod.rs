//! The result sheet: a night as CSV.

mod header;
mod read;
mod write;

use crate::{Entrant, Results};

pub const MOST_MEGABYTES: u64 = 8;
pub const MOST_NAMES: usize = 2_000;
pub const LAST_ROUND: u32 = 999;

/// In the `table` column, for a row of those who sat out.
const OUT: &str = "out";
/// In a seat's column, for a computer player.
pub(crate) const COMPUTER: &str = "(computer)";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// Each entrant's number is a place in this list.
    pub names: Vec<String>,
    pub results: Results,
}

impl Sheet {
    pub fn name(&self, entrant: Entrant) -> &str {
        if entrant == Entrant::COMPUTER { COMPUTER } else { &self.names[entrant.0 as usize] }
    }
}

/// Why a sheet is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("it is larger than the limit of {MOST_MEGABYTES} MB")]
    TooLarge,
    #[error("it is a workbook, not text: save it as CSV")]
    Workbook,
    #[error("it has no header: expected the columns round, table, north, east, south, west, ns and ew")]
    NoHeader,
    #[error("it has no results under its header")]
    NoResults,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
}
