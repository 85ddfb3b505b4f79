//! The bot protocol: a [`View`] as a line of JSON, and back.

mod read;

use std::collections::BTreeMap;

pub use read::{BadRequest, read_request};
use serde::{Deserialize, Serialize};
use whist_rules::{Bid, BySide, Card, CardSet, Game, Move, Play, Rules, Seat, Suit, View};

use crate::Strategy;

/// The longest request or reply, in bytes. A real one is under a thousand.
pub const LONGEST_LINE: usize = 64 * 1024;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ask {
    Bid,
    Play,
}

/// What `strategy` does in `view`. Each position draws a seed of its own from `seed`.
pub fn answer(strategy: &dyn Strategy, view: &View, seed: u64) -> Move {
    let seed = [view.hand.bits(), view.unseen().bits()].into_iter().fold(seed, mix);
    if view.is_to_bid() { Move::Bid(strategy.bid(view, seed)) } else { Move::Play(strategy.play(view, seed)) }
}

fn legal_moves(view: &View) -> Vec<Move> {
    let in_hand_order =
        |cards: CardSet| Suit::ALL.into_iter().flat_map(move |suit| cards.in_suit(suit).into_iter().rev());
    if view.is_to_bid() {
        let markers = view.legal_bids().into_iter().filter(|bid| bid.card().is_none());
        in_hand_order(view.hand).map(Bid::Card).chain(markers).map(Move::Bid).collect()
    } else {
        in_hand_order(view.legal_cards()).map(Move::Play).collect()
    }
}

/// A move as the protocol spells it, where a bid card and a played card look alike.
fn spelling(choice: Move) -> Bid {
    match choice {
        Move::Bid(bid) => bid,
        Move::Play(card) => Bid::Card(card),
    }
}

/// The output function of SplitMix64, which is fixed for good, unlike the standard library's hashes.
pub(crate) fn mix(seed: u64, word: u64) -> u64 {
    let x = (seed ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The fields of every request.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a request")]
struct Common {
    ask: Ask,
    #[serde(deserialize_with = "read::known_rules")]
    rules: Rules,
    seat: Seat,
    dealer: Seat,
    score: BySide<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<BySide<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<BySide<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<BySide<u8>>,
    #[serde(default)]
    hands_played: u16,
    hand: CardSet,
}

/// The further fields of a request for a card.
#[derive(Serialize, Deserialize)]
struct InPlay {
    #[serde(default)]
    shown: BTreeMap<Seat, Bid>,
    turned: Option<Card>,
    play: Play,
    grander: Option<Seat>,
    trump: Option<Suit>,
    leader: Seat,
    plays: Vec<Card>,
}

#[derive(Serialize)]
struct Request {
    #[serde(flatten)]
    common: Common,
    #[serde(flatten)]
    in_play: Option<InPlay>,
    legal: Vec<Move>,
}

#[derive(Serialize, Deserialize)]
struct Reply<T> {
    choice: T,
}

/// The request for the seat's next bid or card, without a line ending.
pub fn write_request(view: &View) -> String {
    let (game, score) = (view.rules.game(), view.score);
    let is_rubber = matches!(game, Game::Short | Game::Robber);
    let common = Common {
        ask: if view.is_to_bid() { Ask::Bid } else { Ask::Play },
        rules: view.rules,
        seat: view.seat,
        dealer: view.public.dealer,
        score: score.total,
        game: is_rubber.then_some(score.game),
        games: is_rubber.then_some(score.games),
        worth: (game == Game::Short).then_some(score.worth),
        hands_played: score.hands.try_into().unwrap_or(u16::MAX),
        hand: view.hand,
    };
    let in_play = view.plays().map(|plays| InPlay {
        shown: view.public.shown.iter().filter_map(|(seat, &bid)| Some((seat, bid?))).collect(),
        turned: view.public.turned,
        play: plays.contract().play,
        grander: plays.contract().grander,
        trump: plays.contract().trump,
        leader: plays.contract().leader,
        plays: plays.cards().to_vec(),
    });
    serde_json::to_string(&Request { common, in_play, legal: legal_moves(view) }).expect("it is plain data")
}

pub fn write_reply(choice: Move) -> String {
    serde_json::to_string(&Reply { choice }).expect("it is plain data")
}

/// What is wrong with a bot's reply.
#[derive(Debug, thiserror::Error)]
pub enum BadReply {
    #[error("sent {0:?}, which is not a reply such as {{\"choice\": \"SA\"}}")]
    Malformed(String),
    #[error("made an illegal choice, {0:?}")]
    Illegal(String),
}

/// The choice in a reply to the request for `view`.
pub fn read_reply(line: &str, view: &View) -> Result<Move, BadReply> {
    let excerpt = |text: &str| text.trim().chars().take(200).collect();
    let reply: Reply<String> = serde_json::from_str(line).map_err(|_| BadReply::Malformed(excerpt(line)))?;
    let chosen = reply.choice.parse().ok();
    let legal = legal_moves(view).into_iter().find(|&choice| Some(spelling(choice)) == chosen);
    legal.ok_or_else(|| BadReply::Illegal(excerpt(&reply.choice)))
}
