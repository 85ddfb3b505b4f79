//! How large, how many and how long.

use std::time::Duration;

/// With the request's first line.
pub const LARGEST_HEAD: usize = 32 << 10;
pub const MOST_HEADERS: usize = 100;
pub const LARGEST_BODY: usize = 16 << 10;
/// A list of names, or a result sheet.
pub const LARGEST_CLUB_BODY: usize = 2 << 20;

pub const LARGEST_MESSAGE: usize = 4 << 10;
/// This many at once, and one more in each of these milliseconds.
pub const MOST_COMMANDS: (u32, u64) = (200, 20);
pub const MOST_UNANSWERED: usize = 16;
/// A client that falls this many messages behind, or blocks a write for this long, is dropped.
pub const MOST_UNSENT: usize = 128;
pub const LONGEST_WRITE: Duration = Duration::from_secs(10);
/// A client is dropped if nothing came from it since the last time.
pub const PING_EVERY: Duration = Duration::from_secs(25);

pub const MOST_WATCHERS: usize = 300;
pub const MOST_REVIEWS: usize = 1000;
pub const MOST_LISTED: usize = 30;
pub const MOST_LISTED_OF_HOST: usize = 2;

/// Rated matches with a searching player, for each thread: about half of what it can keep up with.
pub const MOST_RATED: usize = 40;
pub const MOST_RATED_OF_ADDRESS: usize = 30;
/// However many threads there are.
pub const MOST_RATED_OF_PLAYER: usize = 3;
/// In milliseconds. A night that nobody finished is offered on the first page no longer than this.
pub const LONGEST_NIGHT: i64 = 24 * 3_600_000;

/// The waits that tests shorten.
#[derive(Clone, Copy, Debug)]
pub struct Waits {
    /// For a request's whole head, on a new connection or after the last answer; and for a client to read.
    pub connection: Duration,
    /// From a request's head to its answer.
    pub request: Duration,
    /// A table with nobody and nothing to do stays loaded for this long.
    pub linger: Duration,
    /// A public or rated table with no step for this long may have no node that runs it.
    pub stalled: Duration,
}

impl Default for Waits {
    fn default() -> Waits {
        let [connection, request, linger, stalled] = [65, 30, 20, 30].map(Duration::from_secs);
        Waits { connection, request, linger, stalled }
    }
}
