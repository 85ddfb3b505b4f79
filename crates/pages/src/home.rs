//! The first page: every way to a table.

use maud::{Markup, html};
use serde::Deserialize;
use whist_rules::Preset;
use whist_table::{
    OpenTable, OwnGroup, Refusal, Settings,
    protocol::{ComputerChoice, NewTable, TableKind},
    results::Ladder,
};

use crate::{
    Addresses, Visit, device,
    layout::Page,
    lobby,
    parts::{avatar, lead, preset_options},
    unfinished::{self, Unfinished},
};

pub const GROUPS_IN_SIGHT: u32 = 5;

#[derive(Default)]
pub struct Home {
    /// The visitor's, from [`Unfinished::list`].
    pub unfinished: Vec<Unfinished>,
    pub groups: Vec<OwnGroup>,
    /// The title of a club's night at which the visitor is playing, and the way back to it.
    pub night: Option<(String, String)>,
    /// The public tables, on a host that has them.
    pub lobby: Option<Vec<OpenTable>>,
    /// Whether anyone else can open a table here.
    pub takes_codes: bool,
    pub offers_account: bool,
    /// Where the offline app is, on a server that carries it.
    pub offline_app: Option<&'static str>,
}

pub fn page(visit: Visit, home: &Home) -> Markup {
    let at = visit.at;
    let banner = html! {
        .hero {
            img src=(at.file("art/hero.svg")) alt="" width="1600" height="500";
            h1 { "Pull up a chair" }
            p { "Minnesota Whist and trump Whist" }
        }
    };
    let page = Page::new(visit, "Minnesota Whist and trump Whist").with("js/site/lobby.js").banner(banner);
    let (own, others) =
        if home.night.is_some() { (None, &home.unfinished[..]) } else { unfinished::split(&home.unfinished) };
    let way = |kind, label, faces, promise| {
        way(at, kind, label, faces, promise, own.is_none() && home.night.is_none() && kind == "computer")
    };
    // Right after the one next step.
    let in_sight = html! {
        .leads {
            (lead(&at.daily(), "clock", "Today’s deals", "The same four hands for everyone."))
            (lead(&at.learn(), "hint", "Learn", "New to Whist? Lessons, puzzles and the rules."))
        }
    };
    page.without_way_back().show(html! {
        @if let Some((title, address)) = &home.night {
            section.box.resume {
                h2 { "Your night" }
                ul.rows { li { p.words { strong { bdi { (title) } } } a.button.primary href=(address) { "Back to the night" } } }
            }
        }
        @if let Some(own) = own { (unfinished::first(visit, own)) (in_sight) }
        form.ways method="post" action=(at.play()) {
            (way("computer", "Play the computer", ["bruno", "saga", "magnus"], "The cards are dealt at once."))
            @if !visit.on_device() {
                (way("friends", "Play with friends", ["mitten", "coffee", "horse"], "You get a link to send them."))
            }
        }
        @if own.is_none() { (in_sight) }
        (unfinished::others(visit, others))
        @if visit.on_device() { (device::summary(at)) }
        @if !home.groups.is_empty() {
            section.box {
                h2 { "Your tables" }
                ul.rows { @for group in &home.groups { (lobby::group_row(visit, group)) } }
            }
        }
        .columns {
            @if home.takes_codes { section.box { h2 { "Have a code?" } (code_form(at, "")) } }
            @if visit.on_central() { (play_now(visit)) }
        }
        @if let Some(tables) = &home.lobby { (lobby::section(visit, tables)) }
        .leads {
            @if !visit.on_device() { (lead(&at.clubs(), "people", "Club nights", "Run a Whist drive, in a hall or online.")) }
            @if let Some(app) = home.offline_app {
                (lead(app, "offline", "Play with no internet", "Keep a game of your own on a tablet or phone."))
            }
            @if home.offers_account {
                (lead(&at.sign_up(), "star", "Create an account", "Keep your results and earn a rating."))
            } @else if let Some(player) = visit.player {
                (lead(&at.player(player.id), "chart", "Your results", "Wins, partners and past matches."))
            }
        }
    })
}

fn way(at: &Addresses, kind: &str, label: &str, faces: [&str; 3], promise: &str, primary: bool) -> Markup {
    html! {
        .way.box {
            .huddle { @for face in faces { (avatar(at, face)) } }
            button.button.primary[primary] name="kind" value=(kind) aria-describedby={ "way-" (kind) } { (label) }
            p.aside id={ "way-" (kind) } { (promise) }
        }
    }
}

fn code_form(at: &Addresses, typed: &str) -> Markup {
    html! {
        form.stack method="get" action=(at.join()) {
            .field {
                label for="code" { "Table code, or code from your other device" }
                input.code #code name="code" type="text" value=(typed) required autocomplete="off"
                    autocapitalize="characters" spellcheck="false" aria-describedby="code-advice";
                p.aside #code-advice { "Six letters for a table, or eight digits to move to this device." }
            }
            button.button { "Use the code" }
        }
    }
}

fn play_now(visit: Visit) -> Markup {
    let at = visit.at;
    html! {
        section.box {
            h2 { "Meet other players" }
            form.stack method="post" action=(at.play()) {
                input type="hidden" name="kind" value="quick";
                .field {
                    label for="preset" { "Game" }
                    select #preset name="preset" { (preset_options(visit.settings().rules.preset())) }
                    p.aside { "If nobody comes, computers can fill the seats." }
                }
                @if visit.has_account() {
                    label.tick { input type="checkbox" name="rated" value="true" checked; "Play for my rating" }
                }
                button.button { "Play now" }
            }
        }
    }
}

/// Asks for a table's code, or for it again.
pub fn find_table(visit: Visit, typed: &str, refusal: Option<&Refusal>) -> Markup {
    let form = code_form(visit.at, typed);
    Page::new(visit, "Type a code").refused(refusal).show(html! { .box.narrow { (form) } })
}

/// The fields of every form that leads to a new table. What they choose is for that match only.
#[derive(Deserialize)]
pub struct TableForm {
    kind: TableKind,
    preset: Option<Preset>,
    #[serde(default)]
    rated: bool,
    partner: Option<String>,
    /// A rung of the ladder.
    opponents: Option<String>,
    /// Added by `forms.js`.
    key: Option<String>,
}

impl TableForm {
    pub fn table(self, settings: &Settings) -> NewTable {
        let level = settings.computers.level;
        let with_partner = self.partner.map(|name| ComputerChoice {
            level,
            partner: Some(name),
            ..ComputerChoice::default()
        });
        NewTable {
            kind: self.kind,
            rules: self.preset.map(Into::into),
            computers: self.opponents.as_deref().map(Ladder::table_against).or(with_partner),
            rated: Some(self.rated),
            practice: None,
            trial: Some(true),
            key: self.key,
        }
    }
}
