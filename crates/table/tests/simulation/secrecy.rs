//! Swap cards that someone has not seen, and nothing that they are sent may change.

use rand::{Rng, RngExt, seq::IndexedRandom};
use serde_json::{Value, json};
use whist_rules::{Bid, CardSet, Deal, Seat};
use whist_table::{
    Table,
    log::{self, Event, StoredStep},
    protocol::Action,
};

use crate::{node::Store, world::World};

/// The same log with two cards swapped that `viewer` has not seen, and with other unturned bids. `None` if
/// that story would break the rules.
fn twin(store: &Store, viewer: Option<Seat>, rng: &mut impl Rng) -> Option<(Vec<StoredStep>, Table)> {
    let hand = store.table.hand()?;
    let public = hand.public();
    let others: Vec<_> = Seat::ALL.into_iter().filter(|&seat| Some(seat) != viewer).collect();
    let seen: CardSet =
        public.shown.0.iter().flatten().filter_map(|bid| bid.card()).chain(public.turned).collect();
    let mut hands = hand.dealing().deal.hands();
    let [a, b] = others.sample_array(rng)?;
    let swapped: CardSet =
        [a, b].into_iter().map(|seat| (hand.held()[seat] - seen).choose(rng)).collect::<Option<_>>()?;
    for seat in [a, b] {
        hands[seat] = (hands[seat] | swapped) - (hands[seat] & swapped);
    }
    let mut steps = store.log.clone();
    for step in steps.iter_mut().rev() {
        let (mut events, mut is_deal) = (log::decode(&step.body).unwrap(), false);
        for event in &mut events {
            match event {
                Event::Dealt { dealing, .. } => (dealing.deal, is_deal) = (Deal::new(hands).unwrap(), true),
                Event::Bid { seat, bid, .. } if public.shown[*seat].is_none() && Some(*seat) != viewer => {
                    *bid = Bid::Card(hands[*seat].choose(rng)?);
                }
                _ => {}
            }
        }
        step.body = log::encode(&events);
        if is_deal {
            break;
        }
    }
    let table = Table::from_log(store.table.id, &steps).ok()?;
    Some((steps, table))
}

impl World {
    pub fn compare_with_twin(&mut self, page: usize) {
        let (table, player) = (&self.store.table, self.pages[page].player);
        let viewer = player.and_then(|player| table.seat_of(player));
        let Some((steps, twin)) = twin(&self.store, viewer, &mut self.rng) else { return };
        assert_ne!(twin.hand(), table.hand());
        assert_eq!(json!(twin.record()), json!(table.record()));

        // A refusal must not tell who holds a card.
        let card = table.hand().unwrap().view(viewer.unwrap_or(Seat::North)).unseen().choose(&mut self.rng);
        let probes =
            card.into_iter().flat_map(|card| [Action::Play { card }, Action::Bid { bid: Bid::Card(card) }]);
        let commands: Vec<_> = probes
            .chain([Action::Hint])
            .map(|action| whist_table::protocol::Command {
                id: self.rng.random(),
                position: table.position,
                action,
            })
            .collect();
        let [real, swapped] = [&self.store.log, &steps].map(|log| {
            let (_, mut heard) = self.hear_afresh(log, player, &commands);
            // The salted hash of the deal is the one exception.
            for hash in heard.iter_mut().filter_map(|message| message.pointer_mut("/now/hand/hash")) {
                *hash = Value::Null;
            }
            heard
        });
        assert_eq!(real, swapped);
        self.count("twins compared");
    }
}
