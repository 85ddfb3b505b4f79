use std::time::Duration;

use futures_util::future::join_all;
use whist_club::{club::Actor, limits::MOST_CLUBS, night::*, *};
use whist_rules::{Preset, RulesSpec};
use whist_store::{testing::TestDatabase, *};
use whist_table::{Cause, MatchId, Name, PlayerId};

use crate::fixture::*;

const CLUB: ClubId = ClubId(MatchId(1));
const NIGHT: NightId = NightId(MatchId(2));

async fn ask(store: &Store, player: PlayerId, command: club::Command) {
    let by = Actor { player, owner: false };
    store.change_club(CLUB, |it| club::decide(it, by, &command)).await.unwrap();
}

/// A club of forty, all at its first night.
async fn begin(store: &Store, organiser: PlayerId) {
    assert!(store.found_club(organiser, club::found(CLUB, "Lakeside", organiser).unwrap()).await.unwrap());
    let names = (0..40).map(|it| Name::parse(&format!("Olson {it}.")).unwrap()).collect();
    ask(store, organiser, club::Command::AddMembers(names)).await;
    let terms = Terms {
        title: "Friday".into(),
        season: 0,
        format: Format::Drive,
        losers_move: false,
        duplicate: false,
        rules: RulesSpec { preset: Preset::Classic, hands: Some(1), ..RulesSpec::default() }
            .try_into()
            .unwrap(),
        counts: Counts::Tricks,
        rounds: 2,
        minutes: None,
        place: Place::Hall,
        computers: false,
        imported: false,
    };
    let (club, members) = (store.club(CLUB).await.unwrap(), (0..40).map(MemberId).collect());
    assert!(
        store.open_night(night::open(&club, NIGHT, Secret([7; 32]), terms, members).unwrap()).await.unwrap()
    );
}

async fn send(store: &Store, table: u32) {
    let score = Some(Score { ns: 7, ew: 6 });
    let decide =
        |night: &Night| Ok(enter(night, 1, table, None, score, Source::Phone)?.into_iter().collect());
    store.change_night(NIGHT, decide).await.unwrap();
}

#[tokio::test]
async fn results_sent_twice_through_two_nodes_are_each_kept_once() {
    let store = Fixture::new().await;
    let nodes = [store.store.clone(), store.another().await];
    begin(&store, store.member("Ann").await).await;
    join_all((0..20).map(|turn| send(&nodes[turn % 2], turn as u32 / 2 + 1))).await;
    for node in &nodes {
        let night = node.night(NIGHT).await.unwrap();
        assert!(night.rounds[0].tables.iter().all(|table| table.entries.len() == 1));
    }
    nodes[0].delete_club(CLUB).await.unwrap();
    assert_eq!(nodes[1].night(NIGHT).await, Err(StoreError::NotFound("night")));
    assert_eq!(nodes[1].club(CLUB).await, Err(StoreError::NotFound("club")));
}

#[tokio::test]
async fn a_follower_waits_for_a_change() {
    let store = Fixture::new().await;
    begin(&store, store.member("Ann").await).await;
    let writer = if store.is_shared() { store.another().await } else { store.store.clone() };
    let mut following = std::pin::pin!(store.night_after(NIGHT, 3));
    assert!(tokio::time::timeout(Duration::from_millis(100), &mut following).await.is_err());
    let (followed, ()) = tokio::join!(following, send(&writer, 1));
    assert_eq!(followed.unwrap().1.seq, 2);
}

#[tokio::test]
async fn clubs_are_backed_up_and_kept_and_a_deleted_players_name_is_erased() {
    let store = Fixture::new().await;
    let (ann, guest) = (store.member("Ann").await, store.guest("Bo").await);
    begin(&store, ann).await;
    send(&store, 1).await;
    ask(&store, guest, club::Command::Ask(MemberId(3))).await;
    ask(&store, ann, club::Command::Grant(guest, MemberId(3))).await;
    store.clean_up(now() + 500 * DAY).await.unwrap();
    assert_eq!(store.export(guest).await.unwrap().clubs[0].member.as_deref(), Some("Olson 3."));
    store.delete_player(guest).await.unwrap();

    let (folder, restored) = (tempfile::tempdir().unwrap(), TestDatabase::new().await);
    let file = folder.path().join("backup.db");
    backup::back_up(store.database.url(), &file).await.unwrap();
    let holds = |name: &str| String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains(name);
    assert!(holds("Olson 4.") && !holds("Olson 3."));
    backup::restore(&file, restored.url()).await.unwrap();
    let restored = Fixture::on(restored).await;
    assert_eq!(restored.clubs_of(ann).await.unwrap(), [store.club(CLUB).await.unwrap()]);
    assert_eq!(restored.nights(CLUB).await.unwrap(), [store.night(NIGHT).await.unwrap()]);
}

#[tokio::test]
async fn a_night_moves_to_another_database_with_its_picked_names_and_goes_on() {
    let (old, new) = (Fixture::on(TestDatabase::sqlite()).await, TestDatabase::new().await);
    let (ann, guest) = (old.member("Ann").await, old.guest("Bo").await);
    begin(&old, ann).await;
    send(&old, 1).await;
    let picked = whist_club::night::Event::Picked { member: MemberId(3), player: Some(guest) };
    let night = old.change_night(NIGHT, |_| Ok(vec![picked.clone()])).await.unwrap();
    old.close().await;
    backup::move_database(old.database.url(), new.url()).await.unwrap();

    let new = Fixture::on(new).await;
    assert_eq!(new.nights_of(guest, 0).await.unwrap(), [night]);
    send(&new, 2).await;
    new.delete_club(CLUB).await.unwrap();
    assert_eq!(new.nights_of(guest, 0).await.unwrap(), []);
}

#[tokio::test]
async fn one_person_starts_only_so_many_clubs() {
    let store = Fixture::new().await;
    let ann = store.member("Ann").await;
    let found =
        async |id| store.found_club(ann, club::found(ClubId(MatchId(id)), "Club", ann).unwrap()).await;
    for id in 0..MOST_CLUBS as i64 {
        assert_eq!(found(id).await, Ok(true));
    }
    assert_eq!(found(0).await, Ok(false));
    assert_eq!(found(99).await.unwrap_err().cause, Cause::TooMany);
}
