//! The daily deals, which here follow from the date alone, and challenges, which travel in their links.

use whist_pages::{
    Visit,
    challenge::{self, Pasted, Shown},
    daily::{self as view, Days, Results},
};
use whist_players::CAST;
use whist_table::{
    Cause, ContestKind, Day, MatchId, Player, Refusal,
    challenge::{Challenge, Progress},
    daily::{self, Attempt, Daily, Points},
};

use crate::{Batch, Device, Fault, Platform, Response, store::encode};

type Answer = Result<Response, Refusal>;

fn read(link: &str) -> Result<Challenge, Refusal> {
    if link.parse::<MatchId>().is_ok() { Err(challenge::not_held()) } else { Challenge::from_code(link) }
}

impl<P: Platform> Device<P> {
    fn today(&self) -> Day {
        self.platform().today().parse().unwrap_or(Day::at(self.platform().time().wall))
    }

    /// One for each day, with the newest first. Where a backup has brought a second, the one begun first counts.
    async fn attempts(&self) -> Result<Vec<Attempt>, Fault> {
        let mut summaries = self.store.summaries().await?;
        summaries.retain(|summary| summary.listing.contest == Some(ContestKind::Daily));
        summaries.sort_by_key(|summary| (std::cmp::Reverse(summary.listing.day), summary.opened_at));
        summaries.dedup_by_key(|summary| summary.listing.day);
        let attempts =
            summaries.iter().filter_map(|it| Some(Attempt::new(it.listing.day?, it.id, it.listing.stage)));
        Ok(attempts.collect())
    }

    pub(crate) async fn daily_page(&self, visit: Visit<'_>, day: Option<&str>) -> Answer {
        let (today, attempts) = (self.today(), self.attempts().await?);
        let day = day
            .map_or(Ok(today), str::parse)
            .map_err(|_| Cause::NotFound.because("There is no such day."))?;
        let mut results = None;
        if let Some(&Attempt { table, .. }) = attempts.iter().find(|it| it.day == day && it.finished) {
            let own = daily::points(self.store.table(table).await?.finished_hands());
            results =
                Some(Results { day, table, own, cast: self.cast_points(day).await?, finishers: Vec::new() });
        }
        Ok(view::page(visit, &Days { today, attempts: &attempts, results, origin: "" }).into())
    }

    async fn cast_points(&self, day: Day) -> Result<Vec<Points>, Fault> {
        let key = format!("cast/{day}");
        let stored =
            self.store.text(&key).await?.and_then(|text| serde_json::from_str::<Vec<Points>>(&text).ok());
        if let Some(points) = stored.filter(|points| points.len() == CAST.len()) {
            return Ok(points);
        }
        let (points, mut batch) = (Daily::of("", day).cast_points(), Batch::default());
        batch.put(key, encode(&points));
        // On a full device they are worked out again next time.
        let _ = self.store.commit(batch).await;
        Ok(points)
    }

    pub(crate) async fn play_daily(&mut self, player: &Player) -> Answer {
        let daily = Daily::of("", self.today());
        let table = match self.attempts().await?.into_iter().find(|attempt| attempt.day == daily.day) {
            Some(Attempt { finished: true, .. }) => return Ok(Response::redirect(self.at.daily())),
            Some(attempt) => attempt.table,
            None => self.open_with(daily.table_of(player.id), |opener| opener.daily(player, &daily)).await?,
        };
        Ok(Response::redirect(self.at.table(table)))
    }

    pub(crate) async fn send_challenge(&self, player: &Player, table: MatchId, number: u32) -> Answer {
        let challenge = Challenge::of(&self.store.table(table).await?, number, player.id, self.today())?;
        Ok(Response::redirect(self.at.challenge(&challenge.signed_code(player))))
    }

    async fn progress_at(&self, challenge: &Challenge, player: &Player) -> Result<Progress, Refusal> {
        let mut tables = Vec::new();
        for id in challenge.tables_of(player.id) {
            if self.store.summary(id).await?.is_some() {
                tables.push(self.store.table(id).await?);
            }
        }
        Ok(challenge.progress(player.id, &tables))
    }

    pub(crate) async fn challenge_page(&self, visit: Visit<'_>, player: &Player, link: &str) -> Answer {
        let challenge = &read(link)?;
        let (sender, progress) = (challenge.sender(), self.progress_at(challenge, player).await?);
        let shown = Shown { link, challenge, sender, progress, held: false, answers: Vec::new(), origin: "" };
        Ok(challenge::page(visit, &shown).into())
    }

    pub(crate) async fn play_challenge(&mut self, player: &Player, link: &str) -> Answer {
        let challenge = read(link)?;
        if let Progress::Played(..) = self.progress_at(&challenge, player).await? {
            return Ok(Response::redirect(self.at.challenge(link)));
        }
        let table = challenge.table_of(player.id);
        self.open_with(table, |opener| opener.challenge(player, &challenge, link, None)).await?;
        Ok(Response::redirect(self.at.table(table)))
    }

    pub(crate) async fn replay_sent(&mut self, player: &Player, link: &str) -> Answer {
        let challenge = read(link)?;
        let Progress::Played(..) = self.progress_at(&challenge, player).await? else {
            return Err(challenge::not_yet());
        };
        let table = challenge.copy_for(player.id);
        self.open_with(table, |opener| opener.copy_of_sent(player, &challenge, link, None)).await?;
        Ok(Response::redirect(self.at.hand_from(table, challenge.number(), challenge.seat)))
    }

    pub(crate) fn open_pasted(&self, visit: Visit<'_>, pasted: &Pasted) -> Response {
        match pasted.tail().and_then(|link| read(link).map(|_| link)) {
            Ok(link) => Response::redirect(self.at.challenge(link)),
            Err(refusal) => Response::from(challenge::list(visit, &[], Some(&refusal))).refusing(),
        }
    }
}
