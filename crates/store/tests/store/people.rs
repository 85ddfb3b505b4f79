use futures_util::future::join_all;
use whist_store::{password::PasswordError, *};
use whist_table::*;

use crate::fixture::*;

#[test]
fn names_are_tidied_or_refused() {
    for (typed, kept) in [
        ("  Ole \u{a0} Olson\n", "Ole Olson"),
        ("\u{feff}A\u{30a}se", "Åse"),
        ("李", "李"),
        ("علی\u{200c}رضا", "علی\u{200c}رضا"),
        ("<b>'); --", "<b>'); --"),
    ] {
        assert_eq!(name(typed).as_str(), kept);
    }
    assert!(Name::parse(&"e\u{301}".repeat(24)).is_ok());
    assert_eq!(Name::parse(&"é".repeat(25)), Err(NameError::TooLong(24)));
    for blank in ["", " \t", "\u{200d}", "\u{3164} \u{2800}", "\u{301}"] {
        assert_eq!(Name::parse(blank), Err(NameError::Empty), "{blank:?}");
    }
    for control in ["a\nb", "a\0", "a\u{202e}b", "a\u{2066}b", "a\u{2028}b", "\u{1b}[2J"] {
        assert_eq!(Name::parse(control), Err(NameError::Control), "{control:?}");
    }
    for (one, same) in [("ÅSE", "åse"), ("Weiß", "WEISS"), ("ΟΔΟΣ", "οδοσ"), ("Ａnn", "a\u{200b}nn")]
    {
        assert_eq!(name(one).key(), name(same).key());
    }
    assert_ne!(name("Åse").key(), name("Ase").key());
}

#[tokio::test]
async fn passwords_are_salted_and_checked() {
    let hash = password::hash("sm\u{f8}rbr\u{f8}d\u{e5}").await.unwrap();
    assert!(hash.starts_with("$argon2id$"));
    assert_ne!(hash, password::hash("smørbrødå").await.unwrap());
    assert!(password::verify("smørbrøda\u{30a}", &hash).await);
    assert!(!password::verify("smørbrøda", &hash).await);
    assert!(!password::verify("smørbrødå", "not a hash").await);
    assert_eq!(password::hash("1234567").await, Err(PasswordError::TooShort));
    assert_eq!(password::hash(&"x".repeat(257)).await, Err(PasswordError::TooLong));
}

#[tokio::test]
async fn there_is_one_local_profile() {
    let store = Fixture::new().await;
    let (first, second) = tokio::join!(store.local_player(), store.local_player());
    let id = first.unwrap().id;
    assert_eq!(second.unwrap().id, id);
    store.set_profile(id, &name("Lena"), "pine").await.unwrap();
    let muted = Settings { muted: true, ..Settings::default() };
    store.set_settings(id, &muted).await.unwrap();
    let Player { name, avatar, settings, .. } = store.local_player().await.unwrap();
    assert_eq!((name.as_str(), avatar.as_str(), settings), ("Lena", "pine", muted));
}

#[tokio::test]
async fn only_accounts_own_their_names() {
    let store = Fixture::new().await;
    let (åse, guest) = (store.member("Åse").await, store.guest("Åse").await);
    let account = store.account(&name("åSE")).await.unwrap().unwrap();
    assert_eq!((account.player.id, account.player.account, &*account.password_hash), (åse, true, "hash"));
    assert_eq!(store.create_account(guest, &name("ÅSE"), "h").await, Err(StoreError::NameTaken));
    assert_eq!(store.create_account(åse, &name("Twice"), "h").await, Err(StoreError::NotFound("player")));
    store.set_profile(guest, &name("åse"), "sun").await.unwrap();
    assert!(!store.player(guest).await.unwrap().unwrap().account);

    let bo = store.member("Bo").await;
    assert_eq!(store.set_profile(bo, &name("åse"), "sun").await, Err(StoreError::NameTaken));
    assert_eq!(store.rename(bo, &name("åse")).await, Err(StoreError::NameTaken));
    store.rename(åse, &name("Aase")).await.unwrap();
    store.set_profile(bo, &name("åse"), "sun").await.unwrap();

    store.set_sign_up_open(false).await.unwrap();
    assert_eq!(store.create_account(guest, &name("Cy"), "h").await, Err(StoreError::SignUpClosed));
}

#[tokio::test]
async fn sessions_end_singly_or_together() {
    let store = Fixture::new().await;
    let ann = store.member("Ann").await;
    let who = async |token: &str| store.session_player(token).await.unwrap().map(|player| player.id);
    let (phone, tablet) =
        (store.create_session(ann).await.unwrap(), store.create_session(ann).await.unwrap());
    assert_eq!((who(&phone).await, who("\0").await), (Some(ann), None));
    let mut notices = store.notices();
    store.end_session(&phone).await.unwrap();
    assert_eq!(next_notice(&mut notices).await, Notice::Player(ann));
    assert_eq!((who(&phone).await, who(&tablet).await), (None, Some(ann)));

    store.set_banned(ann, true).await.unwrap();
    assert_eq!(who(&tablet).await, None);
    store.set_banned(ann, false).await.unwrap();
    store.set_password_hash(ann, "new").await.unwrap();
    assert_eq!(who(&tablet).await, Some(ann));
    store.end_all_sessions(ann).await.unwrap();
    assert_eq!(who(&tablet).await, None);
}

#[tokio::test]
async fn a_ban_from_another_process_reaches_the_server() {
    let server = Fixture::new().await;
    let ann = server.guest("Ann").await;
    let mut notices = server.notices();
    let command = server.another().await;
    command.set_banned(ann, true).await.unwrap();
    command.close().await;
    assert_eq!(next_notice(&mut notices).await, Notice::Player(ann));
}

#[tokio::test]
async fn blocks_work_both_ways_and_mutes_do_not_block() {
    let store = Fixture::new().await;
    let [ann, bo, cy, di] = store.four().await;
    store.set_relation(ann, bo, Some(Relation::Muted)).await.unwrap();
    store.set_relation(ann, ann, Some(Relation::Blocked)).await.unwrap();
    assert!(!store.blocks_between(ann, &[ann, bo]).await.unwrap());
    store.set_relation(ann, bo, Some(Relation::Blocked)).await.unwrap();
    assert_eq!(store.relations(ann).await.unwrap(), [(bo, Relation::Blocked)]);
    assert!(store.blocks_between(ann, &[cy, bo]).await.unwrap());
    assert!(store.blocks_between(bo, &[ann]).await.unwrap());
    assert!(!store.blocks_between(ann, &[cy, di]).await.unwrap());
    assert!(!store.blocks_between(ann, &[]).await.unwrap());
    store.set_relation(ann, bo, None).await.unwrap();
    assert_eq!(store.relations(ann).await.unwrap(), []);
}

#[tokio::test]
async fn chat_is_numbered_without_gaps() {
    let store = Fixture::new().await;
    let ann = store.guest("Ann").await;
    let id = store.table(listing(&[ann]), 0).await;
    for _ in 0..11 {
        assert!(
            join_all((0..5).map(|_| store.add_chat(id, ann, "Uff\0 da"))).await.iter().all(Result::is_ok)
        );
    }
    let lines = store.chat(id, 0).await.unwrap();
    assert!(lines.iter().map(|line| line.id).eq(6..=55));
    assert_eq!((lines[0].player, &*lines[0].text), (ann, "Uff da"));
    assert_eq!(store.chat(id, 53).await.unwrap().len(), 2);

    // As if all but the first five lines still fitted.
    store
        .database
        .execute(&format!("UPDATE matches SET chat_lines = {}", whist_store::MOST_CHAT_LINES + 4))
        .await;
    store.add_chat(id, ann, "Enough").await.unwrap();
    assert_eq!(store.export(ann).await.unwrap().chat.len(), 51);
}
