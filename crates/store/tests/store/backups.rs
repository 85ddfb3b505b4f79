use std::{cell::Cell, fs, path::Path};

use futures_util::future::join_all;
use whist_rules::{Seat, Winner};
use whist_store::{
    backup::{Contents, back_up, move_database, restore},
    testing::TestDatabase,
    *,
};
use whist_table::{log::*, results::*, *};

use crate::fixture::*;

/// Each person's data, and the logs of their matches.
async fn everything(store: &Store, people: [PlayerId; 4]) -> (Vec<Export>, Vec<Vec<StoredStep>>) {
    let exports = join_all(people.map(async |id| store.export(id).await.unwrap())).await;
    let logs =
        join_all(exports[0].matches.iter().map(async |past| store.steps(past.id, 0).await.unwrap())).await;
    (exports, logs)
}

fn files(folder: &Path) -> Vec<String> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[tokio::test]
async fn a_backup_taken_under_load_is_one_moment() {
    let store = Fixture::new().await;
    let people = store.four().await;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("Lena's backup?.db");
    let (finished, done) = (Cell::new(0), Cell::new(false));
    let play = async |_| {
        while !done.get() {
            store.finish(rated(&people), result(Winner::NorthSouth), 0).await;
            finished.set(finished.get() + 1);
        }
    };
    let wait_for = async |count| {
        while finished.get() < count {
            tokio::time::sleep(std::time::Duration::from_millis(2)).await;
        }
    };
    let (_, acknowledged) = tokio::join!(join_all((0..3).map(play)), async {
        wait_for(10).await;
        let acknowledged = finished.get();
        back_up(store.database.url(), &file).await.unwrap();
        wait_for(finished.get() + 5).await;
        done.set(true);
        acknowledged
    });
    assert_eq!(files(folder.path()), ["Lena's backup?.db"]);

    let target = TestDatabase::new().await;
    restore(&file, target.url()).await.unwrap();
    let restored = Fixture::on(target).await;
    let (copies, logs) = everything(&restored, people).await;
    let (originals, original_logs) = everything(&store, people).await;
    let kept = logs.len();
    assert!((acknowledged..finished.get()).contains(&kept));
    assert!(original_logs.ends_with(&logs));
    for (copy, original) in copies.iter().zip(&originals) {
        assert!(original.matches.ends_with(&copy.matches));
        let Statistics { rating, matches, hands, .. } = copy.statistics[0];
        assert_eq!([rating.matches, matches.played, hands.played()], [kept as u32; 3]);
        assert_eq!(rating.value, copy.matches[0].rating.unwrap().after);
        assert!(
            join_all(copy.unfinished_matches.iter().map(|&id| restored.steps(id, 1)))
                .await
                .iter()
                .all(|tail| *tail == Ok(vec![]))
        );
    }
}

#[tokio::test]
async fn a_move_keeps_everything_and_play_goes_on() {
    let old = Fixture::on(TestDatabase::sqlite()).await;
    let people = old.four().await;
    let token = old.create_session(people[0]).await.unwrap();
    old.set_relation(people[0], people[1], Some(Relation::Muted)).await.unwrap();
    old.set_sign_up_open(false).await.unwrap();
    for (winner, seated) in [(Winner::NorthSouth, 4), (Winner::Draw, 1), (Winner::EastWest, 3)] {
        let id = old.finish(rated(&people[..seated]), result(winner), 5).await;
        old.add_chat(id, people[0], "Takk, 雪").await.unwrap();
    }
    let open = old.table(rated(&people), 6).await;
    let code = old.reserve_code(open).await.unwrap();
    old.save_review(open, 1, Seat::West, 1, "kept").await.unwrap();
    let before = everything(&old, people).await;

    // A server has been started on the target, but nobody has come.
    let new = Fixture::new().await;
    let in_use = move_database(old.database.url(), new.database.url()).await.unwrap_err();
    assert!(in_use.to_string().contains("stop the server first"), "{in_use}");
    old.close().await;
    assert_eq!(
        move_database(old.database.url(), new.database.url()).await,
        Ok(Contents { players: 4, matches: 4 })
    );

    assert_eq!(everything(&new, people).await, before);
    assert_eq!(everything(&old.another().await, people).await, before);
    assert_eq!(new.session_player(&token).await.unwrap().unwrap().id, people[0]);
    assert_eq!(new.account(&name("ANN")).await.unwrap().unwrap().password_hash, "hash");
    assert_eq!(new.match_by_code(&code).await.unwrap(), Some(open));
    assert_eq!(new.review(open, 1, Seat::West, 1).await.unwrap().as_deref(), Some("kept"));
    assert!(!new.sign_up_open().await.unwrap());
    new.append(step(open, 1, [Effect::MatchFinished(result(Winner::EastWest))])).await.unwrap();
    assert_eq!(new.history(people[0], None, 1).await.unwrap().matches[0].id, open);
}

#[tokio::test]
async fn nothing_is_overwritten() {
    let store = Fixture::new().await;
    let ann = store.guest("Ann").await;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup.db");
    back_up(store.database.url(), &file).await.unwrap();
    let bytes = fs::read(&file).unwrap();
    let bo = store.guest("Bo").await;
    assert!(matches!(back_up(store.database.url(), &file).await, Err(StoreError::FileExists(_))));
    assert!(matches!(restore(&file, store.database.url()).await, Err(StoreError::NotEmpty(_))));
    assert!(matches!(
        restore(&file, &format!("sqlite://{}", file.display())).await,
        Err(StoreError::NotEmpty(_))
    ));
    assert_eq!(fs::read(&file).unwrap(), bytes);
    assert_eq!(store.players(&[ann, bo]).await.unwrap().len(), 2);

    fs::write(folder.path().join("new.db-wal"), "left over").unwrap();
    let beside_a_log = restore(&file, &format!("sqlite://{}", folder.path().join("new.db").display())).await;
    assert!(matches!(beside_a_log, Err(StoreError::FileExists(file)) if file.ends_with("new.db-wal")));
}

#[tokio::test]
async fn a_damaged_backup_restores_nothing() {
    let store = Fixture::new().await;
    store.finish(rated(&store.four().await), result(Winner::Draw), 0).await;
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.db"), folder.path().join("bad.db"));
    back_up(store.database.url(), &good).await.unwrap();
    let whole = fs::read(&good).unwrap();
    let mut holed = whole.clone();
    holed[whole.len() / 3..whole.len() / 2].fill(0);

    let target = TestDatabase::new().await;
    assert!(restore(&bad, target.url()).await.unwrap_err().to_string().contains("no such file"));
    for bytes in [&[], &b"Dear Ole"[..], &whole[..whole.len() / 2], &whole[..whole.len() - 100], &holed] {
        fs::write(&bad, bytes).unwrap();
        let error = restore(&bad, target.url()).await.unwrap_err().to_string();
        assert!(error.contains("bad.db"), "{error}");
    }
    assert_eq!(restore(&good, target.url()).await, Ok(Contents { players: 4, matches: 1 }));
}
