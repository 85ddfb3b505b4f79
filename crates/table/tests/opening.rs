//! Whom a player meets at a new table, and how soon.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_players::Character;
use whist_rules::{Move, Preset};
use whist_table::{
    Computers, MatchId, People, Player, PlayerId, Settings, Table, TableKind,
    log::StoredStep,
    open::{Opened, Opener, Wish},
    protocol::{Action, Command},
    session::{Caller, Input, Output, Place, Reply, Request, Session, Time},
};

fn ann() -> Player {
    let (name, avatar, settings) = ("Ann".into(), "loon".into(), Settings::default());
    Player { id: PlayerId(7), name, avatar, account: true, banned: false, deleted: false, settings }
}

fn opener(rng: &mut ChaCha8Rng) -> Opener<'_, ChaCha8Rng> {
    Opener { id: MatchId(1), invitation: None, at: 0, rng }
}

fn open(seed: u64, computers: Computers) -> Opened {
    let wish = Wish::once(TableKind::Computer, Preset::Minnesota.into(), computers, false);
    opener(&mut ChaCha8Rng::seed_from_u64(seed)).hosted(&ann(), wish).unwrap()
}

/// Left, partner and right, after the cut.
fn met(table: &Table) -> [&'static Character; 3] {
    let [_, others @ ..] = table.seat_of(ann().id).unwrap().clockwise();
    others.map(|seat| table.chairs[seat].as_ref().unwrap().occupant.character().unwrap())
}

#[test]
fn a_newcomer_meets_even_sides_and_varied_company() {
    let mut seen = BTreeSet::new();
    for seed in 0..200 {
        let company = met(&open(seed, Computers::default()).table);
        let [left, partner, right] = company.map(|it| it.rating);
        assert!((1500.0 + partner - left - right).abs() <= 150.0 && partner > left.min(right));
        seen.insert(company.map(|it| it.id));
    }
    assert!(seen.len() >= 20, "{seen:?}");
}

#[test]
fn a_chosen_level_or_partner_is_kept_to() {
    for seed in 0..20 {
        for level in 1..=5 {
            let [left, partner, right] =
                met(&open(seed, Computers { level: Some(level), ..Computers::default() }).table);
            assert!([left, partner, right].iter().any(|it| it.level == level));
            assert!([left, partner, right].iter().all(|it| it.level.abs_diff(level) <= 2));
            assert!(partner.rating > left.rating.min(right.rating));
        }
        let with_pip = Computers { partner: Some("pip".into()), ..Computers::default() };
        assert_eq!(met(&open(seed, with_pip).table).map(|it| it.level <= 2), [true; 3]);
    }
}

#[test]
fn playing_again_keeps_each_computer_player_in_its_place() {
    for seed in 0..20 {
        let last = open(seed, Computers::default()).table;
        let next = opener(&mut ChaCha8Rng::seed_from_u64(seed + 100))
            .rematch(&last, &People::default(), &ann())
            .unwrap()
            .table;
        assert_eq!(met(&next).map(|it| it.id), met(&last).map(|it| it.id));
    }
}

/// When the first computer player bids, if Ann does this as she arrives.
fn first_bid_at(action: Action) -> i64 {
    let Opened { table, step } = open(1, Computers::default());
    let (mut time, rng) = (Time { wall: 0, steady: 0 }, &mut ChaCha8Rng::seed_from_u64(0));
    let log = [StoredStep { seq: 0, at: 0, body: step.body }];
    let mut session = Session::load(table.id, &log, Place::default(), time).unwrap();
    session.tell(Input::Connect(Caller {
        socket: 1,
        tab: 1,
        player: Some(ann().id),
        key: None,
        resume: false,
    }));
    session.tell(Input::Command { socket: 1, command: Command { id: 1, position: table.position, action } });
    while session.table().moves == 0 {
        match session.poll(time, rng) {
            Output::Store(Request::Append(_)) => session.reply(Ok(Reply::Committed), time).unwrap(),
            Output::Store(_) => session.reply(Ok(Reply::People(Vec::new())), time).unwrap(),
            Output::Think(question) => {
                let choice = Move::Bid(question.view.plain_bid(whist_rules::Call::Low));
                session.tell(Input::Thought { position: table.position, seat: question.view.seat, choice });
            }
            Output::Sleep { until } => time.steady = until.unwrap_or(time.steady),
            _ => {}
        }
    }
    time.steady
}

#[test]
fn computer_players_do_not_wait_for_a_cut_and_deal_that_were_skipped() {
    assert!(first_bid_at(Action::Resume) > 5000);
    assert_eq!(first_bid_at(Action::Skip), 650);
}
