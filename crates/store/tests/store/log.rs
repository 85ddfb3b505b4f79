use futures_util::future::join_all;
use whist_rules::{BySeat, Play, Winner};
use whist_store::*;
use whist_table::{log::*, results::*, *};

use crate::fixture::*;

#[test]
fn match_ids_are_twelve_characters() {
    for _ in 0..100 {
        let id = MatchId::random(&mut rand::rng());
        assert_eq!(id.to_string().len(), 12);
        assert_eq!(id.to_string().to_uppercase().parse(), Ok(id));
        assert_eq!(serde_json::from_str::<MatchId>(&serde_json::to_string(&id).unwrap()).unwrap(), id);
    }
    assert_eq!("00000000001z".parse::<MatchId>().unwrap().0, 63);
    for bad in ["", "00000000001", "00000000001zz", "00000000001u", "0000000000é"] {
        assert_eq!(bad.parse::<MatchId>(), Err(BadMatchId));
    }
}

#[tokio::test]
async fn steps_come_back_in_order_after_reopening() {
    let store = Fixture::new().await;
    let id = store.table(listing(&[]), 1000).await;
    let body = "{\"say\":\"'); DROP TABLE steps; -- 雪\"}";
    store.append(Step { body: body.into(), ..step(id, 1, []) }).await.unwrap();
    store.append(step(id, 2, [])).await.unwrap();
    store.close().await;
    assert!(matches!(
        store.append(step(id, 3, [])).await,
        Err(AppendError::Store(StoreError::Unavailable(_)))
    ));

    let store = store.another().await;
    let tail = store.steps(id, 1).await.unwrap();
    assert_eq!(tail[0], StoredStep { seq: 1, at: 1001, body: body.into() });
    assert_eq!(tail.len(), 2);
    assert_eq!(store.heads(&[MatchId::random(&mut rand::rng()), id]).await.unwrap(), [(id, 2)]);
    assert_eq!(store.heads(&[]).await.unwrap(), []);
}

#[tokio::test]
async fn closing_commits_what_is_queued() {
    let store = Fixture::new().await;
    let id = MatchId::random(&mut rand::rng());
    let (appended, ()) = tokio::join!(biased; store.append(step(id, 0, [])), store.close());
    assert_eq!(appended, Ok(()));
    assert_eq!(store.another().await.steps(id, 0).await.unwrap().len(), 1);
}

#[tokio::test]
async fn each_race_has_one_winner_and_only_its_effects_count() {
    let first = Fixture::new().await;
    let (second, people) = (first.another().await, first.four().await);
    let tables = join_all((0..40).map(|_| first.table(rated(&people), 0))).await;
    let race = |id| {
        let rivals =
            [(&first.store, Winner::NorthSouth), (&first, Winner::EastWest), (&second, Winner::EastWest)];
        join_all(rivals.map(|(store, winner)| async move {
            let hand = HandResult { players: BySeat(people).map(Some), ..hand(1, Play::Low, None, 3) };
            let effects = [Effect::HandFinished(hand), Effect::MatchFinished(result(winner))];
            (store.append(step(id, 1, effects)).await, winner)
        }))
    };
    for (&id, outcomes) in tables.iter().zip(join_all(tables.iter().copied().map(race)).await) {
        assert_eq!(outcomes.iter().filter(|(outcome, _)| *outcome == Err(AppendError::Conflict)).count(), 2);
        let (_, winner) = outcomes.into_iter().find(|(outcome, _)| outcome.is_ok()).unwrap();
        let north = first.rating_changes(id).await.unwrap().0[0].unwrap();
        assert_eq!(north.after >= north.before, winner == Winner::NorthSouth);
    }
    let statistics = first.statistics(people[0], Pool::Minnesota).await.unwrap();
    assert_eq!(statistics.rating.matches, 40);
    // Both nodes counted, and neither lost what the other had.
    let mut recounted = MatchTally::default();
    let history = first.history(people[0], None, 99).await.unwrap().matches;
    history.iter().rev().for_each(|past| recounted.count(past.outcome, false));
    assert_eq!((statistics.matches, recounted.played), (recounted, 40));
}

#[tokio::test]
async fn a_bad_step_fails_alone() {
    let store = Fixture::new().await;
    let ids: Vec<_> = (0..70).map(|_| MatchId::random(&mut rand::rng())).collect();
    let steps = ids.iter().enumerate().map(|(index, &id)| match index {
        33 => step(id, 0, [Effect::MatchFinished(result(Winner::Draw))]),
        _ => step(id, 0, [Effect::Listing(listing(&[]))]),
    });
    let mut outcomes = join_all(steps.map(|step| store.append(step))).await;
    assert_eq!(outcomes.remove(33), Err(StoreError::NotFound("match").into()));
    assert!(outcomes.iter().all(Result::is_ok));
    assert_eq!(store.heads(&ids).await.unwrap().len(), 69);
    assert_eq!(store.steps(ids[33], 0).await.unwrap(), []);
}

#[tokio::test]
async fn moves_are_refused_while_the_database_is_locked_and_taken_afterwards() {
    let store = Fixture::new().await;
    let id = store.table(listing(&[]), 0).await;
    let lock = store.database.lock().await;
    let refused = store.append(step(id, 1, [])).await;
    assert!(matches!(refused, Err(AppendError::Store(StoreError::Unavailable(_)))), "{refused:?}");
    assert_eq!(store.steps(id, 0).await.unwrap().len(), 1);
    lock.release().await;
    assert_eq!(store.append(step(id, 1, [])).await, Ok(()));
}

/// As it does when the disk is full.
#[tokio::test]
async fn writing_resumes_after_sqlite_rolls_back_by_itself() {
    let store = Fixture::on(testing::TestDatabase::sqlite()).await;
    let id = store.table(listing(&[]), 0).await;
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON steps BEGIN SELECT RAISE(ROLLBACK, 'full'); END";
    store.database.execute(fail).await;
    assert_eq!(store.append(step(id, 1, [])).await, Err(StoreError::Failed("full".into()).into()));
    store.database.execute("DROP TRIGGER fail").await;
    assert_eq!(store.append(step(id, 1, [])).await, Ok(()));
}

#[tokio::test]
async fn other_nodes_hear_of_commits_and_of_lost_connections() {
    let here = Fixture::new().await;
    if !here.is_shared() {
        return eprintln!("skipped: needs PostgreSQL");
    }
    let there = here.another().await;
    let (mut own, mut heard) = (here.notices(), there.notices());
    let ann = here.guest("Ann").await;
    let id = here.table(listing(&[ann]), 0).await;
    assert_eq!(next_notice(&mut heard).await, Notice::Step(id));
    here.add_chat(id, ann, "Hello").await.unwrap();
    assert_eq!(next_notice(&mut heard).await, Notice::Chat(id));
    here.set_settings(ann, &Settings::default()).await.unwrap();
    assert_eq!(next_notice(&mut heard).await, Notice::Player(ann));
    assert_eq!(next_notice(&mut own).await, Notice::Player(ann));

    let cut_off = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()";
    here.database.execute(cut_off).await;
    assert_eq!(next_notice(&mut heard).await, Notice::Missed);
    assert_eq!(next_notice(&mut own).await, Notice::Missed);
    if let Err(error) = here.append(step(id, 1, [])).await {
        assert!(matches!(error, AppendError::Store(StoreError::Unavailable(_))), "{error:?}");
        here.append(step(id, 1, [])).await.unwrap();
    }
    assert_eq!(next_notice(&mut heard).await, Notice::Step(id));
}

#[tokio::test]
async fn heartbeats_list_the_living() {
    let store = Fixture::new().await;
    assert_eq!(store.heartbeat(7).await.unwrap(), [7]);
    assert_eq!(store.heartbeat(-3).await.unwrap(), [-3, 7]);
    store.database.execute("UPDATE nodes SET seen_at = seen_at - 6001 WHERE id = 7").await;
    assert_eq!(store.another().await.heartbeat(9).await.unwrap(), [-3, 9]);
    store.retire(-3).await.unwrap();
    assert_eq!(store.heartbeat(7).await.unwrap(), [7, 9]);
}
