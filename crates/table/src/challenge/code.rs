//! A challenge as text that fits in a link. People keep such links: every later release must read this format,
//! which `docs/daily.md` describes.

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use whist_rules::{
    Bid, BySeat, Call, Card, CardSet, Deal, HandRecord, Preset, Rank, Record, Rules, Seat, Suit,
};

use super::Challenge;
use crate::{Cause, Name, Refusal};

/// Room for about 80 hands, in an address that proxies still pass on.
pub const LONGEST_CODE: usize = 8000;
const FORMAT: &str = "1";
const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn damaged() -> Refusal {
    Cause::Malformed.because(
        "This challenge’s link is damaged: part of it is missing or has been changed. Ask your friend to send it again.",
    )
}

fn checksum(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..4])
}

fn card_at(place: usize) -> Card {
    Card::new(Suit::from_index(place / 13), Rank::from_index(place % 13))
}

fn letter(card: Card) -> char {
    LETTERS[13 * card.suit().index() + card.rank().index()].into()
}

fn card(letter: u8) -> Option<Card> {
    LETTERS.iter().position(|&each| each == letter).map(card_at)
}

fn text_of(hex: &str) -> Option<String> {
    String::from_utf8(hex::decode(hex).ok()?).ok()
}

fn write_hand(hand: &HandRecord) -> String {
    let holder = |place| Seat::ALL.into_iter().position(|seat| hand.deal[seat].contains(card_at(place)));
    let pack =
        |byte: usize| (0..4).fold(0, |bits, card| bits << 2 | holder(4 * byte + card).unwrap_or(0) as u8);
    let bids = hand.bids.iter().flat_map(|bids| bids.0).map(|bid| match bid {
        None => '0',
        Some(Bid::Marker(Call::Grand)) => '1',
        Some(Bid::Marker(Call::Low)) => '2',
        Some(Bid::Card(card)) => letter(card),
    });
    let cards = hand.plays.iter().copied().chain(hand.turned).map(letter);
    hex::encode((0..13).map(pack).collect::<Vec<_>>()) + &cards.chain(bids).collect::<String>()
}

fn read_hand(text: &str, dealer: Seat) -> Option<HandRecord> {
    let (holders, rest) = text.as_bytes().split_at_checked(26)?;
    let (plays, rest) = rest.split_at_checked(52)?;
    let (holders, mut hands) = (hex::decode(holders).ok()?, BySeat::<CardSet>::default());
    for place in 0..52 {
        hands.0[usize::from(holders[place / 4] >> (6 - 2 * (place % 4)) & 3)].insert(card_at(place));
    }
    let bid = |letter| match letter {
        b'0' => Some(None),
        b'1' => Some(Some(Bid::Marker(Call::Grand))),
        b'2' => Some(Some(Bid::Marker(Call::Low))),
        _ => card(letter).map(|card| Some(Bid::Card(card))),
    };
    let (turned, bids) = match *rest {
        [] => (None, None),
        [turned] => (Some(card(turned)?), None),
        [north, east, south, west] => {
            (None, Some(BySeat([bid(north)?, bid(east)?, bid(south)?, bid(west)?])))
        }
        _ => return None,
    };
    let (deal, plays) = (Deal::new(hands).ok()?, plays.iter().copied().map(card).collect::<Option<_>>()?);
    Some(HandRecord { dealer, deal, bids, turned, plays, hash: None, salt: None, extra: Map::new() })
}

fn write_rules(rules: Rules) -> String {
    match rules.has_house_rules() {
        true => hex::encode(serde_json::to_string(&rules).expect("rules are plain data")),
        false => rules.preset().id().into(),
    }
}

fn read_rules(text: &str) -> Option<Rules> {
    text.parse::<Preset>().ok().map(Rules::from).or_else(|| serde_json::from_str(&text_of(text)?).ok())
}

impl Challenge {
    /// Only letters, digits, `-` and `_`.
    pub fn code(&self) -> String {
        let secret = serde_json::to_value(self.secret).expect("a salt is text");
        let mut fields = vec![
            FORMAT.into(),
            self.origin.to_string(),
            self.from.to_string(),
            hex::encode(&self.name),
            write_rules(self.rules),
            self.seat.letter().into(),
            self.hands[0].dealer.letter().into(),
            self.computers.0.clone().map(Option::unwrap_or_default).join("-"),
            secret.as_str().unwrap_or_default().into(),
        ];
        fields.extend(self.hands.iter().map(write_hand));
        let text = fields.join("_");
        format!("{text}_{}", checksum(&text))
    }

    pub fn from_code(code: &str) -> Result<Challenge, Refusal> {
        let parts = code.rsplit_once('_').filter(|_| code.len() <= LONGEST_CODE);
        let (text, _) = parts.filter(|(text, sum)| checksum(text) == *sum).ok_or_else(damaged)?;
        let fields: Vec<_> = text.split('_').collect();
        if fields[0] != FORMAT {
            return Err(Cause::Malformed.because("This challenge was made by a newer version of Whist."));
        }
        read(&fields[1..]).ok_or_else(damaged)
    }
}

fn read(fields: &[&str]) -> Option<Challenge> {
    let [origin, from, name, rules, seat, dealer, computers, secret, hands @ ..] = fields else {
        return None;
    };
    let (dealer, seat, rules) = (dealer.parse::<Seat>().ok()?, seat.parse().ok()?, read_rules(rules)?);
    let hands = hands.iter().enumerate().map(|(index, hand)| read_hand(hand, dealer.after(index)));
    let record = Record::new(rules, hands.collect::<Option<_>>()?);
    record.replay().ok()?.hand()?;
    let computers = computers.split('-').map(|id| Some(whist_players::character(id)?.id.to_owned()));
    let name = text_of(name)?;
    Some(Challenge {
        origin: origin.parse().ok()?,
        from: from.parse().ok()?,
        seat,
        name: if name.is_empty() { name } else { Name::parse(&name).ok()?.as_str().into() },
        rules,
        computers: BySeat(computers.collect::<Vec<_>>().try_into().ok()?),
        secret: serde_json::from_value(Value::from(*secret)).ok()?,
        hands: record.hands,
    })
}
