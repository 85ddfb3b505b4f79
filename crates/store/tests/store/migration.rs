//! Schema 1 left out whatever had help, and counted the hands that followed a chosen deal.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use whist_rules::{BySeat, Play, Preset, Seat, Winner};
use whist_store::{testing::TestDatabase, *};
use whist_table::{log::Step, results::*, *};

use crate::fixture::*;

/// Each with its columns in schema 1.
const TABLES: [(&str, &str); 9] = [
    (
        "players",
        "id, name, name_key, password_hash, avatar, settings, banned, deleted, moderation, created_at, seen_at",
    ),
    ("steps", "match_id, seq, at, body"),
    (
        "matches",
        "id, rules, pool, public, quick, rated, stage, host_id, created_at, chat_lines, finish_order,
        finished_at, winner, ns_total, ew_total, practice",
    ),
    (
        "seats",
        "match_id, seat, player_id, computer, computer_version, computer_rating, abandoned, unfinished, created_at",
    ),
    ("hands", "match_id, number, contract, ns_tricks, ns_points, ew_points, practice"),
    ("results", "player_id, finish_order, match_id, seat, outcome"),
    (
        "hand_tallies",
        "player_id, pool, high_hands, high_hands_won, high_tricks, low_hands, low_hands_won, low_tricks,
        grands_made, grands_set, grands_faced, grands_defeated",
    ),
    ("match_tallies", "player_id, pool, played, won, drawn, abandoned, streak, best_streak"),
    ("partners", "player_id, partner_id, computer, played, won"),
];

/// Stores the same sixty matches each time, counted as now or as the first release did.
async fn play(store: &Store, as_released: bool) -> PlayerId {
    let (rng, player) = (&mut StdRng::seed_from_u64(1), store.local_player().await.unwrap().id);
    for number in 0..60 {
        let (id, seat, chosen) = (MatchId(number), *Seat::ALL.choose(rng).unwrap(), rng.random_ratio(1, 5));
        let rules = (*[Preset::Minnesota, Preset::Classic].choose(rng).unwrap()).into();
        let mut seats = BySeat::from_fn(|_| computer(["otto", "saga", "pip"].choose(rng).unwrap(), 1500.0));
        seats[seat] = Some(Occupant::Person(player));
        let players = seats.clone().map(|occupant| occupant?.person());
        let mut effects = vec![Effect::Listing(Listing { rules, seats, practice: chosen, ..listing(&[]) })];
        let mut any_help = false;
        for number in 1..=3 {
            let (play, helped) = (*[Play::High, Play::Low].choose(rng).unwrap(), rng.random_ratio(1, 4));
            let grander =
                Seat::ALL.choose(rng).copied().filter(|_| play == Play::High && rng.random_ratio(4, 5));
            let known = if as_released { helped || (chosen && number == 1) } else { chosen };
            let hand = hand(number, play, grander, rng.random_range(0..=13));
            effects.push(Effect::HandFinished(HandResult {
                pool: Pool::of(rules),
                players,
                helped,
                known,
                ..hand
            }));
            any_help |= helped;
        }
        let winner = *[Winner::NorthSouth, Winner::EastWest, Winner::Draw].choose(rng).unwrap();
        let winner =
            if rng.random() { [Winner::NorthSouth, Winner::EastWest][seat.index() % 2] } else { winner };
        let (known, abandoned) = (chosen || (as_released && any_help), BySeat([rng.random_ratio(1, 9); 4]));
        let result = MatchResult { helped: any_help, known, abandoned, ..result(winner) };
        effects.extend(rng.random_ratio(5, 6).then_some(Effect::MatchFinished(result)));
        let body = format!(r#"{{"v":1,"events":[{{"dealt":{{"practice":{chosen}}}}}]}}"#);
        store.append(Step { body, at: number, ..step(id, 0, effects) }).await.unwrap();
    }
    player
}

async fn released_database() -> TestDatabase {
    let source = Fixture::on(TestDatabase::sqlite()).await;
    play(&source, true).await;
    source.close().await;
    let path = source.database.url().trim_start_matches("sqlite://");
    let copies =
        TABLES.map(|(table, columns)| format!("INSERT INTO {table} SELECT {columns} FROM source.{table};"));
    let released = TestDatabase::sqlite();
    let version =
        "CREATE TABLE whist_schema (version BIGINT PRIMARY KEY); INSERT INTO whist_schema VALUES (1);";
    released.execute(&[include_str!("../../migrations/1.sql"), version].concat()).await;
    released.execute(&format!("ATTACH '{path}' AS source; {}", copies.concat())).await;
    released
}

#[tokio::test]
async fn released_statistics_are_corrected_however_the_database_arrives() {
    let fresh = Fixture::new().await;
    let player = play(&fresh, false).await;
    let results = async |store: &Store| {
        let (profile, history) =
            (store.profile(player).await.unwrap().unwrap(), store.history(player, None, 99).await);
        (profile, history.unwrap().matches, store.unfinished_matches(player).await.unwrap())
    };
    let expected = results(&fresh).await;
    let (profile, listed, _) = &expected;
    let sum =
        |figure: fn(&MatchTally) -> u32| profile.statistics.iter().map(|it| figure(&it.matches)).sum::<u32>();
    let count =
        |is: fn(&PastMatch) -> bool| listed.iter().filter(|past| !past.known && is(past)).count() as u32;
    assert_eq!(sum(|tally| tally.played), count(|_| true));
    assert_eq!(sum(|tally| tally.played), profile.partners.iter().map(|partner| partner.played).sum::<u32>());
    assert_eq!(sum(|tally| tally.won), count(|past| past.outcome == MatchOutcome::Won));
    assert_eq!(sum(|tally| tally.helped), count(|past| past.practice));
    assert!(count(|past| past.practice) > 5 && listed.iter().any(|past| past.known));

    let (released, moved, restored) =
        (released_database().await, TestDatabase::new().await, TestDatabase::new().await);
    backup::move_database(released.url(), moved.url()).await.unwrap();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup.db");
    backup::back_up(moved.url(), &file).await.unwrap();
    backup::restore(&file, restored.url()).await.unwrap();
    for database in [released, moved, restored] {
        assert_eq!(results(&Fixture::on(database).await.store).await, expected);
    }
}

#[tokio::test]
async fn the_match_last_played_is_found_in_released_logs() {
    let released = released_database().await;
    let first_three = "SELECT id FROM matches WHERE finish_order IS NULL
        AND id IN (SELECT match_id FROM steps WHERE body NOT LIKE '%true%') ORDER BY id LIMIT 1 OFFSET";
    for (offset, at, command) in [(0, 100, "7"), (1, 200, "8"), (2, 300, "null")] {
        let body = format!(r#"{{"v":1,"events":[{{"played":{{"command":{command}}}}}]}}"#);
        released
            .execute(&format!("INSERT INTO steps VALUES (({first_three} {offset}), 1, {at}, '{body}')"))
            .await;
    }
    let moved = TestDatabase::new().await;
    backup::move_database(released.url(), moved.url()).await.unwrap();
    let unfinished = Fixture::on(moved).await.unfinished(PlayerId::LOCAL).await.unwrap();
    let mut ids: Vec<_> = unfinished.iter().filter(|(_, practice)| !practice).map(|(id, _)| id.0).collect();
    let (found, count) = (ids.clone(), ids.len());
    ids.sort();
    assert_eq!([found[0], found[1], found[count - 1]], [ids[1], ids[0], ids[2]]);
}
