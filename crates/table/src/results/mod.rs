//! What finished hands and matches add up to.

mod history;
mod ladder;
mod profile;
mod rating;
mod tally;

pub use history::{History, Participant, PastMatch};
pub use ladder::Ladder;
pub use profile::{Partner, Profile, Ranked, RatingPoint, Statistics};
pub use rating::{Pool, Rating, RatingChange, RatingNote};
pub use tally::{HandTally, MatchOutcome, MatchTally, PartnerTally};
