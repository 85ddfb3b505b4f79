//! The lessons, as data. The learner sits South. `tests/lessons.rs` proves each legal, and its advice sound.

mod first_hand;
mod grand;
mod high;
mod low;
mod partner;
mod trumps;

use whist_players::coach::{Lesson, Principle, Principle::*};
use whist_rules::Seat::{self, East, North, South, West};

pub struct Script {
    pub title: &'static str,
    pub summary: &'static str,
    /// Paragraphs to read before the first card.
    pub opening: &'static [&'static str],
    pub closing: &'static str,
    /// Whether the card to play is marked from the start.
    pub points_the_way: bool,
    pub examples: &'static [Example],
}

/// A hand, played from its start for as long as it has something to teach.
pub struct Example {
    pub deal: &'static str,
    pub dealer: Seat,
    pub start: Start,
    pub steps: &'static [Step],
}

#[derive(Clone, Copy)]
pub enum Start {
    /// Minnesota Whist, in which this seat alone grands.
    Grand(Seat),
    Low,
    /// Classic Whist, with this card turned up.
    Turned(&'static str),
}

/// The learner's bid, or one trick. Lists of cards have spaces between them.
pub struct Step {
    /// All four cards as they fall, with the one that the learner should play. Empty for the bid.
    pub trick: &'static str,
    /// Other cards that are right. Only in an example's last step, since nothing is written to follow them.
    pub also: &'static str,
    pub principle: Option<Principle>,
    pub prompt: &'static str,
    pub praise: &'static str,
    /// Why not these cards.
    pub replies: &'static [(&'static str, &'static str)],
    /// Why not any other choice. A card that touches the right one needs no reply.
    pub otherwise: &'static str,
}

impl Step {
    const BLANK: Step =
        Step { trick: "", also: "", principle: None, prompt: "", praise: "", replies: &[], otherwise: "" };
}

pub fn script(lesson: Lesson) -> &'static Script {
    match lesson {
        Lesson::FirstHand => &first_hand::SCRIPT,
        Lesson::Grand => &grand::SCRIPT,
        Lesson::High => &high::SCRIPT,
        Lesson::Low => &low::SCRIPT,
        Lesson::Trumps => &trumps::SCRIPT,
        Lesson::Partner => &partner::SCRIPT,
    }
}
