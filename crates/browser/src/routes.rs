//! The server's addresses that one player needs, answered here. Each fetches what its view in `whist_pages` shows.

use serde::{Deserialize, de::DeserializeOwned};
use whist_pages::{
    Host, Visit,
    account::{self, Account, Done, NewProfile, Outcome},
    cast, catalogue, challenge, coaching, deal_reader, deals, device, download, head,
    home::{self, Home, TableForm},
    ladder,
    learn::{
        self, lesson,
        puzzle::{self, Wish},
    },
    match_review,
    profile::{self, MATCHES_ON_A_PAGE},
    progress::Progress,
    replay::{Finished, hand_number},
    rules, trouble,
    unfinished::{self, Unfinished},
};
use whist_table::{
    Cause, MatchId, People, Player, Refusal, Table,
    learning::Scope,
    log::Contest,
    protocol::{Action, Attempt, Comparison, Created, Me, ProfileChange},
};

use crate::{Device, Platform, Response, career, server_info, table::person};

const TABLE_PAGE: &str = include_str!("../../../web/table.html");
const REPLAY_PAGE: &str = include_str!("../../../web/replay.html");
const LEARN_PAGE: &str = include_str!("../../../web/learn.html");

type Answer = Result<Response, Refusal>;

/// Whatever any address has in its query.
#[derive(Default, Deserialize)]
struct Query {
    before: Option<usize>,
    done: Option<String>,
    setup: Option<String>,
    #[serde(default)]
    daily: bool,
    #[serde(skip)]
    wish: Wish,
}

fn malformed(error: impl ToString) -> Refusal {
    Cause::Malformed.because(error.to_string())
}

fn json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(malformed)
}

fn fields<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    serde_urlencoded::from_bytes(body).map_err(malformed)
}

fn table_id(text: &str) -> Result<MatchId, Refusal> {
    text.parse().map_err(|_| Table::not_found())
}

fn no_such_page() -> Refusal {
    Cause::NotFound.because("There is no page at this address.")
}

fn people(player: &Player) -> People {
    let mut people = People::default();
    people.learn(person(player.clone()));
    people
}

impl<P: Platform> Device<P> {
    /// `target` is a path and query as on a server. A body makes the request a POST.
    pub async fn request(&mut self, target: &str, body: Option<&[u8]>) -> Response {
        self.route(target, body).await.unwrap_or_else(|refusal| match target.starts_with("/api/") {
            true => Response::json(&refusal).refusing(),
            false => Response::from(trouble::refused(&self.at, &refusal)).refusing(),
        })
    }

    async fn route(&mut self, target: &str, body: Option<&[u8]>) -> Answer {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let query = Query { wish: fields(query.as_bytes())?, ..fields(query.as_bytes())? };
        let path: Vec<_> = path.split('/').skip(1).collect();
        self.store.check_format().await?;
        let player = self.store.player().await?;
        let answer = match (&path[..], body) {
            (["api", route @ ..], None) => return self.ask(&player, route, query).await,
            (["challenge", link, "replay"], None) => self.replay_sent(&player, link).await,
            (path, None) => return self.page(&player, path, query).await,
            (["api", route @ ..], Some(body)) => self.tell(player, route, body).await,
            (path, Some(body)) => self.form(player, path, body).await,
        };
        self.refresh();
        answer
    }

    async fn visit<'a>(&'a self, player: &'a Player) -> Result<Visit<'a>, Refusal> {
        let (own_match, now) =
            (self.store.own_matches().await?.first().copied(), self.platform().time().wall);
        Ok(Visit { at: &self.at, host: Host::Device, player: Some(player), own_match, now })
    }

    async fn page(&self, player: &Player, path: &[&str], query: Query) -> Answer {
        let visit = self.visit(player).await?;
        let filled = |template| Response::of("text/html", head::fill(template, &self.at, self.build));
        Ok(match *path {
            [""] => match self.match_in_play().await? {
                Some(id) => Response::redirect(self.at.table(id)),
                None => self.home(visit, player).await?,
            },
            ["home"] => self.home(visit, player).await?,
            ["put-away", id] => {
                let table =
                    self.store.summary(table_id(id)?).await?.ok_or_else(Table::not_found)?.listed(player);
                unfinished::ask_to_put_away(visit, &table)
                    .map_or(Response::redirect(self.at.home()), Response::from)
            }
            ["rules"] => rules::page(visit).into(),
            ["learn"] => {
                let ladder = career::ladder(&self.store.summaries().await?);
                learn::page(visit, &self.store.learning().await?, &ladder).into()
            }
            ["learn", id] => lesson::find(id).map(|_| filled(LEARN_PAGE))?,
            ["puzzles"] => query.wish.filter().map(|_| filled(LEARN_PAGE))?,
            ["computers"] => cast::page(visit).into(),
            ["ladder"] => ladder::page(visit, &career::ladder(&self.store.summaries().await?)).into(),
            ["deals"] => deals::page(visit).into(),
            ["daily"] => self.daily_page(visit, None).await?,
            ["daily", day] => self.daily_page(visit, Some(day)).await?,
            ["challenge"] => challenge::list(visit, &[], None).into(),
            ["challenge", link] => self.challenge_page(visit, player, link).await?,
            ["t", id, "hands", number, "challenge"] => {
                self.send_challenge(player, table_id(id)?, hand_number(number)?).await?
            }
            ["device"] => device::page(visit, None).into(),
            ["device", "backup.jsonl.gz"] => self.backup(player).await?,
            ["account"] => {
                let outcome =
                    Outcome { done: query.done.as_deref().and_then(Done::from_id), ..Outcome::default() };
                account::page(visit, &Account::default(), &outcome).into()
            }
            ["players", id] if id == player.id.to_string() => {
                let summaries = self.store.summaries().await?;
                let history = career::history(player, &summaries, query.before, MATCHES_ON_A_PAGE as usize);
                let (learning, judging) = self.findings(Scope::Recent).await?;
                let progress = Progress { learning, judging, ladder: career::ladder(&summaries) };
                let results = career::profile(player, &summaries);
                profile::page(visit, &results, &history, query.before.is_some(), Some(&progress)).into()
            }
            ["t", id, "review"] => {
                let table = self.store.table(table_id(id)?).await?;
                let (learning, judging) = self.findings(Scope::Match(table.id)).await?;
                match_review::page(visit, &table, &learning, &judging).into()
            }
            // Read whole, so that a match which cannot be opened gets a page with a way out.
            ["t", id] => {
                let table = self.store.table(table_id(id)?).await?;
                let is_copy = matches!(table.opening.contest, Some(Contest::Sent { .. }));
                challenge::page_of(&self.at, &table)
                    .filter(|_| is_copy)
                    .map_or_else(|| filled(TABLE_PAGE), Response::redirect)
            }
            ["t", id, "record.json"] => {
                download::record(&self.store.table(table_id(id)?).await?, &people(player)).into()
            }
            ["t", id, "hands", number] => self.finished(id, number).await.map(|_| filled(REPLAY_PAGE))?,
            ["t", id, "hands", number, "hand.pbn"] => {
                self.finished(id, number).await?.pbn(&people(player))?.into()
            }
            _ => return Err(no_such_page()),
        })
    }

    async fn form(&mut self, player: Player, path: &[&str], body: &[u8]) -> Answer {
        Ok(match *path {
            ["play"] => {
                let id = self.open_table(&player, fields::<TableForm>(body)?.table(&player.settings)).await?;
                Response::redirect(self.at.table(id))
            }
            ["put-away", id] => {
                self.act(id, Action::PutAway).await.map(|_| Response::redirect(self.at.home()))?
            }
            ["daily"] => self.play_daily(&player).await?,
            ["challenge"] => self.open_pasted(self.visit(&player).await?, &fields(body)?),
            ["challenge", link] => self.play_challenge(&player, link).await?,
            ["account", "profile"] => {
                let typed: NewProfile = fields(body)?;
                match self.change_profile(player.clone(), typed.change()).await {
                    Ok(_) => Response::redirect(self.at.account_after(Done::Profile)),
                    Err(refusal) => {
                        let outcome = Outcome { refusal: Some(&refusal), typed: Some(&typed), done: None };
                        Response::from(account::page(
                            self.visit(&player).await?,
                            &Account::default(),
                            &outcome,
                        ))
                        .refusing()
                    }
                }
            }
            ["device", "restore"] => {
                let outcome = self.restore(body).await;
                let page = Response::from(device::page(
                    self.visit(&self.store.player().await?).await?,
                    Some(&outcome),
                ));
                if outcome.is_ok() { page } else { page.refusing() }
            }
            _ => return Err(no_such_page()),
        })
    }

    async fn ask(&mut self, player: &Player, route: &[&str], query: Query) -> Answer {
        Ok(match *route {
            ["unfinished"] => Response::json(&self.store.own_matches().await?),
            ["ladder"] => Response::json(&career::ladder(&self.store.summaries().await?).next_rung()),
            ["lessons", id] => Response::json(&lesson::page(self.visit(player).await?, lesson::find(id)?)),
            ["coach", "puzzle"] => {
                Response::json(&self.puzzle(self.visit(player).await?, &query.wish).await?)
            }
            ["coach", "puzzles", id, other] => Response::json(&puzzle::show_me(id, other)?()),
            ["catalogue"] => Response::json(&catalogue::catalogue()),
            ["rules"] => Response::json(
                &rules::at_table(json(query.setup.unwrap_or_default().as_bytes())?, query.daily)
                    .into_string(),
            ),
            ["replay", id, number] => Response::json(&self.finished(id, number).await?.replay(
                &people(player),
                Some(player),
                server_info(),
            )),
            ["review", "own"] => Response::json(&self.judge(Scope::Recent).await?),
            ["review", "own", id] => Response::json(&self.judge(Scope::Match(table_id(id)?)).await?),
            ["review", id, number, seat] => {
                let state =
                    self.review(table_id(id)?, hand_number(number)?, seat.parse().map_err(malformed)?);
                Response::of("application/json", state.await?)
            }
            _ => return Err(no_such_page()),
        })
    }

    async fn tell(&mut self, player: Player, route: &[&str], body: &[u8]) -> Answer {
        Ok(match *route {
            ["profile"] => Response::json(&self.change_profile(player, json(body)?).await?),
            ["settings"] => {
                let player = Player { settings: player.settings.changed(&json(body)?)?, ..player };
                self.store.save_player(&player).await?;
                Response::json(&Me::from(&player))
            }
            ["learning"] => {
                let mark = json(body)?;
                Response::json(&self.store.change_learning(|learning| learning.mark(&mark)).await??)
            }
            ["tables"] => {
                Response::json(&Created { id: self.open_table(&player, json(body)?).await?.to_string() })
            }
            ["coach", "judge"] => {
                let attempt: Attempt = json(body)?;
                let table = self.store.table(table_id(&attempt.spot.table)?).await?;
                Response::json(&coaching::judge(table, &attempt)?())
            }
            ["coach", "show-me"] => {
                let comparison: Comparison = json(body)?;
                let table = self.store.table(table_id(&comparison.spot.table)?).await?;
                Response::json(&coaching::show_me(table, Some(player.id), &comparison)?())
            }
            ["deals"] => Response::json(&deal_reader::read(body)?),
            _ => return Err(no_such_page()),
        })
    }

    /// The match that the player was last at, unless it has ended or was practice.
    async fn match_in_play(&self) -> Result<Option<MatchId>, Refusal> {
        let own = self.store.own_matches().await?;
        Ok(self.store.latest().await?.filter(|id| own.contains(id)))
    }

    async fn home(&self, visit: Visit<'_>, player: &Player) -> Answer {
        let tables = self.store.unfinished().await?.into_iter().map(|summary| summary.listed(player));
        let mut home = Home { unfinished: Unfinished::list(tables.collect()), ..Home::default() };
        for each in home.unfinished.iter_mut().take(unfinished::IN_SIGHT) {
            each.score =
                self.store.table(each.table.id).await.ok().and_then(|table| Some(table.game?.score()));
        }
        Ok(home::page(visit, &home).into())
    }

    async fn finished(&self, id: &str, number: &str) -> Result<Finished, Refusal> {
        Finished::new(self.store.table(table_id(id)?).await?, hand_number(number)?)
    }

    async fn change_profile(&self, mut player: Player, change: ProfileChange) -> Result<Me, Refusal> {
        let (name, avatar) = change.applied_to(&player)?;
        (player.name, player.avatar) = (name.as_str().into(), avatar);
        self.store.save_player(&player).await?;
        Ok(Me::from(&player))
    }
}
