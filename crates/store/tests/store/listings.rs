use whist_rules::{Preset, Rules, Seat, Winner};
use whist_table::*;

use crate::fixture::*;

fn ids(tables: Vec<OpenTable>) -> Vec<MatchId> {
    tables.into_iter().map(|table| table.id).collect()
}

#[tokio::test]
async fn public_tables_are_listed_by_stage_with_the_newest_first() {
    let store = Fixture::new().await;
    let ann = store.guest("Ann").await;
    let mut waiting = Listing { public: true, stage: Stage::Waiting, ..listing(&[ann]) };
    waiting.seats[Seat::West] = None;
    let first = store.table(waiting.clone(), 1).await;
    let playing = store.table(Listing { public: true, ..listing(&[]) }, 2).await;
    store.table(listing(&[ann]), 3).await;
    store.table(Listing { stage: Stage::Closed, ..waiting.clone() }, 4).await;

    let newer = store.table(waiting.clone(), 5).await;

    let listed = async |stage, limit| store.public_tables(stage, limit).await.unwrap();
    assert_eq!(listed(Stage::Waiting, 10).await, [(newer, waiting.host), (first, waiting.host)]);
    assert_eq!(listed(Stage::Waiting, 1).await, [(newer, waiting.host)]);
    assert_eq!(listed(Stage::Playing, 10).await.iter().map(|&(id, _)| id).collect::<Vec<_>>(), [playing]);
    let people = store.players(&[ann]).await.unwrap();
    assert_eq!(
        store.tables(&[first]).await.unwrap(),
        [OpenTable { id: first, listing: waiting, created_at: 1, people }]
    );
}

#[tokio::test]
async fn quick_tables_match_the_rules() {
    let store = Fixture::new().await;
    let quick = Listing { quick: true, stage: Stage::Waiting, ..listing(&[]) };
    let (newer, older) = (store.table(quick.clone(), 9).await, store.table(quick.clone(), 8).await);
    store.table(Listing { rated: true, ..quick.clone() }, 1).await;
    store.table(Listing { rules: Preset::Short.into(), ..quick.clone() }, 1).await;
    store.table(Listing { quick: false, ..quick.clone() }, 1).await;
    store.table(Listing { stage: Stage::Playing, ..quick }, 1).await;
    assert_eq!(ids(store.quick_tables(Rules::default(), false).await.unwrap()), [older, newer]);
}

#[tokio::test]
async fn a_player_finds_their_matches() {
    let store = Fixture::new().await;
    let [ann, bo, ..] = store.four().await;
    assert_eq!(store.latest_match(ann).await.unwrap(), None);
    let (old, new) = (store.table(listing(&[ann, bo]), 1).await, store.table(listing(&[ann]), 2).await);
    store.append(step(old, 1, [Effect::Listing(listing(&[ann]))])).await.unwrap();
    assert_eq!(ids(store.unfinished_matches(ann).await.unwrap()), [new, old]);
    assert_eq!(ids(store.unfinished_matches(bo).await.unwrap()), []);

    store.append(step(new, 1, [Effect::MatchFinished(result(Winner::EastWest))])).await.unwrap();
    store.append(step(new, 2, [Effect::Listing(listing(&[bo]))])).await.unwrap();
    assert_eq!(
        store.tables(&[new]).await.unwrap()[0].listing,
        Listing { stage: Stage::Over, ..listing(&[ann]) }
    );
    assert_eq!(ids(store.unfinished_matches(ann).await.unwrap()), [old]);
    assert_eq!(store.latest_match(ann).await.unwrap().map(|(id, _)| id), Some(new));
}

#[tokio::test]
async fn private_friendly_matches_never_stall() {
    let store = Fixture::new().await;
    let public = Listing { public: true, ..listing(&[]) };
    let stalled = [
        store.table(public.clone(), 1).await,
        store.table(rated(&[]), 2).await,
        store.table(Listing { stage: Stage::Waiting, ..public.clone() }, 3).await,
    ];
    store.table(listing(&[]), 4).await;
    store.table(Listing { stage: Stage::Waiting, ..rated(&[]) }, 5).await;
    let lively = store.table(public, 6).await;
    store.append(step(lively, 1, [])).await.unwrap();
    assert_eq!(store.stalled_matches(500).await.unwrap(), stalled);
}

#[tokio::test]
async fn codes_are_read_as_people_type_them() {
    let store = Fixture::new().await;
    let id = MatchId::random(&mut rand::rng());
    let code = store.reserve_code(id).await.unwrap();
    assert_eq!(store.reserve_code(id).await.unwrap(), code);
    assert_ne!(store.reserve_code(MatchId::random(&mut rand::rng())).await.unwrap(), code);
    let typed = format!(" {} - {}\n", &code[..3], code[3..].to_lowercase());
    assert_eq!(store.match_by_code(&typed).await.unwrap(), Some(id));
    for wrong in ["", "AAAAAA", "BCD\0FG", "ÅÅÅ"] {
        assert_eq!(store.match_by_code(wrong).await.unwrap(), None);
    }
}

#[tokio::test]
async fn a_review_is_kept_for_its_version() {
    let store = Fixture::new().await;
    let id = MatchId::random(&mut rand::rng());
    store.save_review(id, 2, Seat::East, 1, "old").await.unwrap();
    assert_eq!(store.review(id, 2, Seat::East, 2).await.unwrap(), None);
    store.save_review(id, 2, Seat::East, 2, "new").await.unwrap();
    assert_eq!(store.review(id, 2, Seat::East, 2).await.unwrap().as_deref(), Some("new"));
    assert_eq!(store.review(id, 2, Seat::West, 2).await.unwrap(), None);
}

#[tokio::test]
async fn a_clock_that_was_set_back_hides_no_match() {
    let store = Fixture::new().await;
    let (now, owner) = (whist_store::now(), store.local_player().await.unwrap().id);
    let an_hour_on = now + 3_600_000;
    store.finish(listing(&[owner]), result(Winner::Draw), an_hour_on).await;
    let new = store.table(listing(&[owner]), now).await;
    assert_eq!(store.latest_match(owner).await.unwrap().map(|(id, _)| id), Some(new));

    let stalled = store.table(rated(&[]), an_hour_on).await;
    store.table(rated(&[]), now).await;
    assert_eq!(store.stalled_matches(now - 30_000).await.unwrap(), [stalled]);
}
