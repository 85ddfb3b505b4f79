//! A table as its log leaves it.

use std::sync::Arc;

use whist_rules::{BySeat, Cut, Hand, Illegal, Match, Record, Salt, Seal, Seat};

use crate::{
    Cause, Chair, Deals, MatchId, Occupant, People, PlayerId, Policy, Refusal, Stage, TableKind,
    group::Onlookers,
    log::{self, Event, Group, Opening, StoredStep, Terms, Unreadable},
    tenure::Tenures,
};

/// What the table knows of a hand beyond the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandNotes {
    pub salt: Salt,
    pub seal: Seal,
    /// Someone took a hint, or took a card back.
    pub helped: bool,
    /// The player chose the deal, and may have known it.
    pub known: bool,
}

impl HandNotes {
    /// What a record calls `practice`.
    pub fn is_practice(self) -> bool {
        self.helped || self.known
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub id: MatchId,
    /// The number of the next step.
    pub seq: u32,
    pub opening: Arc<Opening>,
    pub opened_at: i64,
    pub terms: Terms,
    pub host: Option<PlayerId>,
    /// When the host was last connected.
    pub(crate) host_went_at: i64,
    pub chairs: BySeat<Option<Chair>>,
    /// Whom each empty seat is kept for.
    pub held: BySeat<Option<PlayerId>>,
    pub group: Option<Arc<Group>>,
    pub(crate) onlookers: Arc<Onlookers>,
    pub(crate) tenures: Arc<Tenures>,
    pub cut: Option<Arc<Cut>>,
    pub game: Option<Match>,
    /// One for each hand of `game`.
    pub notes: Vec<HandNotes>,
    /// The hand, counted from 0, that was last thrown in and dealt again, and for whom.
    pub(crate) thrown_in: Option<(usize, Seat)>,
    pub position: u32,
    /// The bids and cards so far, with any that were taken back.
    pub moves: u32,
    /// When the wait for the next move began.
    pub since: i64,
    pub rematch: Option<(MatchId, PlayerId)>,
    pub(crate) closed: bool,
}

impl Table {
    /// Before its first step, which must begin with `opening`.
    pub fn new(id: MatchId, opening: Opening, at: i64) -> Table {
        Table {
            id,
            seq: 0,
            terms: opening.terms,
            held: opening.expected,
            opening: Arc::new(opening),
            opened_at: at,
            host: None,
            host_went_at: at,
            group: None,
            onlookers: Arc::default(),
            chairs: BySeat::default(),
            tenures: Arc::default(),
            cut: None,
            game: None,
            notes: Vec::new(),
            thrown_in: None,
            position: 0,
            moves: 0,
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
        steps.iter().try_for_each(|step| table.apply_stored(step, step.at).map(drop))?;
        Ok(table)
    }

    pub fn not_found() -> Refusal {
        Cause::NotFound.because("There is no table at this address. Ask for the link again.")
    }

    pub(crate) fn apply_stored(&mut self, step: &StoredStep, at: i64) -> Result<Vec<Event>, Unreadable> {
        let events = log::decode(&step.body).map_err(|cause| unreadable(self.id, step.seq, &cause))?;
        // The rules' own message would name cards, which must stay out of the logs.
        self.apply_step(&events, at).map_err(|_| unreadable(self.id, step.seq, "it breaks the rules"))?;
        Ok(events)
    }

    /// Puts the times that duties count from on another clock.
    pub(crate) fn retime(&mut self, convert: impl Fn(i64) -> i64) {
        (self.since, self.host_went_at) = (convert(self.since), convert(self.host_went_at));
        let onlookers = Arc::make_mut(&mut self.onlookers);
        onlookers.bench.iter_mut().for_each(|bencher| bencher.since = convert(bencher.since));
        onlookers.knocks.iter_mut().for_each(|knock| knock.since = convert(knock.since));
        for chair in self.chairs.0.iter_mut().flatten() {
            chair.link_changed_at = convert(chair.link_changed_at);
        }
    }

    /// The table one step on, if the rules allow that step.
    pub fn after(&self, events: &[Event], at: i64) -> Result<Table, Illegal> {
        let mut next = self.clone();
        next.apply_step(events, at)?;
        Ok(next)
    }

    /// Whether the steps since `earlier` have come to nothing.
    pub(crate) fn is_unchanged_from(&self, earlier: &Table) -> bool {
        self.position == earlier.position && *earlier == Table { seq: earlier.seq, ..self.clone() }
    }

    fn apply_step(&mut self, events: &[Event], at: i64) -> Result<(), Illegal> {
        self.seq += 1;
        events.iter().try_for_each(|event| self.apply(event, at))
    }

    /// A match against the computer that has been opened to friends is a private table from then on.
    pub fn kind(&self) -> TableKind {
        if self.group.is_some() { TableKind::Friends } else { self.opening.kind }
    }

    pub fn policy(&self) -> Policy {
        if let Some(booking) = self.opening.booking {
            return Policy::booked(booking.duplicate);
        }
        let chosen = self.notes.first().is_some_and(|hand| hand.known);
        let deals = match self.opening.contest {
            Some(_) => Deals::Shared,
            None if chosen => Deals::Chosen,
            None => Deals::Shuffled,
        };
        Policy::of(self.kind(), self.terms.rated, deals)
    }

    /// Whether the deals may be known, so that nothing played here counts in the statistics, and the table is
    /// nobody's own match.
    pub fn is_practice(&self) -> bool {
        self.policy().deals != Deals::Shuffled
    }

    /// Whether a socket may follow the play without a seat.
    pub fn has_watchers(&self) -> bool {
        self.policy().deals != Deals::Shared && self.opening.day.is_none()
    }

    fn is_at_last_deal(&self) -> bool {
        // A night's round ends by its rules, and so is kept like any finished match.
        self.opening.booking.is_none()
            && (self.opening.one_deal || self.opening.deals.len() == self.notes.len())
    }

    /// The name and avatar of anyone who has played here, or in the hands that came from elsewhere.
    pub fn face(
        &self,
        people: &People,
        players: &BySeat<Option<Occupant>>,
        seat: Seat,
    ) -> Option<(String, String)> {
        let (name, avatar) = people.face_at(players, seat)?;
        Some(match (players[seat].as_ref()?.person(), &self.opening.sender) {
            (Some(PlayerId::SENDER), Some(sender)) => (sender.clone(), avatar),
            (Some(id @ PlayerId(..0)), _) if people.player(id).is_none() => ("Another player".into(), avatar),
            _ => (name, avatar),
        })
    }

    pub fn stage(&self) -> Stage {
        match &self.game {
            _ if self.closed => Stage::Closed,
            None => Stage::Waiting,
            Some(game) if self.is_at_last_deal() && game.hand().is_some_and(Hand::is_over) => Stage::Closed,
            Some(game) if game.is_over() => Stage::Over,
            Some(_) => Stage::Playing,
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.stage(), Stage::Over | Stage::Closed)
    }

    pub fn is_paused(&self) -> bool {
        self.policy().pauses && self.occupied().all(|(_, chair)| chair.link.is_none())
    }

    pub fn allows_help(&self) -> bool {
        self.policy().help && self.people().count() == 1 && self.game.is_some()
    }

    pub fn hand(&self) -> Option<&Hand> {
        self.game.as_ref()?.hand()
    }

    pub fn finished_hands(&self) -> &[Hand] {
        self.game.as_ref().map_or(&[], |game| self.policy().public_hands(game))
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

    /// Only a shuffled deal can be thrown in.
    pub fn may_throw_in(&self, seat: Seat) -> bool {
        self.policy().deals == Deals::Shuffled
            && self.hand().is_some_and(|hand| hand.view(seat).may_throw_in())
    }

    /// How many cards had been played before `seat`'s last one, if it may take that back.
    pub fn take_back_point(&self, seat: Seat) -> Option<usize> {
        let plays =
            self.hand()?.public().plays.as_ref().filter(|plays| self.allows_help() && !plays.is_over())?;
        plays.by_seat().enumerate().filter(|&(_, (player, _))| player == seat).last().map(|(index, _)| index)
    }

    /// Who is credited with each seat in a hand, counted from 0: whoever played most of its cards.
    pub fn players_of_hand(&self, index: usize) -> BySeat<Option<Occupant>> {
        self.game.as_ref().map(|game| self.tenures.of_hand(game, index)).unwrap_or_default()
    }

    /// Who is credited with each seat in the match: whoever has played most of its cards.
    pub fn players_of_match(&self) -> BySeat<Option<Occupant>> {
        match &self.game {
            Some(game) => self.tenures.of_match(game),
            None => self.chairs.clone().map(|chair| chair.map(|chair| chair.occupant)),
        }
    }

    /// Whether the player has had any other seat since the last deal.
    pub(crate) fn has_held_another_seat(&self, player: PlayerId, seat: Seat) -> bool {
        let mut others = Seat::ALL.into_iter().filter(|&other| other != seat);
        others.any(|other| self.tenures.has_held(player, other, self.notes.len().saturating_sub(1)))
    }

    /// Everyone whose name may have to be shown.
    pub fn named(&self) -> impl Iterator<Item = PlayerId> {
        let seated = self.people().map(|(_, id)| id);
        let bench = self.onlookers.bench.iter().map(|bencher| bencher.player);
        let at_the_door = self.onlookers.knocks.iter().map(|knock| knock.player);
        let tallied = self.group.iter().flat_map(|group| group.tally.people());
        let others = [self.host, self.rematch.map(|(_, by)| by)].into_iter().chain(self.held.0).flatten();
        seated.chain(self.tenures.people()).chain(bench).chain(at_the_door).chain(tallied).chain(others)
    }

    /// Whether a rated match is in play against a searching player, which never falls back on a cheaper one.
    pub fn needs_full_strength(&self) -> bool {
        let mut computers = self.occupied().filter_map(|(_, chair)| chair.occupant.character());
        self.terms.rated && self.stage() == Stage::Playing && computers.any(|character| character.searches())
    }

    /// What may be given out: the finished hands with their salts, and unturned bids once the match is over.
    pub fn record(&self) -> Record {
        let mut record =
            self.game.as_ref().map_or_else(|| Record::new(self.terms.rules, Vec::new()), Record::public);
        record.hands.truncate(self.finished_hands().len());
        for (hand, notes) in record.hands.iter_mut().zip(&self.notes) {
            (hand.hash, hand.salt) = (Some(notes.seal), Some(notes.salt));
            if notes.is_practice() {
                hand.extra.insert("practice".into(), true.into());
            }
        }
        record
    }
}

fn unreadable(table: MatchId, step: u32, cause: &str) -> Unreadable {
    Unreadable { table, step, cause: cause.into() }
}
