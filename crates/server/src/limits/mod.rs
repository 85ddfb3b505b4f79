//! What one visitor may take. Each limit is above what a hall of 200 behind one address needs, and each node
//! counts by itself. The manual's tables are written from these files, by the test in `manual`.

#[cfg(test)]
mod manual;
mod rates;
mod shares;
pub mod sizes;
mod turns;

use std::net::IpAddr;

pub use rates::{Limit, quota};
pub use shares::{Held, Share};
pub use turns::Work;
use whist_table::PlayerId;

#[derive(Default)]
pub struct Limits {
    rates: rates::Rates,
    shares: shares::Shares,
    turns: turns::Turns,
}

/// What counts as one address: a home has a whole /64 of IPv6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Address {
        Address(match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        })
    }
}

/// Whose share something is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Who {
    pub player: Option<PlayerId>,
    pub address: Address,
}

#[cfg(test)]
impl Who {
    pub fn numbered(player: Option<i64>, address: u8) -> Who {
        Who { player: player.map(PlayerId), address: IpAddr::from([192, 0, 2, address]).into() }
    }
}

impl Limits {
    pub fn forget_idle(&self) {
        self.rates.forget_idle();
        self.turns.forget_idle();
    }
}
