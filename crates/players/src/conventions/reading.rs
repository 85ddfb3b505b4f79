//! What the cards so far say, to someone who knows the conventions.

use whist_rules::{Card, CardSet, Plays, Rank, Seat, Suit, View};

use crate::situation::above;

pub(super) struct Reading {
    /// Who first led each suit.
    openers: [Option<Seat>; 4],
    /// The first suit that partner opened, until this seat has led it back.
    pub to_return: Option<Suit>,
    /// Partner has called for trumps, and the side has not led one since.
    pub trumps_called: bool,
}

impl Reading {
    pub fn of(view: &View) -> Reading {
        let plays = view.plays().expect("a card is asked for only after the bidding");
        let (me, partner) = (view.seat, view.seat.partner());
        let leads = || plays.by_seat().step_by(4);
        let openers =
            Suit::ALL.map(|suit| leads().find(|(_, card)| card.suit() == suit).map(|(seat, _)| seat));
        let partners =
            leads().map(|(_, card)| card.suit()).find(|suit| openers[suit.index()] == Some(partner));
        let to_return =
            partners.filter(|&suit| !leads().any(|(seat, card)| seat == me && card.suit() == suit));
        Reading { openers, to_return, trumps_called: is_calling(plays, partner) }
    }

    pub fn opener(&self, suit: Suit) -> Option<Seat> {
        self.openers[suit.index()]
    }
}

/// A call for trumps is a needlessly high card of a plain suit, and later a lower one.
fn is_calling(plays: &Plays, caller: Seat) -> bool {
    let Some(trump) = plays.contract().trump else { return false };
    let (mut needless, mut calling) = (CardSet::EMPTY, false);
    for (i, (seat, card)) in plays.by_seat().enumerate() {
        let before = &plays.cards()[i & !3..i];
        if card.suit() == trump {
            calling &= !(before.is_empty() && seat.side() == caller.side());
        } else if seat == caller {
            calling |= !above(needless, card).is_empty();
            if !tries_to_win(card, before, trump) {
                needless.insert(card);
            }
        }
    }
    calling
}

fn tries_to_win(card: Card, before: &[Card], trump: Suit) -> bool {
    let best =
        before.iter().copied().reduce(|best, next| if next.beats(best, Some(trump)) { next } else { best });
    let is_second_hands_spot = before.len() == 1 && card.rank() < Rank::TEN;
    best.is_none_or(|best| card.beats(best, Some(trump)) && !is_second_hands_spot)
}
