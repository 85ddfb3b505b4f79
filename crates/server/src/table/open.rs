//! Storing a new table.

use whist_store::AppendError;
use whist_table::{
    MatchId, Player, Refusal, Table,
    open::{self, Opened, Opener, Wish},
    protocol::Practice,
};

use super::{Services, read};
use crate::{limits::Limit, system_rng};

pub async fn hosted(services: &Services, id: MatchId, host: &Player, wish: Wish) -> Result<MatchId, Refusal> {
    let code = reserve_code(services, id, wish.policy().has_code()).await?;
    let opened = Opener { id, code, at: whist_store::now(), rng: &mut system_rng() }.hosted(host, wish)?;
    commit(services, opened).await
}

pub async fn chosen_deal(
    services: &Services,
    id: MatchId,
    player: &Player,
    wish: Wish,
    practice: Practice,
) -> Result<MatchId, Refusal> {
    let rng = &mut system_rng();
    let opener = Opener { id, code: None, at: whist_store::now(), rng };
    let opened = match practice {
        Practice::Deal { deal, dealer, seat } => opener.own_deal(player, wish, deal, dealer, seat)?,
        Practice::Hand { table, hand, seat } => {
            let origin = read::table(&services.store, table.parse().map_err(|_| Table::not_found())?).await?;
            opener.hand_again(player, wish, &origin, hand, seat)?
        }
    };
    commit(services, opened).await
}

pub async fn rematch(
    services: &Services,
    last: &Table,
    id: MatchId,
    host: &Player,
) -> Result<MatchId, Refusal> {
    services.limits.check_player(Limit::NewTable, host.id)?;
    let code = reserve_code(services, id, open::rematch_has_code(last)).await?;
    let opened = Opener { id, code, at: whist_store::now(), rng: &mut system_rng() }.rematch(last, host)?;
    commit(services, opened).await
}

async fn reserve_code(services: &Services, id: MatchId, wanted: bool) -> Result<Option<String>, Refusal> {
    Ok(if wanted { Some(services.store.reserve_code(id).await?) } else { None })
}

async fn commit(services: &Services, Opened { table, step }: Opened) -> Result<MatchId, Refusal> {
    services.thinkers.check_room_for(&table)?;
    match services.store.append(step).await {
        // A rematch, or a request that came twice, may have been opened first.
        Ok(()) | Err(AppendError::Conflict) => Ok(table.id),
        Err(failure) => Err(failure.into()),
    }
}
