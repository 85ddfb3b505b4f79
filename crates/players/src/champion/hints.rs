//! What the play of a high hand suggests, if all keep to the book. Unlike a void, a hint may mislead.

use super::seen::{Mark, SUIT, Seen, suit_of};

#[derive(Clone, Copy, Debug, Default)]
pub struct Hints {
    /// For each seat, the cards that its play speaks against.
    pub denied: [u64; 4],
    /// The marks before the last, by suit and then by seat.
    pub earlier_marks: [[Mark; 4]; 4],
    /// A bit for each suit that is the first that its opener chose, and so probably long.
    pub first_choices: u8,
    /// A bit for each seat that has opened a suit.
    openers: u8,
}

impl Seen {
    /// Before `card` is played.
    #[inline(always)]
    pub(super) fn take_hints(&mut self, card: u8) {
        let (seat, suit) = (self.seat(), suit_of(card));
        self.hints.earlier_marks[suit][seat] = self.marks[suit][seat];
        if self.position() == 0 {
            let opens = u8::from(self.rounds[suit] == 0);
            self.hints.first_choices |= (opens & !(self.hints.openers >> seat)) << suit;
            self.hints.openers |= opens << seat;
        } else {
            self.hints.denied[seat] |= self.denied_by(card);
        }
    }

    /// A player wins as cheaply as it can, or else plays its lowest. Third hand is taken to play its highest,
    /// though it plays the lowest of equals: the networks see its mark too, and learn what to allow for that.
    #[inline(always)]
    fn denied_by(&self, card: u8) -> u64 {
        let (own_suit, led_suit) = (SUIT << (card & 48), SUIT << (self.led & 48));
        let (under, winners) = (own_suit & ((1 << (card & 63)) - 1), led_suit & (!1 << (self.best & 63)));
        let beats = winners >> (card & 63) & 1 == 1;
        let should_win = (self.position() >= 2) & (self.best_seat ^ self.turn != 2);
        let when = |condition: bool, cards: u64| if condition { cards } else { 0 };
        when(own_suit != led_suit, led_suit)
            | when(!beats, under | when(should_win, winners))
            | when(beats, winners & if self.position() == 2 { !under } else { under })
    }
}

#[cfg(test)]
mod tests {
    use whist_rules::{Card, CardSet};

    use super::super::seen::{NONE, PlayKind};
    use super::*;

    fn cards(text: &str) -> impl Iterator<Item = Card> {
        text.split_whitespace().map(|card| card.parse().unwrap())
    }

    fn after(played: &str) -> Seen {
        let mut seen = Seen::new(PlayKind::High, NONE, 0);
        cards(played).for_each(|card| seen.play(card.index() as u8));
        seen
    }

    #[test]
    fn a_card_denies_those_that_would_usually_be_played_instead() {
        for (played, denied) in [
            ("S9", ""),
            ("S9 S4", "S3 S2"),
            ("S9 SQ", "SJ ST"),
            ("S3 S2 SQ", "SA SK"),
            ("S3 SQ S4", "SA SK S2"),
            ("SQ S2 S4", "S3"),
            ("S3 S2 S9 SQ", "SJ ST"),
            ("S3 S2 SK S5", "SA S4"),
            ("S3 SK S2 S5", "S4"),
            ("SA H4", "SK SQ SJ ST S9 S8 S7 S6 S5 S4 S3 S2 H3 H2"),
        ] {
            let (seen, seat) = (after(played), cards(played).count() - 1);
            let found = CardSet::from_bits(seen.hints.denied[seat] & seen.unplayed);
            assert_eq!(found, cards(denied).collect(), "after {played}");
        }
    }

    #[test]
    fn only_the_first_suit_that_a_seat_opens_is_its_first_choice() {
        let seen = after("SA S2 S3 S4  H2 HA H3 H4  S5 SK S6 S7  D2 D3 D4 D5");
        let suits = cards("SA DA").map(|card| 1 << card.suit().index());
        assert_eq!(seen.hints.first_choices, suits.sum::<u8>());
    }
}
