//! A table's first step: for a new match, a chosen deal or a rematch.

mod booked;
mod contest;

use rand::CryptoRng;
use whist_rules::{BySeat, Dealing, Rules, Salt, Seat};

use crate::{
    Cause, Computers, Deals, MatchId, Occupant, People, Player, Policy, Refusal, Settings, Start, Table,
    TableKind, draw, effects, group,
    log::{Event, Group, GroupEvent, Invitation, Opening, Step, Terms},
    protocol::NewTable,
    seating,
};

/// A table that exists once its step is committed.
pub struct Opened {
    pub table: Table,
    pub step: Step,
}

/// A request for a table, with what it leaves out taken from the player's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    pub kind: TableKind,
    pub rules: Rules,
    pub computers: Computers,
    pub rated: bool,
    /// The player chose the rules, and for more than this match.
    pub keeps_rules: bool,
    pub keeps_computers: bool,
}

impl Wish {
    pub fn new(request: NewTable, player: &Player) -> Wish {
        let (kind, settings) = (request.kind, &player.settings);
        let matched = Policy::of(kind, false, Deals::Shuffled).start == Start::WhenFull;
        let rated = request.rated.unwrap_or(matched && player.account);
        let rules = request.rules.unwrap_or(settings.rules);
        let plain = matched || (rated && request.rules.is_none());
        let keeps = !matched && request.trial != Some(true) && request.practice.is_none();
        let (keeps_rules, keeps_computers) =
            (keeps && request.rules.is_some(), keeps && request.computers.is_some());
        let computers = request.computers.map_or_else(|| settings.computers.clone(), Computers::from);
        Wish {
            kind,
            rules: if plain { rules.preset().into() } else { rules },
            computers: if matched { Computers::default() } else { computers },
            rated,
            keeps_rules,
            keeps_computers,
        }
    }

    /// A wish that changes no setting.
    pub fn once(kind: TableKind, rules: Rules, computers: Computers, rated: bool) -> Wish {
        Wish { kind, rules, computers, rated, keeps_rules: false, keeps_computers: false }
    }

    pub fn policy(&self) -> Policy {
        Policy::of(self.kind, self.rated, Deals::Shuffled)
    }

    /// The settings that remember this choice of game, if they differ.
    pub fn remembered(&self, settings: &Settings) -> Option<Settings> {
        let rules = if self.keeps_rules { self.rules } else { settings.rules };
        let computers = if self.keeps_computers { &self.computers } else { &settings.computers }.clone();
        Some(Settings { rules, computers, ..settings.clone() }).filter(|chosen| chosen != settings)
    }
}

/// What the host provides for a new table.
pub struct Opener<'a, R> {
    pub id: MatchId,
    /// Reserved beforehand, where [`Policy::has_code`] or [`rematch_founds_group`]. A public table has only the
    /// code.
    pub invitation: Option<Invitation>,
    /// By the wall clock.
    pub at: i64,
    pub rng: &'a mut R,
}

impl<R: CryptoRng> Opener<'_, R> {
    /// Seats `host`, and against the computer deals at once.
    pub fn hosted(mut self, host: &Player, wish: Wish) -> Result<Opened, Refusal> {
        let policy = wish.policy();
        let Wish { kind, rules, computers, rated, .. } = wish;
        let alone = policy.start == Start::AtOnce;
        let named = [&computers.partner, &computers.left, &computers.right].iter().any(|name| name.is_some());
        let cut_for_partners = rated || !(alone && named);
        let terms = Terms { rules, cut_for_partners, clock: policy.clock, rated, level: computers.level };
        let code = self.invitation.take_if(|_| policy.is_public()).map(|invitation| invitation.code);
        let opening = Opening { code, computers, ..self.opening(kind, terms) };
        let mut draft = self.draft(opening)?;
        let group = self.invitation.take().map(|invitation| Group::new(self.id, invitation, host.id));
        draft.add(group.map(|group| GroupEvent::Gathered(Box::new(group)).into()))?;
        draft.add([seating::sit(&draft.table, host, Some(Seat::South))?])?;
        if alone {
            draft.seat_computers(Seat::South)?;
            draft.add(seating::start(&draft.table, self.rng))?;
        }
        Ok(draft.finish())
    }

    /// A deal of the player's own, against the computer.
    pub fn own_deal(
        mut self,
        player: &Player,
        wish: Wish,
        Dealing { deal, turned }: Dealing,
        dealer: Seat,
        seat: Seat,
    ) -> Result<Opened, Refusal> {
        let turned = turned.or(deal[dealer].lowest()).filter(|_| wish.rules.turns_a_card());
        let dealing = Dealing { deal, turned };
        let opening = self.opening_for_chosen_deal(wish.rules, wish.computers);
        let dealt = seating::dealt(dealing, true, self.rng);
        self.alone(opening, player, seat, dealer, [dealt])
    }

    /// A finished hand of `origin` (the first is 1) once more, at the same score. Its computer players answer
    /// the same play in the same way.
    pub fn hand_again(
        mut self,
        player: &Player,
        wish: Wish,
        origin: &Table,
        number: u32,
        seat: Seat,
    ) -> Result<Opened, Refusal> {
        let mut hands = origin.record().hands;
        let found = (1..=hands.len()).contains(&(number as usize));
        hands.truncate(number as usize);
        let again = hands.pop().filter(|_| found);
        let again =
            again.ok_or_else(|| Cause::NotFound.because("That hand has not been played to its end."))?;

        let computers = same_computers(&origin.players_of_hand(hands.len()), seat, wish.computers.level);
        let mut opening = self.opening_for_chosen_deal(origin.terms.rules, computers);
        let own_match =
            if origin.policy().deals == Deals::Chosen { origin.opening.origin } else { Some(origin.id) };
        opening.origin = own_match.filter(|_| origin.seat_of(player.id).is_some());
        opening.secret = origin.opening.secret.or(opening.secret);
        (opening.day, opening.sender) = (origin.opening.day, origin.opening.sender.clone());

        let players = |index| origin.players_of_hand(index).map(|who| who.expect("a hand has four players"));
        let players = (0..hands.len()).map(players).collect();
        let earlier = (!hands.is_empty()).then_some(Event::Inherited { hands, players });
        let dealt = seating::dealt(again.dealing(), true, self.rng);
        self.alone(opening, player, seat, again.dealer, earlier.into_iter().chain([dealt]))
    }

    /// The same game again: at once against the same computer players, and among people at a table of their group, where
    /// seats are kept for those whose turn it is. `people` must know everyone whom `last` names.
    pub fn rematch(mut self, last: &Table, people: &People, asker: &Player) -> Result<Opened, Refusal> {
        let Terms { rules, rated, .. } = last.terms;
        let group = match (&last.group, self.invitation.take()) {
            (Some(group), _) => group.after(last),
            (None, Some(invitation)) => {
                let mut group = Group::new(self.id, invitation, asker.id);
                last.people().map(|(_, id)| id).chain(last.held.0.into_iter().flatten()).for_each(|id| {
                    group.enrol(id);
                });
                group
            }
            (None, None) => {
                let seat = last.seat_of(asker.id).unwrap_or(Seat::South);
                let computers = same_computers(&effects::listing(last).seats, seat, last.terms.level);
                return self.hosted(asker, Wish::once(TableKind::Computer, rules, computers, rated));
            }
        };
        let lineup = group::lineup(last, people, self.rng);
        let expected = lineup.seats.clone().map(|occupant| occupant?.person());
        let opening =
            Opening { expected, awaits_host: lineup.changed, ..self.opening(TableKind::Friends, last.terms) };
        let host =
            last.host.filter(|&host| last.is_member(host) && last.is_present(host)).unwrap_or(asker.id);
        let mut draft = self.draft(opening)?;
        draft.add([GroupEvent::Gathered(Box::new(group)).into(), Event::Hosted { player: host }])?;
        for (seat, occupant) in lineup.seats.iter().filter(|&(seat, _)| expected[seat].is_none()) {
            draft.add(occupant.is_some().then(|| Event::Seated { seat, occupant: occupant.clone() }))?;
        }
        Ok(draft.finish())
    }

    /// Seats `player` among computer players, with no cut, and goes on with `events`.
    fn alone(
        self,
        opening: Opening,
        player: &Player,
        seat: Seat,
        dealer: Seat,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<Opened, Refusal> {
        let mut draft = self.draft(opening)?;
        draft.add([seating::sit(&draft.table, player, Some(seat))?])?;
        draft.seat_computers(seat)?;
        draft.add(draw::fill(&draft.table, BySeat(Seat::ALL), self.rng))?;
        draft.add([Event::Started { came_from: BySeat(Seat::ALL), dealer, cut: None }])?;
        draft.add(events)?;
        Ok(draft.finish())
    }

    fn opening_for_chosen_deal(&mut self, rules: Rules, computers: Computers) -> Opening {
        let terms =
            Terms { rules, cut_for_partners: false, clock: None, rated: false, level: computers.level };
        Opening { computers, one_deal: true, ..self.opening(TableKind::Computer, terms) }
    }

    fn opening(&mut self, kind: TableKind, terms: Terms) -> Opening {
        Opening { secret: Some(Salt::random(self.rng)), ..Opening::new(kind, terms) }
    }

    fn draft(&self, opening: Opening) -> Result<Draft, Refusal> {
        seating::check_terms(opening.terms, opening.kind)?;
        let empty = Table::new(self.id, opening.clone(), self.at);
        Ok(Draft { table: empty.clone(), empty, events: vec![Event::Opened(Box::new(opening))] })
    }
}

/// The computer players around `seat`, each in its place.
fn same_computers(met: &BySeat<Option<Occupant>>, seat: Seat, level: Option<u8>) -> Computers {
    let [_, left, partner, right] =
        seat.clockwise().map(|seat| Some(met[seat].as_ref()?.character()?.id.into()));
    Computers { level, partner, left, right }
}

/// Strangers who play again become a group.
pub fn rematch_founds_group(last: &Table) -> bool {
    last.group.is_none() && last.people().count() + last.held.0.iter().flatten().count() > 1
}

/// A first step, while it is being put together.
struct Draft {
    empty: Table,
    table: Table,
    events: Vec<Event>,
}

impl Draft {
    fn add(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), Refusal> {
        self.events.extend(events);
        self.table = self.empty.after(&self.events, self.empty.opened_at)?;
        Ok(())
    }

    fn seat_computers(&mut self, person: Seat) -> Result<(), Refusal> {
        let Computers { partner, left, right, .. } = self.table.opening.computers.clone();
        for (seat, name) in [(person.partner(), partner), (person.left(), left), (person.right(), right)] {
            let Some(character) = name.as_deref().map(seating::character).transpose()? else { continue };
            self.add([Event::Seated { seat, occupant: Some(Occupant::computer(character)) }])?;
        }
        Ok(())
    }

    fn finish(self) -> Opened {
        let step = effects::step(&self.empty, &self.events, &self.table, self.empty.opened_at);
        Opened { table: self.table, step }
    }
}
