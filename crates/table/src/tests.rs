//! The table's pure parts, driven without a store or a clock.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whist_rules::{BySeat, Call, Dealing, Illegal, Preset, Seat};

use crate::{
    Effect, MatchId, Occupant, PlayerId, Speed, Table, TableKind,
    duty::{self, Duty},
    effects,
    log::{Event, Link, Opening, StoredStep, Terms},
    protocol::Pace,
    seating,
};

struct Played {
    table: Table,
    rng: ChaCha8Rng,
}

impl Played {
    /// Four people, all connected, with the first hand dealt at time 0.
    fn dealt(preset: Preset, kind: TableKind, clock: Option<u16>, seed: u64) -> Played {
        let terms = Terms { rules: preset.into(), cut_for_partners: false, clock, rated: false, level: None };
        let table = Table::new(MatchId(1), Opening::new(kind, terms), 0);
        let mut played = Played { table, rng: ChaCha8Rng::seed_from_u64(seed) };
        for seat in Seat::ALL {
            played.add(Event::Seated {
                seat,
                occupant: Some(Occupant::Person(PlayerId(seat.index() as i64 + 10))),
            });
            played.add(connected(seat));
        }
        seating::start(&played.table, &mut played.rng).into_iter().for_each(|event| played.add(event));
        played
    }

    fn add(&mut self, event: Event) {
        self.add_at(event, 0);
    }

    fn add_at(&mut self, event: Event, at: i64) {
        self.table = self.table.after(std::slice::from_ref(&event), at).unwrap();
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
}

fn connected(seat: Seat) -> Event {
    Event::Connected { seat, link: Link { node: 1, socket: seat.index() as u64, tab: 0 } }
}

#[test]
fn a_computer_takes_as_long_over_a_forced_card_as_over_a_free_one() {
    let mut played = Played::dealt(Preset::Classic, TableKind::Open, Some(45), 1);
    Seat::ALL.into_iter().for_each(|seat| played.add(Event::Covered { seat }));
    let (pace, mut forced) = (Pace::from(Speed::Normal), Vec::new());
    for card in 0..52 {
        if card % 4 != 0 {
            forced.push(played.table.hand().unwrap().legal_cards().len() == 1);
            assert_eq!(duty::next(&played.table, pace, 0).unwrap().0, i64::from(pace.card));
        }
        let event = played.random_event(|_| None).unwrap();
        played.add(event);
    }
    assert!(forced.contains(&true) && forced.contains(&false));
}

#[test]
fn a_private_table_covers_a_dropped_player_but_waits_when_all_have_gone() {
    let mut played = Played::dealt(Preset::Classic, TableKind::Friends, None, 2);
    let due = |played: &Played| duty::next(&played.table, Speed::Instant.into(), 0);
    let leader = played.table.hand().unwrap().to_play().unwrap();
    assert_eq!(due(&played), None);
    played.add_at(Event::Disconnected { seat: leader }, 5_000);
    assert_eq!(due(&played), Some((65_000, Duty::Cover(leader))));

    played.add(Event::Covered { seat: leader });
    leader.clockwise()[1..].iter().for_each(|&seat| played.add(Event::Disconnected { seat }));
    assert_eq!(due(&played), None);
    played.add_at(connected(leader.left()), 7 * 86_400_000);
    assert_eq!(due(&played), None, "the first one back does not set computers to play for the others");
}

#[test]
fn a_public_table_goes_on_with_nobody_there_and_no_clock_runs_in_an_outage() {
    let mut played = Played::dealt(Preset::Classic, TableKind::Open, Some(45), 3);
    let leader = played.table.hand().unwrap().to_play().unwrap();
    Seat::ALL.into_iter().for_each(|seat| played.add(Event::Disconnected { seat }));
    let due = |played: &Played, grace_from| duty::next(&played.table, Speed::Instant.into(), grace_from);
    assert_eq!(due(&played, 0), Some((45_000, Duty::Cover(leader))));
    assert_eq!(due(&played, 600_000), Some((645_000, Duty::Cover(leader))));
    played.add_at(connected(leader), 10_000_000);
    assert_eq!(due(&played, 0), Some((90_000, Duty::Cover(leader))), "reconnecting cannot stall the table");
}

#[test]
fn a_match_is_abandoned_past_a_quarter_of_the_cards() {
    let mut played = Played::dealt(Preset::Classic, TableKind::Open, Some(45), 4);
    let mut results = Vec::new();
    loop {
        // Of each four cards, the computer plays one for North and two for East.
        let cards = played.table.chairs.clone().map(|chair| chair.unwrap().cards);
        let by_computer = BySeat([1, 2, 0, 0]);
        let Some(event) = played.random_event(|seat| (3 - cards[seat] % 4 >= by_computer[seat]).then_some(1))
        else {
            break;
        };
        let before = played.table.clone();
        played.add(event.clone());
        results.extend(effects::step(&before, &[event], &played.table, 0).effects.into_iter().filter_map(
            |effect| match effect {
                Effect::MatchFinished(result) => Some(result.abandoned.0),
                _ => None,
            },
        ));
    }
    assert_eq!(results, [[false, true, false, false]]);
}

#[test]
fn a_rated_quick_table_is_never_filled_with_players_that_search() {
    let terms = Terms {
        rules: Preset::Minnesota.into(),
        cut_for_partners: true,
        clock: Some(45),
        rated: true,
        level: None,
    };
    let alone = Event::Seated { seat: Seat::South, occupant: Some(Occupant::Person(PlayerId(10))) };
    let searched = [TableKind::Quick, TableKind::Open].map(|kind| {
        let table = Table::new(MatchId(1), Opening::new(kind, terms), 0)
            .after(std::slice::from_ref(&alone), 0)
            .unwrap();
        let started =
            |seed| table.after(&seating::start(&table, &mut ChaCha8Rng::seed_from_u64(seed)), 0).unwrap();
        (0..30).any(|seed| started(seed).needs_full_strength())
    });
    assert_eq!(searched, [false, true]);
}

#[test]
fn only_a_shuffled_hand_without_a_picture_is_thrown_in_and_it_leaves_no_trace() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let deal = "N:AKQJ.AKQJ.AK.AKQ T987.T98.T98.T98 65.7654.QJ76.J76 432.32.5432.5432".parse().unwrap();
    let table_with = |redeal: &str, known, rng: &mut ChaCha8Rng| {
        let rules = serde_json::from_value(json!({"preset": "minnesota", "redeal": redeal})).unwrap();
        let terms = Terms { rules, cut_for_partners: false, clock: None, rated: false, level: None };
        let seated = Seat::ALL.map(|seat| Event::Seated {
            seat,
            occupant: Some(Occupant::Person(PlayerId(seat.index() as i64))),
        });
        let started = Event::Started { came_from: BySeat(Seat::ALL), dealer: Seat::West, cut: None };
        let events =
            [&seated[..], &[started, seating::dealt(Dealing { deal, turned: None }, known, rng)]].concat();
        Table::new(MatchId(1), Opening::new(TableKind::Friends, terms), 0).after(&events, 0).unwrap()
    };
    let throwers = |table: &Table| Seat::ALL.map(|seat| table.may_throw_in(seat));
    assert_eq!(throwers(&table_with("never", false, rng)), [false; 4]);
    assert_eq!(throwers(&table_with("no_ace_no_face", true, rng)), [false; 4]);

    let table = table_with("no_ace_no_face", false, rng);
    assert_eq!(throwers(&table), [false, true, false, true]);
    let bid = Event::Bid { seat: Seat::West, bid: "D2".parse().unwrap(), command: Some(1) };
    let table = table.after(&[bid], 0).unwrap();
    assert_eq!(seating::throw_in(&table, Seat::West, Some(2), rng), Err(Illegal::NoRedeal));

    let again = table.after(&seating::throw_in(&table, Seat::East, Some(3), rng).unwrap(), 0).unwrap();
    assert_ne!(again.hand().unwrap().dealing().deal, deal);
    assert_eq!((again.game.as_ref().unwrap().hands().len(), again.position), (1, table.position + 1));
    let shown = crate::show::public(&again, None).hand.unwrap();
    assert_eq!((shown.number, shown.dealer, shown.laid.0), (1, Seat::West, [false; 4]));
    assert_eq!((shown.thrown_in_by, shown.hash == table.notes[0].seal), (Some(Seat::East), false));
}

#[test]
fn a_log_in_the_first_stored_version_still_opens() {
    let log = (0..).zip(include_str!("../tests/logs/1.jsonl").lines());
    let log: Vec<_> = log.map(|(seq, body)| StoredStep { seq, at: 0, body: body.into() }).collect();
    let table = Table::from_log(MatchId(1), &log).unwrap();
    assert_eq!(
        json!(table.record()),
        serde_json::from_str::<Value>(include_str!("../tests/logs/1.record.json")).unwrap()
    );
}
