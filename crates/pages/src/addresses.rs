//! Every address that a page or a host links to. `web/js/addresses.js` has those that scripts need.

use whist_rules::Seat;
use whist_table::{
    Day, MatchId, PlayerId,
    learning::{Findings, Mistake},
    log::Key,
    results::Pool,
};

use crate::account::Done;

/// A page has the same path on every host. Hosts differ in what they put before it.
#[derive(Clone, Debug)]
pub struct Addresses {
    root: &'static str,
    pages: &'static str,
    files: String,
}

/// Addresses with nothing to fill in.
macro_rules! fixed {
    ($($name:ident $path:literal,)*) => {
        $(pub fn $name(&self) -> String {
            format!("{}{}", self.pages, $path)
        })*
    };
}

impl Addresses {
    /// From the root of a server. `build` keeps the files of different versions apart.
    pub fn on_server(build: &str) -> Addresses {
        Addresses { root: "/", pages: "", files: format!("/static/{build}") }
    }

    /// In any folder of a static host, which has one real page: a page's path is that page's query.
    pub fn in_folder(build: &str) -> Addresses {
        Addresses { root: "./", pages: "./?", files: format!("./static/{build}") }
    }

    pub(crate) fn root(&self) -> &str {
        self.root
    }

    pub(crate) fn page_prefix(&self) -> &str {
        self.pages
    }

    /// Where `web/` is.
    pub(crate) fn files(&self) -> &str {
        &self.files
    }

    /// A file, by its path in `web/`.
    pub fn file(&self, path: &str) -> String {
        format!("{}/{path}", self.files)
    }

    pub fn manifest(&self) -> String {
        format!("{}manifest.webmanifest", self.root)
    }

    fixed! {
        home "/home",
        play "/play",
        join "/join",
        rules "/rules",
        learn "/learn",
        puzzles "/puzzles",
        own_mistakes "/puzzles?own",
        computers "/computers",
        clubs "/clubs",
        deals "/deals",
        challenges "/challenge",
        daily "/daily",
        ladder "/ladder",
        leaderboard "/leaderboard",
        offline "/offline",
        device "/device",
        backup "/device/backup.jsonl.gz",
        restore "/device/restore",
        account "/account",
        set_profile "/account/profile",
        set_password "/account/password",
        forgive "/account/forgive",
        forget_devices "/account/forget-devices",
        arrive "/move",
        my_data "/account/data.json",
        delete_account "/account/delete",
        sign_in "/sign-in",
        sign_up "/sign-up",
        sign_out "/sign-out",
        sign_out_everywhere "/sign-out/everywhere",
    }

    pub fn table(&self, id: MatchId) -> String {
        format!("{}/t/{id}", self.pages)
    }

    pub fn put_away(&self, table: MatchId) -> String {
        format!("{}/put-away/{table}", self.pages)
    }

    /// A group's lasting link.
    pub fn group(&self, key: Key) -> String {
        format!("{}/g/{key}", self.pages)
    }

    /// Where that link leads. The key lets a newcomer knock.
    pub fn table_by_invitation(&self, id: MatchId, key: Key) -> String {
        format!("{}?invitation={key}", self.table(id))
    }

    pub fn hand(&self, table: MatchId, number: u32) -> String {
        format!("{}/hands/{number}", self.table(table))
    }

    pub fn match_review(&self, table: MatchId) -> String {
        format!("{}/review", self.table(table))
    }

    /// In the hand's review, with a way back to the match's.
    pub fn try_again(&self, hand: &Findings, mistake: &Mistake) -> String {
        let place = mistake.index.map_or("bid".into(), |index| index.to_string());
        format!("{}?seat={}&try={place}&from=match", self.hand(hand.table, hand.hand), hand.seat)
    }

    /// The replay, as `seat` saw it.
    pub fn hand_from(&self, table: MatchId, number: u32, seat: Seat) -> String {
        format!("{}?seat={}", self.hand(table, number), seat.letter())
    }

    pub fn daily_results(&self, day: Day) -> String {
        format!("{}/{day}", self.daily())
    }

    /// Makes a challenge of a hand, and leads to it.
    pub fn send_challenge(&self, table: MatchId, number: u32) -> String {
        format!("{}/challenge", self.hand(table, number))
    }

    /// `link` is the id of one that the host holds, or a code that carries one.
    pub fn challenge(&self, link: &str) -> String {
        format!("{}/{link}", self.challenges())
    }

    pub fn record(&self, table: MatchId) -> String {
        format!("{}/record.json", self.table(table))
    }

    /// Where a new device gives the code for a move.
    pub fn transfer(&self, code: &str) -> String {
        format!("{}/{code}", self.arrive())
    }

    pub fn lesson(&self, id: &str) -> String {
        format!("{}/{id}", self.learn())
    }

    pub fn puzzles_on_principle(&self, id: &str) -> String {
        format!("{}?principle={id}", self.puzzles())
    }

    pub fn puzzles_on_topic(&self, id: &str) -> String {
        format!("{}?topic={id}", self.puzzles())
    }

    pub fn computer(&self, id: &str) -> String {
        format!("{}#{id}", self.computers())
    }

    pub fn player(&self, id: PlayerId) -> String {
        format!("{}/players/{id}", self.pages)
    }

    /// The newest of a player's matches, or those `before` a mark that their history gave.
    pub fn matches(&self, id: PlayerId, before: Option<i64>) -> String {
        self.player(id) + &before.map_or("#matches".into(), |before| format!("?before={before}"))
    }

    pub fn leaders(&self, pool: Pool, page: u32) -> String {
        let games = match pool {
            Pool::Minnesota => "minnesota",
            Pool::Trump => "trump",
        };
        format!("{}?games={games}&page={page}", self.leaderboard())
    }

    pub fn account_after(&self, done: Done) -> String {
        format!("{}?done={}", self.account(), done.id())
    }

    /// `next` must need no escaping in a query.
    pub fn sign_in_for(&self, next: &str) -> String {
        format!("{}?next={next}", self.sign_in())
    }

    pub fn sign_up_for(&self, next: &str) -> String {
        format!("{}?next={next}", self.sign_up())
    }
}
