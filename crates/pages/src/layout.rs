//! The frame that every page shares.

use maud::{DOCTYPE, Markup, html};
use whist_table::{MatchId, Refusal, player};

use crate::{
    Addresses, Visit,
    head::{self, Look},
    parts::{avatar, icon},
};

const SHARED_FILES: [&str; 6] = [
    "css/site.css",
    "css/site-pages.css",
    "js/taps.js",
    "js/files.js",
    "js/site/forms.js",
    "js/site/install.js",
];

/// `Page::new(visit, "Title").show(html! { … })` is a whole page with that heading and content.
pub struct Page<'a> {
    at: &'a Addresses,
    visit: Option<Visit<'a>>,
    title: &'a str,
    banner: Option<Markup>,
    files: Vec<&'a str>,
    notice: Option<Markup>,
    way_back: Option<MatchId>,
}

impl<'a> Page<'a> {
    pub fn new(visit: Visit<'a>, title: &'a str) -> Page<'a> {
        let page = Page { visit: Some(visit), way_back: visit.own_match, ..Page::bare(visit.at, title) };
        if visit.on_device() { page } else { page.with("js/site/tonight.js") }
    }

    /// Without menus, for when it is not known who is asking.
    pub fn bare(at: &'a Addresses, title: &'a str) -> Page<'a> {
        Page {
            at,
            visit: None,
            title,
            banner: None,
            files: SHARED_FILES.into(),
            notice: None,
            way_back: None,
        }
    }

    /// Adds a style sheet or a module, by its path in `web/`.
    pub fn with(mut self, file: &'a str) -> Page<'a> {
        self.files.push(file);
        self
    }

    /// Takes the place of the plain heading, so it must hold the `h1`.
    pub fn banner(self, banner: Markup) -> Page<'a> {
        Page { banner: Some(banner), ..self }
    }

    /// For a page whose own content leads back to the visitor's match.
    pub fn without_way_back(self) -> Page<'a> {
        Page { way_back: None, ..self }
    }

    /// Says why a form was not accepted.
    pub fn refused(self, refusal: Option<&Refusal>) -> Page<'a> {
        let notice = refusal.map(|refusal| html! { p.notice.bad role="alert" { (refusal.message) } });
        Page { notice: notice.or(self.notice), ..self }
    }

    /// Says what has just been done.
    pub fn done(self, message: Option<&str>) -> Page<'a> {
        let notice =
            message.map(|message| html! { p.notice.good role="status" { (icon("check")) (message) } });
        Page { notice: notice.or(self.notice), ..self }
    }

    pub fn show(self, content: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head { (self.head()) }
                body.site {
                    header.masthead {
                        a.brand href=(self.at.home()) {
                            img src=(self.at.file("art/icon.svg")) alt="" width="44" height="44";
                            "Whist"
                        }
                        @if let Some(visit) = self.visit { (menu(visit)) }
                    }
                    @if let Some(id) = self.way_back {
                        nav.way-back aria-label="Your match" {
                            a href=(self.at.table(id)) { (icon("previous")) "Back to your match" }
                        }
                    }
                    main {
                        @if let Some(banner) = &self.banner { (banner) }
                        .content {
                            @if self.banner.is_none() { h1 { (self.title) } }
                            @if let Some(notice) = &self.notice { (notice) }
                            (content)
                        }
                    }
                    @if let Some(visit) = self.visit { (footer(visit)) }
                }
            }
        }
    }

    fn head(&self) -> Markup {
        html! {
            (head::shared(self.at, Look::Site))
            title { (self.title) " · Whist" }
            @for file in &self.files {
                @if file.ends_with(".css") {
                    link rel="stylesheet" href=(self.at.file(file));
                } @else {
                    script type="module" src=(self.at.file(file)) {}
                }
            }
        }
    }
}

fn menu(visit: Visit) -> Markup {
    let at = visit.at;
    html! {
        nav aria-label="Main" {
            a href=(at.home()) { "Play" }
            a href=(at.learn()) { "Learn" }
            @if let Some(player) = visit.player { a href=(at.player(player.id)) { "My results" } }
            @if visit.on_central() { a href=(at.leaderboard()) { "Leaders" } }
        }
        .who {
            @if visit.on_central() && !visit.has_account() { a href=(at.sign_in()) { "Sign in" } }
            @if let Some(player) = visit.player {
                a.me href=(at.account()) aria-label={ (player.name) ": your account" } {
                    (avatar(at, player::avatar_of(Some(player))))
                    bdi { (player.name) }
                }
            }
        }
    }
}

fn footer(visit: Visit) -> Markup {
    let at = visit.at;
    html! {
        footer {
            nav aria-label="More" {
                a href=(at.rules()) { "How to play" }
                a href=(at.computers()) { "The computer players" }
                a href=(at.deals()) { "Play a deal of your own" }
                @if visit.on_device() { a href=(at.device()) { "Backups and home screen" } }
                a href=(at.account()) { @if visit.on_central() { "Your account" } @else { "Your name and picture" } }
            }
        }
    }
}
