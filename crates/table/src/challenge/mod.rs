//! A finished hand, sent to a friend who plays it from the same seat.

mod code;

use whist_rules::{BySeat, Hand, HandRecord, Move, Record, Rules, Salt, Seat, View};

pub use self::code::LONGEST_CODE;
use crate::{Cause, Day, MatchId, Occupant, Player, PlayerId, Refusal, Table, log::Contest};

/// A sender who has given no name.
pub const UNNAMED: &str = "Your friend";
const ROOM_FOR_A_NAME: usize = 1000;

/// All that another host needs to offer the hand, and to show how the sender played it.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// Where the hand was first played. An answer that is sent back keeps it.
    pub origin: MatchId,
    /// Where the sender played it.
    pub from: MatchId,
    pub seat: Seat,
    /// Empty where the host knows the sender.
    name: String,
    pub(crate) rules: Rules,
    /// The computer players' ids.
    pub(crate) computers: BySeat<Option<String>>,
    pub(crate) secret: Salt,
    /// The match up to that hand, since its score and trumps follow from the earlier ones.
    pub(crate) hands: Vec<HandRecord>,
}

/// How far someone has come with a challenge's hand.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    New,
    Playing(MatchId),
    Played(MatchId, Box<Hand>),
}

impl Challenge {
    /// The first hand is 1.
    pub fn of(table: &Table, number: u32, sender: PlayerId, today: Day) -> Result<Challenge, Refusal> {
        if table.opening.day.is_some_and(|day| day >= today) {
            return Err(
                Cause::Forbidden.because("The daily deals can be sent to a friend once the day is over.")
            );
        }
        let mut hands = table.record().hands;
        let index = (number as usize).checked_sub(1).filter(|&index| index < hands.len());
        let index =
            index.ok_or_else(|| Cause::NotFound.because("That hand has not been played to its end."))?;
        hands.truncate(index + 1);
        hands.iter_mut().for_each(|hand| (hand.hash, hand.salt, hand.extra) = Default::default());
        let players = table.players_of_hand(index);
        let seat = Seat::ALL.into_iter().find(|&seat| players[seat] == Some(Occupant::Person(sender)));
        let challenge = Challenge {
            origin: match &table.opening.contest {
                Some(Contest::Challenge { origin, .. }) => *origin,
                _ => table.id,
            },
            from: table.id,
            seat: seat
                .ok_or_else(|| Cause::Forbidden.because("You can send only a hand that you played."))?,
            name: String::new(),
            rules: table.terms.rules,
            computers: players.map(|player| Some(player?.character()?.id.into())),
            secret: table.opening.secret.unwrap_or(table.notes[index].salt),
            hands,
        };
        if challenge.code().len() + ROOM_FOR_A_NAME > LONGEST_CODE {
            return Err(Cause::Illegal.because("This hand comes too late in a very long match to be sent."));
        }
        Ok(challenge)
    }

    /// Whether `table` is for a challenge that its link carried here.
    pub fn came_in_a_link(table: &Table) -> bool {
        matches!(&table.opening.contest, Some(Contest::Challenge { link, .. }) if link.parse::<MatchId>().is_err())
    }

    /// The code for a link that carries it all, with the sender's name unless they have never given one.
    pub fn signed_code(self, sender: &Player) -> String {
        let name = if sender.name == Player::local().name { String::new() } else { sender.name.clone() };
        Challenge { name, ..self }.code()
    }

    /// The name in the link, if it has one.
    pub fn sender(&self) -> &str {
        if self.name.is_empty() { UNNAMED } else { &self.name }
    }

    pub fn number(&self) -> u32 {
        self.hands.len() as u32
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether people had any of the other seats, which computer players now take.
    pub fn had_other_people(&self) -> bool {
        self.computers.iter().any(|(seat, computer)| seat != self.seat && computer.is_none())
    }

    pub(crate) fn sent(&self) -> &HandRecord {
        self.hands.last().expect("a challenge has a hand")
    }

    /// As the sender played it.
    pub fn hand(&self) -> Hand {
        let game = Record::new(self.rules, self.hands.clone()).replay().expect("it was checked");
        *game.hand().expect("a challenge has a hand")
    }

    /// Where `player` plays it: the same table by any link to this hand, so that there is one try.
    pub fn table_of(&self, player: PlayerId) -> MatchId {
        let hand = (player, self.origin, self.number(), self.seat, self.sent().deal, self.secret);
        MatchId::from_text(&serde_json::to_string(&hand).expect("that is plain data"))
    }

    /// Where `player` is shown the sender's play.
    pub fn copy_for(&self, player: PlayerId) -> MatchId {
        MatchId::from_text(&format!("copy {player} {}", self.code()))
    }

    /// The tables at which `player` may have met this hand.
    pub fn tables_of(&self, player: PlayerId) -> [MatchId; 3] {
        [self.from, self.origin, self.table_of(player)]
    }

    /// `tables` are those of [`Challenge::tables_of`] that exist.
    pub fn progress(&self, player: PlayerId, tables: &[Table]) -> Progress {
        let played = tables.iter().find_map(|table| {
            let (by, hand) = self.played_at(table)?;
            (by == player).then(|| Progress::Played(table.id, Box::new(*hand)))
        });
        let begun = tables.iter().find(|table| table.id == self.table_of(player) && !table.has_ended());
        played.or(begun.map(|table| Progress::Playing(table.id))).unwrap_or(Progress::New)
    }

    /// This hand as a person finished it at `table`, from the same seat.
    pub fn played_at<'a>(&self, table: &'a Table) -> Option<(PlayerId, &'a Hand)> {
        let index = self.hands.len() - 1;
        let hand =
            table.finished_hands().get(index).filter(|hand| hand.dealing() == self.sent().dealing())?;
        Some((table.players_of_hand(index)[self.seat].as_ref()?.person()?, hand))
    }

    /// Whether that is the very play which was sent. Two devices may have tables of one id.
    pub fn is_sent(&self, table: MatchId, hand: &Hand) -> bool {
        table == self.from && HandRecord::from(hand).plays == self.sent().plays
    }
}

/// What a seat did in `sent` at this point, if all that it has seen is as it was then. So the same play gets the
/// same replies even from a seat that a person had, or a computer player that has changed since.
pub(crate) fn same_reply(sent: &HandRecord, view: &View) -> Option<Move> {
    let bids = sent.bids.unwrap_or_default();
    let choice = match view.plays() {
        None => Move::Bid(bids[view.seat]?),
        Some(plays) => {
            let same_bids =
                view.public.shown.iter().all(|(seat, shown)| shown.is_none() || *shown == bids[seat]);
            Move::Play(*sent.plays.strip_prefix(plays.cards()).filter(|_| same_bids)?.first()?)
        }
    };
    view.allows(choice).then_some(choice)
}
