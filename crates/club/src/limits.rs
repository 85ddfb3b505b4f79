//! How large a club and a night may be.

/// For one founder.
pub const MOST_CLUBS: usize = 20;
pub const MOST_ORGANISERS: usize = 20;
/// With those who were removed or merged.
pub const MOST_MEMBERS: usize = 2000;
/// Claims that wait for an organiser's consent.
pub const MOST_REQUESTS: usize = 200;
pub const MOST_SEASONS: usize = 200;
pub const MOST_NIGHTS: usize = 1000;

pub const FEWEST_PLAYERS: usize = 4;
pub const MOST_PLAYERS: usize = 200;
pub const MOST_ROUNDS: u32 = 60;
/// In a round.
pub const MOST_HANDS: u32 = 24;
pub const LONGEST_ROUND_MINUTES: u32 = 240;
/// Of a club, a night or a season, in characters.
pub const LONGEST_TITLE: usize = 60;

/// The rows of one log.
pub const MOST_STEPS: u32 = 50_000;
