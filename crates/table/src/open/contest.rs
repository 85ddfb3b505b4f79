//! Opening the tables at which several people meet the same cards.

use rand::CryptoRng;
use whist_rules::{BySeat, HandRecord, Salt};

use super::{Opened, Opener};
use crate::{
    Computers, Occupant, Player, PlayerId, Refusal,
    challenge::Challenge,
    daily::{self, Daily},
    log::{Contest, Event, Opening},
    seating,
};

/// For the seats that people had, in this order, so that everyone who takes a challenge meets the same.
pub(super) const SUBSTITUTES: [&str; 3] = ["otto", "lumi", "tilda"];

impl<R: CryptoRng> Opener<'_, R> {
    pub fn daily(mut self, player: &Player, daily: &Daily) -> Result<Opened, Refusal> {
        let [left, partner, right] = daily.company.map(|id| Some(id.into()));
        let opening = Opening {
            contest: Some(Contest::Daily),
            day: Some(daily.day),
            deals: daily.deals.into(),
            secret: Some(daily.secret),
            one_deal: false,
            ..self.opening_for_chosen_deal(Daily::rules(), Computers { level: None, partner, left, right })
        };
        let first = seating::dealt(daily.deals[0], false, self.rng);
        self.alone(opening, player, daily::SEAT, daily.dealer, [first])
    }

    /// `link` is what follows `/challenge/` in its address, and `sender` is who sent it, if this host knows them.
    pub fn challenge(
        mut self,
        player: &Player,
        challenge: &Challenge,
        link: &str,
        sender: Option<PlayerId>,
    ) -> Result<Opened, Refusal> {
        let sent = challenge.sent();
        let contest =
            Contest::Challenge { link: link.into(), origin: challenge.origin, sent: Box::new(sent.clone()) };
        let opening = self.opening_for_challenge(challenge, contest);
        let earlier = self.inherited(challenge, challenge.hands.len() - 1, sender);
        let dealt = seating::dealt(sent.dealing(), true, self.rng);
        self.alone(opening, player, challenge.seat, sent.dealer, earlier.into_iter().chain([dealt]))
    }

    /// A closed table that holds the sender's play, so that it has a replay and a review on this host.
    pub fn copy_of_sent(
        mut self,
        player: &Player,
        challenge: &Challenge,
        link: &str,
        sender: Option<PlayerId>,
    ) -> Result<Opened, Refusal> {
        let opening = self.opening_for_challenge(challenge, Contest::Sent { link: link.into() });
        let hands = self.inherited(challenge, challenge.hands.len(), sender);
        let dealer = challenge.sent().dealer;
        self.alone(opening, player, challenge.seat, dealer, hands.into_iter().chain([Event::Closed]))
    }

    fn opening_for_challenge(&mut self, challenge: &Challenge, contest: Contest) -> Opening {
        let is_free = |id: &&str| challenge.computers.0.iter().flatten().all(|seated| seated != id);
        let mut free = SUBSTITUTES.into_iter().filter(is_free).map(String::from);
        let seat = challenge.seat;
        let [partner, left, right] = [seat.partner(), seat.left(), seat.right()]
            .map(|seat| challenge.computers[seat].clone().or_else(|| free.next()));
        Opening {
            contest: Some(contest),
            secret: Some(challenge.secret),
            sender: Some(challenge.sender().into()),
            ..self.opening_for_chosen_deal(challenge.rules, Computers { level: None, partner, left, right })
        }
    }

    /// The first `count` hands, under the names of those who played the last.
    fn inherited(&mut self, challenge: &Challenge, count: usize, sender: Option<PlayerId>) -> Option<Event> {
        let players = BySeat::from_fn(|seat| {
            match challenge.computers[seat].as_deref().and_then(whist_players::character) {
                _ if seat == challenge.seat => Occupant::Person(sender.unwrap_or(PlayerId::SENDER)),
                Some(character) => Occupant::computer(character),
                None => Occupant::Person(PlayerId::elsewhere(seat)),
            }
        });
        let salted = |hand: &HandRecord| HandRecord { salt: Some(Salt::random(self.rng)), ..hand.clone() };
        let hands = challenge.hands[..count].iter().map(salted).collect();
        (count > 0).then(|| Event::Inherited { hands, players: vec![players; count] })
    }
}
