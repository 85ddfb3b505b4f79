//! What a card does, as far as its player can be sure. Reasons are made of these facts and of the estimates.

use whist_rules::{Card, CardSet, Play, Rank, Seat, Suit, View};

use crate::situation::{OpenTrick, Situation, above, below, bottom, top};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The side takes the trick however the unseen cards lie, and did not before this card.
    MakesSure,
    MakesSureCheaply,
    /// So would this lower card.
    Overpays(Card),
    WinsUnlessTrumped,
    Trumps,
    Beats(Card),
    OvertakesPartner(Card),
    UnderPartner(Card),
    /// The opponents now take the trick, though it could have been contested.
    Concedes,
    HoldsBack(Card),
    CannotBeat(Card),
    SpentInVain,
    ThrowsMaster,
    Unguards(Card),
    KeepsMaster(Card),
    PartnerIsVoid,
    OpponentIsVoid,
    /// With the number still out.
    DrawsTrumps(usize),
    ReturnsPartnersSuit,
    OpponentsSuit,
    ForcesOut(Card),
    LongestSuit,
    ShortestSuit,
    EmptiesSuit,
    CanBeBeaten(Card),
    LeadsAwayFrom(Card),
    Ducks(Card),
    DucksHighest(Card),
    /// This higher card would not have taken the trick either.
    DucksTooLow(Card),
    ShedsOnOwnTrick,
    KeepsOnOwnTrick(Card),
    LowestOnOffer,
    ShedsHighest,
    /// Every card of its suit that is still out is higher.
    LeadsLowest,
    ThrowsLowest,
    KeepsLow(Card),
}

/// What speaks for a card and against it, the most telling first.
#[derive(Default)]
pub struct Case {
    pub merits: Vec<Fact>,
    pub drawbacks: Vec<Fact>,
}

impl Case {
    pub fn of(view: &View, card: Card) -> Case {
        let situation = Situation::of(view);
        let equals = situation.equals(card);
        let mine = situation.hand.in_suit(card.suit());
        let (higher, lower) = (above(mine - equals, card), below(mine - equals, card));
        let out = situation.out.in_suit(card.suit());
        let look = Look { view, situation, card, equals, mine, higher, lower, out };
        let mut case = Case::default();
        match (situation.play, situation.trick) {
            (Play::High, None) => look.high_lead(&mut case),
            (Play::Low, None) => look.low_lead(&mut case),
            (Play::High, Some(trick)) => look.high_follow(trick, &mut case),
            (Play::Low, Some(trick)) if card.suit() == trick.led => look.low_follow(trick, &mut case),
            (Play::Low, Some(_)) => look.low_discard(&mut case),
        }
        case
    }

    fn merit(&mut self, holds: bool, fact: impl Into<Option<Fact>>) {
        self.merits.extend(fact.into().filter(|_| holds));
    }

    fn drawback(&mut self, holds: bool, fact: impl Into<Option<Fact>>) {
        self.drawbacks.extend(fact.into().filter(|_| holds));
    }
}

/// One card in its position. The sets are all of its suit.
struct Look<'a> {
    view: &'a View,
    situation: Situation,
    card: Card,
    equals: CardSet,
    mine: CardSet,
    higher: CardSet,
    lower: CardSet,
    out: CardSet,
}

impl Look<'_> {
    /// Whether no opponent who has yet to play could beat `best`, whatever they hold.
    fn is_safe(&self, best: Card) -> bool {
        let Situation { seat, trump, trick, .. } = self.situation;
        let played = trick.map_or(0, |trick| usize::from(trick.played));
        let to_come = [1, 3].into_iter().filter(|steps| played + steps < 4).map(|steps| seat.after(steps));
        !to_come.flat_map(|seat| self.situation.may_hold(seat)).any(|rival| rival.beats(best, trump))
    }

    /// Whether `seat` has failed to follow the card's suit.
    fn is_void(&self, seat: Seat) -> bool {
        self.situation.ruled_out[seat].contains(self.card)
    }

    fn first_to_lead_suit(&self) -> Option<Seat> {
        let mut tricks = self.view.plays()?.tricks();
        tricks.find(|trick| trick.cards[0].suit() == self.card.suit()).map(|trick| trick.leader)
    }

    fn other_lengths(&self) -> impl Iterator<Item = usize> {
        let others = Suit::ALL.into_iter().filter(|&suit| suit != self.card.suit());
        others.map(|suit| self.situation.hand.in_suit(suit).len())
    }

    fn high_lead(&self, case: &mut Case) {
        let Look { situation, card, mine, out, .. } = *self;
        let (seat, suit) = (situation.seat, card.suit());
        let (rivals, is_trump) = (above(out, card), Some(suit) == situation.trump);
        let may_be_trumped = !is_trump && situation.opponents_may_ruff(suit);
        let first_leader = self.first_to_lead_suit();
        case.merit(self.is_safe(card), Fact::MakesSure);
        case.merit(rivals.is_empty() && !self.is_safe(card) && !may_be_trumped, Fact::WinsUnlessTrumped);
        case.merit(
            self.is_void(seat.partner()) && situation.may_ruff(seat.partner(), suit),
            Fact::PartnerIsVoid,
        );
        case.merit(is_trump && !out.is_empty(), Fact::DrawsTrumps(out.len()));
        case.merit(first_leader == Some(seat.partner()), Fact::ReturnsPartnersSuit);
        case.merit(self.equals.len() > 1 && rivals.len() == 1, top(rivals).map(Fact::ForcesOut));
        case.merit(
            mine.len() == 1 && !is_trump && !situation.trumps(situation.hand).is_empty(),
            Fact::EmptiesSuit,
        );
        case.merit(
            mine.len() >= 3 && self.other_lengths().all(|other| other <= mine.len()),
            Fact::LongestSuit,
        );

        let is_honour = |card: &Card| card.rank() >= Rank::JACK;
        let opponent_is_void = self.is_void(seat.left()) || self.is_void(seat.right());
        case.drawback(may_be_trumped && opponent_is_void, Fact::OpponentIsVoid);
        case.drawback(is_honour(&card) && !self.is_safe(card), top(rivals).map(Fact::CanBeBeaten));
        case.drawback(first_leader.is_some_and(|leader| leader.side() != seat.side()), Fact::OpponentsSuit);
        case.drawback(true, top(self.higher).filter(is_honour).map(Fact::LeadsAwayFrom));
    }

    fn high_follow(&self, trick: OpenTrick, case: &mut Case) {
        let Look { situation, card, .. } = *self;
        let beating = situation.beating(trick);
        let partners = situation.partner_is_winning(trick);
        let already_safe = partners && self.is_safe(trick.best);
        if beating.contains(card) {
            let sure = self.is_safe(card) && !already_safe;
            let cheaper = (self.lower & beating).into_iter().find(|&lower| self.is_safe(lower));
            case.merit(sure && cheaper.is_none() && !self.higher.is_empty(), Fact::MakesSureCheaply);
            case.merit(sure, Fact::MakesSure);
            case.merit(!partners && card.suit() != trick.led, Fact::Trumps);
            case.merit(!partners, Fact::Beats(trick.best));
            case.drawback(partners, Fact::OvertakesPartner(trick.best));
            case.drawback(sure, cheaper.map(Fact::Overpays));
            case.drawback(!self.is_safe(card), top(above(self.out, card)).map(Fact::CanBeBeaten));
            return;
        }
        let follows = card.suit() == trick.led;
        let is_cheapest = self.lower.is_empty();
        case.merit(
            partners && is_cheapest && (follows || !beating.is_empty()),
            Fact::UnderPartner(trick.best),
        );
        case.merit(!partners && is_cheapest, top(beating).map(Fact::HoldsBack));
        case.merit(!partners && is_cheapest && follows && beating.is_empty(), Fact::CannotBeat(trick.best));
        case.drawback(!partners && !beating.is_empty() && trick.played >= 2, Fact::Concedes);
        if !follows {
            self.high_discard(case);
        }
        case.drawback(!is_cheapest, Fact::SpentInVain);
    }

    fn high_discard(&self, case: &mut Case) {
        let Look { situation, card, mine, out, .. } = *self;
        let is_master = above(out, card).is_empty();
        let masters = Suit::ALL.into_iter().flat_map(|suit| situation.masters(suit)).collect::<CardSet>();
        // A card with two above it needs two small ones to outlast them.
        let guarded =
            top(self.higher).filter(|&best| above(out, best).len() == mine.len() - 1 && mine.len() <= 4);
        case.merit(
            mine.len() == 1 && !is_master && !situation.trumps(situation.hand - mine).is_empty(),
            Fact::EmptiesSuit,
        );
        case.merit(!is_master, masters.highest().map(Fact::KeepsMaster));
        case.drawback(is_master, Fact::ThrowsMaster);
        case.drawback(true, guarded.map(Fact::Unguards));
    }

    fn low_lead(&self, case: &mut Case) {
        let Look { situation, card, mine, out, .. } = *self;
        let seat = situation.seat;
        let sure = self.is_safe(card);
        case.merit(!out.is_empty() && below(out, card).is_empty() && !sure, Fact::LeadsLowest);
        case.merit(mine.len() == 1 && !out.is_empty(), Fact::EmptiesSuit);
        case.merit(self.is_void(seat.partner()) && !sure, Fact::PartnerIsVoid);
        case.merit(!out.is_empty(), bottom(self.lower).map(Fact::KeepsLow));
        case.merit(
            self.other_lengths().all(|other| other == 0 || other > mine.len()) && mine != situation.hand,
            Fact::ShortestSuit,
        );
        case.drawback(sure, Fact::MakesSure);
        case.drawback(self.is_void(seat.left()) || self.is_void(seat.right()), Fact::OpponentIsVoid);
    }

    fn low_follow(&self, trick: OpenTrick, case: &mut Case) {
        let Look { situation, card, mine, .. } = *self;
        let beating = situation.beating(trick);
        let partners = situation.partner_is_winning(trick);
        let is_ours = |card| {
            if beating.contains(card) { self.is_safe(card) } else { partners && self.is_safe(trick.best) }
        };
        if mine.into_iter().all(is_ours) {
            case.merit(self.higher.is_empty(), Fact::ShedsOnOwnTrick);
            case.drawback(true, top(self.higher).map(Fact::KeepsOnOwnTrick));
        } else if beating.contains(card) {
            case.merit(beating == mine && self.lower.is_empty(), Fact::LowestOnOffer);
            case.drawback(is_ours(card), Fact::MakesSure);
            case.drawback(beating != mine, Fact::Beats(trick.best));
        } else {
            let higher_duck = top(self.higher - beating);
            case.merit(higher_duck.is_none() && !self.lower.is_empty(), Fact::DucksHighest(trick.best));
            case.merit(true, Fact::Ducks(trick.best));
            case.drawback(true, higher_duck.map(Fact::DucksTooLow));
        }
        case.merit(true, bottom(self.lower).map(Fact::KeepsLow));
    }

    fn low_discard(&self, case: &mut Case) {
        let Look { card, mine, out, .. } = *self;
        let could_win = !below(out, card).is_empty();
        case.merit(could_win && above(out, card).is_empty(), Fact::ThrowsMaster);
        case.merit(mine.len() == 1 && !out.is_empty(), Fact::EmptiesSuit);
        case.merit(could_win && self.higher.is_empty(), Fact::ShedsHighest);
        case.drawback(!could_win && !out.is_empty(), Fact::ThrowsLowest);
        case.drawback(true, top(self.higher).map(Fact::DucksTooLow));
    }
}
