//! Small pieces that several pages show.

use maud::{Markup, PreEscaped, html};
use whist_rules::{Card, Preset, Rank, Rules, Suit};
use whist_table::{
    Player, player,
    results::{Participant, Pool, Rating},
};

use crate::Addresses;

/// Drawn in place, because some browsers refuse an outside `<use>` under our content security policy.
pub fn icon(name: &str) -> Markup {
    const SHEET: &str = include_str!("../../../web/art/icons.svg");
    let symbol = SHEET.split_once(&format!("id=\"icon-{name}\">"));
    let shapes = symbol.and_then(|(_, rest)| rest.split_once("</symbol>")).map(|(shapes, _)| shapes);
    debug_assert!(shapes.is_some(), "there is no icon called {name}");
    html! { svg.line-icon viewBox="0 0 24 24" aria-hidden="true" { (PreEscaped(shapes.unwrap_or_default())) } }
}

pub fn avatar(at: &Addresses, id: &str) -> Markup {
    html! { img.avatar src=(at.file(&format!("art/avatars/{id}.svg"))) alt="" width="48" height="48"; }
}

/// A link in a list of the class `leads`.
pub fn lead(address: &str, picture: &str, title: &str, line: &str) -> Markup {
    html! { a href=(address) { (icon(picture)) strong { (title) } span.aside { (line) } } }
}

/// A person or a computer player, as lists show them.
pub struct Face<'a> {
    at: &'a Addresses,
    name: &'a str,
    avatar: &'static str,
    page: Option<String>,
}

impl<'a> Face<'a> {
    pub fn computer(at: &'a Addresses, id: &str) -> Face<'a> {
        match whist_players::character(id) {
            Some(it) => Face { at, name: it.name, avatar: it.id, page: Some(at.computer(id)) },
            None => Face { at, name: "Computer", avatar: player::AVATARS[0], page: None },
        }
    }

    pub fn person(at: &'a Addresses, player: &'a Player) -> Face<'a> {
        let page = (!player.deleted).then(|| at.player(player.id));
        Face { at, name: &player.name, avatar: player::avatar_of(Some(player)), page }
    }

    pub fn participant(at: &'a Addresses, participant: &'a Participant) -> Face<'a> {
        match participant {
            Participant::Computer { name } => Face::computer(at, name),
            Participant::Person { id, name, avatar, deleted } => {
                let avatar = player::AVATARS.into_iter().find(|known| known == avatar);
                let page = (!deleted).then(|| at.player(*id));
                Face { at, name, avatar: avatar.unwrap_or(player::AVATARS[0]), page }
            }
        }
    }

    pub fn picture(&self) -> Markup {
        avatar(self.at, self.avatar)
    }

    /// Isolated, so that a name written from right to left leaves the words around it in order.
    pub fn name(&self) -> Markup {
        html! { bdi { (self.name) } }
    }

    pub fn link(&self) -> Markup {
        html! { @if let Some(page) = &self.page { a href=(page) { (self.name()) } } @else { (self.name()) } }
    }

    pub fn picture_and_link(&self) -> Markup {
        html! { span.person { (self.picture()) (self.link()) } }
    }
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = Markup>) -> Markup {
    let items: Vec<_> = items.into_iter().collect();
    html! {
        @for (index, item) in items.iter().enumerate() {
            @if index > 0 { @if index + 1 == items.len() { " and " } @else { ", " } }
            (item)
        }
    }
}

pub fn game(rules: Rules, rated: bool) -> Markup {
    html! {
        (rules.preset().title())
        @if rules.has_house_rules() { " " span.tag { "house rules" } }
        @if rated { " " span.tag { "rated" } }
    }
}

/// The choices of a list of games.
pub fn preset_options(chosen: Preset) -> Markup {
    html! { @for preset in Preset::ALL { option value=(preset.id()) selected[preset == chosen] { (preset.title()) } } }
}

pub fn pool_title(pool: Pool) -> &'static str {
    match pool {
        Pool::Minnesota => "Minnesota games",
        Pool::Trump => "Trump games",
    }
}

pub fn rating(rating: Rating) -> Markup {
    html! { strong { (rating.value.round()) } @if rating.provisional { " " span.tag { "provisional" } } }
}

/// A card's rank and the sign of its suit.
pub fn corner(card: Card) -> Markup {
    let sign = match card.suit() {
        Suit::Spades => '♠',
        Suit::Hearts => '♥',
        Suit::Diamonds => '♦',
        Suit::Clubs => '♣',
    };
    html! {
        span { @if card.rank() == Rank::TEN { "10" } @else { (card.rank().letter()) } }
        // The selector keeps a phone from drawing an emoji.
        span { (sign) "\u{fe0e}" }
    }
}

pub fn signed(number: i32) -> String {
    if number == 0 { "0".into() } else { format!("{number:+}").replace('-', "−") }
}

/// A text to pass on. `js/site/contest.js` brings out its buttons.
pub fn to_share(label: &str, text: &str, is_next_step: bool) -> Markup {
    html! {
        .stack data-share {
            .field { label for="shared" { (label) } textarea #shared readonly rows="3" { (text) } }
            .row {
                button.button.primary[is_next_step] type="button" hidden { (icon("copy")) "Copy" }
                button.button type="button" hidden { (icon("share")) "Share" }
            }
            p role="status" {}
        }
    }
}

pub fn counted(count: impl Into<i64>, one: &str, several: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { one } else { several })
}

/// Needs no time zone, which a server does not know.
pub fn ago(milliseconds: i64) -> String {
    const DAY: i64 = 24 * 60;
    let minutes = milliseconds / 60_000;
    let (count, unit) = match minutes {
        ..1 => return "just now".into(),
        1..60 => (minutes, "minute"),
        60..DAY => (minutes / 60, "hour"),
        _ if minutes < 60 * DAY => (minutes / DAY, "day"),
        _ if minutes < 730 * DAY => (minutes / (30 * DAY), "month"),
        _ => (minutes / (365 * DAY), "year"),
    };
    counted(count, unit, &format!("{unit}s")) + " ago"
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_read_naturally() {
        let cases = [
            (-5, "just now"),
            (1, "1 minute ago"),
            (119, "1 hour ago"),
            (3 * 1440, "3 days ago"),
            (95 * 1440, "3 months ago"),
            (800 * 1440, "2 years ago"),
        ];
        for (minutes, words) in cases {
            assert_eq!(super::ago(minutes * 60_000), words);
        }
    }
}
