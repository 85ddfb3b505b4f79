//! Answering the commands that come over a socket.

use std::time::Duration;

use whist_rules::Seat;
use whist_store::now;
use whist_table::{
    Cause, MatchId, Player, PlayerId, Refusal, Stage, Table, decide,
    log::Event,
    protocol::{Action, Command, Message},
    seating,
};

use super::Actor;
use crate::{http::frame_of, limits::Limit, system_rng, table::open};

const HINT_PATIENCE: Duration = Duration::from_secs(10);

fn seat_or_watching(table: &Table, player: PlayerId) -> Result<Seat, Refusal> {
    table.seat_of(player).ok_or_else(|| Cause::Forbidden.because("You have no seat at this table."))
}

impl Actor {
    pub(super) async fn answer(&mut self, socket: u64, command: &Command) {
        let Some(player) = self.connection(socket).map(|connection| connection.player) else { return };
        let result = match player {
            Some(player) => self.obey(socket, player, command).await,
            None => Err(Cause::Forbidden.because("Give your name to take a seat.")),
        };
        let answer = match result {
            Ok(()) => Message::Ack { id: command.id },
            Err(refusal) => Message::Error { id: Some(command.id), refusal },
        };
        self.send(socket, &answer);
    }

    async fn obey(&mut self, socket: u64, player: PlayerId, command: &Command) -> Result<(), Refusal> {
        if let Action::Sit { seat } = command.action {
            return Box::pin(self.sit(player, seat)).await;
        }
        seat_or_watching(&self.table, player)?;
        match command.action {
            Action::Chat { ref text } => return Box::pin(self.say(player, text)).await,
            Action::Relate { seat, relation } => return Box::pin(self.relate(player, seat, relation)).await,
            Action::PlayAgain => {
                let table = Box::pin(self.play_again(player)).await?.to_string();
                self.send(socket, &Message::Goto { table });
                return Ok(());
            }
            Action::Hint => self.app.limits.check_player(Limit::Hint, player)?,
            _ => {}
        }
        self.step(|actor| {
            if matches!(command.action, Action::Configure { setup } if setup.rated) {
                actor.check_all_have_accounts()?;
            }
            decide::decide(
                &actor.table,
                seat_or_watching(&actor.table, player)?,
                command,
                now(),
                &mut system_rng(),
            )
        })
        .await?;
        if matches!(command.action, Action::Hint) {
            self.give_hint(socket, player);
        }
        Ok(())
    }

    fn check_all_have_accounts(&self) -> Result<(), Refusal> {
        let is_guest =
            |&(_, id): &(Seat, PlayerId)| self.people.player(id).is_none_or(|player| !player.account);
        match self.table.people().find(is_guest) {
            Some((_, guest)) => Err(Cause::Illegal.because(format!(
                "Rated matches are for players with an account, and {} has none.",
                self.people.name(guest)
            ))),
            None => Ok(()),
        }
    }

    pub(super) async fn fresh_player(&self, id: PlayerId) -> Result<Player, Refusal> {
        self.app.store.player(id).await?.ok_or_else(|| Cause::Forbidden.because("Please sign in again."))
    }

    async fn sit(&mut self, player: PlayerId, wanted: Option<Seat>) -> Result<(), Refusal> {
        let player = self.fresh_player(player).await?;
        self.seat(&player, wanted).await?;
        self.deliver_chat().await;
        Ok(())
    }

    pub(super) async fn seat(&mut self, player: &Player, wanted: Option<Seat>) -> Result<(), Refusal> {
        if self.table.seat_of(player.id).is_some() && wanted.is_none() {
            return Ok(());
        }
        let seated: Vec<_> = self.table.people().map(|(_, id)| id).collect();
        if self.table.is_public() && self.app.store.blocks_between(player.id, &seated).await? {
            return Err(Cause::Forbidden.because("You cannot sit at this table. Please choose another."));
        }
        self.step(|actor| Ok(vec![seating::sit(&actor.table, player, wanted)?])).await
    }

    async fn play_again(&mut self, id: PlayerId) -> Result<MatchId, Refusal> {
        if !matches!(self.table.stage(), Stage::Over | Stage::Closed) {
            return Err(Cause::Illegal.because("This match is not over."));
        }
        let player = self.fresh_player(id).await?;
        if self.table.rematch.is_none() {
            self.app.limits.check_player(Limit::NewTable, id)?;
            let table = open::rematch(&self.app, &self.table, &player).await?;
            let offer = Event::Rematch { table, by: id };
            self.step(|actor| Ok(actor.table.rematch.is_none().then(|| offer.clone()).into_iter().collect()))
                .await?;
        }
        let (table, _) = self.table.rematch.expect("it was offered just now, if not before");
        match self.app.tables.seat(&self.app, table, player).await {
            // Someone who comes after the deal can still watch.
            Err(refusal) if refusal.cause != Cause::Late => Err(refusal),
            _ => Ok(table),
        }
    }

    fn give_hint(&mut self, socket: u64, player: PlayerId) {
        let view = self.table.seat_of(player).zip(self.table.hand()).map(|(seat, hand)| hand.view(seat));
        let outbox = self.connection(socket).and_then(|connection| connection.outbox());
        let (Some(view), Some(outbox)) = (view, outbox) else { return };
        let (app, position) = (self.app.clone(), self.table.position);
        tokio::spawn(async move {
            let message = match app
                .thinkers
                .search(HINT_PATIENCE, move || whist_players::review::hint(&view, position.into()))
                .await
            {
                Some((choice, reason)) => Message::Hint { position, choice, reason },
                None => Message::Error {
                    id: None,
                    refusal: Cause::Unavailable.because("No hint came in time. Please ask again."),
                },
            };
            let _ = outbox.try_send(frame_of(&message));
        });
    }
}
