//! The frame that every page shares.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use maud::{DOCTYPE, Markup, html};
use whist_table::{Refusal, player};

use super::parts::{avatar, icon};
use crate::http::{Refused, assets, visitor::Visitor};

pub const THEME_COLOUR: &str = "#143c2e";
const SHARED_FILES: [&str; 6] = [
    "css/base.css",
    "css/forms.css",
    "css/site.css",
    "css/site-pages.css",
    "js/site/forms.js",
    "js/site/install.js",
];

/// `Page::new(&visitor, "Title").show(html! { … })` is an answer with that heading and content.
pub struct Page<'a> {
    visitor: Option<&'a Visitor>,
    title: &'a str,
    banner: Option<Markup>,
    files: Vec<&'a str>,
    status: StatusCode,
    notice: Option<Markup>,
}

impl<'a> Page<'a> {
    pub fn new(visitor: &'a Visitor, title: &'a str) -> Page<'a> {
        Page { visitor: Some(visitor), ..Page::bare(title) }
    }

    /// Without menus, for when it is not known who is asking.
    pub fn bare(title: &'a str) -> Page<'a> {
        Page {
            visitor: None,
            title,
            banner: None,
            files: SHARED_FILES.into(),
            status: StatusCode::OK,
            notice: None,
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

    /// Says why a form was not accepted.
    pub fn refused(self, refusal: Option<&Refusal>) -> Page<'a> {
        let Some(refusal) = refusal else { return self };
        let notice = html! { p.notice.bad role="alert" { (refusal.message) } };
        Page { status: Refused::status(refusal), notice: Some(notice), ..self }
    }

    /// Says what has just been done.
    pub fn done(self, message: Option<&str>) -> Page<'a> {
        let notice =
            message.map(|message| html! { p.notice.good role="status" { (icon("check")) (message) } });
        Page { notice: notice.or(self.notice), ..self }
    }

    pub fn show(self, content: Markup) -> Response {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head { (self.head()) }
                body.site {
                    header.masthead {
                        a.brand href="/home" {
                            img src=(assets::url("art/icon.svg")) alt="" width="44" height="44";
                            "Whist"
                        }
                        @if let Some(visitor) = self.visitor { (menu(visitor)) }
                    }
                    main {
                        @if let Some(banner) = &self.banner { (banner) }
                        .content {
                            @if self.banner.is_none() { h1 { (self.title) } }
                            @if let Some(notice) = &self.notice { (notice) }
                            (content)
                        }
                    }
                    @if let Some(visitor) = self.visitor { (footer(visitor)) }
                }
            }
        };
        (self.status, page).into_response()
    }

    fn head(&self) -> Markup {
        html! {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta name="theme-color" content=(THEME_COLOUR);
            meta name="mobile-web-app-capable" content="yes";
            title { (self.title) " · Whist" }
            link rel="icon" href=(assets::url("art/icon.svg")) type="image/svg+xml";
            link rel="apple-touch-icon" href=(assets::url("art/apple-touch-icon.png"));
            link rel="manifest" href="/manifest.webmanifest";
            @for file in &self.files {
                @if file.ends_with(".css") {
                    link rel="stylesheet" href=(assets::url(file));
                } @else {
                    script type="module" src=(assets::url(file)) {}
                }
            }
        }
    }
}

fn menu(visitor: &Visitor) -> Markup {
    html! {
        nav aria-label="Main" {
            a href="/home" { "Play" }
            a href="/rules" { "Rules" }
            @if let Some(player) = &visitor.player { a href={ "/players/" (player.id) } { "My results" } }
            @if visitor.on_central() { a href="/leaderboard" { "Leaders" } }
        }
        .who {
            @if visitor.on_central() && !visitor.has_account() { a href="/sign-in" { "Sign in" } }
            @if let Some(player) = &visitor.player {
                a.me href="/account" aria-label={ (player.name) ": your account" } {
                    (avatar(player::avatar_of(Some(player))))
                    bdi { (player.name) }
                }
            }
        }
    }
}

fn footer(visitor: &Visitor) -> Markup {
    html! {
        footer {
            nav aria-label="More" {
                a href="/rules" { "How to play" }
                a href="/computers" { "The computer players" }
                a href="/deals" { "Play a deal of your own" }
                a href="/account" { @if visitor.on_central() { "Your account" } @else { "Your name and picture" } }
            }
        }
    }
}
