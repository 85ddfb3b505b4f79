//! Table talk, among the seated players only.

use whist_rules::Seat;
use whist_table::{
    Cause, PlayerId, Refusal, Relation,
    protocol::{ChatLine, LONGEST_LINE, Message, PHRASES, TableKind},
};

use super::Actor;
use crate::limits::Limit;

impl Actor {
    pub(super) async fn say(&mut self, player: PlayerId, text: &str) -> Result<(), Refusal> {
        let text = text.split(|c: char| c.is_control()).collect::<Vec<_>>().join(" ");
        let text = text.trim();
        if text.is_empty() || text.chars().count() > LONGEST_LINE {
            return Err(
                Cause::Malformed.because(format!("A message must have 1 to {LONGEST_LINE} characters."))
            );
        }
        if self.table.setup.rated && !PHRASES.contains(&text) {
            return Err(Cause::Forbidden.because("At a rated table you can use only the set phrases."));
        }
        self.app.limits.check_player(Limit::Chat, player)?;
        self.app.store.add_chat(self.table.id, player, text).await?;
        self.deliver_chat().await;
        Ok(())
    }

    pub(super) async fn relate(
        &mut self,
        player: PlayerId,
        seat: Seat,
        relation: Option<Relation>,
    ) -> Result<(), Refusal> {
        let other = self.table.chairs[seat]
            .as_ref()
            .and_then(|chair| chair.person())
            .filter(|&other| other != player);
        let other = other.ok_or_else(|| Cause::Illegal.because("There is no other person in that seat."))?;
        self.app.store.set_relation(player, other, relation).await?;
        self.learn(player).await;
        self.refresh().await;
        Ok(())
    }

    /// Sends each seated player the lines that they have not had.
    pub(super) async fn deliver_chat(&mut self) {
        let seated = self.connections.iter().filter(|connection| self.seat_of(connection).is_some());
        let oldest = seated.map(|connection| connection.chat_seen.unwrap_or(0)).min();
        let Some(after) = oldest.filter(|_| self.table.kind() != TableKind::Computer) else { return };
        let Ok(stored) = self.app.store.chat(self.table.id, after).await else { return };
        for line in &stored {
            if self.people.player(line.player).is_none() {
                self.learn(line.player).await;
            }
        }
        let (table, people) = (&self.table, &self.people);
        for connection in &mut self.connections {
            let Some(reader) = connection.player.filter(|&reader| table.seat_of(reader).is_some()) else {
                continue;
            };
            let (seen, earlier) = (connection.chat_seen.unwrap_or(0), connection.chat_seen.is_none());
            let lines: Vec<_> = stored
                .iter()
                .filter(|line| line.id > seen && people.relation(reader, line.player).is_none())
                .map(|line| ChatLine {
                    id: line.id,
                    name: people.name(line.player),
                    seat: table.seat_of(line.player),
                    text: line.text.clone(),
                })
                .collect();
            connection.chat_seen = Some(stored.last().map_or(seen, |line| line.id.max(seen)));
            if !lines.is_empty() {
                connection.send(&Message::Chat { lines, earlier });
            }
        }
    }
}
