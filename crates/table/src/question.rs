//! What a table wants thought out. A question holds only what its seat may see.

use sha2::{Digest, Sha256};
use whist_players::{Character, Strategy};
use whist_rules::{Call, Move, Seat, View};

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
}

impl Question {
    /// The seed follows from the table's secret and the place in the hand, so that the same play gets the
    /// same answer: after a restart, on another node, or when the deal is played again.
    pub(crate) fn of(table: &Table, seat: Seat) -> Option<Question> {
        let view = table.hand()?.view(seat);
        let secret = table.opening.secret.unwrap_or(table.notes.last()?.salt);
        let place = (secret, table.notes.len(), seat, view.plays().map(|plays| plays.cards().len()));
        let hash = Sha256::digest(serde_json::to_vec(&place).expect("that is plain data"));
        Some(Question {
            position: table.position,
            view,
            seed: u64::from_le_bytes(*hash.first_chunk()?),
            character: table.chairs[seat].as_ref()?.occupant.character(),
            rated: table.terms.rated,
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
