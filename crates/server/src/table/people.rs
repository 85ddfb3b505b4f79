//! Who the people at a table are. The log has only their ids, so that a new name shows everywhere.

use std::collections::HashMap;

use whist_rules::BySeat;
use whist_store::{Occupant, Player, PlayerId, Pool, RatingNote, Store, StoreError};

use super::{Table, seating};
use crate::protocol::{Pace, RatingInfo, Relation, Settings, Speed, TableStage};

pub struct Person {
    pub player: Player,
    speed: Speed,
    relations: Vec<(PlayerId, whist_store::Relation)>,
}

#[derive(Default)]
pub struct People {
    known: HashMap<PlayerId, Person>,
    stale: Vec<PlayerId>,
    ratings: BySeat<Option<RatingInfo>>,
    /// What `ratings` were read for.
    ratings_of: Option<(TableStage, Pool, BySeat<Option<Occupant>>)>,
}

impl People {
    /// Reads whatever `table` needs and is not known yet.
    pub async fn update(&mut self, store: &Store, table: &Table) -> Result<(), StoreError> {
        for (_, id) in table.people() {
            self.learn(store, id).await?;
        }
        let seats = table.chairs.clone().map(|chair| chair.map(|chair| chair.occupant));
        let wanted = table.setup.rated.then(|| (table.stage(), Pool::of(table.setup.rules), seats));
        if wanted != self.ratings_of {
            self.ratings = if table.setup.rated { ratings(store, table).await? } else { BySeat::default() };
            self.ratings_of = wanted;
        }
        Ok(())
    }

    pub async fn learn(&mut self, store: &Store, id: PlayerId) -> Result<(), StoreError> {
        if (!self.known.contains_key(&id) || self.stale.contains(&id))
            && let Some(mut player) = store.player(id).await?
        {
            let speed = Settings::from_stored(&std::mem::take(&mut player.settings)).speed;
            self.known.insert(id, Person { player, speed, relations: store.relations(id).await? });
            self.stale.retain(|&stale| stale != id);
        }
        Ok(())
    }

    /// The next update reads this player again.
    pub fn mark_stale(&mut self, id: PlayerId) {
        if self.known.contains_key(&id) && !self.stale.contains(&id) {
            self.stale.push(id);
        }
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.known.get(&id).map(|person| &person.player)
    }

    pub fn name(&self, id: PlayerId) -> String {
        self.player(id).map_or("A former player", |player| &player.name).into()
    }

    /// The name and avatar of a person or a computer player.
    pub fn face(&self, occupant: &Occupant) -> (String, String) {
        match (occupant, seating::character_of(occupant)) {
            (_, Some(character)) => (character.name.into(), character.id.into()),
            (Occupant::Computer { .. }, None) => ("Computer".into(), crate::people::AVATARS[0].into()),
            (&Occupant::Person(id), _) => (self.name(id), crate::people::avatar_of(self.player(id)).into()),
        }
    }

    pub fn relation(&self, from: PlayerId, to: PlayerId) -> Option<Relation> {
        let (_, relation) = self.known.get(&from)?.relations.iter().find(|(other, _)| *other == to)?;
        Some(match relation {
            whist_store::Relation::Muted => Relation::Muted,
            whist_store::Relation::Blocked => Relation::Blocked,
        })
    }

    pub fn ratings(&self) -> &BySeat<Option<RatingInfo>> {
        &self.ratings
    }

    /// Among friends, the slowest sets the pace. Among strangers nobody does.
    pub fn pace(&self, table: &Table) -> Pace {
        let speeds = table.people().filter_map(|(_, id)| self.known.get(&id)).map(|person| person.speed);
        speeds.min().filter(|_| !table.is_public()).unwrap_or_default().into()
    }
}

async fn ratings(store: &Store, table: &Table) -> Result<BySeat<Option<RatingInfo>>, StoreError> {
    let over = table.stage() == TableStage::Over;
    let changes = if over { store.rating_changes(table.id).await? } else { BySeat::default() };
    let mut ratings = BySeat::default();
    for (seat, chair) in table.occupied() {
        let (value, provisional) = match chair.occupant {
            Occupant::Computer { rating, .. } => (rating, false),
            Occupant::Person(id) => {
                let rating = store.rating(id, Pool::of(table.setup.rules)).await?;
                (rating.value, rating.provisional)
            }
        };
        let change = changes[seat].as_ref().filter(|_| chair.person().is_some());
        ratings[seat] = Some(RatingInfo {
            value: change.map_or(value, |change| change.after).round() as i32,
            provisional,
            change: change.map(|change| (change.after.round() - change.before.round()) as i32),
            note: change.and_then(|change| change.note).map(explain),
        });
    }
    Ok(ratings)
}

pub fn explain(note: RatingNote) -> &'static str {
    match note {
        RatingNote::Abandoned => "Counted as a loss: the computer played more than a quarter of the cards.",
        RatingNote::Forgiven => "The loss is forgiven, because the partner left.",
        RatingNote::Capped => "More wins against these opponents add little or nothing.",
    }
}
