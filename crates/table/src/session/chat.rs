//! Table talk, among the seated and the bench. It is kept apart from the log, so that it can be deleted.

use super::{Output, Said, Session};
use crate::{
    Cause, Refusal,
    protocol::{ChatLine, LONGEST_LINE, Message, PHRASES},
};

/// How many lines someone who connects is sent.
const KEPT_LINES: usize = 50;

impl Session {
    /// The line as it is to be stored.
    pub(super) fn check_line(&self, text: &str) -> Result<String, Refusal> {
        let text = text.split(|c: char| c.is_control()).collect::<Vec<_>>().join(" ");
        let text = text.trim();
        if !self.table.policy().has_chat() {
            Err(Cause::Illegal.because("There is nobody to talk to at this table."))
        } else if text.is_empty() || text.chars().count() > LONGEST_LINE {
            Err(Cause::Malformed.because(format!("A message must have 1 to {LONGEST_LINE} characters.")))
        } else if self.table.terms.rated && !PHRASES.contains(&text) {
            Err(Cause::Forbidden.because("At a rated table you can use only the set phrases."))
        } else {
            Ok(text.into())
        }
    }

    pub(super) fn hear(&mut self, lines: Vec<Said>) {
        let writers = lines.iter().map(|line| line.player);
        self.unread.people.extend(writers.filter(|&id| self.people.player(id).is_none()));
        self.chat.extend(lines);
        self.chat.drain(..self.chat.len().saturating_sub(KEPT_LINES));
    }

    /// Sends each of the company the lines that they have not had.
    pub(super) fn deliver_chat(&mut self) {
        let (table, people, newest) = (&self.table, &self.people, self.chat.last().map_or(0, |line| line.id));
        for connection in self.connections.iter_mut().filter(|each| each.chat_seen < Some(newest)) {
            let Some(reader) = connection.player.filter(|&reader| table.is_of_company(reader)) else {
                continue;
            };
            let seen = connection.chat_seen.replace(newest);
            let lines: Vec<_> = self
                .chat
                .iter()
                .filter(|line| Some(line.id) > seen && people.relation(reader, line.player).is_none())
                .map(|line| ChatLine {
                    id: line.id,
                    name: people.name(line.player),
                    player: line.player.0,
                    text: line.text.clone(),
                })
                .collect();
            if !lines.is_empty() {
                let message = Message::Chat { lines, earlier: seen.is_none() };
                self.outputs.push_back(Output::Send { socket: connection.link.socket, message });
            }
        }
    }
}
