use crate::{
    Bid, BySeat, BySide, Call, Card, CardSet, Contract, Dealing, Game, GrandLead, HandScore, Illegal,
    MinnesotaRules, Outcome, Play, Plays, Rules, Score, Seat, View,
};

/// What anyone standing by the table knows of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicHand {
    pub dealer: Seat,
    /// Who has laid a bid.
    pub laid: BySeat<bool>,
    /// The bids that were turned over.
    pub shown: BySeat<Option<Bid>>,
    pub turned: Option<Card>,
    /// `None` during the bidding.
    pub plays: Option<Plays>,
}

/// One hand, with every card known. Never give it to a player: see [`Hand::view`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    rules: Rules,
    before: Score,
    dealing: Dealing,
    held: BySeat<CardSet>,
    bids: BySeat<Option<Bid>>,
    public: PublicHand,
}

impl Hand {
    /// A fresh hand, dealt when the match stands at `before`.
    pub fn new(rules: Rules, before: Score, dealer: Seat, dealing: Dealing) -> Result<Hand, Illegal> {
        let Dealing { deal, turned } = dealing;
        match (rules.turns_a_card(), turned) {
            (true, None) => return Err(Illegal::TurnedMissing),
            (false, Some(_)) => return Err(Illegal::TurnedUnwanted),
            (true, Some(card)) if !deal[dealer].contains(card) => {
                return Err(Illegal::TurnedNotDealers(card));
            }
            _ => {}
        }
        let with =
            |trump| Plays::new(Contract { play: Play::High, grander: None, trump, leader: dealer.left() });
        let plays = match rules.game() {
            Game::Minnesota(_) => None,
            Game::Rotating { trumps, .. } => Some(with(trumps.after(before.hands))),
            _ => Some(with(turned.map(Card::suit))),
        };
        let public = PublicHand { dealer, laid: BySeat::default(), shown: BySeat::default(), turned, plays };
        Ok(Hand { rules, before, dealing, held: deal.hands(), bids: BySeat::default(), public })
    }

    /// Lays one bid. The fourth turns them over.
    pub fn bid(&mut self, seat: Seat, bid: Bid) -> Result<(), Illegal> {
        let rules = self.bidding_rules()?;
        self.check_bid(&rules, seat, bid)?;
        self.bids[seat] = Some(bid);
        self.public.laid[seat] = true;
        if self.public.laid.0 == [true; 4] {
            self.turn_over(&rules, self.bids)?;
        }
        Ok(())
    }

    /// Settles the bidding in one step. Bids that are never turned over may be missing.
    pub fn bid_all(&mut self, bids: BySeat<Option<Bid>>) -> Result<(), Illegal> {
        let rules = self.bidding_rules()?;
        for (seat, bid) in bids.iter() {
            bid.map_or(Ok(()), |bid| self.check_bid(&rules, seat, bid))?;
        }
        self.turn_over(&rules, bids)
    }

    fn bidding_rules(&self) -> Result<MinnesotaRules, Illegal> {
        let rules = self.rules.minnesota().ok_or(Illegal::NoBidding)?;
        if self.public.plays.is_some() { Err(Illegal::BiddingOver) } else { Ok(rules) }
    }

    fn check_bid(&self, rules: &MinnesotaRules, seat: Seat, bid: Bid) -> Result<(), Illegal> {
        match bid {
            _ if self.public.laid[seat] => Err(Illegal::AlreadyBid(seat)),
            Bid::Card(card) if !self.held[seat].contains(card) => Err(Illegal::NotHeld { seat, card }),
            Bid::Marker(call) if rules.plain_bid(self.held[seat], call) != bid => {
                Err(Illegal::MarkerUnneeded { seat, colour: rules.colour_of(call) })
            }
            _ => Ok(()),
        }
    }

    fn turn_over(&mut self, rules: &MinnesotaRules, bids: BySeat<Option<Bid>>) -> Result<(), Illegal> {
        let dealer = self.public.dealer;
        let mut shown = BySeat::default();
        let mut contract = Contract { play: Play::Low, grander: None, trump: None, leader: dealer.left() };
        for seat in rules.reveal_order(dealer) {
            let bid = bids[seat].ok_or(Illegal::BidMissing(seat))?;
            shown[seat] = Some(bid);
            if rules.call_of(bid) == Call::Grand {
                let leader = if rules.grand_lead == GrandLead::Left { seat.left() } else { seat.right() };
                contract = Contract { play: Play::High, grander: Some(seat), trump: None, leader };
                break;
            }
        }
        self.bids = bids;
        self.public =
            PublicHand { laid: BySeat([true; 4]), shown, plays: Some(Plays::new(contract)), ..self.public };
        Ok(())
    }

    #[inline]
    pub fn play(&mut self, seat: Seat, card: Card) -> Result<(), Illegal> {
        let plays = self.public.plays.as_mut().ok_or(Illegal::StillBidding)?;
        let due = plays.to_play().ok_or(Illegal::NoHand)?;
        if seat != due {
            return Err(Illegal::OutOfTurn { seat, due });
        }
        if !self.held[seat].playable(plays.led()).contains(card) {
            return Err(match plays.led() {
                Some(led) if self.held[seat].contains(card) => Illegal::MustFollow { seat, card, led },
                _ => Illegal::NotHeld { seat, card },
            });
        }
        self.held[seat].remove(card);
        plays.push(card);
        Ok(())
    }

    /// `None` during the bidding and once the hand is over.
    #[inline]
    pub fn to_play(&self) -> Option<Seat> {
        self.public.plays.as_ref()?.to_play()
    }

    /// Whether the hand waits for a bid or a card from `seat`.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.public.plays.as_ref().map_or(!self.public.laid[seat], |plays| plays.to_play() == Some(seat))
    }

    /// The cards open to the seat on turn.
    #[inline]
    pub fn legal_cards(&self) -> CardSet {
        let Some(plays) = &self.public.plays else { return CardSet::EMPTY };
        plays.to_play().map_or(CardSet::EMPTY, |seat| self.held[seat].playable(plays.led()))
    }

    pub fn is_over(&self) -> bool {
        self.public.plays.as_ref().is_some_and(Plays::is_over)
    }

    /// All that `seat` may know.
    pub fn view(&self, seat: Seat) -> View {
        let (hand, bid) = (self.held[seat], self.bids[seat]);
        View { rules: self.rules, score: self.before, seat, hand, bid, public: self.public }
    }

    /// The hand as it stood after its first `cards` cards.
    pub fn rewound(&self, cards: usize) -> Hand {
        let plays = self.public.plays.map(|plays| plays.first(cards));
        let played = plays.map_or(CardSet::EMPTY, |plays| plays.played());
        let held = self.dealing.deal.hands().map(|hand| hand - played);
        Hand { held, public: PublicHand { plays, ..self.public }, ..*self }
    }

    /// The hand as it was dealt, before any bid.
    pub fn as_dealt(&self) -> Hand {
        Hand::new(self.rules, self.before, self.public.dealer, self.dealing).expect("it was dealt once")
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let plays = self.public.plays.as_ref().filter(|plays| plays.is_over())?;
        let honours = self.rules.honours(plays.contract().trump);
        let mut holdings = BySide::<CardSet>::default();
        match self.rules.game() {
            Game::Short => {
                Seat::ALL.into_iter().for_each(|seat| holdings[seat.side()] |= self.dealing.deal[seat])
            }
            Game::Robber => {
                plays
                    .tricks()
                    .for_each(|trick| holdings[trick.winner.side()] |= trick.cards.into_iter().collect());
            }
            _ => {}
        }
        let honours = holdings.map(|cards| (cards & honours).len() as u8);
        Some(Outcome { contract: plays.contract(), tricks: plays.taken(), honours })
    }

    /// The points of a finished hand, and the match's score after it.
    pub fn score(&self) -> Option<HandScore> {
        self.outcome().map(|outcome| self.before.after(&self.rules, &outcome))
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn score_before(&self) -> Score {
        self.before
    }

    pub fn dealing(&self) -> Dealing {
        self.dealing
    }

    /// The cards not yet played.
    pub fn held(&self) -> BySeat<CardSet> {
        self.held
    }

    /// Every bid, turned over or not.
    pub fn bids(&self) -> BySeat<Option<Bid>> {
        self.bids
    }

    pub fn public(&self) -> &PublicHand {
        &self.public
    }
}
