use crate::{BySide, Card, CardSet, Contract, Seat, Suit};

/// A finished trick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    pub leader: Seat,
    /// In the order played.
    pub cards: [Card; 4],
    pub winner: Seat,
}

/// The cards of a hand as they fall, and all that follows from them. Everyone may know this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plays {
    contract: Contract,
    cards: [Card; 52],
    len: u8,
    /// Each trick's leader, and so the winner of the one before.
    leaders: [Seat; 14],
    taken: BySide<u8>,
}

impl Plays {
    pub fn new(contract: Contract) -> Plays {
        let (cards, leaders) = ([Card::from_index(0); 52], [contract.leader; 14]);
        Plays { contract, cards, len: 0, leaders, taken: BySide([0, 0]) }
    }

    /// Adds the next card, which the caller has found legal.
    ///
    /// # Panics
    /// After the 52nd card.
    #[inline]
    pub fn push(&mut self, card: Card) {
        self.cards[self.len as usize] = card;
        self.len += 1;
        if self.len.is_multiple_of(4) {
            let done = self.len as usize / 4;
            let best = best_of(&self.cards[4 * done - 4..4 * done], self.contract.trump);
            let winner = self.leaders[done - 1].after(best);
            self.leaders[done] = winner;
            self.taken[winner.side()] += 1;
        }
    }

    pub fn contract(&self) -> Contract {
        self.contract
    }

    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.len as usize]
    }

    /// Each card so far, with the seat that played it.
    pub fn by_seat(&self) -> impl Iterator<Item = (Seat, Card)> {
        self.cards().iter().enumerate().map(|(i, &card)| (self.leaders[i / 4].after(i), card))
    }

    pub fn played(&self) -> CardSet {
        self.cards().iter().copied().collect()
    }

    /// The finished tricks.
    pub fn tricks(&self) -> impl DoubleEndedIterator<Item = Trick> + ExactSizeIterator {
        let tricks = self.cards().as_chunks::<4>().0.iter().enumerate();
        tricks.map(|(i, &cards)| Trick { leader: self.leaders[i], cards, winner: self.leaders[i + 1] })
    }

    pub fn taken(&self) -> BySide<u8> {
        self.taken
    }

    /// The zero to three cards of the trick in progress.
    #[inline]
    pub fn current(&self) -> &[Card] {
        &self.cards[(self.len & !3) as usize..self.len as usize]
    }

    /// Who led, or is to lead, the trick in progress.
    #[inline]
    pub fn leader(&self) -> Seat {
        self.leaders[self.len as usize / 4]
    }

    #[inline]
    pub fn led(&self) -> Option<Suit> {
        self.current().first().map(|card| card.suit())
    }

    /// Who is winning the trick in progress, and with what.
    pub fn winning(&self) -> Option<(Seat, Card)> {
        let best = best_of(self.current(), self.contract.trump);
        self.current().get(best).map(|&card| (self.leader().after(best), card))
    }

    #[inline]
    pub fn to_play(&self) -> Option<Seat> {
        (!self.is_over()).then(|| self.leader().after(self.len as usize))
    }

    pub fn is_over(&self) -> bool {
        self.len == 52
    }

    /// The hand as it stood after its first `count` cards.
    pub fn first(&self, count: usize) -> Plays {
        let mut earlier = Plays::new(self.contract);
        self.cards().iter().take(count).for_each(|&card| earlier.push(card));
        earlier
    }
}

#[inline]
fn best_of(cards: &[Card], trump: Option<Suit>) -> usize {
    (1..cards.len())
        .fold(0, |best, i| std::hint::select_unpredictable(cards[i].beats(cards[best], trump), i, best))
}
