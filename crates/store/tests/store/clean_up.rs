use whist_rules::{Play, Winner};
use whist_store::*;
use whist_table::{log::*, *};

use crate::fixture::*;

#[tokio::test]
async fn each_thing_is_kept_for_its_time() {
    let store = Fixture::new().await;
    let (local, member) = (store.local_player().await.unwrap().id, store.member("Ann").await);
    let (played, looked) = (store.guest("Played").await, store.guest("Looked").await);
    let token = store.create_session(member).await.unwrap();
    store.create_session(looked).await.unwrap();
    let start = now();
    let finished = store.finish(listing(&[played]), result(Winner::Draw), start).await;
    let family = store.table(listing(&[played]), start).await;
    let waiting = store.table(Listing { stage: Stage::Waiting, ..listing(&[]) }, start).await;
    let closed = store.table(Listing { stage: Stage::Closed, ..listing(&[]) }, start).await;
    let put_away = store.table(Listing { stage: Stage::Closed, ..listing(&[]) }, start).await;
    let one_hand = [Effect::HandFinished(hand(1, Play::Low, None, 6))];
    store.append(Step { at: start, ..step(put_away, 1, one_hand) }).await.unwrap();
    let slow = store.table(listing(&[]), start).await;
    store.append(Step { at: start + 300 * DAY, ..step(slow, 1, []) }).await.unwrap();
    store.add_chat(finished, played, "Good night").await.unwrap();
    let (ended_code, family_code) =
        (store.reserve_code(finished).await.unwrap(), store.reserve_code(family).await.unwrap());

    let after = async |days: i64| store.clean_up(start + days * DAY + DAY / 2).await.unwrap();
    let nothing = CleanedUp::default();
    assert_eq!(after(0).await, nothing);
    assert_eq!(after(1).await, CleanedUp { codes: 1, ..nothing });
    assert_eq!(store.match_by_code(&ended_code).await.unwrap(), None);
    assert_eq!(after(29).await, nothing);
    assert_eq!(after(30).await, CleanedUp { tables: 1, chat_lines: 1, ..nothing });
    assert_eq!(store.steps(closed, 0).await.unwrap(), []);
    assert_eq!(after(60).await, CleanedUp { tables: 1, guests: 1, ..nothing });
    assert_eq!(store.steps(waiting, 0).await.unwrap(), []);
    assert_eq!(after(399).await, nothing);
    assert_eq!(store.match_by_code(&family_code).await.unwrap(), Some(family));
    assert_eq!(after(400).await, CleanedUp { tables: 2, sessions: 1, ..nothing });
    assert_eq!(store.session_player(&token).await.unwrap(), None);
    assert_eq!(store.steps(slow, 0).await.unwrap().len(), 2);

    assert_eq!(after(100_000).await, CleanedUp { tables: 1, ..nothing });
    assert_eq!(store.steps(finished, 0).await.unwrap().len(), 2);
    let kept = store.players(&[local, member, played, looked]).await.unwrap();
    assert!(kept.iter().map(|player| player.id).eq([local, member, played]));
}

#[tokio::test]
async fn finished_daily_deals_stay_and_a_challenge_runs_out() {
    let (store, start) = (Fixture::new().await, now());
    let ann = store.member("Ann").await;
    for (day, stage) in [(1, Stage::Closed), (2, Stage::Playing)] {
        let (contest, day, host) = (Some(ContestKind::Daily), Some(Day(day)), Some(ann));
        let table = store.table(Listing { stage, contest, day, host, ..listing(&[ann]) }, start).await;
        let one_hand = [Effect::HandFinished(hand(1, Play::Low, None, 6))];
        store.append(Step { at: start, ..step(table, 1, one_hand) }).await.unwrap();
    }
    store.hold_challenge(MatchId(5), ann, "code").await.unwrap();
    for (days, attempts, is_held) in [(399, 2, true), (401, 1, false)] {
        store.clean_up(start + days * DAY).await.unwrap();
        assert_eq!(store.attempts(ann).await.unwrap().len(), attempts);
        assert_eq!(store.challenge(MatchId(5)).await.unwrap().is_some(), is_held);
    }
    assert!(store.attempt(ann, Day(1)).await.unwrap().unwrap().finished);
}
