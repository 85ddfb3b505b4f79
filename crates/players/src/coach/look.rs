//! One card in its position, and what its player can be sure of about it.

use whist_rules::{Card, CardSet, Play, Rank, Seat, Suit, Trick, View};

use crate::situation::{Situation, above, below, bottom, top};

/// The sets are all of the card's suit. Touching cards differ only in `card`.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub view: &'a View,
    pub at: Situation,
    pub card: Card,
    pub suit: Suit,
    /// The card and those that touch it.
    pub run: CardSet,
    pub mine: CardSet,
    /// The seat's cards above the run, and under it.
    pub higher: CardSet,
    pub lower: CardSet,
    /// The other seats' cards: all, those above the card, and those under it.
    pub out: CardSet,
    pub rivals: CardSet,
    pub under: CardSet,
}

/// The card that took the trick.
pub fn taker(trick: &Trick) -> Card {
    trick.cards[(4 + trick.winner.index() - trick.leader.index()) % 4]
}

impl<'a> Look<'a> {
    pub fn at(view: &'a View, card: Card) -> Look<'a> {
        Look::new(view, Situation::of(view), card)
    }

    fn new(view: &'a View, at: Situation, card: Card) -> Look<'a> {
        let suit = card.suit();
        let (run, mine, out) = (at.equals(card), at.hand.in_suit(suit), at.out.in_suit(suit));
        let (higher, lower) = (above(mine - run, card), below(mine - run, card));
        let (rivals, under) = (above(out, card), below(out, card));
        Look { view, at, card, suit, run, mine, higher, lower, out, rivals, under }
    }

    /// Another of the seat's cards.
    pub fn with(&self, card: Card) -> Look<'a> {
        Look::new(self.view, self.at, card)
    }

    /// Every legal card.
    pub fn choices(&self) -> impl Iterator<Item = Look<'a>> + use<'a> {
        let look = *self;
        self.at.legal().into_iter().map(move |card| look.with(card))
    }

    /// The seat's highest card of the suit.
    pub fn head(&self) -> Look<'a> {
        self.with(top(self.mine).unwrap_or(self.card))
    }

    pub fn foot(&self) -> Look<'a> {
        self.with(bottom(self.mine).unwrap_or(self.card))
    }

    pub fn is_high(&self) -> bool {
        self.at.play == Play::High
    }

    /// 0 for the leader, up to 3 for the last player.
    pub fn place(&self) -> u8 {
        self.at.trick.map_or(0, |trick| trick.played)
    }

    pub fn leads(&self) -> bool {
        self.at.trick.is_none()
    }

    pub fn follows(&self) -> bool {
        self.at.trick.is_some_and(|trick| trick.led == self.suit)
    }

    pub fn is_trump(&self) -> bool {
        self.at.trump == Some(self.suit)
    }

    pub fn ruffs(&self) -> bool {
        !self.leads() && !self.follows() && self.is_trump()
    }

    pub fn discards(&self) -> bool {
        !self.leads() && !self.follows() && !self.is_trump()
    }

    pub fn is_top(&self) -> bool {
        self.higher.is_empty()
    }

    pub fn is_bottom(&self) -> bool {
        self.lower.is_empty()
    }

    pub fn is_master(&self) -> bool {
        self.rivals.is_empty()
    }

    /// Whether it is a ten or better, or touches one.
    pub fn is_honour(&self) -> bool {
        !self.run.at_least(Rank::TEN).is_empty()
    }

    /// The card that is winning the trick, or on lead this one.
    pub fn best(&self) -> Card {
        self.at.trick.map_or(self.card, |trick| trick.best)
    }

    /// The legal cards that would take over the trick.
    pub fn beating(&self) -> CardSet {
        self.at.trick.map_or(CardSet::EMPTY, |trick| self.at.beating(trick))
    }

    pub fn beats(&self) -> bool {
        self.beating().contains(self.card)
    }

    pub fn partner_is_winning(&self) -> bool {
        self.at.trick.is_some_and(|trick| self.at.partner_is_winning(trick))
    }

    pub fn they_are_winning(&self) -> bool {
        !self.leads() && !self.partner_is_winning()
    }

    /// The cards of the suit that opponents who have yet to play may beat `card` with.
    pub fn threats(&self, card: Card) -> CardSet {
        above(self.later_opponents(), card)
    }

    fn later_opponents(&self) -> CardSet {
        let steps = [1, 3].into_iter().filter(|steps| usize::from(self.place()) + steps < 4);
        steps.flat_map(|steps| self.at.may_hold(self.at.seat.after(steps))).collect()
    }

    /// Whether the seat's side takes the trick after this card, however the unseen cards lie.
    pub fn is_sure(&self) -> bool {
        let ours = if self.leads() || self.beats() { self.card } else { self.best() };
        (ours == self.card || self.partner_is_winning())
            && !self.later_opponents().into_iter().any(|rival| rival.beats(ours, self.at.trump))
    }

    /// Whether this card takes over the trick and holds it, short of a surprise ruff.
    pub fn wins(&self) -> bool {
        self.beats() && self.at.trick.is_some_and(|trick| self.at.holds(trick, self.card))
    }

    /// The same of partner's card.
    pub fn partner_wins(&self) -> bool {
        self.partner_is_winning() && self.at.trick.is_some_and(|trick| self.at.holds(trick, trick.best))
    }

    /// Whether `seat`, one of the other three, is known to have none of the suit.
    pub fn lacks(&self, seat: Seat) -> bool {
        self.at.may_hold(seat).in_suit(self.suit).is_empty()
    }

    /// How many opponents are known to have none of the suit.
    pub fn opponents_out(&self) -> usize {
        [self.at.seat.left(), self.at.seat.right()].into_iter().filter(|&seat| self.lacks(seat)).count()
    }

    pub fn may_be_ruffed(&self) -> bool {
        !self.is_trump() && self.at.opponents_may_ruff(self.suit)
    }

    pub fn own_trumps(&self) -> usize {
        self.at.trumps(self.at.hand).len()
    }

    pub fn they_may_have_trumps(&self) -> bool {
        !self.at.trumps(self.at.opponents_may_hold()).is_empty()
    }

    fn leaders(&self) -> impl Iterator<Item = Seat> {
        let leads = self.view.plays().into_iter().flat_map(|plays| plays.by_seat().step_by(4));
        leads.filter(|(_, card)| card.suit() == self.suit).map(|(seat, _)| seat)
    }

    /// Who first led the suit.
    pub fn opener(&self) -> Option<Seat> {
        self.leaders().next()
    }

    pub fn is_their_suit(&self) -> bool {
        self.opener().is_some_and(|seat| seat.side() != self.at.seat.side())
    }

    pub fn partner_led_it(&self) -> bool {
        self.leaders().any(|seat| seat == self.at.seat.partner())
    }

    /// Whether partner has thrown a card of the suit away.
    pub fn partner_threw_it(&self) -> bool {
        let Some(plays) = self.view.plays() else { return false };
        plays.by_seat().enumerate().any(|(index, (seat, card))| {
            seat == self.at.seat.partner()
                && card.suit() == self.suit
                && plays.cards()[index & !3].suit() != self.suit
        })
    }

    /// Whether the opponents let the seat's side win a trick in the suit with a card that is under one still out.
    pub fn they_let_it_win(&self) -> bool {
        self.view.plays().into_iter().flat_map(|plays| plays.tricks()).any(|trick| {
            let taker = taker(&trick);
            let is_ours = trick.winner.side() == self.at.seat.side() && trick.winner != trick.leader.right();
            is_ours && trick.cards[0].suit() == self.suit && !above(self.out, taker).is_empty()
        })
    }

    /// Whether the seat has the top card of a plain suit.
    pub fn has_side_winner(&self) -> bool {
        Suit::ALL.into_iter().any(|suit| Some(suit) != self.at.trump && !self.at.masters(suit).is_empty())
    }

    /// The lengths of the suits that the seat holds.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        Suit::ALL.into_iter().map(|suit| self.at.hand.in_suit(suit).len()).filter(|&length| length > 0)
    }

    /// Whether the seat has several, and about half as many as are out or more, so that it may outlast the others.
    pub fn is_long(&self) -> bool {
        self.mine.len() >= 2 && 2 * self.mine.len() > self.out.len() - usize::from(self.out.len() >= 8)
    }

    /// A high card that has just enough cards beside it to outlast those above it, and no more.
    pub fn barely_guarded(&self) -> Option<Card> {
        let is_guarded = |&(own_above, card): &(usize, Card)| {
            let rivals = above(self.out, card).len();
            (1..=3).contains(&rivals) && self.out.len() > rivals && self.mine.len() == own_above + rivals + 1
        };
        self.mine.into_iter().rev().enumerate().take(2).find(is_guarded).map(|(_, card)| card)
    }

    /// A lone high card with one or two above it, and a guard: it does best if another player leads the suit.
    pub fn waiting_honour(&self) -> Option<Card> {
        let best = self.with(top(self.mine - self.at.masters(self.suit))?);
        let is_guarded =
            (1..=2).contains(&best.rivals.len()) && (best.rivals.len() + 1..=4).contains(&self.mine.len());
        (is_guarded && best.run.len() == 1 && best.is_honour() && !best.under.is_empty()).then_some(best.card)
    }

    /// In a low hand, how likely the suit is to win a trick, in hundredths: the worst share of the others' cards
    /// that lie under one of the seat's, once its lower ones have each drawn two.
    pub fn danger(&self) -> usize {
        let risk = |(rounds, card): (usize, Card)| {
            let left = self.out.len().saturating_sub(2 * rounds);
            (100 * below(self.out, card).len().saturating_sub(2 * rounds)).checked_div(left).unwrap_or(0)
        };
        self.mine.into_iter().enumerate().map(risk).max().unwrap_or(0)
    }
}
