//! Answering commands, one at a time and in order.

use rand::CryptoRng;
use whist_players::coach::Hint;

use super::{Asker, Awaited, Errand, Outcome, Output, Request, Session, Time};
use crate::{
    Cause, Entry, MatchId, PlayerId, Question, Refusal, decide, group,
    log::{Invitation, Key},
    protocol::{Action, Command, Message},
};

/// How often a command is tried again after other nodes got in first.
const RACES: u8 = 16;

/// A command that has yet to be answered.
pub struct Job {
    /// Nobody waits for what the session does of its own accord.
    asker: Option<Asker>,
    player: PlayerId,
    key: Option<Key>,
    command: Command,
    /// Reserved for a command that makes a new link.
    invitation: Option<Invitation>,
    tries: u8,
    /// The length of the log when the command last came to nothing. It may answer a step that has not been read here.
    tried_at: Option<u32>,
    /// Known before it is given, since the state that shows it goes first.
    result: Option<Result<(), Refusal>>,
}

impl Session {
    pub(super) fn take_command(&mut self, socket: u64, command: Command) {
        let asker = Asker::Socket { socket, id: command.id };
        match self.connection(socket).map(|connection| (connection.player, connection.key)) {
            Some((Some(player), key)) => self.queue(Some(asker), player, key, command),
            Some((None, _)) => {
                self.answer(asker, Err(Cause::Forbidden.because("Give your name to take a seat.")))
            }
            None => {}
        }
    }

    pub(super) fn take_request(&mut self, ticket: u64, player: PlayerId, action: Action) {
        let command = Command { id: 0, position: self.table.position, action };
        self.queue(Some(Asker::Host { ticket }), player, None, command);
    }

    /// The player has been given a seat at another table, and gives up the one here.
    pub(super) fn send_on(&mut self, player: PlayerId, table: MatchId) {
        while let Some(connection) = self.connections.iter().find(|each| each.player == Some(player)) {
            self.dismiss(connection.link.socket, Message::Goto { table: table.to_string() });
        }
        self.queue(
            None,
            player,
            None,
            Command { id: 0, position: self.table.position, action: Action::Leave },
        );
    }

    /// A private table from before there were groups gets one when it is next opened.
    pub(super) fn gather_if_older_than_groups(&mut self) {
        let table = &self.table;
        let is_older = table.group.is_none() && table.policy().entry == Entry::Invited && !table.has_ended();
        if let Some(host) = table.host.filter(|_| is_older) {
            self.queue(None, host, None, Command { id: 0, position: 0, action: Action::Invite });
        }
    }

    pub(super) fn take_invitation(&mut self, invitation: Invitation) {
        self.jobs[0].invitation = Some(invitation);
    }

    fn queue(&mut self, asker: Option<Asker>, player: PlayerId, key: Option<Key>, command: Command) {
        if matches!(command.action, Action::Sit { .. }) {
            // A name, an account or a block may be a moment old.
            self.unread.people.push(player);
            if self.table.policy().is_public() {
                self.unread.people.extend(self.table.people().map(|(_, id)| id));
            }
        }
        if matches!(command.action, Action::Skip) && self.table.people().map(|(_, id)| id).eq([player]) {
            self.skipped = Some(command.position);
        }
        self.jobs.push_back(Job {
            asker,
            player,
            key,
            command,
            invitation: None,
            tries: 0,
            tried_at: None,
            result: None,
        });
    }

    /// Tries the oldest command, if there is one.
    pub(super) fn start_job(&mut self, time: Time, rng: &mut impl CryptoRng) -> bool {
        let Some(job) = self.jobs.front_mut() else { return false };
        job.tries += 1;
        let (player, tries) = (job.player, job.tries);
        let (table, people, action) = (&self.table, &self.people, &job.command.action);
        if job.invitation.is_none() && group::check_may_invite(table, player, action) == Ok(true) {
            self.request(Awaited::Invitation, Request::Invitation);
            return true;
        }
        let events = match action {
            _ if tries > RACES => Err(Cause::Unavailable.because("The table is busy. Please try again.")),
            _ if self.people.player(player).is_none() && self.unread.people.contains(&player) => {
                Err(Cause::Unavailable.because("The game cannot be reached just now. Please try again."))
            }
            Action::Chat { .. } | Action::Relate { .. } => {
                table.is_of_company(player).then(Vec::new).ok_or_else(decide::no_seat)
            }
            _ => group::decide(table, people, (player, job.key), action, job.invitation.as_ref(), rng)
                .unwrap_or_else(|| decide::decide(table, people, player, &job.command, time.steady, rng)),
        };
        match events.and_then(|events| self.propose(&events, true, time)) {
            Ok(true) => {}
            result => {
                let is_sure = self.jobs[0].tried_at.replace(self.table.seq) == Some(self.table.seq);
                if is_sure || tries > RACES || self.place.peers.is_none() {
                    self.settle_job(result.map(drop));
                } else {
                    self.unread.steps = true;
                }
            }
        }
        true
    }

    pub(super) fn settle_job(&mut self, result: Result<(), Refusal>) {
        if let Some(job) = self.jobs.front_mut().filter(|job| job.tries > 0) {
            job.result.get_or_insert(result);
        }
    }

    /// Answers the oldest command if it is settled, or hands the rest of it to the host.
    pub(super) fn finish_job(&mut self) -> bool {
        if let Some((asker, outcome)) = self.done.pop() {
            self.answer(asker, outcome);
            return true;
        }
        let Some(job) = self.jobs.pop_front_if(|job| job.result.is_some()) else { return false };
        let Job { asker: Some(asker), player, command, result: Some(result), .. } = job else { return true };
        match result.and_then(|()| self.errand(player, &command.action)) {
            Ok(Some(errand)) => self.outputs.push_back(Output::Errand { asker, player, errand }),
            Ok(None) => {
                self.answer(asker, Ok(None));
                if let (Action::Hint, Asker::Socket { socket, .. }) = (command.action, asker) {
                    self.ask_for_hint(socket, player);
                }
            }
            Err(refusal) => self.answer(asker, Err(refusal)),
        }
        true
    }

    fn errand(&self, player: PlayerId, action: &Action) -> Result<Option<Errand>, Refusal> {
        Ok(match *action {
            Action::Chat { ref text } => Some(Errand::Say(self.check_line(text)?)),
            Action::Relate { player: other, relation } => {
                let other = self
                    .people
                    .player(PlayerId(other))
                    .map(|other| other.id)
                    .filter(|&other| other != player);
                let other = other.ok_or_else(|| Cause::Illegal.because("There is no such person here."))?;
                Some(Errand::Relate { other, relation })
            }
            Action::PlayAgain => self.table.rematch.map(|(table, _)| Errand::Rematch(table)),
            _ => None,
        })
    }

    pub(super) fn answer(&mut self, asker: Asker, outcome: Outcome) {
        match (asker, outcome) {
            (Asker::Host { ticket }, outcome) => self.outputs.push_back(Output::Answer { ticket, outcome }),
            (Asker::Socket { socket, id }, Ok(table)) => {
                if let Some(table) = table {
                    self.send(socket, Message::Goto { table: table.to_string() });
                }
                self.send(socket, Message::Ack { id });
            }
            (Asker::Socket { socket, id }, Err(refusal)) => {
                self.send(socket, Message::Error { id: Some(id), refusal })
            }
        }
    }

    fn ask_for_hint(&mut self, socket: u64, player: PlayerId) {
        let awaited = self
            .table
            .seat_of(player)
            .filter(|&seat| self.table.hand().is_some_and(|hand| hand.awaits(seat)));
        if let Some(question) = awaited.and_then(|seat| Question::of(&self.table, seat)) {
            self.outputs.push_back(Output::Hint { socket, question: Box::new(question) });
        }
    }

    pub(super) fn pass_on_hint(&mut self, socket: u64, position: u32, hint: Option<Hint>) {
        let late = || Cause::Unavailable.because("No hint came in time. Please ask again.");
        let message = match hint {
            Some(hint) => Message::Hint { position, hint },
            None => Message::Error { id: None, refusal: late() },
        };
        self.send(socket, message);
    }
}
