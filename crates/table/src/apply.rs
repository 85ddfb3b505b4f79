//! What each event does to a table.

use std::sync::Arc;

use whist_rules::{Illegal, Match, Record, Seal, Seat};

use crate::{
    Chair, HandNotes, Occupant, PlayerId, Table,
    log::Event,
    tenure::{Moment, Tenures},
};

impl Table {
    pub(crate) fn apply(&mut self, event: &Event, at: i64) -> Result<(), Illegal> {
        match *event {
            Event::Opened(_) => {}
            Event::Configured { terms } => self.terms = terms,
            Event::Seated { seat, ref occupant } => self.seat(seat, occupant.clone(), at),
            Event::Swapped { a, b } => {
                self.chairs.0.swap(a.index(), b.index());
                self.held.0.swap(a.index(), b.index());
            }
            Event::Held { seat, player } => self.held[seat] = player,
            Event::Hosted { player } => (self.host, self.host_went_at) = (Some(player), at),
            Event::Group(ref event) => self.apply_to_group(event, at)?,
            Event::Started { came_from, dealer, ref cut } => {
                self.chairs = came_from.map(|seat| self.chairs[seat].clone());
                self.cut = cut.clone().map(Arc::new);
                self.game = Some(Match::new(self.terms.rules, dealer));
                let occupants = self.chairs.clone().map(|chair| chair.map(|chair| chair.occupant));
                self.tenures = Arc::new(Tenures::starting(occupants));
            }
            Event::Inherited { ref hands, ref players } => {
                Arc::make_mut(&mut self.tenures).inherit(players);
                let game = Record::new(self.terms.rules, hands.clone()).replay();
                self.game = Some(game.map_err(|_| Illegal::NoHand)?);
                let notes = hands.iter().map(|hand| {
                    Some(HandNotes { salt: hand.salt?, seal: hand.seal()?, helped: false, known: true })
                });
                self.notes = notes.collect::<Option<_>>().ok_or(Illegal::NoHand)?;
            }
            Event::Dealt { dealing, salt, known } => {
                self.game_mut()?.deal(dealing)?;
                self.notes.push(HandNotes { salt, seal: Seal::of(&dealing, &salt), helped: false, known });
                self.chairs.0.iter_mut().flatten().for_each(|chair| chair.ready = false);
                self.advance(at);
            }
            Event::Bid { seat, bid, command } => {
                self.game_mut()?.bid(seat, bid)?;
                self.moves += 1;
                self.chair_mut(seat)?.last_command = command;
                if self.hand().is_some_and(|hand| hand.public().plays.is_some()) {
                    self.advance(at);
                }
            }
            Event::ThrownIn { seat, command } => {
                self.game_mut()?.throw_in(seat)?;
                self.notes.pop();
                self.thrown_in = Some((self.notes.len(), seat));
                self.moves += 1;
                self.chair_mut(seat)?.last_command = command;
            }
            Event::Played { seat, card, command } => {
                self.game_mut()?.play(seat, card)?;
                self.moves += 1;
                let chair = self.chair_mut(seat)?;
                chair.last_command = command;
                chair.cards += 1;
                chair.cards_by_computer += u32::from(command.is_none());
                self.advance(at);
            }
            Event::Ready { seat, command } => {
                let chair = self.chair_mut(seat)?;
                (chair.ready, chair.last_command) = (true, Some(command));
            }
            Event::TookBack { seat, cards, command } => {
                self.game_mut()?.rewind(cards.into())?;
                self.chair_mut(seat)?.last_command = Some(command);
                let moment = self.moment();
                Arc::make_mut(&mut self.tenures).rewind(moment);
                self.mark_helped();
                self.advance(at);
            }
            Event::Hinted { .. } => self.mark_helped(),
            Event::Connected { seat, link } => {
                if self.is_paused() {
                    self.since = at;
                }
                let chair = self.chair_mut(seat)?;
                (chair.link, chair.link_changed_at) = (Some(link), at);
                (chair.covered, chair.was_covered, chair.excused, chair.put_away) =
                    (false, false, false, false);
            }
            Event::Disconnected { seat } => {
                let chair = self.chair_mut(seat)?;
                (chair.link, chair.link_changed_at) = (None, at);
                chair.person().into_iter().for_each(|player| self.note_going(player, at));
                if self.is_paused() && !self.policy().is_contest() {
                    for chair in self.chairs.0.iter_mut().flatten() {
                        (chair.was_covered, chair.covered, chair.excused) =
                            (chair.covered, chair.put_away, true);
                    }
                }
            }
            Event::CarriedOn => {
                for chair in self.chairs.0.iter_mut().flatten().filter(|chair| chair.was_covered) {
                    (chair.was_covered, chair.covered, chair.excused) = (false, true, false);
                }
            }
            Event::Covered { seat } => self.chair_mut(seat)?.covered = true,
            Event::Resumed { seat } => {
                let chair = self.chair_mut(seat)?;
                (chair.covered, chair.put_away, chair.link_changed_at) = (false, false, at);
            }
            Event::PutAway { seat } => {
                let covered = !self.policy().is_contest();
                let chair = self.chair_mut(seat)?;
                (chair.covered, chair.put_away) = (covered, true);
            }
            Event::SignedIn { seat, player } => {
                let chair = self.chair_mut(seat)?;
                (chair.occupant, chair.link) = (Occupant::Person(player), None);
                Arc::make_mut(&mut self.tenures).credit_all(seat, &Occupant::Person(player));
                self.host = Some(player);
            }
            Event::Rematch { table, by } => self.rematch = Some((table, by)),
            Event::Closed => self.closed = true,
        }
        Ok(())
    }

    pub(crate) fn seat(&mut self, seat: Seat, occupant: Option<Occupant>, at: i64) {
        if let Some(leaver) = self.chairs[seat].as_ref().and_then(Chair::person) {
            self.note_going(leaver, at);
        }
        self.chairs[seat] = occupant.clone().map(|occupant| Chair::new(occupant, at));
        let person = occupant.as_ref().and_then(Occupant::person);
        if let Some(occupant) = occupant {
            self.held = self.held.map(|held| held.filter(|_| held != person));
            self.held[seat] = None;
            if self.game.is_some() {
                let moment = self.moment();
                Arc::make_mut(&mut self.tenures).begin(seat, occupant, moment);
            }
        }
        if let Some(person) = person {
            self.welcome(person);
            self.leave_bench(person, at);
        }
        let first = self.people().next().map(|(_, player)| player);
        self.host = self.host.filter(|&host| self.is_of_company(host)).or(first);
    }

    pub(crate) fn note_going(&mut self, player: PlayerId, at: i64) {
        if self.host == Some(player) {
            self.host_went_at = at;
        }
    }

    fn moment(&self) -> Moment {
        let plays = self.hand().and_then(|hand| hand.public().plays.as_ref());
        (self.notes.len().saturating_sub(1), plays.map_or(0, |plays| plays.cards().len()))
    }

    fn advance(&mut self, at: i64) {
        self.position += 1;
        self.since = at;
    }

    fn mark_helped(&mut self) {
        if let Some(notes) = self.notes.last_mut() {
            notes.helped = true;
        }
    }

    fn game_mut(&mut self) -> Result<&mut Match, Illegal> {
        self.game.as_mut().ok_or(Illegal::NoHand)
    }

    fn chair_mut(&mut self, seat: Seat) -> Result<&mut Chair, Illegal> {
        self.chairs[seat].as_mut().ok_or(Illegal::NoHand)
    }
}
