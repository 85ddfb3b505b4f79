use futures_util::future::join_all;
use whist_store::{Store, testing::TestDatabase};

async fn refusal(url: &str) -> String {
    let error = Store::open(url).await.err().expect("a refusal");
    format!("{error} {error:?}")
}

#[tokio::test]
async fn nodes_can_start_together() {
    let database = TestDatabase::new().await;
    for store in join_all((0..4).map(|_| Store::open(database.url()))).await {
        store.unwrap().health().await.unwrap();
    }
}

#[tokio::test]
async fn a_newer_database_is_refused() {
    let database = TestDatabase::new().await;
    Store::open(database.url()).await.unwrap().close().await;
    database.execute("INSERT INTO whist_schema VALUES (999)").await;
    assert!(refusal(database.url()).await.contains("newer version of whist (its schema is 999"));
}

#[tokio::test]
async fn a_path_may_hold_any_character() {
    let folder = tempfile::tempdir().unwrap();
    let odd = if cfg!(windows) { "Åse's 100% #1 & %41" } else { "Åse's 100% #1?mode=ro & %41 \\ :memory:" };
    let path = folder.path().join(odd).join(odd);
    let store = Store::open(&format!("sqlite://{}", path.display())).await.unwrap();
    store.local_player().await.unwrap();
    store.close().await;
    let files: Vec<_> =
        path.parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files, [path], "closing leaves one whole file");
}

#[tokio::test]
async fn other_files_are_refused_and_left_alone() {
    let other = TestDatabase::sqlite();
    other.execute("CREATE TABLE recipes (name TEXT)").await;
    assert!(refusal(other.url()).await.contains("another program's database"));

    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (folder.path().join("letter.txt"), "Dear Ole,\n".repeat(100));
    std::fs::write(&path, &text).unwrap();
    assert!(
        refusal(&format!("sqlite://{}", path.display())).await.contains("letter.txt: file is not a database")
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    assert!(refusal(&format!("sqlite://{}", folder.path().display())).await.contains("it is a folder"));
    assert!(refusal("sqlite://").await.contains("followed by a file's path"));
}

#[tokio::test]
async fn errors_never_show_a_password() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let host = listener.local_addr().unwrap();
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    for url in [
        format!("postgres://ann:hunter2@{host}/whist"),
        format!("postgres://{host}/whist?password=hunter2"),
        format!("postgres://{host}/hunter2@{host}/whist"),
        format!("postgres://ann:x/hunter2@{host}/whist"),
        format!("mysql://ann:hunter2@{host}/whist"),
    ] {
        assert!(!refusal(&url).await.contains("hunter2"), "{url}");
    }
}

/// These enums are stored under their names in JSON, so renaming one would need a migration.
#[test]
fn stored_words_keep_their_spelling() {
    use whist_rules::Winner;
    use whist_table::{Relation, Stage, results::*};
    let words = serde_json::json!([
        [Stage::Waiting, Stage::Playing, Stage::Over, Stage::Closed],
        Pool::ALL,
        [Winner::NorthSouth, Winner::EastWest, Winner::Draw],
        [MatchOutcome::Won, MatchOutcome::Lost, MatchOutcome::Drawn, MatchOutcome::Abandoned],
        [Relation::Muted, Relation::Blocked],
        [RatingNote::Abandoned, RatingNote::Forgiven, RatingNote::Capped],
    ]);
    let released = "[[waiting,playing,over,closed],[minnesota,trump],[NS,EW,draw],[won,lost,drawn,abandoned],\
        [muted,blocked],[abandoned,forgiven,capped]]";
    assert_eq!(words.to_string().replace('"', ""), released);
}
