//! A table as its log leaves it.

use std::sync::Arc;

use whist_rules::{BySeat, Cut, Hand, Illegal, Match, Record, Salt, Seal, Seat};

use crate::{
    Cause, MatchId, Occupant, PlayerId, Refusal, Stage,
    log::{self, Event, Link, Opening, StoredStep, Unreadable},
    protocol::{Setup, TableKind},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Chair {
    pub occupant: Occupant,
    pub link: Option<Link>,
    /// When the link last came or went.
    pub link_changed_at: i64,
    pub covered: bool,
    /// Everyone had gone, and this person has not come back since: nobody hurries them.
    pub excused: bool,
    pub ready: bool,
    pub last_command: Option<u32>,
    pub cards: u32,
    pub cards_by_computer: u32,
}

impl Chair {
    fn new(occupant: Occupant, at: i64) -> Chair {
        Chair {
            occupant,
            link: None,
            link_changed_at: at,
            covered: false,
            excused: false,
            ready: false,
            last_command: None,
            cards: 0,
            cards_by_computer: 0,
        }
    }

    pub fn person(&self) -> Option<PlayerId> {
        if let Occupant::Person(id) = self.occupant { Some(id) } else { None }
    }

    pub fn computer_plays(&self) -> bool {
        self.covered || self.person().is_none()
    }
}

/// What the table knows of a hand beyond the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandNotes {
    pub salt: Salt,
    pub seal: Seal,
    pub practice: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub id: MatchId,
    /// The number of the next step.
    pub seq: u32,
    pub opening: Arc<Opening>,
    pub opened_at: i64,
    pub setup: Setup,
    pub host: Option<PlayerId>,
    pub chairs: BySeat<Option<Chair>>,
    pub cut: Option<Arc<Cut>>,
    pub game: Option<Match>,
    /// One for each hand of `game`.
    pub notes: Vec<HandNotes>,
    pub position: u32,
    /// When the wait for the next move began.
    pub since: i64,
    pub rematch: Option<(MatchId, PlayerId)>,
    closed: bool,
}

impl Table {
    /// Before its first step, which must begin with `opening`.
    pub fn new(id: MatchId, opening: Opening, at: i64) -> Table {
        Table {
            id,
            seq: 0,
            setup: opening.setup,
            opening: Arc::new(opening),
            opened_at: at,
            host: None,
            chairs: BySeat::default(),
            cut: None,
            game: None,
            notes: Vec::new(),
            position: 0,
            since: at,
            rematch: None,
            closed: false,
        }
    }

    /// The table that a whole log leaves.
    pub fn from_log(id: MatchId, steps: &[StoredStep]) -> Result<Table, Unreadable> {
        let first = steps.first().ok_or_else(|| unreadable(id, 0, "the log is empty"))?;
        let events = log::decode(&first.body).map_err(|cause| unreadable(id, 0, &cause))?;
        let Some(Event::Opened(opening)) = events.into_iter().next() else {
            return Err(unreadable(id, 0, "it does not open a table"));
        };
        let mut table = Table::new(id, *opening, first.at);
        steps.iter().try_for_each(|step| table.apply_stored(step).map(drop))?;
        Ok(table)
    }

    pub fn not_found() -> Refusal {
        Cause::NotFound.because("There is no table at this address. Ask for the link again.")
    }

    pub fn apply_stored(&mut self, step: &StoredStep) -> Result<Vec<Event>, Unreadable> {
        let events = log::decode(&step.body).map_err(|cause| unreadable(self.id, step.seq, &cause))?;
        // The rules' own message would name cards, which must stay out of the logs.
        self.apply_step(&events, step.at)
            .map_err(|_| unreadable(self.id, step.seq, "it breaks the rules"))?;
        Ok(events)
    }

    /// The table one step on, if the rules allow that step.
    pub fn after(&self, events: &[Event], at: i64) -> Result<Table, Illegal> {
        let mut next = self.clone();
        next.apply_step(events, at)?;
        Ok(next)
    }

    fn apply_step(&mut self, events: &[Event], at: i64) -> Result<(), Illegal> {
        self.seq += 1;
        events.iter().try_for_each(|event| self.apply(event, at))
    }

    fn apply(&mut self, event: &Event, at: i64) -> Result<(), Illegal> {
        match *event {
            Event::Opened(_) => {}
            Event::Configured { setup } => self.setup = setup,
            Event::Seated { seat, ref occupant } => {
                self.chairs[seat] = occupant.clone().map(|occupant| Chair::new(occupant, at));
                let host = self.host.filter(|&host| self.seat_of(host).is_some());
                let first = self.people().next().map(|(_, player)| player);
                self.host = host.or(first);
            }
            Event::Swapped { a, b } => self.chairs.0.swap(a.index(), b.index()),
            Event::Started { came_from, dealer, ref cut } => {
                self.chairs = came_from.map(|seat| self.chairs[seat].clone());
                self.cut = cut.clone().map(Arc::new);
                self.game = Some(Match::new(self.setup.rules, dealer));
            }
            Event::Inherited { ref hands } => {
                let game = Record::new(self.setup.rules, hands.clone()).replay();
                self.game = Some(game.map_err(|_| Illegal::NoHand)?);
                let notes = hands
                    .iter()
                    .map(|hand| Some(HandNotes { salt: hand.salt?, seal: hand.seal()?, practice: true }));
                self.notes = notes.collect::<Option<_>>().ok_or(Illegal::NoHand)?;
            }
            Event::Dealt { dealing, salt, practice } => {
                self.game_mut()?.deal(dealing)?;
                self.notes.push(HandNotes { salt, seal: Seal::of(&dealing, &salt), practice });
                self.chairs.0.iter_mut().flatten().for_each(|chair| chair.ready = false);
                self.advance(at);
            }
            Event::Bid { seat, bid, command } => {
                self.game_mut()?.bid(seat, bid)?;
                self.chair_mut(seat)?.last_command = command;
                if self.hand().is_some_and(|hand| hand.public().plays.is_some()) {
                    self.advance(at);
                }
            }
            Event::Played { seat, card, command } => {
                self.game_mut()?.play(seat, card)?;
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
                self.mark_practice();
                self.advance(at);
            }
            Event::Hinted { .. } => self.mark_practice(),
            Event::Connected { seat, link } => {
                if self.is_paused() {
                    self.since = at;
                }
                let chair = self.chair_mut(seat)?;
                (chair.link, chair.link_changed_at) = (Some(link), at);
                (chair.covered, chair.excused) = (false, false);
            }
            Event::Disconnected { seat } => {
                let chair = self.chair_mut(seat)?;
                (chair.link, chair.link_changed_at) = (None, at);
                if self.is_paused() {
                    self.chairs
                        .0
                        .iter_mut()
                        .flatten()
                        .for_each(|chair| (chair.covered, chair.excused) = (false, true));
                }
            }
            Event::Covered { seat } => self.chair_mut(seat)?.covered = true,
            Event::Resumed { seat } => {
                let chair = self.chair_mut(seat)?;
                (chair.covered, chair.link_changed_at) = (false, at);
            }
            Event::Rematch { table, by } => self.rematch = Some((table, by)),
            Event::Closed => self.closed = true,
        }
        Ok(())
    }

    fn advance(&mut self, at: i64) {
        self.position += 1;
        self.since = at;
    }

    fn mark_practice(&mut self) {
        if let Some(notes) = self.notes.last_mut() {
            notes.practice = true;
        }
    }

    fn game_mut(&mut self) -> Result<&mut Match, Illegal> {
        self.game.as_mut().ok_or(Illegal::NoHand)
    }

    fn chair_mut(&mut self, seat: Seat) -> Result<&mut Chair, Illegal> {
        self.chairs[seat].as_mut().ok_or(Illegal::NoHand)
    }

    pub fn kind(&self) -> TableKind {
        self.opening.kind
    }

    pub fn stage(&self) -> Stage {
        match &self.game {
            _ if self.closed => Stage::Closed,
            None => Stage::Waiting,
            Some(game) if game.is_over() => Stage::Over,
            Some(_) => Stage::Playing,
        }
    }

    pub fn is_public(&self) -> bool {
        matches!(self.kind(), TableKind::Open | TableKind::Quick)
    }

    /// A private, unrated table waits for as long as nobody is there. Any other is played to its end.
    pub fn is_paused(&self) -> bool {
        !self.is_public() && !self.setup.rated && self.occupied().all(|(_, chair)| chair.link.is_none())
    }

    pub fn can_practise(&self) -> bool {
        !self.setup.rated && self.people().count() == 1 && self.game.is_some()
    }

    pub fn hand(&self) -> Option<&Hand> {
        self.game.as_ref()?.hand()
    }

    pub fn finished_hands(&self) -> &[Hand] {
        self.game.as_ref().map_or(&[], Match::finished_hands)
    }

    pub fn occupied(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        self.chairs.iter().filter_map(|(seat, chair)| Some((seat, chair.as_ref()?)))
    }

    pub fn people(&self) -> impl Iterator<Item = (Seat, PlayerId)> {
        self.occupied().filter_map(|(seat, chair)| Some((seat, chair.person()?)))
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.people().find(|&(_, seated)| seated == player).map(|(seat, _)| seat)
    }

    /// The seats whose bid, card or "Next hand" is wanted.
    pub fn awaited(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        let hand = self.hand().filter(|_| self.stage() == Stage::Playing);
        self.occupied().filter(move |&(seat, chair)| match hand {
            Some(hand) if hand.is_over() => !chair.ready && !chair.computer_plays(),
            Some(hand) => hand.awaits(seat),
            None => false,
        })
    }

    /// How many cards had been played before `seat`'s last one, if it may take that back.
    pub fn take_back_point(&self, seat: Seat) -> Option<usize> {
        let plays =
            self.hand()?.public().plays.as_ref().filter(|plays| self.can_practise() && !plays.is_over())?;
        plays.by_seat().enumerate().filter(|&(_, (player, _))| player == seat).last().map(|(index, _)| index)
    }

    /// What may be given out: the finished hands with their salts, and unturned bids once the match is over.
    pub fn record(&self) -> Record {
        let mut record =
            self.game.as_ref().map_or_else(|| Record::new(self.setup.rules, Vec::new()), Record::public);
        for (hand, notes) in record.hands.iter_mut().zip(&self.notes) {
            (hand.hash, hand.salt) = (Some(notes.seal), Some(notes.salt));
            if notes.practice {
                hand.extra.insert("practice".into(), true.into());
            }
        }
        record
    }
}

fn unreadable(table: MatchId, step: u32, cause: &str) -> Unreadable {
    Unreadable { table, step, cause: cause.into() }
}
