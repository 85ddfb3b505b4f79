//! What clubs hold about a person.

use std::sync::Arc;

use serde::Serialize;
use whist_club::{
    Club, ClubId, MemberId,
    club::{Event, forget, hand_over},
    log::{Fold, decode, encode},
    night,
};
use whist_table::{MatchId, PlayerId, Refusal};

use crate::{Result, Store, StoreError, now, sql::Sql};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExportedClub {
    pub id: ClubId,
    pub name: String,
    pub organiser: bool,
    /// The name that the person has in the club.
    pub member: Option<String>,
    pub asked_for: Option<String>,
}

impl Store {
    /// Those that a person organises, or has or has asked for a name in. By name.
    pub async fn clubs_of(&self, player: PlayerId) -> Result<Vec<Arc<Club>>> {
        let mut clubs = Vec::new();
        for id in
            self.all::<MatchId>(sql!("SELECT club_id FROM club_people WHERE player_id = $1", player)).await?
        {
            clubs.extend(self.0.clubs.clubs.read(self, id).await?);
        }
        clubs.sort_by_key(|club| (club.name.to_lowercase(), club.id));
        Ok(clubs)
    }

    /// For a guest who signs in to an account.
    pub async fn hand_over_clubs(&self, guest: PlayerId, account: PlayerId) -> Result<(), Refusal> {
        for club in self.clubs_of(guest).await? {
            self.change_club(club.id, |club| Ok(hand_over(club, guest, account))).await?;
        }
        for night in self.nights_of(guest, 0).await? {
            self.change_night(night.id, |night| Ok(night::hand_over(night, guest, account))).await?;
        }
        Ok(())
    }

    pub(crate) async fn export_clubs(&self, player: PlayerId) -> Result<Vec<ExportedClub>> {
        let export = |club: Arc<Club>| ExportedClub {
            id: club.id,
            name: club.name.clone(),
            organiser: club.organisers.contains(&player),
            member: club.claimed_by(player).map(|member| member.name.clone()),
            asked_for: club.requests.iter().find(|it| it.0 == player).map(|it| club.name_of(it.1).into()),
        };
        Ok(self.clubs_of(player).await?.into_iter().map(export).collect())
    }

    /// Deletes the clubs that have no other organiser, and erases the person's name from the rest.
    pub(crate) async fn leave_clubs(&self, player: PlayerId) -> Result<()> {
        while let Some(mut club) = self.clubs_of(player).await?.pop() {
            if club.organisers == [player] {
                self.delete_club(club.id).await?;
                continue;
            }
            let (events, members) = forget(&club, player);
            let (erasures, at, body) = (self.erasures(club.id, &members).await?, now(), encode(&events));
            Arc::make_mut(&mut club).step(events, at).expect("what was decided can follow");
            self.append_to_club(&club, at, body, erasures).await?;
        }
        Ok(())
    }

    /// The one change that is ever made to a step.
    async fn erasures(&self, club: ClubId, members: &[MemberId]) -> Result<Vec<Sql>> {
        let mut erasures = Vec::new();
        let steps = sql!("SELECT seq, body FROM club_steps WHERE log_id = $1", club.0);
        for (seq, old) in self.all::<(u32, String)>(steps).await? {
            let mut events: Vec<Event> = decode(&old).map_err(StoreError::unreadable)?;
            for event in &mut events {
                if let Event::Member { member, name } = event
                    && members.contains(member)
                {
                    *name = member.former_name();
                }
            }
            let new = encode(&events);
            if new != old {
                erasures.push(sql!(
                    "UPDATE club_steps SET body = $3 WHERE log_id = $1 AND seq = $2",
                    club.0,
                    seq,
                    new
                ));
            }
        }
        Ok(erasures)
    }
}
