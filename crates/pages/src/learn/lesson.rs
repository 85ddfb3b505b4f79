//! Plays a lesson's script by the rules, so that the page gets all of it at once.

use serde::Serialize;
use ts_rs::TS;
use whist_players::{
    character,
    coach::{Lesson, Principle, touching},
};
use whist_rules::{BySeat, Call, Card, Dealing, Hand, Move, Preset, Score, Seat, View};
use whist_table::{Cause, Refusal, protocol::Face};

use super::{
    question::{Choice, Learner, Maxim, Question, Sight, call_of},
    scripts::{Example, Start, Step, script},
};
use crate::Visit;

pub const LEARNER: Seat = Seat::South;

/// Clockwise from the learner's left. The scripts name them.
const COMPANY: [&str; 3] = ["magnus", "tilda", "bruno"];

/// The answer of `GET /api/lessons/ID`.
#[derive(Debug, Serialize, TS)]
pub struct LessonPage {
    pub learner: Learner,
    pub title: &'static str,
    pub opening: &'static [&'static str],
    pub closing: &'static str,
    pub points_the_way: bool,
    /// Clockwise from the learner's left.
    pub others: Vec<Face>,
    /// The questions of each hand.
    pub examples: Vec<Vec<Question>>,
    pub principles: Vec<Maxim>,
    pub next: Option<Lesson>,
}

/// A lesson by the id in an address.
pub fn find(id: &str) -> Result<Lesson, Refusal> {
    id.parse().map_err(|_| Cause::NotFound.because("There is no such lesson."))
}

pub fn page(visit: Visit, lesson: Lesson) -> LessonPage {
    let script = script(lesson);
    let faces = COMPANY.into_iter().filter_map(character);
    let questions = |example: &Example| example.turns().iter().map(Turn::question).collect();
    LessonPage {
        learner: Learner::of(visit),
        title: script.title,
        opening: script.opening,
        closing: script.closing,
        points_the_way: script.points_the_way,
        others: faces.map(|it| Face { name: it.name.into(), avatar: it.id.into() }).collect(),
        examples: script.examples.iter().map(questions).collect(),
        principles: Principle::ALL.into_iter().filter(|it| it.lesson() == lesson).map(Maxim::from).collect(),
        next: Lesson::ALL.into_iter().skip_while(|&it| it != lesson).nth(1),
    }
}

/// A step, at the moment when the learner is to choose.
pub struct Turn {
    pub step: &'static Step,
    pub hand: Hand,
    /// The one that the script goes on from comes first.
    pub right: Vec<Move>,
    start: Start,
}

/// # Panics
/// On a word that is no card.
pub fn cards(list: &str) -> impl Iterator<Item = Card> {
    list.split_whitespace().map(|card| card.parse().expect("a script lists cards"))
}

fn play(hand: &mut Hand, card: Card) {
    let seat = hand.to_play().expect("a card is due");
    hand.play(seat, card).unwrap_or_else(|cause| panic!("a script's {card} is illegal: {cause}"));
}

impl Start {
    fn call(self, seat: Seat) -> Call {
        if matches!(self, Start::Grand(grander) if grander == seat) { Call::Grand } else { Call::Low }
    }

    fn settle(self, hand: &mut Hand) {
        if hand.to_play().is_none() {
            let bids = BySeat::from_fn(|seat| Some(hand.view(seat).plain_bid(self.call(seat))));
            hand.bid_all(bids).expect("plain bids are legal");
        }
    }
}

impl Example {
    /// # Panics
    /// If the script breaks a rule.
    pub fn turns(&self) -> Vec<Turn> {
        let (preset, turned) = match self.start {
            Start::Turned(card) => (Preset::Classic, cards(card).next()),
            _ => (Preset::Minnesota, None),
        };
        let dealing = Dealing { deal: self.deal.parse().expect("a script has a deal"), turned };
        let mut hand =
            Hand::new(preset.into(), Score::default(), self.dealer, dealing).expect("it can be dealt");
        let mut turns = Vec::new();
        for step in self.steps {
            let mut turn = |hand, right| turns.push(Turn { step, hand, right, start: self.start });
            if step.trick.is_empty() {
                turn(hand, vec![Move::Bid(hand.view(LEARNER).plain_bid(self.start.call(LEARNER)))]);
            }
            self.start.settle(&mut hand);
            for card in cards(step.trick) {
                if hand.awaits(LEARNER) {
                    turn(hand, [card].into_iter().chain(cards(step.also)).map(Move::Play).collect());
                }
                play(&mut hand, card);
            }
        }
        turns
    }
}

impl Turn {
    pub fn view(&self) -> View {
        self.hand.view(LEARNER)
    }

    pub fn question(&self) -> Question {
        let view = self.view();
        let moves: Vec<_> = match view.is_to_bid() {
            true => [Call::Grand, Call::Low].map(|call| Move::Bid(view.plain_bid(call))).into(),
            false => view.legal_cards().into_iter().map(Move::Play).collect(),
        };
        let choice = |choice| {
            let is_right = self.right.contains(&choice);
            Choice {
                choice,
                call: call_of(&view, choice),
                then: is_right.then(|| self.after(choice)),
                principle: self
                    .step
                    .principle
                    .filter(|it| is_right && choice.card().is_some_and(|card| it.holds(&view, card)))
                    .map(Maxim::from),
                reply: if is_right { self.step.praise.into() } else { self.why_not(choice) },
            }
        };
        Question {
            sight: Sight::of(&view),
            prompt: self.step.prompt.into(),
            best: self.right[0],
            choices: moves.into_iter().map(choice).collect(),
        }
    }

    /// The table once the bids are turned, or the trick is full.
    fn after(&self, choice: Move) -> Sight {
        let mut hand = self.hand;
        self.start.settle(&mut hand);
        if let Move::Play(card) = choice {
            let rest = cards(self.step.trick).skip_while(|&card| Move::Play(card) != self.right[0]).skip(1);
            [card].into_iter().chain(rest).for_each(|card| play(&mut hand, card));
        }
        let score = hand.score().map_or(hand.score_before(), |score| score.after);
        Sight { score, ..Sight::of(&hand.view(LEARNER)) }
    }

    fn why_not(&self, choice: Move) -> String {
        let (Move::Play(card), Move::Play(best)) = (choice, self.right[0]) else {
            return self.step.otherwise.into();
        };
        match self.step.replies.iter().find(|(list, _)| cards(list).any(|listed| listed == card)) {
            Some((_, reply)) => reply.to_string(),
            None if touching(&self.view(), best).contains(card) => format!(
                "The {} would do just as well. So that we can go on together, play the {}.",
                card.rank().name(),
                best.rank().name()
            ),
            None => self.step.otherwise.into(),
        }
    }
}
