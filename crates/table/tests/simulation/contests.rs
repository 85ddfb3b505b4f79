//! Daily deals and challenges, under the same troubles as any match.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use whist_rules::{Call, Seat};
use whist_table::{
    Computers, Day, MatchId, Player, PlayerId, TableKind,
    challenge::Challenge,
    daily::{self, Daily},
    log::{Contest, Event},
    open::{Opened, Opener, Wish},
    protocol::Action,
    session::{Input, Time},
};

use crate::world::{World, short_rules};

pub fn open(player: &Player, time: Time, rng: &mut ChaCha8Rng) -> Opened {
    let challenge = rng.random_bool(0.5).then(|| challenge(player, rng));
    let daily = Daily::of("", Day(rng.random_range(0..30_000)));
    let opener = Opener { id: MatchId(1), invitation: None, at: time.wall, rng };
    match challenge {
        Some(challenge) => opener.challenge(player, &challenge, "link", None).unwrap(),
        None => opener.daily(player, &daily).unwrap(),
    }
}

/// A hand played at random, as it arrives in a link.
fn challenge(sender: &Player, rng: &mut ChaCha8Rng) -> Challenge {
    let wish = Wish::once(TableKind::Computer, short_rules(rng), Computers::default(), false);
    let mut table =
        Opener { id: MatchId(2), invitation: None, at: 0, rng }.hosted(sender, wish).unwrap().table;
    while let Some(seat) = Seat::ALL.into_iter().find(|&seat| table.hand().unwrap().awaits(seat)) {
        let view = table.hand().unwrap().view(seat);
        let call = if rng.random_ratio(1, 4) { Call::Grand } else { Call::Low };
        let event = match view.legal_cards().choose(rng) {
            Some(card) => Event::Played { seat, card, command: None },
            None => Event::Bid { seat, bid: view.plain_bid(call), command: None },
        };
        table = table.after(&[event], 0).unwrap();
    }
    let challenge = Challenge::of(&table, 1, sender.id, Day(0)).unwrap();
    let mut code = challenge.code();
    assert_eq!(Challenge::from_code(&code).as_ref(), Ok(&challenge));
    code.remove(rng.random_range(0..code.len()));
    assert!(Challenge::from_code(&code).is_err());
    challenge
}

impl World {
    /// The person at the table turns out to be `player`.
    pub fn sign_in(&mut self, player: PlayerId) {
        let guest = self.store.table.host.unwrap();
        self.tell(0, Input::Ask { ticket: 0, player: guest, action: Action::SignIn { player } });
    }

    pub fn check_contest(&mut self, events: &[Event]) {
        let table = self.store.table.clone();
        let (seat, player) = table.people().next().unwrap();
        for event in events {
            match *event {
                Event::Bid { seat: by, command, .. } | Event::Played { seat: by, command, .. } => {
                    assert_eq!(command.is_some(), by == seat, "a computer played for the person")
                }
                Event::Hinted { .. } | Event::TookBack { .. } | Event::Closed => {
                    panic!("{event:?} at a contest")
                }
                Event::SignedIn { .. } => self.count("sign-ins"),
                _ => {}
            }
        }
        let deals: Vec<_> = table.finished_hands().iter().map(|hand| hand.dealing()).collect();
        assert_eq!(table.players_of_hand(0)[seat].as_ref().and_then(|it| it.person()), Some(player));
        if let Some(Contest::Challenge { sent, .. }) = &table.opening.contest {
            assert_eq!(deals, [sent.dealing()]);
            self.count("challenges finished");
        } else {
            assert!(deals.len() == daily::HANDS && deals == table.opening.deals);
            self.count("daily deals finished");
        }
    }
}
