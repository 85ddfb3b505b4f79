//! What a table of a club's night needs from that night: its people's names, and whether its deals are secret.

use whist_club::{MemberId, NightId};
use whist_store::{Store, StoreError};
use whist_table::{Cause, MatchId, Person, Player, PlayerId, Refusal, Table, log::Booking, player::AVATARS};

/// The night may have been deleted.
fn if_found<T>(read: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match read {
        Err(StoreError::NotFound(_)) => Ok(None),
        read => read.map(Some),
    }
}

/// Nobody reads a duplicate table early, not even its own players: a replay is a link that can be passed on.
pub async fn check_played(store: &Store, table: &Table) -> Result<(), Refusal> {
    let Some(Booking { night, round, .. }) = table.opening.booking else { return Ok(()) };
    if if_found(store.night(NightId(night)).await)?.is_none_or(|night| night.has_replays(round)) {
        return Ok(());
    }
    Err(Cause::Forbidden.because(
        "These deals are secret until every table has played them. Please come back after the round.",
    ))
}

/// Gives `people` their names at the night, and adds those of `ids` who are awaited.
pub async fn name_members(
    store: &Store,
    table: &Table,
    ids: &[PlayerId],
    people: &mut Vec<Person>,
) -> Result<(), StoreError> {
    let Some(booking) = table.opening.booking else { return Ok(()) };
    let Some(night) = if_found(store.night(NightId(booking.night)).await)? else { return Ok(()) };
    let Some(club) = if_found(store.club(night.club).await)? else { return Ok(()) };
    for Person { player, .. } in people.iter_mut().filter(|it| !it.player.deleted) {
        if let Some(&member) = night.picked_by.get(&player.id) {
            player.name = club.name_of(member).into();
        }
    }
    people.extend(ids.iter().filter_map(|&id| {
        let name = club.name_of(MemberId(id.awaited_member()?)).into();
        let player = Player { id, name, avatar: AVATARS[0].into(), ..Player::local() };
        Some(Person { player, relations: Vec::new() })
    }));
    Ok(())
}

/// If this fails, the night's page finds the hand when it is next drawn.
pub async fn report(store: Store, table: MatchId, Booking { night, round, .. }: Booking) {
    if let Err(refusal) = store.enter_played(NightId(night), round, &[table]).await
        && refusal.cause != Cause::NotFound
    {
        tracing::warn!(%table, %refusal, "a hand could not be entered in its night");
    }
}
