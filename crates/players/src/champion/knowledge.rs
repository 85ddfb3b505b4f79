//! Turns a seat's view into bitboards.

use whist_rules::{Bid, Call, Contract, GrandLead, MinnesotaRules, Play, RevealFrom, Seat, Suit, View};

use super::features::BidSetting;
use super::seen::{NONE, PlayKind, Seen};

/// A card that was played, and what had been seen before it.
#[derive(Clone, Copy)]
pub struct PlayedCard {
    pub seen: Seen,
    pub card: u8,
}

/// What the player on turn knows.
pub struct Knowledge {
    pub contract: Contract,
    pub seen: Seen,
    pub hand: u64,
    pub moves: Vec<PlayedCard>,
    /// The cards that each seat has played.
    pub played: [u64; 4],
}

impl Knowledge {
    pub fn on_turn(view: &View) -> Option<Self> {
        let plays = view.plays().filter(|plays| plays.to_play() == Some(view.seat))?;
        let contract = plays.contract();
        let mut seen = opening(contract);
        for seat in Seat::ALL {
            let turned = view.public.turned.filter(|_| seat == view.public.dealer);
            if let Some(card) = view.public.shown[seat].and_then(Bid::card).or(turned) {
                seen.show(seat.index(), card.index() as u8);
            }
            match view.public.shown[seat].zip(view.rules.minnesota()).map(|(bid, rules)| rules.call_of(bid)) {
                Some(Call::Grand) => seen.grander = seat.index() as u8,
                Some(Call::Low) => seen.low_bids |= 1 << seat.index(),
                None => {}
            }
        }
        let mut moves = Vec::with_capacity(plays.cards().len());
        let mut played = [0; 4];
        for card in plays.cards().iter().map(|card| card.index() as u8) {
            moves.push(PlayedCard { seen, card });
            played[seen.seat()] |= 1 << card;
            seen.play(card);
        }
        Some(Self { contract, seen, hand: view.hand.bits(), moves, played })
    }
}

/// What has been seen before the first lead, with no bids shown.
pub fn opening(contract: Contract) -> Seen {
    let game = match (contract.play, contract.trump) {
        (Play::Low, _) => PlayKind::Low,
        (Play::High, None) => PlayKind::High,
        (Play::High, Some(_)) => PlayKind::Trumps,
    };
    Seen::new(game, contract.trump.map(Suit::index).map_or(NONE, |suit| suit as u8), contract.leader.index())
}

pub fn bid_setting(rules: &MinnesotaRules, dealer: Seat, seat: Seat) -> BidSetting {
    BidSetting {
        order: (4 + seat.index() - rules.reveal_order(dealer)[0].index()) % 4,
        dealer_first: rules.reveal_from == RevealFrom::Dealer,
        right_leads: rules.grand_lead == GrandLead::Right,
        set_doubles: rules.set_points > 1,
    }
}
