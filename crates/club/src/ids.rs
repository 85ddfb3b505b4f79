use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use whist_table::{BadMatchId, MatchId};

macro_rules! written_like_a_match_id {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub MatchId);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl FromStr for $name {
            type Err = BadMatchId;

            fn from_str(text: &str) -> Result<$name, BadMatchId> {
                text.parse().map($name)
            }
        }
    )*};
}

written_like_a_match_id! {
    /// Also the secret in the club's link: whoever knows it sees the club's results.
    ClubId;
    /// Opens nothing by itself, so tables and their cards may carry it.
    NightId;
}

/// Counts a club's members from 0, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

impl fmt::Display for MemberId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// All of a night's chance comes from this. It never leaves the server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl Secret {
    /// The same for the same purpose and numbers, and telling nothing of any other.
    pub fn derive(&self, purpose: &str, numbers: &[u32]) -> [u8; 32] {
        let hash = Sha256::new().chain_update(self.0).chain_update(purpose).chain_update([0]);
        numbers.iter().fold(hash, |hash, number| hash.chain_update(number.to_be_bytes())).finalize().into()
    }

    pub fn seed(&self, purpose: &str, numbers: &[u32]) -> u64 {
        u64::from_be_bytes(*self.derive(purpose, numbers).first_chunk().expect("32 bytes"))
    }

    pub fn id(&self, purpose: &str, numbers: &[u32]) -> MatchId {
        MatchId((self.seed(purpose, numbers) >> 4) as i64)
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret")
    }
}
