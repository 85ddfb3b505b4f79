use futures_util::future::join_all;
use whist_rules::{BySeat, Preset, Seat, Winner};
use whist_store::*;
use whist_table::{log::*, results::*, *};

use crate::fixture::*;

fn north_left(winner: Winner) -> MatchResult {
    MatchResult { abandoned: BySeat([true, false, false, false]), ..result(winner) }
}

/// For each seat, the sign of its change and its note.
async fn changes(store: &Store, id: MatchId) -> [(i8, Option<RatingNote>); 4] {
    let changes = store.rating_changes(id).await.unwrap().0.map(Option::unwrap);
    changes.map(|change| (change.after.total_cmp(&change.before) as i8, change.note))
}

#[tokio::test]
async fn a_rated_match_counts_once_in_its_own_pool() {
    let store = Fixture::new().await;
    let [ann, bo, ..] = store.four().await;
    let id = store.finish(rated(&[ann, bo]), result(Winner::NorthSouth), 0).await;
    store.append(step(id, 2, [Effect::MatchFinished(result(Winner::EastWest))])).await.unwrap();
    store.finish(listing(&[ann, bo]), result(Winner::NorthSouth), 0).await;
    store.finish(rated(&[ann, bo]), MatchResult { known: true, ..result(Winner::NorthSouth) }, 0).await;

    // Between equal sides Weng-Lin gives σ² / 2c, where c² = 2β² + Σσ²: here 200² / 2√(2·245.67² + 2·200²).
    let changes = store.rating_changes(id).await.unwrap().0.map(|change| Some(change?.after.round()));
    assert_eq!(changes, [Some(1545.0), Some(1455.0), None, None]);
    let rating = store.rating(ann, Pool::Minnesota).await.unwrap();
    assert_eq!((rating.value.round(), rating.matches, rating.provisional), (1545.0, 1, true));
    assert!(rating.uncertainty < Rating::default().uncertainty);
    assert_eq!(store.rating(ann, Pool::Trump).await.unwrap(), Rating::default());

    store.finish(Listing { rules: Preset::Short.into(), ..rated(&[ann]) }, result(Winner::EastWest), 0).await;
    assert_eq!(store.rating(ann, Pool::Minnesota).await.unwrap(), rating);
    assert!(store.rating(ann, Pool::Trump).await.unwrap().value < 1500.0);
}

#[tokio::test]
async fn who_leaves_loses_and_their_partner_is_forgiven_three_times_a_week() {
    use RatingNote::*;
    let store = Fixture::new().await;
    let table = rated(&store.four().await);
    let play =
        async |result, day: i64| changes(&store, store.finish(table.clone(), result, day * DAY).await).await;

    assert_eq!(
        play(north_left(Winner::NorthSouth), 0).await,
        [(-1, Some(Abandoned)), (-1, None), (1, None), (-1, None)]
    );
    for day in 1..=3 {
        let expected = [(-1, Some(Abandoned)), (1, None), (0, Some(Forgiven)), (1, None)];
        assert_eq!(play(north_left(Winner::EastWest), day).await, expected);
    }
    assert_eq!(play(north_left(Winner::EastWest), 7).await[2], (-1, None));
    assert_eq!(play(north_left(Winner::EastWest), 8).await[2], (0, Some(Forgiven)));
    let both_left = MatchResult { abandoned: BySeat([true, false, true, false]), ..result(Winner::EastWest) };
    assert_eq!(play(both_left, 30).await[2], (-1, Some(Abandoned)));
}

#[tokio::test]
async fn a_rebuild_gives_the_ratings_that_racing_nodes_gave() {
    let store = Fixture::new().await;
    let (nodes, people) = ([store.store.clone(), store.another().await], store.four().await);
    for round in 0..6 {
        join_all((0..10).map(async |number: usize| {
            let mut table = rated(&people);
            table.seats.0[1..].rotate_left(number % 3);
            if number == 9 {
                table.seats[Seat::East] = computer("saga", 1400.0 + 50.0 * round as f64);
            }
            let result = if number.is_multiple_of(7) {
                north_left(Winner::EastWest)
            } else {
                result(Winner::NorthSouth)
            };
            let id = store.table(table, 0).await;
            let last = Step { at: 2 * round * DAY, ..step(id, 1, [Effect::MatchFinished(result)]) };
            nodes[number % 2].append(last).await.unwrap();
        }))
        .await;
    }
    store.finish(listing(&people), result(Winner::EastWest), 0).await;
    let everything = async || join_all(people.map(async |id| store.export(id).await.unwrap())).await;
    let before = everything().await;
    let changes = before.iter().flat_map(|export| &export.matches).filter_map(|past| past.rating);
    let notes: Vec<_> = changes.filter_map(|change| change.note).collect();
    assert!(
        [RatingNote::Abandoned, RatingNote::Forgiven, RatingNote::Capped]
            .iter()
            .all(|note| notes.contains(note))
    );

    store.database.execute("UPDATE ratings SET value = 0; UPDATE rating_changes SET new_value = 0").await;
    assert_ne!(everything().await, before);
    assert_eq!(store.rebuild_ratings().await, Ok(60));
    assert_eq!(everything().await, before);
}

#[tokio::test]
async fn the_leaderboard_puts_established_ratings_first_and_hides_the_banned() {
    let store = Fixture::new().await;
    let [ann, bo, cy, di] = store.four().await;
    for _ in 0..Rating::ESTABLISHED_AFTER {
        store.finish(rated(&[ann, bo]), result(Winner::EastWest), 0).await;
    }
    store.finish(rated(&[cy, di]), result(Winner::NorthSouth), 0).await;
    let page = async |offset| {
        let standings = store.leaderboard(Pool::Minnesota, offset, 3).await.unwrap();
        standings.iter().map(|line| (line.rank, line.player.id, line.rating.provisional)).collect::<Vec<_>>()
    };
    assert_eq!(page(0).await, [(1, bo, false), (2, ann, false), (3, cy, true)]);
    assert_eq!(page(3).await, [(4, di, true)]);
    assert_eq!(page(u32::MAX).await, []);
    store.set_banned(bo, true).await.unwrap();
    store.delete_player(cy).await.unwrap();
    assert_eq!(page(0).await, [(1, ann, false), (2, di, true)]);
    assert_eq!(store.leaderboard(Pool::Trump, 0, 10).await.unwrap(), []);
}
