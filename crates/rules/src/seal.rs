//! A salted hash that fixes a deal before it is played, without giving it away.

use std::fmt;

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::Dealing;

/// 256 secret bits, in hexadecimal. Without them, a player could try every layout against the [`Seal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct Salt(#[serde(with = "hex")] [u8; 32]);

impl Salt {
    pub fn random(rng: &mut impl CryptoRng) -> Salt {
        Salt(rng.random())
    }
}

/// The SHA-256 of the salt, the deal from North and any turned card, with a space between each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(type = "string")]
pub struct Seal(#[serde(with = "hex")] [u8; 32]);

impl Seal {
    pub fn of(dealing: &Dealing, salt: &Salt) -> Seal {
        let turned = dealing.turned.map(|card| format!(" {card}")).unwrap_or_default();
        Seal(Sha256::digest(format!("{} {}{turned}", hex::encode(salt.0), dealing.deal)).into())
    }
}

impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
