//! Every game, in plain words.

use axum::response::Response;
use maud::{Markup, html};
use whist_rules::Preset;

use super::Page;
use crate::http::visitor::Visitor;

pub async fn page(visitor: Visitor) -> Response {
    Page::new(&visitor, "How to play").show(html! {
        p.opening { "Whist takes five minutes to learn. Read the basics, then the game that you want to play." }
        section.box.prose #basics { h2 { "The basics" } (basics()) }
        nav.box.games aria-labelledby="games" {
            h2 #games { "The seven games" }
            @for preset in Preset::ALL { a href={ "#" (preset.id()) } { (preset.title()) } }
        }
        form.stack method="post" action="/play" {
            input type="hidden" name="kind" value="computer";
            @for preset in Preset::ALL {
                section.box.prose id=(preset.id()) {
                    h2 { (preset.title()) }
                    (match preset {
                        Preset::Minnesota => minnesota(),
                        Preset::MinnesotaTraditional => traditional(),
                        Preset::Norwegian => norwegian(),
                        Preset::Classic => classic(),
                        Preset::Rotating => rotating(),
                        Preset::Short => english_rubber(),
                        Preset::Robber => german_rubber(),
                    })
                    button.button name="preset" value=(preset.id()) { "Try " (preset.title()) }
                }
            }
        }
    })
}

fn basics() -> Markup {
    html! {
        p { "Four people play, in two pairs. Your partner sits across from you. Everyone is dealt 13 cards, and aces are high." }
        ol {
            li { "One player " strong { "leads" } " by laying any card on the table." }
            li { "Going to the left, the others each add a card of the same suit. If you have none, play any card." }
            li { "The four cards are a " strong { "trick" } ". The highest card of the suit that was led takes it." }
            li { "Whoever took the trick leads to the next, until all 13 are played. That is one " strong { "hand" } "." }
        }
        p {
            "Partners add their tricks together. The first six earn nothing; each one after that is an "
            strong { "odd trick" } ". So nine tricks are three odd tricks."
        }
        p {
            "In some games one suit is " strong { "trumps" } ". A trump beats every card of the other suits, and the "
            "highest trump takes the trick. You must still follow suit when you can."
        }
        p {
            "Unless you choose your seats, everyone cuts a card at the start. The two lowest are partners and the very "
            "lowest deals; here the ace counts low. After each hand the deal passes to the left."
        }
    }
}

fn minnesota() -> Markup {
    html! {
        p {
            "There are no trumps. Each hand is played either " strong { "high" } ", when you want tricks, or "
            strong { "low" } ", when you want to avoid them. The first side to reach 13 points wins."
        }
        h3 { "Bidding" }
        ol {
            li {
                "Lay one card face down. With a strong hand, lay a small black card: that is to " strong { "grand" }
                ", and asks to play high. Otherwise lay a small red card, for low. The buttons Grand and Low pick the card for you."
            }
            li {
                "The cards are turned up one at a time, beginning with the dealer’s. At the first black card the turning "
                "stops: its owner is the " strong { "grander" } ", and the hand is high. If all four are red, it is low."
            }
            li { "Everyone takes their card back. The player to the grander’s left leads; in a low hand, the one to the dealer’s left." }
        }
        h3 { "Scoring" }
        (points(&[
            ("High, and the grander’s side takes 7 or more", "1 for each odd trick"),
            ("High, and the other side takes 7 or more (the grand is “set”)", "2 for each odd trick"),
            ("Low, for the side that takes 6 or fewer", "1 for each trick under 7"),
        ]))
        p { "Eight tricks are worth 2 if your side granded, and 4 if the others did. Four tricks in a low hand are worth 3." }
        h3 { "House rules" }
        p { "Every family has its own. Before the deal you can choose:" }
        ul {
            li { "whether the dealer’s bid or the next player’s is turned first;" }
            li { "whether the player to the grander’s left or right leads;" }
            li { "whether black or red means grand;" }
            li { "whether setting a grand pays 2 or 1 for each odd trick;" }
            li {
                "whether a low hand instead costs its losers 1 for each odd trick. A side then also loses the match by "
                "falling as far below zero as the target is above it;"
            }
            li { "the target, from 1 to 100." }
        }
    }
}

fn traditional() -> Markup {
    html! {
        p { "This is " a href="#minnesota" { "Minnesota Whist" } " with two changes." }
        ul {
            li { "The bids are turned beginning at the dealer’s left, so the dealer’s comes last." }
            li { "The player to the grander’s right leads, so the grander plays second." }
        }
    }
}

fn norwegian() -> Markup {
    html! {
        p {
            "This is " a href="#minnesota-traditional" { "Traditional Minnesota Whist" }
            " with the colours the other way round: a red card is a grand, and a black card is low."
        }
    }
}

fn classic() -> Markup {
    html! {
        p {
            "Nobody bids. The dealer’s last card is turned face up, and its suit is trumps. The player to the dealer’s "
            "left leads. The dealer picks the card up when it is their turn in the first trick."
        }
        p {
            "Each odd trick is worth 1 point. After four hands the side with more points wins; if they are level, you play "
            "another hand. You can choose a different number of hands, or play to a target instead. A target of 7 is American Whist."
        }
    }
}

fn rotating() -> Markup {
    html! {
        p {
            "Nobody bids and no card is turned. Trumps change with each hand: hearts, spades, diamonds, clubs, then a "
            "hand without trumps, and round again. The player to the dealer’s left leads."
        }
        p { "Each odd trick is worth 1 point. The first side to reach 7 wins, unless you choose another target." }
    }
}

fn english_rubber() -> Markup {
    html! {
        p {
            "The cards are played as in " a href="#classic" { "Classic Whist" } ". Five points make a " strong { "game" }
            ", and then both sides begin again from nothing. The first side to win two games wins the " strong { "rubber" } "."
        }
        (points(&[("Each odd trick", "1"), ("Being dealt three honours", "2"), ("Being dealt all four honours", "4")]))
        p {
            "The " strong { "honours" } " are the ace, king, queen and jack of trumps, and partners count theirs together. "
            "Tricks are scored first: if they win the game, honours are not counted. A side that began the hand with "
            "4 points gets nothing for honours."
        }
        h3 { "What the rubber is worth" }
        p {
            "A game is worth 3 if its losers had no points, 2 if they had one or two, and 1 if they had three or four. "
            "The winners add up their games, add 2 for the rubber, and take away the game that they lost, if any."
        }
    }
}

fn german_rubber() -> Markup {
    html! {
        p {
            "The cards are played as in " a href="#classic" { "Classic Whist" } ". A side wins a " strong { "game" }
            " by collecting five odd tricks, in as many hands as it takes; then both sides begin collecting again. "
            "Play ends when each side has won a game, or one side has won three. The side with more points wins, and equal points are a draw."
        }
        (points(&[
            ("Each odd trick", "2"),
            ("Three, four or five honneurs", "2, 4 or 6"),
            ("Twelve tricks (a small slam)", "30"),
            ("All thirteen (a big slam)", "60"),
            ("A side’s first game", "50"),
            ("Each further game", "70"),
        ]))
        p {
            "The " strong { "honneurs" } " are the ace, king, queen, jack and ten of trumps. They count for the side that "
            "takes them in its tricks, no matter who was dealt them."
        }
    }
}

fn points(rows: &[(&str, &str)]) -> Markup {
    html! {
        table {
            thead { tr { th { "For" } th.number { "Points" } } }
            tbody { @for (deed, points) in rows { tr { td { (deed) } td.number { (points) } } } }
        }
    }
}
