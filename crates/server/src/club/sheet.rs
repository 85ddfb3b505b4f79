//! The result sheet, going out and coming in.

use axum::{
    Json,
    body::Bytes,
    extract::{FromRequest, Query, Request},
    http::header,
    response::{IntoResponse, Response},
};
use rand::RngExt;
use serde_json::{Value, json};
use whist_club::{
    Club, Night, NightId, Scoring, Secret, Sheet,
    night::{Counts, Format, Place, Terms, sheet},
};
use whist_pages::club::{Typed, game};
use whist_rules::{Preset, text};
use whist_table::{Cause, Refusal};

use super::{
    AtClub, AtNight, Organiser,
    forms::{enrolled, requested, unreadable},
};
use crate::{
    http::{AT, Refused},
    system_rng,
};

pub async fn download(at: AtNight) -> impl IntoResponse {
    let words =
        at.night.terms.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = ["whist"].into_iter().chain(words).collect::<Vec<_>>().join("-").to_lowercase();
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.csv\"")),
    ];
    (headers, sheet::write(&at.club, &at.night))
}

/// A file as it was saved.
pub struct Upload(Bytes);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Upload, Response> {
        Bytes::from_request(request, state)
            .await
            .map(Upload)
            .map_err(|it| unreadable(it.status(), it.body_text()))
    }
}

impl Upload {
    fn read(&self, scoring: Scoring) -> Result<Sheet, Refusal> {
        let refused = |error| Cause::Malformed.because(format!("The sheet cannot be read: {error}."));
        Sheet::read(&text::decode(&self.0), scoring).map_err(refused)
    }
}

fn brought_in(night: &Night) -> Json<Value> {
    Json(json!({ "address": AT.night(night) + "?done=sheet" }))
}

pub async fn new_night(
    Organiser(at, player): Organiser<AtClub>,
    Query(typed): Query<Typed>,
    upload: Upload,
) -> Result<Json<Value>, Refused> {
    let (store, duplicate) = (&at.app.store, typed.is_ticked("duplicate"));
    let counts = Counts::of(typed.given::<Preset>("preset")?.into());
    let read = upload.read(counts.scoring(duplicate))?;
    let terms = Terms {
        title: typed.text("title").into(),
        season: at.club.current_season(),
        format: Format::Mixer,
        losers_move: false,
        duplicate,
        rules: game::read(&typed, sheet::hands(&read, counts, duplicate), duplicate)?,
        counts,
        rounds: 1,
        minutes: None,
        place: Place::Hall,
        computers: false,
        imported: true,
    };
    let id = NightId(requested(player, &format!("night of {}", at.club.id), &typed)?);
    let secret = Secret(system_rng().random());
    let open = |club: &Club| sheet::open(club, id, secret, terms.clone(), &read, player);
    let (club, _) =
        enrolled(store, at.club.id, &sheet::newcomers(&at.club, &read)?, |club, _| open(club)).await?;
    store.open_night(open(&club)?).await?;
    Ok(brought_in(&*store.night(id).await?))
}

pub async fn correct(
    Organiser(at, player): Organiser<AtNight>,
    upload: Upload,
) -> Result<Json<Value>, Refused> {
    let (store, read) = (&at.app.store, upload.read(at.night.terms.scoring())?);
    Ok(brought_in(
        &*store.change_night(at.night.id, |night| sheet::correct(&at.club, night, &read, player)).await?,
    ))
}
