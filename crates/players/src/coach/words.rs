//! Cards and numbers in words.

use whist_rules::{Card, Suit};

/// "the ace of spades".
pub fn the(card: Card) -> String {
    format!("the {}", card.name())
}

/// "spade".
pub fn one_of(suit: Suit) -> &'static str {
    suit.name().trim_end_matches('s')
}

/// "ace" if the sentence is about its suit, or else "ace of spades".
pub fn name_in(suit: Suit, card: Card) -> String {
    if card.suit() == suit { card.rank().name().into() } else { card.name() }
}

/// From none to thirteen.
pub fn number(count: usize) -> &'static str {
    const WORDS: [&str; 14] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve", "thirteen",
    ];
    WORDS[count]
}

/// "no aces", "one ace".
pub fn count(things: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(things), if things == 1 { "" } else { "s" })
}

pub fn points(value: f32) -> String {
    format!("{value:.1} points")
}

/// With a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(1);
    format!("{}{rest}.", first.to_ascii_uppercase())
}
