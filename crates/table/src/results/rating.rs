use serde::{Deserialize, Serialize};
use whist_rules::Rules;

const FIRST_RATING: f64 = 1500.0;
const FIRST_UNCERTAINTY: f64 = 200.0;

/// The games that share a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pool {
    Minnesota,
    Trump,
}

impl Pool {
    pub const ALL: [Pool; 2] = [Pool::Minnesota, Pool::Trump];

    pub fn of(rules: Rules) -> Pool {
        if rules.minnesota().is_some() { Pool::Minnesota } else { Pool::Trump }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    pub value: f64,
    pub uncertainty: f64,
    /// Rated matches played.
    pub matches: u32,
    pub provisional: bool,
}

impl Rating {
    /// A rating is provisional until it rests on this many matches.
    pub const ESTABLISHED_AFTER: u32 = 15;

    pub fn new(value: f64, uncertainty: f64, matches: u32) -> Rating {
        Rating { value, uncertainty, matches, provisional: matches < Rating::ESTABLISHED_AFTER }
    }
}

/// A newcomer's.
impl Default for Rating {
    fn default() -> Rating {
        Rating::new(FIRST_RATING, FIRST_UNCERTAINTY, 0)
    }
}

/// A change of less than a point always has a note.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatingChange {
    pub before: f64,
    pub after: f64,
    pub note: Option<RatingNote>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RatingNote {
    /// The player left, and takes a loss whichever side won.
    Abandoned,
    /// The player's partner left, so the loss costs nothing.
    Forgiven,
    /// The player has gained all that these opponents can give.
    Capped,
}

impl RatingNote {
    pub fn explain(self) -> &'static str {
        match self {
            RatingNote::Abandoned => {
                "Counted as a loss: the computer played more than a quarter of the cards."
            }
            RatingNote::Forgiven => "The loss is forgiven, because the partner left.",
            RatingNote::Capped => "More wins against these opponents add little or nothing.",
        }
    }
}
