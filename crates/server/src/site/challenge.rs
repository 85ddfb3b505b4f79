//! Challenges: those that this server holds, and those that a link carries here.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    response::{IntoResponse, Redirect, Response},
};
use whist_pages::{
    Host,
    challenge::{self as view, Answer, Pasted, Sent, Shown},
    replay::hand_number,
};
use whist_store::Store;
use whist_table::{
    Cause, MatchId, Player, PlayerId, Refusal,
    challenge::{Challenge, Progress},
};

use super::form::{Fields, answer};
use crate::{
    App,
    clock::today,
    http::{AT, Part, Reader, Refused, table_page::table_id, visitor::Visitor},
    limits::Limit,
    table::read,
};

/// How many challenges, and how many answers to one, are shown.
const NEWEST: u32 = 20;

struct Found {
    challenge: Challenge,
    /// Its id and its sender, unless the link carries it.
    held: Option<(MatchId, PlayerId)>,
}

impl Found {
    fn sender(&self) -> Option<PlayerId> {
        self.held.map(|(_, sender)| sender)
    }
}

async fn find(store: &Store, link: &str) -> Result<Found, Refusal> {
    let Ok(id) = link.parse() else {
        return Ok(Found { challenge: Challenge::from_code(link)?, held: None });
    };
    let held = store.challenge(id).await?.ok_or_else(view::not_held)?;
    Ok(Found { challenge: Challenge::from_code(&held.code)?, held: Some((id, held.sender)) })
}

async fn progress(
    store: &Store,
    challenge: &Challenge,
    player: Option<&Player>,
) -> Result<Progress, Refusal> {
    let Some(player) = player else { return Ok(Progress::New) };
    let (mut ids, mut tables) = (challenge.tables_of(player.id).to_vec(), Vec::new());
    ids.dedup();
    for id in ids {
        match read::table(store, id, Some(player.id)).await {
            Ok(table) => tables.push(table),
            Err(refusal) if matches!(refusal.cause, Cause::NotFound | Cause::Forbidden) => {}
            Err(refusal) => return Err(refusal),
        }
    }
    Ok(challenge.progress(player.id, &tables))
}

/// Asking again gives the same link.
pub async fn send(
    State(app): State<Arc<App>>,
    reader: Reader,
    Path((id, number)): Path<(String, String)>,
) -> Result<Redirect, Refused> {
    let visitor = &reader.visitor;
    let table = read::table(&app.store, table_id(&id)?, visitor.who().player).await?;
    let player = visitor.known()?;
    let challenge = Challenge::of(&table, hand_number(&number)?, player.id, today())?;
    // An answer goes back the way that its challenge came. Nobody else can reach a game that is on one computer.
    let unreachable = visitor.host() == Host::Own && app.home_network.origin().is_none();
    if unreachable || Challenge::came_in_a_link(&table) {
        return Ok(Redirect::to(&AT.challenge(&challenge.signed_code(player))));
    }
    let code = challenge.code();
    let id = MatchId::from_text(&format!("challenge {} {code}", player.id));
    app.store.hold_challenge(id, player.id, &code).await?;
    Ok(Redirect::to(&AT.challenge(&id.to_string())))
}

pub async fn page(
    State(app): State<Arc<App>>,
    reader: Reader,
    Path(link): Path<String>,
) -> Result<Response, Refused> {
    let (store, visitor) = (&app.store, &reader.visitor);
    let Found { challenge, held } = find(store, &link).await?;
    let (mut sender, mut answers) = (challenge.sender().to_owned(), Vec::new());
    if let Some((id, from)) = held {
        sender = store.player(from).await?.ok_or_else(view::not_held)?.name;
        if visitor.who().player == Some(from) {
            answers = answers_to(store, id, &challenge, from).await?;
        }
    }
    let shown = Shown {
        link: &link,
        challenge: &challenge,
        sender: &sender,
        progress: progress(store, &challenge, visitor.player.as_ref()).await?,
        held: held.is_some(),
        answers,
        origin: &app.origin_for_others(visitor),
    };
    Ok(view::page(visitor.visit(), &shown).into_response())
}

async fn answers_to(
    store: &Store,
    id: MatchId,
    challenge: &Challenge,
    sender: PlayerId,
) -> Result<Vec<Answer>, Refusal> {
    let mut answers = Vec::new();
    for table in store.challenge_tables(id, NEWEST).await? {
        let table = read::table(store, table, Some(sender)).await?;
        let Some((player, hand)) = challenge.played_at(&table) else { continue };
        let name = read::people(store, &table).await?.name(player);
        answers.push(Answer { name, table: table.id, hand: *hand });
    }
    Ok(answers)
}

pub async fn play(
    State(app): State<Arc<App>>,
    reader: Reader,
    Path(link): Path<String>,
) -> Result<Response, Refused> {
    let (store, visitor) = (&app.store, &reader.visitor);
    let found = find(store, &link).await?;
    app.limits.check_both([Limit::NewTable, Limit::NewTableAtAddress], visitor.who())?;
    let (player, cookie) = visitor.player_or_guest(store, &app.limits, None).await?;
    if let Progress::Played(..) = progress(store, &found.challenge, Some(&player)).await? {
        return Ok(Redirect::to(&AT.challenge(&link)).into_response());
    }
    let table = found.challenge.table_of(player.id);
    if let Some((id, _)) = found.held {
        store.add_challenge_table(id, table).await?;
    }
    app.tables
        .open_with(table, |opener| opener.challenge(&player, &found.challenge, &link, found.sender()))
        .await?;
    Ok((cookie, Redirect::to(&AT.table(table))).into_response())
}

/// The sender's play, for someone who has played the hand too.
pub async fn replay(
    State(app): State<Arc<App>>,
    reader: Reader,
    Path(link): Path<String>,
) -> Result<Redirect, Refused> {
    let (found, player) = (find(&app.store, &link).await?, reader.visitor.player.as_ref());
    let challenge = &found.challenge;
    let (Progress::Played(..), Some(player)) = (progress(&app.store, challenge, player).await?, player)
    else {
        return Err(view::not_yet().into());
    };
    app.limits.check_both([Limit::NewTable, Limit::NewTableAtAddress], reader.visitor.who())?;
    let table = challenge.copy_for(player.id);
    app.tables
        .open_with(table, |opener| opener.copy_of_sent(player, challenge, &link, found.sender()))
        .await?;
    Ok(Redirect::to(&AT.hand_from(table, challenge.number(), challenge.seat)))
}

pub async fn list(store: Part<Store>, visitor: Visitor) -> Result<Response, Refused> {
    listed(&store, &visitor, None).await
}

pub async fn open_pasted(
    store: Part<Store>,
    visitor: Visitor,
    Fields(pasted): Fields<Pasted>,
) -> Result<Response, Refused> {
    let found = async { find(&store, pasted.tail()?).await.and(pasted.tail()) };
    match found.await {
        Ok(link) => Ok(Redirect::to(&AT.challenge(link)).into_response()),
        Err(refusal) => listed(&store, &visitor, Some(&refusal)).await,
    }
}

async fn listed(store: &Store, visitor: &Visitor, refusal: Option<&Refusal>) -> Result<Response, Refused> {
    let held = match &visitor.player {
        Some(player) => store.challenges_from(player.id, NEWEST).await?,
        None => Vec::new(),
    };
    let sent: Vec<_> =
        held.iter().map(|it| Sent { id: it.id, at: it.created_at, answers: it.answers }).collect();
    Ok(answer(refusal, view::list(visitor.visit(), &sent, refusal)))
}
