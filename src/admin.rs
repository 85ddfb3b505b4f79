//! `whist admin`: what an operator does to players and ratings. A running server follows within seconds.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, bail, ensure};
use whist_store::{Store, password};
use whist_table::{Name, Player, PlayerId};

use crate::database;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Give an account a new password, print it, and sign the account out everywhere
    ResetPassword(Who),
    /// Sign a player out and keep them out
    Ban(Who),
    /// Let a banned player back in
    Unban(Who),
    /// Change a player's name
    Rename {
        #[command(flatten)]
        who: Who,
        /// From 1 to 24 characters
        new_name: String,
    },
    /// Show or set whether new accounts can be made
    SignUp {
        state: Option<SignUp>,
        #[command(flatten)]
        database: database::Args,
    },
    /// Work out every rating again from the finished matches
    RebuildRatings(database::Args),
}

#[derive(clap::Args)]
struct Who {
    /// A name, or id:NUMBER
    player: String,
    #[command(flatten)]
    database: database::Args,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum SignUp {
    Open,
    Closed,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(Args { action }: &Args) -> Result<()> {
    let database = match action {
        Action::ResetPassword(who) | Action::Ban(who) | Action::Unban(who) | Action::Rename { who, .. } => {
            &who.database
        }
        Action::SignUp { database, .. } | Action::RebuildRatings(database) => database,
    };
    let store = Store::open_existing(&database.checked_url()?).await?;
    let outcome = act(&store, action).await;
    store.close().await;
    Ok(writeln!(io::stdout(), "{}", outcome?)?)
}

/// Returns what to tell the operator.
async fn act(store: &Store, action: &Action) -> Result<String> {
    Ok(match action {
        Action::ResetPassword(who) => {
            let account = who.candidates(store).await?.into_iter().find(|player| player.account);
            let player =
                account.with_context(|| format!("{} is a guest, and has no password", who.player))?;
            let password = password::generate();
            store.reset_password(player.id, &password::hash(&password).await?).await?;
            format!("{} is signed out everywhere. The new password is: {password}", player.name)
        }
        Action::Ban(who) => {
            let player = who.find(store).await?;
            ensure!(player.id != PlayerId::LOCAL, "{} is the private game's own profile", player.name);
            store.set_banned(player.id, true).await?;
            format!("{} is banned.", player.name)
        }
        Action::Unban(who) => {
            let player = who.find(store).await?;
            store.set_banned(player.id, false).await?;
            format!("{} is not banned.", player.name)
        }
        Action::Rename { who, new_name } => {
            let (player, name) = (who.find(store).await?, Name::parse(new_name)?);
            store.rename(player.id, &name).await?;
            format!("{} is now {name}.", player.name)
        }
        Action::SignUp { state, .. } => {
            if let Some(state) = state {
                store.set_sign_up_open(*state == SignUp::Open).await?;
            }
            format!("Sign-up is {}.", if store.sign_up_open().await? { "open" } else { "closed" })
        }
        Action::RebuildRatings(_) => {
            let count = store.rebuild_ratings().await?;
            format!("Rebuilt the ratings from {count} rated match{}.", if count == 1 { "" } else { "es" })
        }
    })
}

impl Who {
    /// At least one player.
    async fn candidates(&self, store: &Store) -> Result<Vec<Player>> {
        let mut players = Vec::new();
        if let Some(id) = self.player.strip_prefix("id:").and_then(|id| id.parse().ok()) {
            players.extend(store.player(PlayerId(id)).await?.filter(|player| !player.deleted));
        } else {
            let name = Name::parse(&self.player)?;
            players.extend(store.account(&name).await?.map(|account| account.player));
            players.extend(store.guests_named(&name).await?);
        }
        if players.is_empty() { Err(anyhow!("there is no player {:?}", self.player)) } else { Ok(players) }
    }

    async fn find(&self, store: &Store) -> Result<Player> {
        let mut players = self.candidates(store).await?;
        if players.len() > 1 {
            let line = |player: &Player| {
                let kind = if player.account { "account" } else { "guest" };
                let banned = if player.banned { ", banned" } else { "" };
                format!("\n  id:{}  {} ({kind}, {} avatar{banned})", player.id, player.name, player.avatar)
            };
            let lines: String = players.iter().map(line).collect();
            bail!(
                "{} players have that name. Give one of these ids (guests are oldest first):{lines}",
                players.len()
            );
        }
        Ok(players.remove(0))
    }
}
