//! The deals of a duplicate night, and who may see them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::{Card, Deal, Game, Seat, Suit};
use whist_table::{Name, Player};

use super::{Night, Round, Score, Table};
use crate::{Club, MemberId};

/// The same at every table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetDeal {
    pub deal: Deal,
    pub dealer: Seat,
    pub turned: Option<Card>,
    pub trump: Option<Suit>,
}

impl Night {
    pub fn set_deal(&self, round: u32, number: u32) -> SetDeal {
        let (mut rng, rules) = (ChaCha8Rng::from_seed(self.deal_seed(round, number)), self.terms.rules);
        let (deal, dealer) = (Deal::random(&mut rng), Seat::North.after(number as usize - 1));
        let turned = deal.hands()[dealer].choose(&mut rng).filter(|_| rules.turns_a_card());
        let trump = match rules.game() {
            Game::Rotating { trumps, .. } => trumps.after(number - 1),
            _ => turned.map(Card::suit),
        };
        SetDeal { deal, dealer, turned, trump }
    }

    /// Whether no table has it still to play. While a match is on screen, a typed result does not prove that.
    pub fn is_played(&self, round: u32, deal: u32) -> bool {
        let Ok(round) = self.round(round) else { return false };
        let has_played = |table: &Table| match table.on_screen() {
            Some(_) if !round.screens_stopped => table.is_reported(Some(deal)),
            _ => table.result(Some(deal)).is_some(),
        };
        (self.finished && round.closed) || round.tables.iter().all(has_played)
    }

    /// The deals whose results may be told. One that a screen has still to play would be a hint.
    pub fn told_deals(&self, round: &Round) -> Vec<Option<u32>> {
        let may_go_on = self.terms.duplicate && !round.screens_stopped;
        let awaits = |table: &Table, deal| table.on_screen().is_some() && table.result(deal).is_none();
        let is_secret = |deal| may_go_on && round.tables.iter().any(|table| awaits(table, deal));
        self.terms.deals().into_iter().filter(|&deal| !is_secret(deal)).collect()
    }

    /// The sum of a table's results that may be told.
    pub fn told_total(&self, round: &Round, table: &Table) -> Option<Score> {
        self.told_deals(round).into_iter().filter_map(|deal| table.result(deal)).reduce(|sum, it| sum + it)
    }

    /// Whether a round's matches on screen may be read: at once, and in duplicate when all its deals are played.
    pub fn has_replays(&self, round: u32) -> bool {
        self.terms.deals().into_iter().flatten().all(|deal| self.is_played(round, deal))
    }

    /// The name under which someone takes part. A namesake counts, since few organisers claim their own name.
    pub fn plays_as(&self, club: &Club, player: &Player) -> Option<MemberId> {
        let namesake = Name::parse(&player.name).ok().and_then(|name| club.named(&name));
        let own = [club.claimed_by(player.id), namesake].map(|member| member.map(|it| it.id));
        let is_own = |id: &MemberId| {
            own.contains(&Some(club.same_as(*id))) || self.picked_by.get(&player.id) == Some(id)
        };
        self.everyone().into_iter().find(is_own)
    }
}
