use rand::Rng;

use crate::{Bid, BySeat, Card, Deal, Dealing, Hand, Illegal, Rules, Score, Seat, View};

/// A match: its rules, and every hand so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    rules: Rules,
    first_dealer: Seat,
    hands: Vec<Hand>,
    score: Score,
}

impl Match {
    pub fn new(rules: Rules, first_dealer: Seat) -> Match {
        Match { rules, first_dealer, hands: Vec::new(), score: Score::default() }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The score after the last finished hand.
    pub fn score(&self) -> Score {
        self.score
    }

    pub fn is_over(&self) -> bool {
        self.score.winner.is_some()
    }

    /// Every hand dealt. Only the last may be unfinished.
    pub fn hands(&self) -> &[Hand] {
        &self.hands
    }

    pub fn finished_hands(&self) -> &[Hand] {
        &self.hands[..self.score.hands as usize]
    }

    /// The hand dealt last, finished or not.
    pub fn hand(&self) -> Option<&Hand> {
        self.hands.last()
    }

    pub fn next_dealer(&self) -> Seat {
        self.first_dealer.after(self.hands.len())
    }

    /// Shuffles for the next hand.
    pub fn shuffle(&self, rng: &mut impl Rng) -> Dealing {
        self.turn_up(Deal::random(rng), rng)
    }

    /// Turns a card of `deal` for the next hand, where the rules ask for one. In a shuffled pack, each of
    /// the dealer's cards is as likely to come last as any other.
    pub fn turn_up(&self, deal: Deal, rng: &mut impl Rng) -> Dealing {
        let turned = if self.rules.turns_a_card() { deal[self.next_dealer()].choose(rng) } else { None };
        Dealing { deal, turned }
    }

    pub fn deal(&mut self, dealing: Dealing) -> Result<(), Illegal> {
        if self.is_over() {
            return Err(Illegal::MatchOver);
        }
        if self.hand().is_some_and(|hand| !hand.is_over()) {
            return Err(Illegal::HandUnfinished);
        }
        self.hands.push(Hand::new(self.rules, self.score, self.next_dealer(), dealing)?);
        Ok(())
    }

    pub fn bid(&mut self, seat: Seat, bid: Bid) -> Result<(), Illegal> {
        self.hand_in_play()?.bid(seat, bid)
    }

    /// Gives up the hand in play without a trace, so that the same dealer deals again.
    pub fn throw_in(&mut self, seat: Seat) -> Result<(), Illegal> {
        if !self.hand_in_play()?.view(seat).may_throw_in() {
            return Err(Illegal::NoRedeal);
        }
        self.hands.pop();
        Ok(())
    }

    /// See [`Hand::bid_all`].
    pub fn bid_all(&mut self, bids: BySeat<Option<Bid>>) -> Result<(), Illegal> {
        self.hand_in_play()?.bid_all(bids)
    }

    /// Plays a card. The 52nd scores the hand.
    #[inline]
    pub fn play(&mut self, seat: Seat, card: Card) -> Result<(), Illegal> {
        let hand = self.hand_in_play()?;
        hand.play(seat, card)?;
        if hand.is_over() {
            self.score = hand.score().expect("the hand is over").after;
        }
        Ok(())
    }

    /// Takes the hand in play back to its first `cards` cards.
    pub fn rewind(&mut self, cards: usize) -> Result<(), Illegal> {
        let hand = self.hand_in_play()?;
        *hand = hand.rewound(cards);
        Ok(())
    }

    #[inline]
    pub fn to_play(&self) -> Option<Seat> {
        self.hand()?.to_play()
    }

    /// All that `seat` may know of the hand dealt last.
    pub fn view(&self, seat: Seat) -> Option<View> {
        self.hand().map(|hand| hand.view(seat))
    }

    #[inline]
    fn hand_in_play(&mut self) -> Result<&mut Hand, Illegal> {
        if self.is_over() {
            return Err(Illegal::MatchOver);
        }
        self.hands.last_mut().filter(|hand| !hand.is_over()).ok_or(Illegal::NoHand)
    }
}
