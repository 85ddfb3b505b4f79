//! Looking back at a finished hand: what the replay page is sent, and the hand as a file.

use whist_rules::{BySeat, Hand, Seat, View, pbn};
use whist_table::{
    Cause, Occupant, People, Player, Refusal, Table,
    protocol::{Face, Replay, ServerInfo},
    show,
};

use crate::download::Download;

/// A hand that has been played to its end, and so may be shown to anyone.
pub struct Finished {
    table: Table,
    index: usize,
}

pub fn no_such_hand() -> Refusal {
    Cause::NotFound.because("That hand has not been played to its end, so it cannot be shown.")
}

/// As an address gives it. The first hand is 1.
pub fn hand_number(text: &str) -> Result<u32, Refusal> {
    text.parse().ok().filter(|&number| number > 0).ok_or_else(no_such_hand)
}

impl Finished {
    pub fn new(table: Table, number: u32) -> Result<Finished, Refusal> {
        let index = (number as usize).checked_sub(1).filter(|&index| index < table.finished_hands().len());
        Ok(Finished { index: index.ok_or_else(no_such_hand)?, table })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn hand(&self) -> &Hand {
        &self.table.finished_hands()[self.index]
    }

    /// What the player of a card knew, less a bid that was never turned over and may still be secret.
    pub fn view_before(&self, index: usize) -> Option<View> {
        let (seat, _) = self.hand().public().plays.as_ref()?.by_seat().nth(index)?;
        let view = self.hand().rewound(index).view(seat);
        Some(View { bid: view.public.shown[seat], ..view })
    }

    fn faces(&self, people: &People) -> BySeat<Face> {
        let players = self.table.players_of_hand(self.index);
        BySeat::from_fn(|seat| {
            let (name, avatar) =
                self.table.face(people, &players, seat).expect("every seat is taken once play starts");
            Face { name, avatar }
        })
    }

    pub fn replay(&self, people: &People, viewer: Option<&Player>, server: ServerInfo) -> Replay {
        let (table, index, hand) = (&self.table, self.index, self.hand());
        let (players, viewing) =
            (table.players_of_hand(index), viewer.map(|player| Occupant::Person(player.id)));
        let you = Seat::ALL.into_iter().find(|&seat| players[seat] == viewing);
        let mut bids = table.record().hands[index].bids.unwrap_or_default();
        if let Some(seat) = you {
            bids[seat] = hand.view(seat).bid;
        }
        Replay {
            table: table.id.to_string(),
            title: hand.rules().preset().title(),
            rules: hand.rules(),
            hand: show::history(table).swap_remove(index),
            finished_hands: table.finished_hands().len(),
            daily: table.opening.day.is_some(),
            score_before: hand.score_before(),
            deal: hand.dealing().deal,
            dealt: hand.dealing().deal.hands(),
            legal: (0..).map_while(|index| Some(self.view_before(index)?.legal_cards())).collect(),
            bids,
            calls: bids.map(|bid| Some(hand.rules().minnesota()?.call_of(bid?))),
            hash: table.notes[index].seal,
            salt: table.notes[index].salt,
            players: self.faces(people),
            you,
            settings: viewer.map(|player| player.settings.clone()).unwrap_or_default(),
            server,
        }
    }

    pub fn pbn(&self, people: &People) -> Result<Download, Refusal> {
        let (faces, hand, board) = (self.faces(people), self.hand(), self.index + 1);
        let names = BySeat::from_fn(|seat| faces[seat].name.as_str());
        let heading = pbn::Heading { event: hand.rules().preset().title(), date: None, board, names };
        Ok(Download {
            name: format!("whist-{}-{board}.pbn", self.table.id),
            media_type: "text/x-pbn; charset=utf-8",
            text: pbn::write(hand, &heading).ok_or_else(no_such_hand)?,
        })
    }
}
