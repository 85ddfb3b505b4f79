//! What a rule of thumb looks at when it picks a card.

use whist_rules::{BySeat, Card, CardSet, Play, Seat, Suit, View};

/// One seat's knowledge at its turn to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub play: Play,
    pub trump: Option<Suit>,
    pub seat: Seat,
    pub hand: CardSet,
    /// The cards that the other three seats may still hold.
    pub out: CardSet,
    /// The cards that each seat is known not to hold.
    pub ruled_out: BySeat<CardSet>,
    /// `None` for the seat that leads.
    pub trick: Option<OpenTrick>,
}

/// A trick to which one to three cards have been played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenTrick {
    pub led: Suit,
    pub best: Card,
    pub winner: Seat,
    pub played: u8,
}

impl Situation {
    /// # Panics
    /// During the bidding.
    pub fn of(view: &View) -> Situation {
        let plays = view.plays().expect("a card is asked for only after the bidding");
        let trick = plays.led().zip(plays.winning()).map(|(led, (winner, best))| OpenTrick {
            led,
            best,
            winner,
            played: plays.current().len() as u8,
        });
        let (play, trump) = (plays.contract().play, plays.contract().trump);
        let (seat, hand) = (view.seat, view.hand);
        Situation { play, trump, seat, hand, out: view.unseen(), ruled_out: view.ruled_out(), trick }
    }

    pub fn legal(&self) -> CardSet {
        self.hand.playable(self.trick.map(|trick| trick.led))
    }

    /// # Panics
    /// If the seat has no card of `suit`.
    pub fn holding(&self, suit: Suit) -> Holding {
        Holding::of(self.hand, suit).expect("the seat has a card of the suit")
    }

    pub fn trumps(&self, cards: CardSet) -> CardSet {
        self.trump.map_or(CardSet::EMPTY, |trump| cards.in_suit(trump))
    }

    /// The cards that `seat`, one of the other three, may hold.
    pub fn may_hold(&self, seat: Seat) -> CardSet {
        self.out - self.ruled_out[seat]
    }

    pub fn opponents_may_hold(&self) -> CardSet {
        self.may_hold(self.seat.left()) | self.may_hold(self.seat.right())
    }

    /// Whether `seat` is known to be out of `suit`, and may have a trump to put on it.
    pub fn may_ruff(&self, seat: Seat, suit: Suit) -> bool {
        let cards = self.may_hold(seat);
        cards.in_suit(suit).is_empty() && !self.trumps(cards).is_empty()
    }

    pub fn opponents_may_ruff(&self, suit: Suit) -> bool {
        self.may_ruff(self.seat.left(), suit) || self.may_ruff(self.seat.right(), suit)
    }

    /// The seat's cards in `suit` that outrank all those still out.
    pub fn masters(&self, suit: Suit) -> CardSet {
        let mine = self.hand.in_suit(suit);
        top(self.out.in_suit(suit)).map_or(mine, |rival| above(mine, rival))
    }

    /// Whether the seat's masters in `suit` are about enough to draw the cards that are out.
    pub fn can_run(&self, suit: Suit) -> bool {
        let masters = self.masters(suit).len();
        masters > 0 && 4 * masters >= self.out.in_suit(suit).len()
    }

    /// Whether the opponents may have trumps, and the seat has more than either is likely to.
    pub fn can_draw_trumps(&self) -> bool {
        let theirs = self.trumps(self.opponents_may_hold()).len();
        theirs > 0 && 2 * self.trumps(self.hand).len() > theirs
    }

    /// The seat's cards that are worth the same as `card`, since no live card of another lies between.
    pub fn equals(&self, card: Card) -> CardSet {
        let others = self.out | self.trick.map_or(CardSet::EMPTY, |trick| trick.best.into());
        let mine = self.hand.in_suit(card.suit());
        let mine = bottom(above(others, card)).map_or(mine, |ceiling| below(mine, ceiling));
        top(below(others, card)).map_or(mine, |floor| above(mine, floor))
    }

    pub fn lowest_equal(&self, card: Card) -> Card {
        bottom(self.equals(card)).unwrap_or(card)
    }

    /// The legal cards that would take over `trick`.
    pub fn beating(&self, trick: OpenTrick) -> CardSet {
        let legal = self.legal();
        let ruffs = if Some(trick.best.suit()) == self.trump { CardSet::EMPTY } else { self.trumps(legal) };
        above(legal, trick.best) | ruffs
    }

    pub fn partner_is_winning(&self, trick: OpenTrick) -> bool {
        trick.winner == self.seat.partner()
    }

    /// Whether `card` will hold `trick` against the opponent still to play, short of a surprise ruff.
    pub fn holds(&self, trick: OpenTrick, card: Card) -> bool {
        if trick.played == 3 {
            return true;
        }
        let next = self.seat.left();
        let outranked = !above(self.may_hold(next), card).is_empty();
        match (card.suit() == trick.led, self.may_ruff(next, trick.led)) {
            (true, ruffs) => !outranked && !ruffs,
            (false, ruffs) => !(outranked && ruffs),
        }
    }
}

/// The highest of some cards of one suit.
pub(crate) fn top(cards: CardSet) -> Option<Card> {
    cards.into_iter().next_back()
}

/// The lowest of some cards of one suit.
pub(crate) fn bottom(cards: CardSet) -> Option<Card> {
    cards.into_iter().next()
}

/// Those of `cards` that are in `card`'s suit and outrank it.
pub(crate) fn above(cards: CardSet, card: Card) -> CardSet {
    cards.in_suit(card.suit()) & CardSet::from_bits(!1 << card.index())
}

/// Those of `cards` that are in `card`'s suit and rank under it.
pub(crate) fn below(cards: CardSet, card: Card) -> CardSet {
    cards.in_suit(card.suit()) & CardSet::from_bits((1 << card.index()) - 1)
}

/// One suit of a hand, with at least a card in it.
#[derive(Clone, Copy)]
pub(crate) struct Holding {
    pub suit: Suit,
    pub cards: CardSet,
    pub length: i32,
    pub lowest: Card,
    pub highest: Card,
}

impl Holding {
    pub fn of(cards: CardSet, suit: Suit) -> Option<Holding> {
        let cards = cards.in_suit(suit);
        Some(Holding {
            suit,
            cards,
            length: cards.len() as i32,
            lowest: bottom(cards)?,
            highest: top(cards)?,
        })
    }
}

/// Lets each suit of `cards` put forward a card with a score, and takes the best.
///
/// # Panics
/// If there are no cards.
#[inline]
pub(crate) fn best_by_suit(cards: CardSet, offer: impl Fn(Holding) -> (Card, i32)) -> Card {
    let offers = Suit::ALL.into_iter().filter_map(|suit| Holding::of(cards, suit)).map(offer);
    offers.max_by_key(|&(_, score)| score).expect("a seat on turn has a card").0
}

/// Four for an ace, down to one for a jack.
pub(crate) fn high_card_points(cards: CardSet) -> i32 {
    cards.into_iter().map(|card| (card.rank().index() as i32 - 8).max(0)).sum()
}
