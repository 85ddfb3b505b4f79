//! What lessons and puzzles send to the page: a position, and the reply to each choice that the rules allow.

use serde::Serialize;
use ts_rs::TS;
use whist_players::{
    coach::{Lesson, Principle},
    puzzles::Filter,
};
use whist_rules::{Bid, Call, Card, CardSet, Contract, Move, Rules, Score, Seat, View};
use whist_table::{Settings, player, protocol::Face, show};

use crate::{Host, Visit};

/// The visitor, as the felt needs to know them.
#[derive(Debug, Serialize, TS)]
pub struct Learner {
    pub face: Face,
    pub settings: Settings,
    pub own_match: Option<String>,
    /// They started this private game, which may quit when it hears from no page.
    pub owner: bool,
}

impl Learner {
    pub fn of(visit: Visit) -> Learner {
        Learner {
            face: Face { name: "You".into(), avatar: player::avatar_of(visit.player).into() },
            settings: visit.settings(),
            own_match: visit.own_match.map(|id| id.to_string()),
            owner: visit.host == Host::Own,
        }
    }
}

/// A hand as far as it has been played, from one seat.
#[derive(Debug, Serialize, TS)]
pub struct Sight {
    pub rules: Rules,
    pub score: Score,
    pub number: u32,
    pub seat: Seat,
    /// The seat's thirteen cards.
    pub dealt: CardSet,
    pub bid: Option<Bid>,
    pub dealer: Seat,
    pub shown: Vec<(Seat, Bid)>,
    pub turned: Option<Card>,
    pub contract: Option<Contract>,
    pub plays: Vec<Card>,
    pub winners: Vec<Seat>,
}

impl Sight {
    pub fn of(view: &View) -> Sight {
        let played = view.plays().into_iter().flat_map(|plays| plays.by_seat());
        let own: CardSet = played.filter(|&(seat, _)| seat == view.seat).map(|(_, card)| card).collect();
        let (plays, winners) = show::cards_and_winners(view.plays());
        Sight {
            rules: view.rules,
            score: view.score,
            number: view.score.hands + 1,
            seat: view.seat,
            dealt: view.hand | own,
            bid: view.bid,
            dealer: view.public.dealer,
            shown: show::shown(view.rules, &view.public),
            turned: view.public.turned,
            contract: view.plays().map(|plays| plays.contract()),
            plays,
            winners,
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Question {
    pub sight: Sight,
    pub prompt: String,
    pub best: Move,
    /// Every legal card, or the two plain bids.
    pub choices: Vec<Choice>,
}

#[derive(Debug, Serialize, TS)]
pub struct Choice {
    #[serde(rename = "move")]
    pub choice: Move,
    /// For a bid.
    pub call: Option<Call>,
    /// What follows a right choice. Null for a wrong one.
    pub then: Option<Sight>,
    pub principle: Option<Maxim>,
    pub reply: String,
}

/// A principle in words.
#[derive(Debug, Serialize, TS)]
pub struct Maxim {
    pub id: Principle,
    pub name: &'static str,
    pub maxim: &'static str,
    pub lesson: Lesson,
    pub has_puzzles: bool,
}

impl From<Principle> for Maxim {
    fn from(id: Principle) -> Maxim {
        let has_puzzles = Filter::Principle(id).puzzles().next().is_some();
        Maxim { id, name: id.name(), maxim: id.maxim(), lesson: id.lesson(), has_puzzles }
    }
}

pub(super) fn call_of(view: &View, choice: Move) -> Option<Call> {
    match choice {
        Move::Bid(bid) => Some(view.rules.minnesota()?.call_of(bid)),
        Move::Play(_) => None,
    }
}
