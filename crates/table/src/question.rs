//! What a table wants thought out. A question holds only what its seat may see.

use sha2::{Digest, Sha256};
use whist_players::{Character, Strategy};
use whist_rules::{Call, Move, Salt, Seat, View};

use crate::Table;

#[derive(Clone, Copy)]
pub struct Question {
    pub position: u32,
    pub view: View,
    pub seed: u64,
    /// `None` where the stand-in plays for a person.
    pub character: Option<&'static Character>,
    /// A rated opponent is not replaced by a cheaper one because the host is busy.
    pub rated: bool,
    /// Nor is any player at a contest, however long it has to wait.
    pub exact: bool,
}

impl Question {
    /// The seed follows from the table's secret and the place in the hand, so that the same play gets the
    /// same answer: after a restart, on another node, or when the deal is played again.
    pub(crate) fn new(view: View, secret: Salt, character: Option<&'static Character>) -> Question {
        let place = (secret, view.score.hands + 1, view.seat, view.plays().map(|plays| plays.cards().len()));
        let hash = Sha256::digest(serde_json::to_vec(&place).expect("that is plain data"));
        let seed = u64::from_le_bytes(*hash.first_chunk().expect("a hash is long"));
        Question { position: 0, view, seed, character, rated: false, exact: false }
    }

    pub(crate) fn of(table: &Table, seat: Seat) -> Option<Question> {
        let secret = table.opening.secret.unwrap_or(table.notes.last()?.salt);
        let character = table.chairs[seat].as_ref()?.occupant.character();
        Some(Question {
            position: table.position,
            rated: table.terms.rated,
            exact: table.policy().is_contest(),
            ..Question::new(table.hand()?.view(seat), secret, character)
        })
    }

    /// At full strength.
    pub fn strategy(&self) -> &'static dyn Strategy {
        self.character.map_or_else(whist_players::stand_in, Character::strategy)
    }

    /// `None` if the strategy chooses something illegal.
    pub fn put_to(&self, strategy: &dyn Strategy) -> Option<Move> {
        let Question { view, seed, .. } = self;
        let choice = match view.is_to_bid() {
            true => Move::Bid(strategy.bid(view, *seed)),
            false => Move::Play(strategy.play(view, *seed)),
        };
        view.allows(choice).then_some(choice)
    }

    /// A legal move, at once, for when the seat's own player has failed.
    pub fn last_resort(&self) -> Move {
        let any_card = self.view.legal_cards().lowest().map(Move::Play);
        self.put_to(whist_players::stand_in())
            .or(any_card)
            .unwrap_or(Move::Bid(self.view.plain_bid(Call::Low)))
    }
}
