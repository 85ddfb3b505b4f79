//! A request that is accepted, however it was tampered with, gets a legal answer from every kind of player.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use whist_players::{Budget, CAST, Champion, Random, Strategy, protocol};
use whist_rules::{CardSet, Match, Move, Preset, Seat, View};

/// Every turn of one hand of random play.
fn turns(preset: Preset, rng: &mut ChaCha8Rng) -> Vec<View> {
    let (mut game, mut views) = (Match::new(preset.into(), Seat::East), Vec::new());
    game.deal(game.shuffle(rng)).unwrap();
    while let Some(seat) = Seat::ALL.into_iter().find(|&seat| game.hand().unwrap().awaits(seat)) {
        let view = game.view(seat).unwrap();
        match protocol::answer(&Random, &view, rng.random()) {
            Move::Bid(bid) => game.bid(seat, bid).unwrap(),
            Move::Play(card) => game.play(seat, card).unwrap(),
        }
        views.push(view);
    }
    views
}

fn tamper(request: &mut Value, rng: &mut ChaCha8Rng) {
    let (card, seat) = (json!(CardSet::PACK.choose(rng)), json!(Seat::ALL.choose(rng)));
    let mut number = || *[-13, -1, 0, 1, 2, 4, 12, 100, 65_535, 999_999].choose(rng).unwrap();
    let (number, sides) = (json!(number()), json!({"NS": number(), "EW": number()}));
    let place = rng.random_range(0..52);
    let changes = [
        (format!("/plays/{place}"), &card),
        (format!("/hand/{}", place % 13), &card),
        (format!("/shown/{}", Seat::from_index(place)), &card),
        (format!("/shown/{}", Seat::from_index(place)), &json!("low")),
        ("/turned".into(), &card),
        ("/turned".into(), &Value::Null),
        (["/seat", "/dealer", "/leader", "/grander"][place % 4].into(), &seat),
        (["/score", "/game", "/games", "/worth"][place % 4].into(), &sides),
        (["/hands_played", "/rules/target", "/rules/hands"][place % 3].into(), &number),
    ];
    let (path, value) = changes.choose(rng).unwrap();
    if let Some(field) = request.pointer_mut(path) {
        *field = (*value).clone();
    }
}

#[test]
fn an_accepted_request_gets_a_legal_answer() {
    let (rng, search) = (&mut ChaCha8Rng::seed_from_u64(1), Champion::new(Budget(200)));
    let players: Vec<&dyn Strategy> =
        CAST.iter().map(|character| character.quick_strategy()).chain([&search as _]).collect();
    let (mut accepted, mut refused) = (0, 0);
    for preset in Preset::ALL.repeat(4) {
        for view in turns(preset, rng) {
            let line = protocol::write_request(&view);
            assert_eq!(protocol::write_request(&protocol::read_request(&line).unwrap()), line);
            let mut request: Value = line.parse().unwrap();
            (0..3).for_each(|_| tamper(&mut request, rng));
            let Ok(view) = protocol::read_request(&request.to_string()) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            for &player in &players {
                let reply = protocol::write_reply(protocol::answer(player, &view, 1));
                assert!(protocol::read_reply(&reply, &view).is_ok(), "{reply} to {request}");
            }
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}
