use futures_util::future::join_all;
use whist_rules::{Play, Winner};
use whist_store::{testing::TestDatabase, *};
use whist_table::{learning::*, log::Step, *};

use crate::fixture::*;

async fn solve(store: &Store, player: PlayerId, puzzle: impl ToString) -> Result<(), StoreError> {
    let mark = Mark::Puzzle(puzzle.to_string());
    store.change_learning(player, |learning| learning.mark(&mark).unwrap()).await
}

#[tokio::test]
async fn writers_at_two_nodes_lose_nothing() {
    let store = Fixture::new().await;
    let (nodes, ann) = ([store.store.clone(), store.another().await], store.guest("Ann").await);
    let solved = join_all((0..12).map(|puzzle| solve(&nodes[puzzle % 2], ann, puzzle))).await;
    assert!(solved.iter().all(Result::is_ok), "{solved:?}");
    assert_eq!(store.learning(ann).await.unwrap().puzzles.len(), 12);
    assert_eq!(store.learning(store.guest("Bo").await).await.unwrap(), Learning::default());
}

#[tokio::test]
async fn learning_is_exported_and_backed_up_and_goes_with_its_player() {
    let store = Fixture::new().await;
    let [ann, bo] = [store.member("Ann").await, store.member("Bo").await];
    let guest = store.guest("Cy").await;
    for player in [ann, bo, guest] {
        solve(&store, player, "a").await.unwrap();
    }
    let learnt = store.learning(ann).await.unwrap();
    assert_eq!((learnt.puzzles.len(), &store.export(ann).await.unwrap().learning), (1, &learnt));

    let (folder, restored) = (tempfile::tempdir().unwrap(), TestDatabase::new().await);
    let file = folder.path().join("backup.db");
    backup::back_up(store.database.url(), &file).await.unwrap();
    backup::restore(&file, restored.url()).await.unwrap();
    assert_eq!(Fixture::on(restored).await.learning(ann).await.unwrap(), learnt);

    store.delete_player(bo).await.unwrap();
    assert!(matches!(solve(&store, bo, "b").await, Err(StoreError::NotFound(_))));
    store.clean_up(now() + 61 * DAY).await.unwrap();
    for (player, left) in [(ann, 1), (bo, 0), (guest, 0)] {
        assert_eq!(store.learning(player).await.unwrap().puzzles.len(), left);
    }
}

#[tokio::test]
async fn matches_are_in_the_order_in_which_they_were_last_played() {
    let store = Fixture::new().await;
    let ann = store.guest("Ann").await;
    let [resumed, left, _unplayed] = [
        store.table(listing(&[ann]), 1).await,
        store.table(listing(&[ann]), 2).await,
        store.table(listing(&[ann]), 3).await,
    ];
    let play = async |id, number, at| {
        let effects = [Effect::Moved, Effect::HandFinished(hand(number, Play::Low, None, 5))];
        store.append(Step { at, ..step(id, number, effects) }).await.unwrap();
    };
    play(resumed, 1, 10).await;
    play(left, 1, 20).await;
    assert_eq!(store.own_match(ann).await.unwrap(), Some(left));
    let won = result(Winner::NorthSouth);
    let over = store.finish(listing(&[ann]), won, 30).await;
    let practice = Listing { practice: true, ..listing(&[ann]) };
    let chosen = store.finish(practice, MatchResult { known: true, ..won }, 35).await;
    play(resumed, 2, 40).await;

    assert_eq!(store.own_match(ann).await.unwrap(), Some(resumed));
    assert_eq!(store.played(ann, Scope::Recent).await.unwrap(), [(resumed, 2), (over, 1), (left, 1)]);
    assert_eq!(store.played(ann, Scope::Match(resumed)).await.unwrap(), [(resumed, 2)]);
    assert_eq!(store.played(ann, Scope::Match(chosen)).await.unwrap(), []);
}
