//! From a log to findings: which moves a person really made, and what the review says of them.

use whist_players::review::{Review, Reviewer, VERSION, Verdict};
use whist_rules::{Hand, Seat};

use super::{Choice, Findings, Mistake};
use crate::{
    MatchId, PlayerId, Table,
    log::{Event, StoredStep, Unreadable},
};

/// A finished hand, and one person's part in it.
#[derive(Clone, Debug)]
pub struct OwnHand {
    pub table: MatchId,
    /// From 1.
    pub number: u32,
    hand: Hand,
    part: Part,
}

#[derive(Clone, Debug, Default)]
struct Part {
    seat: Option<Seat>,
    bid: bool,
    /// For each of their cards, how many had been played before it.
    cards: Vec<usize>,
    ended_at: i64,
}

impl Part {
    /// `table` is as the event's step left it. Only a person's own move has the id of a command.
    fn note(&mut self, event: &Event, table: &Table, player: PlayerId, played: &mut usize) {
        let own = table.seat_of(player);
        match *event {
            Event::Bid { seat, command: Some(_), .. } if Some(seat) == own => {
                (self.seat, self.bid) = (own, true);
            }
            Event::Played { seat, command, .. } => {
                if command.is_some() && Some(seat) == own {
                    self.seat = own;
                    self.cards.push(*played);
                }
                *played += 1;
            }
            Event::TookBack { cards, .. } => {
                *played = cards.into();
                self.cards.retain(|index| index < played);
            }
            Event::Dealt { .. } => *played = 0,
            _ => {}
        }
    }
}

impl OwnHand {
    /// Every hand of a match that may be shown. The player has no part in those of a table that began with a
    /// chosen deal.
    pub fn all(id: MatchId, log: &[StoredStep], player: PlayerId) -> Result<Vec<OwnHand>, Unreadable> {
        let first = Table::from_log(id, &log[..log.len().min(1)])?;
        let mut table = Table::new(id, (*first.opening).clone(), first.opened_at);
        let (mut parts, mut played) = (Vec::<Part>::new(), 0);
        for step in log {
            let events = table.apply_stored(step, step.at)?;
            parts.resize_with(table.notes.len(), Part::default);
            let Some(part) = parts.last_mut() else { continue };
            events.iter().for_each(|event| part.note(event, &table, player, &mut played));
            if events.iter().any(|event| matches!(event, Event::Played { .. })) {
                part.ended_at = step.at;
            }
        }
        let hands = (1..).zip(table.finished_hands()).zip(parts).map(|((number, hand), part)| {
            let part = if table.is_practice() { Part::default() } else { part };
            OwnHand { table: id, number, hand: *hand, part }
        });
        Ok(hands.collect())
    }

    pub fn has_moves(&self) -> bool {
        self.part.seat.is_some()
    }

    /// Findings with no verdict in them.
    pub fn unjudged(&self) -> Findings {
        Findings {
            table: self.table,
            hand: self.number,
            seat: self.part.seat.unwrap_or(Seat::South),
            at: self.part.ended_at,
            version: VERSION,
            cards: 0,
            mistakes: Vec::new(),
        }
    }

    fn findings(&self, review: &Review) -> Findings {
        // A bid that was not turned over made no difference.
        let shown = self.hand.public().shown[review.seat].filter(|_| self.part.bid);
        let call = self.hand.rules().minnesota().zip(shown).map(|(rules, bid)| rules.call_of(bid));
        let bid = review.bid.iter().zip(call);
        let bid = bid.filter(|(bid, call)| bid.other_call == Verdict::Mistake && *call != bid.champion);
        let bid = bid.map(|(bid, call)| Mistake {
            index: None,
            played: Choice::Call(call),
            better: Choice::Call(bid.champion),
            cost: bid.cost,
            principle: bid.principle.map(|it| it.id().into()),
            solved: false,
        });
        let cards = review.cards.iter().filter(|card| self.part.cards.contains(&card.index));
        let cards = cards.filter(|card| card.verdict == Verdict::Mistake).map(|card| Mistake {
            index: Some(card.index as u8),
            played: Choice::Card(card.card),
            better: Choice::Card(card.champion),
            cost: card.cost,
            principle: card.principle.map(|it| it.id().into()),
            solved: false,
        });
        Findings {
            cards: self.part.cards.len() as u8,
            mistakes: bid.chain(cards).collect(),
            ..self.unjudged()
        }
    }
}

/// Works out findings in short steps. They are the first steps of the hand's review, so the two always agree.
pub struct Judge {
    own: OwnHand,
    reviewer: Option<Reviewer>,
}

impl Judge {
    pub fn new(own: OwnHand) -> Judge {
        Judge { reviewer: own.part.seat.and_then(|seat| Reviewer::new(&own.hand, seat)), own }
    }

    pub fn hand(&self) -> &OwnHand {
        &self.own
    }

    /// Gives the findings after the last step.
    pub fn step(&mut self) -> Option<Findings> {
        let Some(reviewer) = &mut self.reviewer else { return Some(self.own.unjudged()) };
        reviewer.step();
        let reached = reviewer.review().cards.last().map(|card| &card.index);
        (reached >= self.own.part.cards.last()).then(|| self.own.findings(reviewer.review()))
    }
}
