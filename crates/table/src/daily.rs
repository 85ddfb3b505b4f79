//! The daily deals: what everyone meets on a day, and how the results compare.

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha20Rng;
use sha2::{Digest, Sha256};
use whist_players::{CAST, Character};
use whist_rules::{BySeat, BySide, Deal, Dealing, Hand, Match, Move, Rules, RulesSpec, Salt, Seat};

use crate::{Cause, Day, MatchId, Player, PlayerId, Question, Refusal, Stage, seating};

pub const HANDS: usize = 4;
pub const SEAT: Seat = Seat::South;
/// The best of those who need no search, so that any number of people can play at once.
const COMPANY: [&str; 3] = ["tilda", "lumi", "otto"];

/// What a side gained in each hand, less what the other did.
pub type Points = [i32; HANDS];

/// One day's deals.
#[derive(Clone, Debug, PartialEq)]
pub struct Daily {
    pub day: Day,
    pub(crate) deals: [Dealing; HANDS],
    pub(crate) dealer: Seat,
    /// On the left, opposite and on the right.
    pub(crate) company: [&'static str; 3],
    /// For the computer players' seeds. It says nothing of the deals, and nor does `key`.
    pub(crate) secret: Salt,
    key: Salt,
}

/// A player's one table for a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub day: Day,
    pub table: MatchId,
    pub finished: bool,
}

/// Someone who has finished a day's deals.
#[derive(Clone, Debug, PartialEq)]
pub struct Finisher {
    pub player: Player,
    pub table: MatchId,
    pub points: Points,
}

impl Daily {
    /// A server has a secret of its own. The offline app has none.
    pub fn of(secret: &str, day: Day) -> Daily {
        let rng = &mut ChaCha20Rng::from_seed(Sha256::digest(format!("daily {day} {secret}")).into());
        let deals = [(); HANDS].map(|()| Dealing { deal: Deal::random(rng), turned: None });
        let mut company = COMPANY;
        company.shuffle(rng);
        let dealer = Seat::from_index(day.0 as usize % 4);
        Daily { day, deals, dealer, company, secret: Salt::random(rng), key: Salt::random(rng) }
    }

    /// Minnesota Whist, to a target that four hands cannot reach.
    pub fn rules() -> Rules {
        let spec = RulesSpec { target: Some(Rules::LONGEST.into()), ..RulesSpec::default() };
        spec.try_into().expect("the target is in range")
    }

    /// Always the same, so that two requests at once make one table.
    pub fn table_of(&self, player: PlayerId) -> MatchId {
        MatchId::from_text(&serde_json::to_string(&(self.key, player)).expect("that is plain data"))
    }

    /// How each of [`CAST`] fares in the player's seat. Those who search make it take about a second.
    pub fn cast_points(&self) -> Vec<Points> {
        CAST.iter().map(|character| points(self.played_by(character).finished_hands())).collect()
    }

    /// The match as it goes with `character` in the player's seat.
    pub fn played_by(&self, character: &'static Character) -> Match {
        let mut players = BySeat([character; 4]);
        for (seat, id) in SEAT.clockwise().into_iter().skip(1).zip(self.company) {
            players[seat] = seating::character(id).expect("the company is of the cast");
        }
        let mut game = Match::new(Daily::rules(), self.dealer);
        for dealing in self.deals {
            game.deal(dealing).expect("the match is not over");
            let awaited = |game: &Match| {
                Seat::ALL.into_iter().find(|&seat| game.hand().is_some_and(|hand| hand.awaits(seat)))
            };
            while let Some(seat) = awaited(&game) {
                let view = game.view(seat).expect("a hand is dealt");
                let question = Question::new(view, self.secret, Some(players[seat]));
                let made =
                    match question.put_to(question.strategy()).unwrap_or_else(|| question.last_resort()) {
                        Move::Bid(bid) => game.bid(seat, bid),
                        Move::Play(card) => game.play(seat, card),
                    };
                made.expect("the move is legal");
            }
        }
        game
    }
}

/// What `seat`'s side gained, less what the other did.
pub fn net(points: BySide<i32>, seat: Seat) -> i32 {
    points[seat.side()] - points[seat.side().other()]
}

pub fn points(hands: &[Hand]) -> Points {
    std::array::from_fn(|index| hands.get(index).and_then(Hand::score).map_or(0, |it| net(it.points, SEAT)))
}

impl Attempt {
    /// A daily table closes only when its last hand is over.
    pub fn new(day: Day, table: MatchId, stage: Stage) -> Attempt {
        Attempt { day, table, finished: stage == Stage::Closed }
    }
}

/// The days in a row whose deals have been finished. Today's need not be, yet.
pub fn streak(attempts: &[Attempt], today: Day) -> u32 {
    let finished: std::collections::BTreeSet<_> =
        attempts.iter().filter(|attempt| attempt.finished).map(|attempt| attempt.day).collect();
    let last = if finished.contains(&today) { today } else { today.before() };
    (0..=last.0).rev().take_while(|&day| finished.contains(&Day(day))).count() as u32
}

/// Who may read a table that holds the deals of `day`, given the reader's own attempt at them.
pub fn check_reader(day: Day, today: Day, is_seated: bool, own: Option<Attempt>) -> Result<(), Refusal> {
    if day < today || is_seated || own.is_some_and(|attempt| attempt.finished) {
        return Ok(());
    }
    Err(Cause::Forbidden.because(
        "These are today’s daily deals. You can see them once you have played all four, or when the day is over.",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let attempts = [(3, true), (5, true), (6, true), (7, true), (8, false)]
            .map(|(day, finished)| Attempt { day: Day(day), table: MatchId(1), finished });
        assert_eq!([3, 4, 5, 7, 8, 9].map(|today| streak(&attempts, Day(today))), [1, 1, 1, 3, 3, 0]);
    }

    /// Devices with different builds must agree, so a library that shuffles differently has to be noticed.
    #[test]
    fn the_deals_follow_from_the_secret_and_the_day() {
        let daily = Daily::of("", Day(20812));
        assert_eq!(
            (daily.deals[3].deal.to_string().as_str(), daily.company),
            (
                "N:AQ843.Q8542.4.J9 T9.A3.JT92.AT732 J7.KJT9.AQ53.854 K652.76.K876.KQ6",
                ["lumi", "tilda", "otto"]
            )
        );
        for other in [Daily::of("", Day(20813)), Daily::of("another", Day(20812))] {
            assert!(
                other.deals.iter().all(|deal| !daily.deals.contains(deal)) && other.secret != daily.secret
            );
        }
    }
}
