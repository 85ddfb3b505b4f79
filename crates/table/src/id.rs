use std::{fmt, str::FromStr};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use whist_rules::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

const FIRST_AWAITED: i64 = -100;

impl PlayerId {
    /// The private server's one profile.
    pub const LOCAL: PlayerId = PlayerId(1);

    /// Whoever sent a challenge from another host. The table's opening has their name.
    pub const SENDER: PlayerId = PlayerId(-1);

    /// Anyone else who played a challenge's hand.
    pub(crate) fn elsewhere(seat: Seat) -> PlayerId {
        PlayerId(-2 - seat.index() as i64)
    }

    /// A club's member who has not come to their booked seat.
    pub fn awaited(member: u32) -> PlayerId {
        PlayerId(FIRST_AWAITED - i64::from(member))
    }

    pub fn awaited_member(self) -> Option<u32> {
        u32::try_from(FIRST_AWAITED.checked_sub(self.0)?).ok()
    }

    /// Random, so that nodes share no sequence, and small enough to be exact in JavaScript.
    pub fn random(rng: &mut impl Rng) -> PlayerId {
        PlayerId(rng.random_range(2..1 << 53))
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Sixty random bits, written as twelve characters of Crockford's base 32.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MatchId(pub i64);

const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a match's id is twelve letters and digits")]
pub struct BadMatchId;

impl MatchId {
    pub fn random(rng: &mut impl Rng) -> MatchId {
        MatchId(rng.random_range(0..1 << 60))
    }

    /// The id for a table that `player` asks for: always the same for one key, and random without one.
    pub fn requested(player: PlayerId, key: Option<&str>, rng: &mut impl Rng) -> MatchId {
        key.map_or_else(|| MatchId::random(rng), |key| MatchId::from_text(&format!("{player} {key}")))
    }

    /// Always the same for one text.
    pub fn from_text(text: &str) -> MatchId {
        let hash = Sha256::digest(text);
        MatchId((u64::from_be_bytes(*hash.first_chunk().expect("32 bytes")) >> 4) as i64)
    }
}

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digit = |place: i64| char::from(DIGITS[(self.0 >> (5 * place) & 31) as usize]);
        (0..12).rev().try_for_each(|place| fmt::Write::write_char(f, digit(place)))
    }
}

impl fmt::Debug for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MatchId({self})")
    }
}

impl FromStr for MatchId {
    type Err = BadMatchId;

    fn from_str(text: &str) -> Result<MatchId, BadMatchId> {
        if text.len() != 12 {
            return Err(BadMatchId);
        }
        let digit = |byte: u8| DIGITS.iter().position(|&digit| digit == byte.to_ascii_lowercase());
        let bits = text.bytes().try_fold(0, |bits, byte| Some(bits << 5 | digit(byte)? as i64));
        bits.map(MatchId).ok_or(BadMatchId)
    }
}

impl TryFrom<String> for MatchId {
    type Error = BadMatchId;

    fn try_from(text: String) -> Result<MatchId, BadMatchId> {
        text.parse()
    }
}

impl From<MatchId> for String {
    fn from(id: MatchId) -> String {
        id.to_string()
    }
}
