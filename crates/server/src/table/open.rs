//! Storing a new table.

use whist_rules::Dealing;
use whist_store::AppendError;
use whist_table::{
    MatchId, Player, Refusal, Table,
    log::{Invitation, Key},
    open::{self, Opened, Opener, Wish},
    protocol::Practice,
};

use super::{Services, read, stakes::Standing};
use crate::{
    clock,
    limits::{Address, Limit},
    system_rng,
};

pub async fn hosted(
    services: &Services,
    id: MatchId,
    host: &Player,
    from: Address,
    wish: Wish,
) -> Result<MatchId, Refusal> {
    let invitation = match wish.policy() {
        policy if !policy.has_code() => None,
        policy if policy.is_public() => {
            Some(Invitation { key: Key(id), code: services.store.reserve_code(id).await? })
        }
        _ => Some(services.store.reserve_invitation().await?),
    };
    let opened =
        Opener { id, invitation, at: whist_store::now(), rng: &mut system_rng() }.hosted(host, wish)?;
    commit(services, opened, Some(from)).await
}

pub async fn chosen_deal(
    services: &Services,
    id: MatchId,
    player: &Player,
    wish: Wish,
    practice: Practice,
) -> Result<MatchId, Refusal> {
    let rng = &mut system_rng();
    let opener = Opener { id, invitation: None, at: whist_store::now(), rng };
    let opened = match practice {
        Practice::Deal { deal, dealer, seat, turned } => {
            opener.own_deal(player, wish, Dealing { deal, turned }, dealer, seat)?
        }
        Practice::Hand { table, hand, seat } => {
            let origin =
                read::table(&services.store, table.parse().map_err(|_| Table::not_found())?, Some(player.id))
                    .await?;
            opener.hand_again(player, wish, &origin, hand, seat)?
        }
    };
    commit(services, opened, None).await
}

pub async fn rematch(
    services: &Services,
    last: &Table,
    id: MatchId,
    host: &Player,
) -> Result<MatchId, Refusal> {
    services.limits.check_player(Limit::NewTable, host.id)?;
    let (store, people) = (&services.store, read::people(&services.store, last).await?);
    let invitation =
        if open::rematch_founds_group(last) { Some(store.reserve_invitation().await?) } else { None };
    let opened = Opener { id, invitation, at: whist_store::now(), rng: &mut system_rng() }
        .rematch(last, &people, host)?;
    commit(services, opened, None).await
}

pub async fn commit(
    services: &Services,
    Opened { table, step }: Opened,
    from: Option<Address>,
) -> Result<MatchId, Refusal> {
    if let Some(standing) = Standing::of(&table) {
        services.stakes.admit(table.id, standing, from, clock::steady())?;
    }
    match services.store.append(step).await {
        // A rematch, or a request that came twice, may have been opened first.
        Ok(()) | Err(AppendError::Conflict) => Ok(table.id),
        Err(failure) => {
            services.stakes.update(table.id, None, None, clock::steady());
            Err(failure.into())
        }
    }
}
