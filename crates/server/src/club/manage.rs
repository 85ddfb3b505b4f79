//! An organiser's changes to a club.

use axum::{
    extract::Path,
    response::{IntoResponse, Response},
};
use whist_club::{
    Club, MemberId,
    club::{self, Command, Member, Season},
};
use whist_pages::club::{Reply, Typed, manage, names};
use whist_table::{Cause, Name, PlayerId, Refusal};

use super::{
    AtClub, Organiser,
    forms::{Sent, after, new_key, unknown_action},
};
use crate::{
    Door,
    http::{AT, Refused},
    site::answer,
};

impl AtClub {
    /// A form that says which state it has `seen` is refused in any other.
    async fn change(&self, typed: &Typed, command: Result<Command, Refusal>) -> Result<(), Refusal> {
        let (command, seen) = (command?, typed.given::<u32>("seen").ok());
        let actor = self.visitor.actor().expect("an organiser is known");
        let decide = |club: &Club| {
            let events = club::decide(club, actor, &command)?;
            if seen.is_some_and(|seen| seen != club.seq) {
                return Err(Cause::Late.because(
                    "The club was changed while this page was open, so nothing was saved. Please check, and send it again.",
                ));
            }
            Ok(events)
        };
        self.app.store.change_club(self.club.id, decide).await.map(drop)
    }

    async fn show_manage(&self, reply: Reply) -> Result<Response, Refused> {
        let people = self.people().await?.unwrap_or_default();
        Ok(answer(
            reply.refusal.as_ref(),
            manage::page(self.visitor.visit(), &self.club, &people, new_key(), &reply),
        ))
    }
}

pub async fn page(Organiser(at, _): Organiser<AtClub>, Sent(typed): Sent) -> Result<Response, Refused> {
    at.show_manage(Reply { typed, refusal: None }).await
}

pub async fn change(Organiser(at, own): Organiser<AtClub>, Sent(typed): Sent) -> Result<Response, Refused> {
    let command = about_club(&at, &typed).await;
    let steps_down = command == Ok(Command::RemoveOrganiser(own));
    match at.change(&typed, command).await {
        Ok(()) if steps_down => Ok(after("saved", &AT.club(at.club.id))),
        Ok(()) => Ok(after("saved", &AT.club_page(at.club.id, "manage"))),
        Err(refusal) => at.show_manage(Reply::refused(typed, refusal)).await,
    }
}

async fn about_club(at: &AtClub, typed: &Typed) -> Result<Command, Refusal> {
    Ok(match typed.text("do") {
        "name" => Command::Name(typed.text("name").into()),
        "add" => Command::AddMembers(names::written(typed.text("names"))?),
        "dismiss" => Command::RemoveOrganiser(PlayerId(typed.given("player")?)),
        "appoint" => {
            let account = at.app.store.account(&Name::parse(typed.text("account"))?).await?;
            let unknown =
                || Cause::Illegal.because("There is no account with that name. Check the spelling.");
            Command::AddOrganiser(account.ok_or_else(unknown)?.player.id)
        }
        // A private game has no accounts.
        "promote" if at.visitor.arrival.door != Door::Central => {
            let player = PlayerId(typed.given("player")?);
            at.club
                .claimed_by(player)
                .ok_or_else(|| Cause::Late.because("They no longer have a name in this club."))?;
            Command::AddOrganiser(player)
        }
        "season" => {
            let number: u32 = typed.given("season")?;
            let best = typed.optional_number(&format!("best{number}"), "the nights that count")?;
            Command::Season(number, Season { name: typed.text(&format!("name{number}")).into(), best })
        }
        _ => return Err(unknown_action()),
    })
}

pub async fn answer_request(
    Organiser(at, _): Organiser<AtClub>,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    let player = PlayerId(typed.given("player")?);
    let command = match typed.text("do") {
        "grant" => typed.given("member").map(|member| Command::Grant(player, MemberId(member))),
        "decline" => Ok(Command::Decline(player)),
        _ => Err(unknown_action()),
    };
    match at.change(&typed, command).await {
        Ok(()) => Ok(after("saved", &AT.club(at.club.id))),
        Err(refusal) => at.show_front(Reply::refused(typed, refusal)).await,
    }
}

pub async fn change_member(
    Organiser(at, _): Organiser<AtClub>,
    Path((_, id)): Path<(String, String)>,
    Sent(typed): Sent,
) -> Result<Response, Refused> {
    let member = at.member(&id)?;
    // A form for a name that has since been merged must not act on the name that it became.
    let command = match member.id.to_string() == id {
        true => about_member(&at, member, &typed).await,
        false => Err(Cause::Late.because("That name has already been merged into this one.")),
    };
    match at.change(&typed, command).await {
        Ok(()) => Ok(after("saved", &AT.member(at.club.id, member.id))),
        Err(refusal) => at.show_member(member, Reply::refused(typed, refusal)).await,
    }
}

async fn about_member(at: &AtClub, member: &Member, typed: &Typed) -> Result<Command, Refusal> {
    Ok(match typed.text("do") {
        "rename" => Command::Rename(member.id, Name::parse(typed.text("name"))?),
        "remove" => Command::Remove(member.id),
        "restore" => Command::AddMembers(vec![Name::parse(&member.name)?]),
        "release" => Command::Release(member.id),
        "merge" => {
            let into =
                typed.given("into").map_err(|_| Cause::Malformed.because("Please choose the other name."));
            let into = MemberId(into?);
            let nights = at.nights().await?;
            club::check_apart(&at.club, nights.iter().map(|night| &**night), [member.id, into])?;
            Command::Merge { member: member.id, into }
        }
        _ => return Err(unknown_action()),
    })
}

pub async fn ask_to_delete(Organiser(at, _): Organiser<AtClub>) -> Response {
    manage::ask_to_delete(at.visitor.visit(), "club", &at.club.name, &AT.club(at.club.id)).into_response()
}

pub async fn delete(Organiser(at, player): Organiser<AtClub>) -> Result<Response, Refused> {
    for night in at.nights().await? {
        at.app.call_off(&night, None, player).await;
    }
    at.app.store.delete_club(at.club.id).await?;
    Ok(after("deleted", &AT.clubs()))
}
