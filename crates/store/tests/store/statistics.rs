use futures_util::future::join_all;
use whist_rules::{BySeat, BySide, Play, Seat, Winner};
use whist_store::*;
use whist_table::{results::*, *};

use crate::fixture::*;

#[tokio::test]
async fn hands_are_tallied_once_each_without_chosen_deals() {
    let store = Fixture::new().await;
    let [ann, bo, ..] = store.four().await;
    let id = store.table(listing(&[ann, bo]), 0).await;
    let hands = [
        hand(1, Play::High, Some(Seat::North), 7),
        hand(2, Play::High, Some(Seat::North), 6),
        hand(3, Play::High, Some(Seat::South), 10),
        HandResult { helped: true, ..hand(4, Play::High, Some(Seat::East), 9) },
        hand(5, Play::Low, None, 6),
        hand(5, Play::Low, None, 6),
        HandResult { known: true, ..hand(6, Play::Low, None, 0) },
    ];
    for (hand, seq) in hands.into_iter().zip(1..) {
        let hand = HandResult { players: BySeat([Some(ann), Some(bo), None, None]), ..hand };
        store.append(step(id, seq, [Effect::HandFinished(hand)])).await.unwrap();
    }
    let north = store.statistics(ann, Pool::Minnesota).await.unwrap().hands;
    let expected = HandTally {
        high_hands: 4,
        high_hands_won: 3,
        high_tricks: 32,
        low_hands: 1,
        low_hands_won: 1,
        low_tricks: 6,
        grands_made: 1,
        grands_set: 1,
        grands_faced: 1,
        grands_defeated: 1,
        helped: 1,
    };
    assert_eq!(north, expected);
    assert_eq!((north.played(), north.won(), north.average_tricks(Play::High)), (5, 4, Some(8.0)));
    let east = store.statistics(bo, Pool::Minnesota).await.unwrap().hands;
    assert_eq!((east.won(), east.grands_set, east.grands_faced, east.grands_defeated), (1, 1, 3, 1));
    assert_eq!(store.statistics(bo, Pool::Trump).await.unwrap().hands.average_tricks(Play::High), None);
}

#[tokio::test]
async fn matches_give_streaks_partners_and_a_paged_history() {
    use {MatchOutcome::*, Winner::*};
    let store = Fixture::new().await;
    let [ann, bo, cy, _] = store.four().await;
    let mut results =
        [NorthSouth, NorthSouth, EastWest, NorthSouth, Draw, NorthSouth, EastWest, NorthSouth].map(result);
    results[1].helped = true;
    results[2].known = true;
    results[5].abandoned = BySeat([true, false, false, false]);
    for (result, at) in results.into_iter().zip(0..) {
        store.finish(if at < 3 { listing(&[ann]) } else { rated(&[ann, bo, cy]) }, result, at).await;
    }
    let profile = store.profile(ann).await.unwrap().unwrap();
    let tally = profile.statistics[0].matches;
    assert_eq!(
        tally,
        MatchTally { played: 7, won: 4, drawn: 1, abandoned: 1, streak: 1, best_streak: 3, helped: 1 }
    );
    assert_eq!(tally.lost(), 2);
    let otto = Participant::Computer { name: "otto".into() };
    let cy = Participant::from(&store.player(cy).await.unwrap().unwrap());
    let partners =
        [Partner { who: cy.clone(), played: 5, won: 2 }, Partner { who: otto.clone(), played: 2, won: 2 }];
    assert_eq!(profile.partners, partners);

    let first = store.history(ann, None, 4).await.unwrap();
    let second = store.history(ann, first.older, 4).await.unwrap();
    assert_eq!(second.older, None);
    let all = [first.matches, second.matches].concat();
    assert!(all.iter().map(|past| past.outcome).eq([Won, Lost, Abandoned, Drawn, Won, Lost, Won, Won]));
    let latest = &all[0];
    assert_eq!((latest.finished_at, latest.seat, latest.total), (7, Seat::North, BySide([13, 5])));
    assert_eq!(latest.seats.0[2..], [Some(cy), Some(otto)]);
    assert_eq!(latest.rating.unwrap().after, profile.statistics[0].rating.value);
    assert_eq!((all[5].practice, all[5].rating), (true, None));
    let chart = profile.statistics[0].chart.iter().map(|point| point.value);
    assert!(chart.rev().eq(all.iter().filter_map(|past| Some(past.rating?.after))));
}

#[tokio::test]
async fn a_long_career_is_sampled_for_its_chart_and_exported_whole() {
    let store = Fixture::new().await;
    let ann = store.member("Ann").await;
    for _ in 0..3 {
        let effects = [Effect::Listing(rated(&[ann])), Effect::MatchFinished(result(Winner::NorthSouth))];
        let matches =
            (0..167).map(|_| store.append(step(MatchId::random(&mut rand::rng()), 0, effects.clone())));
        assert!(join_all(matches).await.iter().all(Result::is_ok));
    }
    let chart = store.statistics(ann, Pool::Minnesota).await.unwrap().chart;
    assert_eq!((chart.len(), chart[199].number, chart[199].value), (200, 501, 1800.0));
    assert_eq!(store.export(ann).await.unwrap().matches.len(), 501);
}

#[tokio::test]
async fn an_export_holds_ones_own_data_and_no_secrets() {
    let store = Fixture::new().await;
    let [ann, bo, ..] = store.four().await;
    let token = store.create_session(ann).await.unwrap();
    store.set_password_hash(ann, "secret-hash").await.unwrap();
    store.set_settings(ann, &Settings { speed: Speed::Fast, ..Settings::default() }).await.unwrap();
    store.set_settings(bo, &Settings { theme: Theme::Lingonberry, ..Settings::default() }).await.unwrap();
    store.set_relation(ann, bo, Some(Relation::Muted)).await.unwrap();
    store.set_relation(bo, ann, Some(Relation::Blocked)).await.unwrap();
    let finished = store.finish(rated(&[ann, bo]), result(Winner::NorthSouth), 0).await;
    let open = store.table(listing(&[ann]), 1).await;
    store.add_chat(finished, ann, "Well played").await.unwrap();
    store.add_chat(finished, bo, "A secret").await.unwrap();

    let export = serde_json::to_value(store.export(ann).await.unwrap()).unwrap();
    assert_eq!(export["settings"]["speed"], "fast");
    assert_eq!(export["chat"][0]["text"], "Well played");
    assert_eq!(export["relations"][0]["relation"], "muted");
    assert_eq!(export["matches"][0]["seats"]["E"]["name"], "Bo");
    assert_eq!(export["unfinished_matches"], serde_json::json!([open]));
    assert_eq!(export["sessions"].as_array().unwrap().len(), 1);
    assert!(
        ["secret", "lingonberry", "blocked", &token]
            .iter()
            .all(|hidden| !export.to_string().contains(hidden))
    );
}

#[tokio::test]
async fn a_deleted_account_leaves_the_others_their_matches() {
    let store = Fixture::new().await;
    let [ann, bo, ..] = store.four().await;
    let token = store.create_session(ann).await.unwrap();
    let id = store.finish(rated(&[ann, bo]), result(Winner::NorthSouth), 0).await;
    store.add_chat(id, ann, "It's Ann").await.unwrap();
    let rating = store.rating(bo, Pool::Minnesota).await.unwrap();
    store.delete_player(ann).await.unwrap();

    assert_eq!(store.session_player(&token).await.unwrap(), None);
    assert_eq!(store.profile(ann).await.unwrap(), None);
    assert_eq!(store.chat(id, 0).await.unwrap(), []);
    assert!(store.account(&name("Ann")).await.unwrap().is_none());
    assert_eq!(store.set_profile(ann, &name("Back"), "sun").await, Err(StoreError::NotFound("player")));
    assert_ne!(store.member("Ann").await, ann);
    let north = store.history(bo, None, 1).await.unwrap().matches.remove(0).seats[Seat::North].take();
    assert!(
        matches!(north, Some(Participant::Person { name, deleted: true, .. }) if name == "Former player")
    );
    store.rebuild_ratings().await.unwrap();
    assert_eq!(store.rating(bo, Pool::Minnesota).await.unwrap(), rating);
}
