//! A finished hand as a game in Portable Bridge Notation. [`crate::written`] reads it.

use crate::{BySeat, Hand, Play, Seat};

const LONGEST_VALUE: usize = 100;

/// What a game's tags say besides the cards. Empty text is written as unknown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading<'a> {
    pub event: &'a str,
    /// Year, month and day.
    pub date: Option<(u16, u8, u8)>,
    /// The hand's number in its match, from 1.
    pub board: usize,
    pub names: BySeat<&'a str>,
}

/// The hand as a PBN file in UTF-8, or `None` until it is over. Files joined end to end are a PBN file too.
///
/// Bridge programs need a contract to follow the play, so the hand is written as one of a single trick in its
/// trump suit, declared by the player on the leader's right. Tags that start with `Whist` say the rest.
pub fn write(hand: &Hand, heading: &Heading) -> Option<String> {
    let plays = hand.public().plays.filter(|plays| plays.is_over())?;
    let contract = plays.contract();
    let declarer = contract.leader.right();
    let date = heading.date.map(|(year, month, day)| format!("{year:04}.{month:02}.{day:02}"));
    let tags = [
        ("Event", Some(safe(heading.event))),
        ("Site", Some("?".into())),
        ("Date", date.or(Some("????.??.??".into()))),
        ("Board", Some(heading.board.max(1).to_string())),
        ("West", Some(safe(heading.names[Seat::West]))),
        ("North", Some(safe(heading.names[Seat::North]))),
        ("East", Some(safe(heading.names[Seat::East]))),
        ("South", Some(safe(heading.names[Seat::South]))),
        ("Dealer", Some(hand.public().dealer.to_string())),
        ("Vulnerable", Some("None".into())),
        ("Deal", Some(deal_from_dealer(hand))),
        ("Scoring", Some("?".into())),
        ("Declarer", Some(declarer.to_string())),
        ("Contract", Some(contract.trump.map_or("1NT".into(), |suit| format!("1{suit}")))),
        ("Result", Some(plays.taken()[declarer.side()].to_string())),
        ("WhistGame", Some(hand.rules().preset().title().into())),
        ("WhistGrander", contract.grander.map(|seat| seat.to_string())),
        ("WhistPlay", Some(if contract.play == Play::High { "high" } else { "low" }.into())),
        ("WhistTurned", hand.dealing().turned.map(|card| card.to_string())),
        ("Play", Some(contract.leader.to_string())),
    ];

    let mut lines = vec!["% PBN 2.1".to_string(), "% Content-type: text/x-pbn; charset=UTF-8".into()];
    lines.extend(tags.into_iter().filter_map(|(name, value)| Some(format!("[{name} \"{}\"]", value?))));
    for trick in plays.tricks() {
        // Each column is one seat's, whoever led.
        let card_of = |seat: Seat| trick.cards[(seat.index() + 4 - trick.leader.index()) % 4].to_string();
        lines.push(contract.leader.clockwise().map(card_of).join(" "));
    }
    Some(lines.join("\n") + "\n\n")
}

fn deal_from_dealer(hand: &Hand) -> String {
    let dealer = hand.public().dealer;
    format!("{dealer}:{}", dealer.clockwise().map(|seat| hand.dealing().deal[seat].to_string()).join(" "))
}

/// Text that every reader takes as one plain value. Few undo PBN's escapes, so nothing may need one.
fn safe(text: &str) -> String {
    let plain = text.chars().map(|c| match c {
        '"' => '\'',
        '\\' => '/',
        '[' | '{' => '(',
        ']' | '}' => ')',
        ';' => ',',
        _ if c.is_control() || c.is_whitespace() => ' ',
        _ => c,
    });
    let plain: String = plain.take(LONGEST_VALUE).collect();
    // A leading # would mean "as in the game before".
    let plain = plain.trim_start_matches(['#', ' ']).trim_end();
    if plain.is_empty() { "?" } else { plain }.into()
}
