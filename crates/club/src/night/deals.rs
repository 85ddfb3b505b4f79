//! The deals of a duplicate night, and who may see them.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::{Card, Deal, Game, Seat, Suit};
use whist_table::{Name, Player};

use super::Night;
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

    /// Whether no table has it still to play.
    pub fn is_played(&self, round: u32, deal: u32) -> bool {
        self.round(round).is_ok_and(|round| {
            (self.finished && round.closed) || round.tables.iter().all(|it| it.result(Some(deal)).is_some())
        })
    }

    /// The name under which someone takes part. A namesake counts, since few organisers claim their own name.
    pub fn plays_as(&self, club: &Club, player: &Player) -> Option<MemberId> {
        let namesake = Name::parse(&player.name).ok().and_then(|name| club.named(&name));
        let own = [club.claimed_by(player.id), namesake].map(|member| member.map(|it| it.id));
        let is_own =
            |id: &MemberId| own.contains(&Some(club.same_as(*id))) || self.picks.get(id) == Some(&player.id);
        self.everyone().into_iter().find(is_own)
    }
}
