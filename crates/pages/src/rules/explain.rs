//! The rules in plain words. Each is said here once, for the rules page and for the dialog at a table.

use maud::{Markup, html};
use whist_rules::{
    Game, GrandLead, Length, LowScoring, MinnesotaRules, Preset, Redeal, RevealFrom, Rules, SetScoring, Suit,
    Ties, TrumpOrder,
};

use crate::parts::counted;

pub fn blurb(preset: Preset) -> &'static str {
    match preset {
        Preset::Minnesota => "No trumps. Bid to take tricks or to avoid them.",
        Preset::MinnesotaTraditional => "The same, but the grander’s right leads.",
        Preset::Norwegian => "Like the traditional game, but red grands.",
        Preset::Dakota => "Losers lose points, and 11 wins.",
        Preset::Classic => "The last card dealt sets trumps.",
        Preset::Rotating => "Each suit is trumps in turn.",
        Preset::Short => "Games of five points, with honours.",
        Preset::Robber => "Games, honours and slams for big points.",
    }
}

pub fn tricks() -> Markup {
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
    }
}

pub fn trumps() -> Markup {
    html! {
        "A " strong { "trump" } " beats every card of the other suits, and the highest trump takes the trick. "
        "You must still follow suit when you can."
    }
}

pub fn cut() -> Markup {
    html! {
        p {
            "At the start everyone cuts a card; here the ace counts low, and equal cards are cut again. The lowest "
            "deals. Unless you have chosen your seats, the two lowest are also partners. After each hand the deal "
            "passes to the left."
        }
    }
}

/// From the deal to the first lead.
pub fn opening(rules: Rules) -> Markup {
    match rules.game() {
        Game::Minnesota(rules) => bidding(rules),
        Game::Rotating { trumps, .. } => html! {
            p { "Nobody bids and no card is turned. " (rotation(trumps)) " The player to the dealer’s left leads." }
        },
        Game::Classic(_) | Game::Short | Game::Robber => html! {
            p {
                "Nobody bids. The dealer’s last card is turned face up, and its suit is trumps. The player to the dealer’s "
                "left leads. The dealer picks the card up when it is their turn in the first trick."
            }
        },
    }
}

fn rotation(order: TrumpOrder) -> String {
    let name = |trump: &Option<Suit>| trump.map_or("a hand without trumps", Suit::name);
    let (last, earlier) = order.trumps().split_last().expect("an order is never empty");
    match last {
        _ if earlier.iter().any(|trump| trump != last) => {
            let earlier = earlier.iter().map(name).collect::<Vec<_>>().join(", ");
            format!("Trumps change with each hand: {earlier}, then {}, and round again.", name(last))
        }
        Some(suit) => format!("Trumps are always {}.", suit.name()),
        None => "There are never any trumps.".into(),
    }
}

pub fn high_or_low() -> Markup {
    html! {
        p {
            "There are no trumps. Each hand is played either " strong { "high" } ", when you want tricks, or "
            strong { "low" } ", when you want to avoid them."
        }
    }
}

fn bidding(rules: MinnesotaRules) -> Markup {
    let (grand, low) = (rules.grand_colour, rules.grand_colour.other());
    let first = match rules.reveal_from {
        RevealFrom::Dealer => "with the dealer’s",
        RevealFrom::DealersLeft => "on the dealer’s left",
    };
    let leader = match rules.grand_lead {
        GrandLead::Left => "left",
        GrandLead::Right => "right",
    };
    html! {
        ol {
            li {
                "Lay one card face down. With a strong hand, lay a small " (grand) " card to " strong { "grand" }
                ", which asks to play high. Otherwise lay a small " (low) " card, for low. "
                "The buttons Grand and Low pick the card for you. If you have no card of the colour, "
                "the button lays a plain marker in its place, which counts the same."
            }
            li {
                "The cards are turned up one at a time, beginning " (first) ". At the first " (grand) " card the turning "
                "stops: its owner is the " strong { "grander" } ", and the hand is high. If all four are " (low) ", it is low."
            }
            li {
                "Everyone takes their card back. The player to the grander’s " (leader) " leads; "
                "in a low hand, the one to the dealer’s left."
            }
        }
        @if rules.redeal == Redeal::NoAceNoFace {
            p {
                "With no card above a ten, you may " strong { "throw in" } " your hand instead of bidding, and the same "
                "dealer deals again. Computer players always do."
            }
        }
    }
}

pub fn scoring(rules: Rules) -> Markup {
    match rules.game() {
        Game::Minnesota(rules) => minnesota_scoring(rules),
        Game::Classic(length) | Game::Rotating { length, .. } => html! {
            p { "Each odd trick is worth 1 point. " (ending(length, false)) }
        },
        Game::Short => english_rubber(),
        Game::Robber => german_rubber(),
    }
}

fn ending(length: Length, can_lose_points: bool) -> Markup {
    match length {
        Length::Hands(hands, ties) => html! {
            "After " (counted(hands, "hand", "hands")) " the side with more points wins; if they are level, "
            (if ties == Ties::PlayOn { "you play another hand." } else { "the match is a draw." })
        },
        Length::Target(target) => html! {
            "The first side to reach " (target) " wins"
            @if can_lose_points { ", and a side that falls to −" (target) " loses" } "."
        },
    }
}

pub fn minnesota_points(rules: MinnesotaRules) -> Markup {
    let (set_points, granders_lose) = (rules.set_points, rules.set_scoring == SetScoring::GrandersLose);
    let (set, sign) = match granders_lose {
        false => ("High, and the other side takes 7 or more (the grand is “set”)", ""),
        true => ("High, for the grander’s side, if the others take 7 or more (the grand is “set”)", "−"),
    };
    let (low, example) = match rules.low_scoring {
        LowScoring::Gain => (
            ("Low, for the side that takes 6 or fewer", "1 for each trick under 7"),
            "Four tricks in a low hand are worth 3.",
        ),
        LowScoring::Lose => (
            ("Low, for the side that takes 7 or more", "−1 for each odd trick"),
            "Nine tricks in a low hand cost you 3.",
        ),
    };
    html! {
        (points(&[
            ("High, and the grander’s side takes 7 or more", "1 for each odd trick"),
            (set, &format!("{sign}{set_points} for each odd trick")),
            low,
        ]))
        p {
            "Eight tricks are worth 2"
            @if granders_lose { " if your side granded. If the others did, they lose " (2 * set_points) ". " }
            @else if set_points == 1 { ", whoever granded. " }
            @else { " if your side granded, and " (2 * set_points) " if the others did. " }
            (example)
        }
    }
}

fn minnesota_scoring(rules: MinnesotaRules) -> Markup {
    html! {
        (minnesota_points(rules))
        p { (ending(rules.length, rules.can_lose_points())) }
    }
}

fn english_rubber() -> Markup {
    html! {
        p {
            "Five points make a " strong { "game" }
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
            "A side wins a " strong { "game" }
            " by collecting five odd tricks, in as many hands as it takes; then both sides begin collecting again. "
            "Play ends when each side has won a game, or one side has won three. The side with more points wins, and equal points are a draw."
        }
        (points(&[
            ("Each odd trick", "2"),
            ("Three, four or five honours", "2, 4 or 6"),
            ("Twelve tricks (a small slam)", "30"),
            ("All thirteen (a big slam)", "60"),
            ("A side’s first game", "50"),
            ("Each further game", "70"),
        ]))
        p {
            "The " strong { "honours" } " are the ace, king, queen, jack and ten of trumps. They count for the side that "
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
