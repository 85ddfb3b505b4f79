use crate::{Bid, BySeat, Call, Card, CardSet, Move, Plays, PublicHand, Rank, Redeal, Rules, Score, Seat};

/// All that one seat may know. Clients and computer players get nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub rules: Rules,
    /// The match's score when this hand was dealt.
    pub score: Score,
    pub seat: Seat,
    /// The cards that the seat still holds, with any that it laid as a bid.
    pub hand: CardSet,
    /// The seat's own bid.
    pub bid: Option<Bid>,
    pub public: PublicHand,
}

impl View {
    /// `None` during the bidding.
    pub fn plays(&self) -> Option<&Plays> {
        self.public.plays.as_ref()
    }

    pub fn is_to_bid(&self) -> bool {
        self.plays().is_none() && !self.public.laid[self.seat]
    }

    /// Whether the rules let the seat have the cards dealt again, in place of its bid.
    pub fn may_throw_in(&self) -> bool {
        self.rules.minnesota().is_some_and(|rules| rules.redeal == Redeal::NoAceNoFace)
            && self.is_to_bid()
            && self.hand.at_least(Rank::JACK).is_empty()
    }

    /// The cards that the seat may play now: none unless it is on turn.
    pub fn legal_cards(&self) -> CardSet {
        let on_turn = self.plays().filter(|plays| plays.to_play() == Some(self.seat));
        on_turn.map_or(CardSet::EMPTY, |plays| self.hand.playable(plays.led()))
    }

    /// The bids that the seat may lay now: none unless it has yet to bid.
    pub fn legal_bids(&self) -> Vec<Bid> {
        if !self.is_to_bid() {
            return Vec::new();
        }
        let markers = [Call::Grand, Call::Low].map(|call| self.plain_bid(call));
        self.hand
            .into_iter()
            .map(Bid::Card)
            .chain(markers.into_iter().filter(|bid| bid.card().is_none()))
            .collect()
    }

    pub fn allows(&self, choice: Move) -> bool {
        match choice {
            Move::Bid(bid) => self.legal_bids().contains(&bid),
            Move::Play(card) => self.legal_cards().contains(card),
        }
    }

    /// The lowest card of the call's colour, or the marker if the seat has none.
    pub fn plain_bid(&self, call: Call) -> Bid {
        self.rules.minnesota().map_or(Bid::Marker(call), |rules| rules.plain_bid(self.hand, call))
    }

    /// The cards that the other three seats still hold between them.
    pub fn unseen(&self) -> CardSet {
        CardSet::PACK - self.hand - self.plays().map_or(CardSet::EMPTY, Plays::played)
    }

    /// The unplayed cards that each seat is known to hold: this seat's own, shown bids and the turned card.
    pub fn known(&self) -> BySeat<CardSet> {
        let unseen = self.unseen();
        let mut known = BySeat::from_fn(|seat| {
            let turned = self.public.turned.filter(|_| seat == self.public.dealer);
            let shown: Option<Card> = self.public.shown[seat].and_then(Bid::card);
            turned.into_iter().chain(shown).collect::<CardSet>() & unseen
        });
        known[self.seat] = self.hand;
        known
    }

    /// The cards that each seat cannot hold: suits that it failed to follow, and a shown marker's colour.
    pub fn ruled_out(&self) -> BySeat<CardSet> {
        let mut out = self.public.shown.map(|bid| match (bid, self.rules.minnesota()) {
            (Some(Bid::Marker(call)), Some(rules)) => CardSet::PACK.in_colour(rules.colour_of(call)),
            _ => CardSet::EMPTY,
        });
        let Some(plays) = self.plays() else { return out };
        for (i, (seat, card)) in plays.by_seat().enumerate() {
            let led = plays.cards()[i & !3].suit();
            if card.suit() != led {
                out[seat] |= CardSet::PACK.in_suit(led);
            }
        }
        out
    }
}
