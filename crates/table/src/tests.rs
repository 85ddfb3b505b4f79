//! The table's pure parts, driven without a store or a clock.

use std::time::Duration;

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whist_players::Strategy;
use whist_rules::{Bid, BySeat, Call, Card, CardSet, Deal, Preset, Seat, View};

use crate::{Effect, MatchId, Occupant, PlayerId, log::{StoredStep, self, Event, Link}, People, Table, duty::{self, Duty}, seating, show, protocol::{Pace, Setup, TableKind}, Speed};
use super::{Thinkers, effects, open};




/// A table with the log that made it.
struct Logged {
    table: Table,
    empty: Table,
    events: Vec<Event>,
    rng: ChaCha8Rng,
}

impl Logged {
    /// Four people, all connected, with the first hand dealt at time 0.
    fn dealt(preset: Preset, kind: TableKind, clock: Option<u16>, seed: u64) -> Logged {
        let setup = Setup { rules: preset.into(), cut_for_partners: false, clock, rated: false, level: None };
        let empty = Table::new(MatchId::random(&mut rand::rng()), open::opening(kind, setup), 0);
        let mut logged =
            Logged { table: empty.clone(), empty, events: Vec::new(), rng: ChaCha8Rng::seed_from_u64(seed) };
        for seat in Seat::ALL {
            logged.add(Event::Seated {
                seat,
                occupant: Some(Occupant::Person(PlayerId(seat.index() as i64 + 10))),
            });
            logged.add(connected(seat));
        }
        seating::start(&logged.table, &mut logged.rng).into_iter().for_each(|event| logged.add(event));
        logged
    }

    fn add(&mut self, event: Event) {
        self.add_at(event, 0);
    }

    fn add_at(&mut self, event: Event, at: i64) {
        self.table = self.table.after(std::slice::from_ref(&event), at).unwrap();
        self.events.push(event);
    }

    /// `None` once the match is over.
    fn random_event(&mut self, command: impl Fn(Seat) -> Option<u32>) -> Option<Event> {
        let (game, rng) = (self.table.game.as_ref().filter(|game| !game.is_over())?, &mut self.rng);
        let hand = game.hand().unwrap();
        let awaited: Vec<_> = Seat::ALL.into_iter().filter(|&seat| hand.awaits(seat)).collect();
        Some(match awaited.choose(rng).map(|&seat| (seat, hand.view(seat))) {
            None => seating::dealt(game.shuffle(rng), false, rng),
            Some((seat, view)) if view.is_to_bid() => {
                let call = if rng.random_ratio(1, 4) { Call::Grand } else { Call::Low };
                Event::Bid { seat, bid: view.plain_bid(call), command: command(seat) }
            }
            Some((seat, view)) => {
                Event::Played { seat, card: view.legal_cards().choose(rng).unwrap(), command: command(seat) }
            }
        })
    }

    /// The same story with two cards swapped that `viewer` has not seen, and with other unturned bids.
    /// `None` if that story would break the rules.
    fn twin(&mut self, viewer: Option<Seat>) -> Option<Table> {
        let hand = self.table.hand().unwrap();
        let public = hand.public();
        let others: Vec<_> = Seat::ALL.into_iter().filter(|&seat| Some(seat) != viewer).collect();
        let seen: CardSet =
            public.shown.0.iter().flatten().filter_map(|bid| bid.card()).chain(public.turned).collect();
        let mut hands = hand.dealing().deal.hands();
        let [a, b] = others.sample_array(&mut self.rng)?;
        let swapped: CardSet = [a, b]
            .into_iter()
            .map(|seat| (hand.held()[seat] - seen).choose(&mut self.rng))
            .collect::<Option<_>>()?;
        for seat in [a, b] {
            hands[seat] = (hands[seat] | swapped) - (hands[seat] & swapped);
        }
        let dealt_at = self.events.iter().rposition(|event| matches!(event, Event::Dealt { .. }))?;
        let mut events = self.events.clone();
        for event in &mut events[dealt_at..] {
            match event {
                Event::Dealt { dealing, .. } => dealing.deal = Deal::new(hands).unwrap(),
                Event::Bid { seat, bid, .. } if public.shown[*seat].is_none() && Some(*seat) != viewer => {
                    *bid = Bid::Card(hands[*seat].choose(&mut self.rng)?);
                }
                _ => {}
            }
        }
        self.empty.after(&events, 0).ok()
    }
}

fn connected(seat: Seat) -> Event {
    Event::Connected { seat, link: Link { node: 1, socket: seat.index() as u64, tab: 0 } }
}

/// Everything that a viewer can be sent or can download, less the salted hash.
fn sent(table: &Table, viewer: Option<Seat>) -> Value {
    let player = viewer.and_then(|seat| table.chairs[seat].as_ref()?.person());
    let mut now = show::public(table, None);
    // As at a real table, the message has been someone else's first.
    for seat in [Some(viewer.map_or(Seat::North, Seat::right)), viewer] {
        show::personalise(&mut now, table, seat);
    }
    let mut now = json!(now);
    now["hand"]["hash"].take();
    let duty = format!("{:?}", duty::next(table, Speed::Normal.into(), 0));
    json!([
        show::table_info(table, &People::default(), player, 0),
        show::history(table),
        now,
        table.record(),
        duty
    ])
}

#[test]
fn swapping_unseen_cards_changes_nothing_that_a_seat_or_a_watcher_is_sent() {
    for (seed, preset) in (0..).zip(Preset::ALL) {
        let (mut logged, mut compared) = (Logged::dealt(preset, TableKind::Friends, None, seed), 0);
        while let Some(event) = logged.random_event(|_| Some(1)).filter(|_| logged.events.len() < 200) {
            let viewer = *[None, Some(Seat::North), Some(Seat::East), Some(Seat::South), Some(Seat::West)]
                .choose(&mut logged.rng)
                .unwrap();
            if let Some(twin) = logged.twin(viewer) {
                assert_ne!(twin.hand(), logged.table.hand());
                assert_eq!(sent(&twin, viewer), sent(&logged.table, viewer), "{preset}");
                if let Some(seat) = viewer {
                    assert_eq!(twin.hand().unwrap().view(seat), logged.table.hand().unwrap().view(seat));
                }
                compared += 1;
            }
            logged.add(event);
        }
        assert!(compared > 40, "{preset}: {compared}");
    }
}

#[test]
fn a_computer_takes_as_long_over_a_forced_card_as_over_a_free_one() {
    let mut logged = Logged::dealt(Preset::Classic, TableKind::Open, Some(45), 1);
    Seat::ALL.into_iter().for_each(|seat| logged.add(Event::Covered { seat }));
    let (pace, mut forced) = (Pace::from(Speed::Normal), Vec::new());
    for card in 0..52 {
        if card % 4 != 0 {
            forced.push(logged.table.hand().unwrap().legal_cards().len() == 1);
            assert_eq!(duty::next(&logged.table, pace, 0).unwrap().0, i64::from(pace.card));
        }
        let event = logged.random_event(|_| None).unwrap();
        logged.add(event);
    }
    assert!(forced.contains(&true) && forced.contains(&false));
}

#[test]
fn a_private_table_covers_a_dropped_player_but_waits_when_all_have_gone() {
    let mut logged = Logged::dealt(Preset::Classic, TableKind::Friends, None, 2);
    let due = |logged: &Logged| duty::next(&logged.table, Speed::Instant.into(), 0);
    let leader = logged.table.hand().unwrap().to_play().unwrap();
    assert_eq!(due(&logged), None);
    logged.add_at(Event::Disconnected { seat: leader }, 5_000);
    assert_eq!(due(&logged), Some((65_000, Duty::Cover(leader))));

    logged.add(Event::Covered { seat: leader });
    leader.clockwise()[1..].iter().for_each(|&seat| logged.add(Event::Disconnected { seat }));
    assert_eq!(due(&logged), None);
    logged.add_at(connected(leader.left()), 7 * 86_400_000);
    assert_eq!(due(&logged), None, "the first one back does not set computers to play for the others");
}

#[test]
fn a_public_table_goes_on_with_nobody_there_and_no_clock_runs_in_an_outage() {
    let mut logged = Logged::dealt(Preset::Classic, TableKind::Open, Some(45), 3);
    let leader = logged.table.hand().unwrap().to_play().unwrap();
    Seat::ALL.into_iter().for_each(|seat| logged.add(Event::Disconnected { seat }));
    let due = |logged: &Logged, grace_from| duty::next(&logged.table, Speed::Instant.into(), grace_from);
    assert_eq!(due(&logged, 0), Some((45_000, Duty::Cover(leader))));
    assert_eq!(due(&logged, 600_000), Some((645_000, Duty::Cover(leader))));
    logged.add_at(connected(leader), 10_000_000);
    assert_eq!(due(&logged, 0), Some((90_000, Duty::Cover(leader))), "reconnecting cannot stall the table");
}

#[test]
fn a_match_is_abandoned_past_a_quarter_of_the_cards() {
    let mut logged = Logged::dealt(Preset::Classic, TableKind::Open, Some(45), 4);
    let mut results = Vec::new();
    loop {
        // Of each four cards, the computer plays one for North and two for East.
        let played = logged.table.chairs.clone().map(|chair| chair.unwrap().cards);
        let by_computer = BySeat([1, 2, 0, 0]);
        let Some(event) =
            logged.random_event(|seat| (3 - played[seat] % 4 >= by_computer[seat]).then_some(1))
        else {
            break;
        };
        let before = logged.table.clone();
        logged.add(event.clone());
        results.extend(effects::effects(&before, &[event], &logged.table).into_iter().filter_map(|effect| {
            match effect {
                Effect::MatchFinished(result) => Some(result.abandoned.0),
                _ => None,
            }
        }));
    }
    assert_eq!(results, [[false, true, false, false]]);
}

#[test]
fn a_log_in_the_first_stored_version_still_opens() {
    let log = include_str!("../../tests/logs/1.jsonl");
    let Some(Event::Opened(opening)) = event::decode(log.lines().next().unwrap()).unwrap().into_iter().next()
    else {
        panic!()
    };
    let mut table = Table::new(MatchId::random(&mut rand::rng()), *opening, 0);
    for (seq, body) in (0..).zip(log.lines()) {
        table.apply_stored(&StoredStep { seq, at: 0, body: body.into() }).unwrap();
    }
    assert_eq!(
        json!(table.record()),
        serde_json::from_str::<Value>(include_str!("../../tests/logs/1.record.json")).unwrap()
    );
}

#[derive(Clone, Copy)]
enum Broken {
    Crashes,
    Cheats,
    Stalls,
}

impl Strategy for Broken {
    fn bid(&self, view: &View, seed: u64) -> Bid {
        Bid::Card(self.play(view, seed))
    }

    fn play(&self, view: &View, _: u64) -> Card {
        match self {
            Broken::Crashes => panic!("a bug in a computer player"),
            Broken::Cheats => {}
            Broken::Stalls => std::thread::sleep(Duration::from_secs(3600)),
        }
        view.unseen().lowest().unwrap()
    }
}

#[tokio::test]
async fn a_broken_computer_player_is_replaced_by_a_legal_move() {
    for preset in [Preset::Minnesota, Preset::Classic] {
        let (table, thinkers) =
            (Logged::dealt(preset, TableKind::Friends, None, 5).table, Thinkers::default());
        let view = table.hand().unwrap().view(table.awaited().next().unwrap().0);
        for broken in [&Broken::Crashes, &Broken::Cheats, &Broken::Stalls] {
            let thought = thinkers.choose_between(Some(broken), broken, view, false).await;
            let legal = thought.choice.card().is_some_and(|card| view.legal_cards().contains(card));
            assert!(thought.fell_back && (legal || view.legal_bids().contains(&thought.choice)));
        }
    }
}
