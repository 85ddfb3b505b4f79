//! The way to any table from this node.

use std::sync::Arc;

use tokio::sync::oneshot;
use whist_table::{
    Cause, MatchId, Player, PlayerId, Refusal, Start, Table,
    open::{Opened, Opener, Wish},
    protocol::{Action, NewTable},
    session::Outcome,
};

use super::{
    driver::{self, Neighbours, Services},
    loaded::{Inbox, Letter, Loaded},
    matchmaking::{self, Party},
    open, read,
};
use crate::{SystemRng, limits::Address, system_rng};

#[derive(Clone)]
pub struct Hub {
    services: Arc<Services>,
    pub loaded: Arc<Loaded>,
}

impl Hub {
    pub fn new(services: Services) -> Hub {
        Hub { services: Arc::new(services), loaded: Arc::default() }
    }

    /// Sends to a table, and loads it if need be.
    pub fn send(&self, id: MatchId, letter: Letter) -> Inbox {
        self.loaded.send(id, letter, |inbox, letters| {
            tokio::spawn(driver::run(id, self.services.clone(), self.clone(), inbox, letters));
        })
    }

    /// Acts for a player at a table.
    pub async fn ask(&self, id: MatchId, player: PlayerId, action: Action) -> Outcome {
        let (reply, answer) = oneshot::channel();
        self.send(id, Letter::Ask { player, action: Box::new(action), reply });
        answer
            .await
            .unwrap_or_else(|_| Err(Cause::Unavailable.because("That table cannot be reached just now.")))
    }

    /// Opens a table with `player` seated, or for "Play now" finds one. Remembers the choice of game.
    pub async fn open(
        &self,
        player: &Player,
        from: Address,
        mut request: NewTable,
    ) -> Result<MatchId, Refusal> {
        let (services, practice) = (&*self.services, request.practice.take());
        let id = MatchId::requested(player.id, request.key.as_deref(), &mut system_rng());
        if request.key.is_some() && !services.store.heads(&[id]).await?.is_empty() {
            return Ok(id);
        }
        let wish = Wish::new(request, player);
        if let Some(practice) = practice {
            return open::chosen_deal(services, id, player, wish, practice).await;
        }
        if wish.policy().start == Start::WhenFull
            && let Some(id) = self.play_now(player.id, &wish).await?
        {
            return Ok(id);
        }
        open::hosted(services, id, player, from, wish.clone()).await?;
        if wish.remembered(&player.settings).is_some() {
            services.store.change_settings(player.id, |settings| wish.remembered(settings)).await?;
        }
        Ok(id)
    }

    /// Opens the table `id`, unless it is there already.
    pub async fn open_with(
        &self,
        id: MatchId,
        open: impl FnOnce(Opener<'_, SystemRng>) -> Result<Opened, Refusal>,
    ) -> Result<MatchId, Refusal> {
        if !self.services.store.heads(&[id]).await?.is_empty() {
            return Ok(id);
        }
        let opened = open(Opener { id, invitation: None, at: whist_store::now(), rng: &mut system_rng() })?;
        open::commit(&self.services, opened, None).await
    }

    /// A quick table at which the player already waits, or has just been seated.
    async fn play_now(&self, player: PlayerId, wish: &Wish) -> Result<Option<MatchId>, Refusal> {
        let store = &self.services.store;
        let party = Party { people: &[player], rules: wish.rules, rated: wish.rated, table: None };
        if let Some(id) = matchmaking::waiting_at(store, player, &party).await? {
            return Ok(Some(id));
        }
        Ok(self.seat_at_any(&matchmaking::suitable(store, &party).await?, player).await)
    }

    async fn seat_at_any(&self, tables: &[MatchId], player: PlayerId) -> Option<MatchId> {
        for &id in tables {
            if self.ask(id, player, Action::Sit { seat: None }).await.is_ok() {
                return Some(id);
            }
        }
        None
    }
}

impl Neighbours for Hub {
    fn loaded(&self) -> &Loaded {
        &self.loaded
    }

    async fn rematch(&self, last: &Table, next: MatchId, player: PlayerId) -> Result<MatchId, Refusal> {
        let store = &self.services.store;
        let current = match &last.group {
            Some(group) => store.table_of_group(group.id).await?.filter(|&current| current != last.id),
            None => store.heads(&[next]).await?.pop().map(|_| next),
        };
        if current.is_none() {
            open::rematch(&self.services, last, next, &read::player(store, player).await?).await?;
        } else if last.group.is_none()
            && let Ok(Some(further)) = self.ask(next, player, Action::PlayAgain).await
        {
            // That one has ended too.
            return Ok(further);
        }
        let table = current.unwrap_or(next);
        match self.ask(table, player, Action::Sit { seat: None }).await {
            // Someone who comes after the deal can still watch.
            Err(refusal) if refusal.cause != Cause::Late => Err(refusal),
            _ => Ok(table),
        }
    }

    async fn seek(&self, table: &Table, movers: &[PlayerId]) -> Vec<(PlayerId, MatchId)> {
        let people: Vec<_> = table.people().map(|(_, id)| id).collect();
        let party = Party {
            people: &people,
            rules: table.terms.rules,
            rated: table.terms.rated,
            table: Some(table.id),
        };
        let mut moved = Vec::new();
        // If the store fails, the next search is soon enough.
        if !movers.is_empty()
            && let Ok(tables) = matchmaking::suitable(&self.services.store, &party).await
        {
            for &player in movers {
                let Some(table) = self.seat_at_any(&tables, player).await else { break };
                moved.push((player, table));
            }
        }
        moved
    }
}
