//! Who the people at a table are. The log has only their ids, so that a new name shows everywhere.

use whist_rules::{BySeat, Seat};

use crate::{
    Cause, Occupant, Player, PlayerId, Refusal, Relation, Table,
    player::{AVATARS, avatar_of},
    protocol::{Pace, RatingInfo},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub player: Player,
    /// Whom they have muted or blocked.
    pub relations: Vec<(PlayerId, Relation)>,
}

/// What the host has told a table about its people.
#[derive(Clone, Debug, Default)]
pub struct People {
    known: Vec<Person>,
    /// At a rated table.
    pub ratings: BySeat<Option<RatingInfo>>,
}

impl People {
    /// Replaces whatever was known of them, and says whether that is news.
    pub fn learn(&mut self, person: Person) -> bool {
        let is_news = !self.known.contains(&person);
        self.known.retain(|known| known.player.id != person.player.id);
        self.known.push(person);
        is_news
    }

    pub(crate) fn count(&self) -> usize {
        self.known.len()
    }

    pub(crate) fn keep_only(&mut self, ids: &[PlayerId]) {
        self.known.retain(|person| ids.contains(&person.player.id));
    }

    fn person(&self, id: PlayerId) -> Option<&Person> {
        self.known.iter().find(|person| person.player.id == id)
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.person(id).map(|person| &person.player)
    }

    pub fn existing(&self, id: PlayerId) -> Result<&Player, Refusal> {
        self.player(id).ok_or_else(|| Cause::Forbidden.because("Please sign in again."))
    }

    pub fn name(&self, id: PlayerId) -> String {
        self.player(id).map_or("Former player", |player| &player.name).into()
    }

    /// The name and avatar of a person or a computer player.
    pub fn face(&self, occupant: &Occupant) -> (String, String) {
        match (occupant, occupant.character()) {
            (_, Some(character)) => (character.name.into(), character.id.into()),
            (Occupant::Computer { .. }, None) => ("Computer".into(), AVATARS[0].into()),
            (&Occupant::Person(id), _) => (self.name(id), avatar_of(self.player(id)).into()),
        }
    }

    /// The same for a seat, where a computer player who sits twice is "Pip" and then "Pip II".
    pub fn face_at(&self, seats: &BySeat<Option<Occupant>>, seat: Seat) -> Option<(String, String)> {
        let (name, avatar) = self.face(seats[seat].as_ref()?);
        let id = |seat: Seat| Some(seats[seat].as_ref()?.character()?.id);
        let earlier = Seat::ALL.into_iter().take_while(|&other| other != seat);
        let namesakes = earlier.filter(|&other| id(other).is_some() && id(other) == id(seat)).count();
        Some((name + ["", " II", " III", " IV"][namesakes], avatar))
    }

    pub fn relation(&self, from: PlayerId, to: PlayerId) -> Option<Relation> {
        self.person(from)?.relations.iter().find(|(other, _)| *other == to).map(|&(_, relation)| relation)
    }

    /// Of those who are known here. A block mutes too.
    pub fn muted_by(&self, id: PlayerId) -> impl Iterator<Item = PlayerId> {
        let others =
            self.person(id).into_iter().flat_map(|person| &person.relations).map(|&(other, _)| other);
        others.filter(|&other| self.person(other).is_some())
    }

    pub fn has_block_between(&self, a: PlayerId, b: PlayerId) -> bool {
        [self.relation(a, b), self.relation(b, a)].contains(&Some(Relation::Blocked))
    }

    /// Among friends, the slowest sets the pace. Among strangers nobody does.
    pub fn pace(&self, table: &Table) -> Pace {
        let speeds = table
            .people()
            .filter_map(|(_, id)| self.player(id))
            .filter(|player| !player.deleted && player.id.awaited_member().is_none())
            .map(|player| player.settings.speed);
        speeds.min().filter(|_| !table.policy().is_public()).unwrap_or_default().into()
    }
}
