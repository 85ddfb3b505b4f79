//! The habits that the cast's descriptions speak of, in hands where tricks are wanted.

use whist_rules::{Card, CardSet, Play, Plays, Rank, Suit, View};

/// The cards that would show a habit at a turn.
type Showing = fn(&Turn) -> Option<CardSet>;

pub struct Habit {
    pub name: &'static str,
    showing: Showing,
}

impl Habit {
    /// Of the turns at which it could go either way, the percentage of `choices` that show the habit.
    pub fn percentage(&self, views: &[View], choices: &[CardSet]) -> f64 {
        super::percentage(views.iter().zip(choices).filter_map(|(view, &choice)| {
            let plays = view.plays().filter(|plays| plays.contract().play == Play::High)?;
            let showing = (self.showing)(&Turn { view, plays })?;
            let shows = |cards: CardSet| !(cards & showing).is_empty();
            let runs = || view.legal_cards().into_iter().map(|card| super::run_of(view, card));
            (runs().any(shows) && !runs().all(shows)).then(|| shows(choice))
        }))
    }
}

pub const HABITS: [Habit; 10] = [
    Habit {
        name: "Leads a suit's lowest card",
        showing: |turn| turn.leading(turn.holdings().filter_map(|cards| cards.into_iter().min()).collect()),
    },
    Habit {
        name: "Plays a winner that older tricks made",
        showing: |turn| turn.following(1, turn.winners() - turn.winners_on_a_short_memory()),
    },
    Habit {
        name: "Beats an opponent with the highest card",
        showing: |turn| {
            let (winner, _) = turn.plays.winning()?;
            turn.beating().into_iter().max().filter(|_| winner != turn.view.seat.partner()).map(Into::into)
        },
    },
    Habit {
        name: "Leads trumps from four in tricks 1 to 4",
        showing: |turn| {
            let trumps = turn.view.hand - turn.plain();
            turn.leading(trumps).filter(|_| trumps.len() >= 4 && turn.view.hand.len() >= 10)
        },
    },
    Habit {
        name: "Finesses",
        showing: |turn| {
            let beating = turn.following(2, turn.beating())?;
            let has_tenace =
                !(beating & turn.winners()).is_empty() && turn.rivals(turn.plays.winning()?.1) > 1;
            has_tenace.then(|| beating.into_iter().filter(|&card| turn.rivals(card) == 1).collect())
        },
    },
    Habit {
        name: "Returns partner's suit",
        showing: |turn| {
            let led = || turn.plays.by_seat().step_by(4);
            let (_, opening) = led().find(|&(seat, _)| seat == turn.view.seat.partner())?;
            let is_first_chance = led().all(|(seat, _)| seat != turn.view.seat);
            turn.leading(turn.plain().in_suit(opening.suit())).filter(|_| is_first_chance)
        },
    },
    Habit {
        name: "Plays second hand low",
        showing: |turn| turn.following(1, turn.view.legal_cards().into_iter().min()?.into()),
    },
    Habit {
        name: "Plays third hand high",
        showing: |turn| {
            let (winner, _) = turn.plays.winning()?;
            let highest = turn.beating().into_iter().max().filter(|_| winner != turn.view.seat.partner())?;
            turn.following(2, highest.into())
        },
    },
    Habit { name: "Cashes a winner", showing: |turn| turn.leading(turn.winners() & turn.plain()) },
    Habit {
        name: "Discards from the shortest suit",
        showing: |turn| {
            let length = |card: &Card| turn.view.hand.in_suit(card.suit()).len();
            let least = turn.plain().into_iter().map(|card| length(&card)).min()?;
            let shortest = turn.plain().into_iter().filter(|card| length(card) == least).collect();
            turn.view.hand.in_suit(turn.plays.led()?).is_empty().then_some(shortest)
        },
    },
];

struct Turn<'a> {
    view: &'a View,
    plays: &'a Plays,
}

impl Turn<'_> {
    fn leading(&self, cards: CardSet) -> Option<CardSet> {
        self.plays.current().is_empty().then_some(cards)
    }

    /// `cards`, if the seat follows suit after so many others.
    fn following(&self, others: usize, cards: CardSet) -> Option<CardSet> {
        let follows = !self.view.hand.in_suit(self.plays.led()?).is_empty();
        (follows && self.plays.current().len() == others).then_some(cards)
    }

    fn holdings(&self) -> impl Iterator<Item = CardSet> {
        Suit::ALL.into_iter().map(|suit| self.view.hand.in_suit(suit))
    }

    fn plain(&self) -> CardSet {
        self.view.hand.into_iter().filter(|card| Some(card.suit()) != self.plays.contract().trump).collect()
    }

    fn beating(&self) -> CardSet {
        let trump = self.plays.contract().trump;
        let beats = |card: &Card| self.plays.winning().is_none_or(|(_, best)| card.beats(best, trump));
        self.view.legal_cards().into_iter().filter(beats).collect()
    }

    /// How many unseen cards of its suit outrank `card`.
    fn rivals(&self, card: Card) -> usize {
        self.view.unseen().in_suit(card.suit()).at_least(card.rank()).len()
    }

    fn winners(&self) -> CardSet {
        self.beating().into_iter().filter(|&card| self.rivals(card) == 0).collect()
    }

    /// Those that the aces and the last trick are enough to show as winners.
    fn winners_on_a_short_memory(&self) -> CardSet {
        let older: CardSet = self.plays.tricks().rev().skip(1).flat_map(|trick| trick.cards).collect();
        let forgotten = older - older.at_least(Rank::ACE);
        let is_plain = |card: &Card| forgotten.in_suit(card.suit()).at_least(card.rank()).is_empty();
        self.winners().into_iter().filter(is_plain).collect()
    }
}
