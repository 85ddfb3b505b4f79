use serde::{Deserialize, Serialize};

use crate::{RulesError, Suit};

/// The trumps of each hand in turn, which then start again. `None` is a hand without trumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Option<Suit>>", into = "Vec<Option<Suit>>")]
pub struct TrumpOrder {
    trumps: [Option<Suit>; TrumpOrder::LONGEST],
    len: u8,
}

impl TrumpOrder {
    pub const LONGEST: usize = 10;
    pub const USUAL: TrumpOrder = {
        use Suit::*;
        let trumps =
            [Some(Hearts), Some(Spades), Some(Diamonds), Some(Clubs), None, None, None, None, None, None];
        TrumpOrder { trumps, len: 5 }
    };

    /// One round of it.
    pub fn trumps(&self) -> &[Option<Suit>] {
        &self.trumps[..self.len.into()]
    }

    pub fn after(&self, hands: u32) -> Option<Suit> {
        self.trumps[(hands % u32::from(self.len)) as usize]
    }

    /// Whether every hand gets its usual trumps, as it also does when the usual order is given twice.
    fn is_usual(&self) -> bool {
        let usual = TrumpOrder::USUAL.trumps();
        self.trumps().chunks(usual.len()).all(|round| round == usual)
    }
}

impl TryFrom<Vec<Option<Suit>>> for TrumpOrder {
    type Error = RulesError;

    fn try_from(given: Vec<Option<Suit>>) -> Result<TrumpOrder, RulesError> {
        if !(1..=TrumpOrder::LONGEST).contains(&given.len()) {
            return Err(RulesError::TrumpCount(given.len()));
        }
        let trumps = std::array::from_fn(|hand| given.get(hand).copied().flatten());
        let order = TrumpOrder { trumps, len: given.len() as u8 };
        Ok(if order.is_usual() { TrumpOrder::USUAL } else { order })
    }
}

impl From<TrumpOrder> for Vec<Option<Suit>> {
    fn from(order: TrumpOrder) -> Vec<Option<Suit>> {
        order.trumps().to_vec()
    }
}
