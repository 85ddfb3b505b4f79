//! Turns a seat's view into bitboards.

use whist_rules::{Bid, Call, Contract, GrandLead, MinnesotaRules, Play, RevealFrom, Seat, Suit, View};

use super::features::BidSetting;
use super::table::{Game, NONE, Table};

/// A card that was played, and the table as its player saw it.
#[derive(Clone, Copy)]
pub struct Move {
    pub table: Table,
    pub card: u8,
}

/// What the player on turn knows.
pub struct Situation {
    pub contract: Contract,
    pub table: Table,
    pub hand: u64,
    pub moves: Vec<Move>,
    /// The cards that each seat has played.
    pub played: [u64; 4],
}

impl Situation {
    pub fn on_turn(view: &View) -> Option<Self> {
        let plays = view.plays().filter(|plays| plays.to_play() == Some(view.seat))?;
        let contract = plays.contract();
        let mut table = opening_table(contract);
        for seat in Seat::ALL {
            let turned = view.public.turned.filter(|_| seat == view.public.dealer);
            if let Some(card) = view.public.shown[seat].and_then(Bid::card).or(turned) {
                table.show(seat.index(), card.index() as u8);
            }
            match view.public.shown[seat].zip(view.rules.minnesota()).map(|(bid, rules)| rules.call_of(bid)) {
                Some(Call::Grand) => table.grander = seat.index() as u8,
                Some(Call::Low) => table.low_bids |= 1 << seat.index(),
                None => {}
            }
        }
        let mut moves = Vec::with_capacity(plays.cards().len());
        let mut played = [0; 4];
        for card in plays.cards().iter().map(|card| card.index() as u8) {
            moves.push(Move { table, card });
            played[table.seat()] |= 1 << card;
            table.play(card);
        }
        Some(Self { contract, table, hand: view.hand.bits(), moves, played })
    }
}

/// The table before the first lead, with no bids shown.
pub fn opening_table(contract: Contract) -> Table {
    let game = match (contract.play, contract.trump) {
        (Play::Low, _) => Game::Low,
        (Play::High, None) => Game::High,
        (Play::High, Some(_)) => Game::Trumps,
    };
    Table::new(game, contract.trump.map(Suit::index).map_or(NONE, |suit| suit as u8), contract.leader.index())
}

pub fn bid_setting(rules: &MinnesotaRules, dealer: Seat, seat: Seat) -> BidSetting {
    BidSetting {
        order: (4 + seat.index() - rules.reveal_order(dealer)[0].index()) % 4,
        dealer_first: rules.reveal_from == RevealFrom::Dealer,
        right_leads: rules.grand_lead == GrandLead::Right,
        set_doubles: rules.set_points > 1,
    }
}
