//! `whist admin`, `backup`, `restore` and `move-database`, as an operator runs them.

use std::process::Command;

use whist_store::{Store, password, testing::TestDatabase};
use whist_table::{Name, PlayerId};

/// The output, or the error.
fn whist(database: &str, args: &[&str]) -> Result<String, String> {
    let output =
        Command::new(env!("CARGO_BIN_EXE_whist")).args(args).args(["--database", database]).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn name(text: &str) -> Name {
    Name::parse(text).unwrap()
}

async fn with_account(database: &TestDatabase) -> (Store, PlayerId) {
    let store = Store::open(database.url()).await.unwrap();
    let id = store.create_guest(&name("Åse"), "loon").await.unwrap().id;
    store.create_account(id, &name("Åse"), "forgotten").await.unwrap();
    (store, id)
}

#[tokio::test]
async fn an_operator_looks_after_players_while_the_server_runs() {
    let database = TestDatabase::new().await;
    let (store, id) = with_account(&database).await;
    let admin = |args: &[&str]| whist(database.url(), &[&["admin"], args].concat());
    let token = store.create_session(id).await.unwrap();

    assert_eq!(admin(&["ban", "ÅSE"]).unwrap(), "Åse is banned.");
    assert_eq!(store.session_player(&token).await.unwrap(), None);
    admin(&["unban", "åse"]).unwrap();
    assert!(store.session_player(&token).await.unwrap().is_some());

    let namesake = store.create_guest(&name("Åse"), "fish").await.unwrap().id;
    assert!(admin(&["ban", "Åse"]).unwrap_err().contains(&format!("id:{namesake}  Åse (guest")));
    let reply = admin(&["reset-password", "Åse"]).unwrap();
    let hash = store.account(&name("Åse")).await.unwrap().unwrap().password_hash;
    assert!(password::verify(reply.rsplit(' ').next().unwrap(), &hash).await);
    assert_eq!(store.session_player(&token).await.unwrap(), None);

    assert_eq!(admin(&["rename", &format!("id:{namesake}"), "Ole"]).unwrap(), "Åse is now Ole.");
    assert!(admin(&["reset-password", "Ole"]).unwrap_err().contains("is a guest"));
    assert!(admin(&["rename", "Ole", " "]).unwrap_err().contains("enter a name"));
    assert!(admin(&["ban", "Nobody"]).unwrap_err().contains("there is no player \"Nobody\""));

    assert_eq!(admin(&["sign-up"]).unwrap(), "Sign-up is open.");
    assert_eq!(admin(&["sign-up", "closed"]).unwrap(), "Sign-up is closed.");
    assert!(!store.sign_up_open().await.unwrap());
    assert_eq!(admin(&["rebuild-ratings"]).unwrap(), "Rebuilt the ratings from 0 rated matches.");
}

#[tokio::test]
async fn a_database_is_backed_up_restored_and_moved() {
    let (first, second, third) =
        (TestDatabase::new().await, TestDatabase::sqlite(), TestDatabase::new().await);
    let (store, id) = with_account(&first).await;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup.db").display().to_string();

    assert!(whist(first.url(), &["backup", &file]).unwrap().starts_with("Backed up 1 player and 0 matches"));
    assert!(whist(first.url(), &["backup", &file]).unwrap_err().contains("already exists"));
    assert!(whist(first.url(), &["restore", &file]).unwrap_err().contains("already holds data"));
    whist(second.url(), &["restore", &file]).unwrap();
    whist(second.url(), &["move-database", "--to", third.url()]).unwrap();
    assert_eq!(
        Store::open(third.url()).await.unwrap().export(id).await.unwrap(),
        store.export(id).await.unwrap()
    );
}

#[test]
fn a_mistyped_path_makes_no_database() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}", folder.path().join("wist.db").display());
    let file = folder.path().join("backup.db").display().to_string();
    for args in [&["admin", "sign-up", "closed"][..], &["backup", &file]] {
        assert!(whist(&url, args).unwrap_err().contains("wist.db: there is no such file"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
