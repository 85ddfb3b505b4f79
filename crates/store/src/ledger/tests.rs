//! Seeded simulations of players whose true skill is known. The manual's figures are checked against them.

use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whist_table::results::{Pool, RatingNote};

use super::*;

const POOL: Pool = Pool::Minnesota;

#[track_caller]
fn manual_says(text: String) {
    let manual = include_str!("../../../../docs/ratings.md").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(manual.contains(&text), "docs/ratings.md should say: {text}");
}

/// Someone at a table, and how well they really play.
type Entrant = (Occupant, f64);

fn person(id: usize, skill: f64) -> Entrant {
    (Occupant::Person(PlayerId(id as i64)), skill)
}

fn computer(rating: f64, skill: f64) -> Entrant {
    (Occupant::Computer { name: "pip".into(), version: 1, rating }, skill)
}

struct Club {
    ledger: Ledger,
    rng: ChaCha8Rng,
    /// Person `n` has `skills[n]`.
    skills: Vec<f64>,
}

impl Club {
    /// A hundred people, spread evenly over 600 points about `middle`, who have played about 200 matches each.
    /// They share the room with some computers whose ratings are true.
    fn after_a_season(seed: u64, middle: f64, computers: u32) -> Club {
        let skills = (0..100).map(|n| middle - 297.0 + 6.0 * f64::from(n)).collect();
        let mut club = Club { ledger: Ledger::default(), rng: ChaCha8Rng::seed_from_u64(seed), skills };
        let people = club.skills.iter().enumerate().map(|(id, &skill)| person(id, skill));
        let computers =
            (0..computers).map(|n| 1300.0 + 30.0 * f64::from(n % 20)).map(|rating| computer(rating, rating));
        let mut room: Vec<Entrant> = people.chain(computers).collect();
        for _ in 0..200 {
            room.shuffle(&mut club.rng);
            for table in room.as_chunks().0 {
                club.play(table.clone());
            }
        }
        club
    }

    fn play(&mut self, table: [Entrant; 4]) {
        let lead = (table[0].1 + table[2].1 - table[1].1 - table[3].1) / 2.0;
        let won = self.rng.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0)));
        let winner = if won { Winner::NorthSouth } else { Winner::EastWest };
        for Entry { change, .. } in self.ledger.rate(&finished(table, winner)) {
            assert!((change.after - change.before).abs() > 0.999 || change.note.is_some(), "{change:?}");
        }
    }

    fn rating(&self, id: usize) -> f64 {
        self.ledger.rating(PlayerId(id as i64), POOL).value
    }

    /// How many of the hundred are rated above `value`.
    fn above(&self, value: f64) -> usize {
        (0..100).filter(|&id| self.rating(id) > value).count()
    }
}

fn finished(table: [Entrant; 4], winner: Winner) -> FinishedMatch {
    let seats = BySeat(table.map(|(occupant, _)| Some(occupant)));
    FinishedMatch { id: MatchId(0), at: 0, pool: POOL, seats, winner, abandoned: BySeat::default() }
}

#[test]
fn ratings_find_the_order_of_skill() {
    let figures = [0, 1, 2].map(|seed| {
        let club = Club::after_a_season(seed, 1500.0, 20);
        let misplaced = |id: usize| (99.0 - club.above(club.rating(id)) as f64 - id as f64).powi(2);
        let spearman = 1.0 - 6.0 * (0..100).map(misplaced).sum::<f64>() / (100.0 * 9999.0);
        let error = (0..100).map(|id| (club.rating(id) - club.skills[id]).abs()).sum::<f64>() / 100.0;
        assert!(spearman > 0.9 && error < 80.0);
        [spearman, error]
    });
    let range = |index: usize| {
        [f64::min, f64::max].map(|end| figures.iter().map(|it| it[index]).reduce(end).unwrap())
    };
    let ([worst, best], [least, most]) = (range(0), range(1));
    manual_says(format!(
        "Rank correlation {worst:.2} to {best:.2} over three seeds. The mean error is {least:.0} to {most:.0} points"
    ));
}

#[test]
fn computers_anchor_the_scale() {
    let [without, few, many] = [0, 20, 100].map(|computers| {
        let club = Club::after_a_season(3, 1700.0, computers);
        (0..100).map(|id| club.rating(id)).sum::<f64>() / 100.0
    });
    manual_says(format!(
        "{without:.0} with no computers, {few:.0} with one seat in six theirs, and {many:.0} with half"
    ));
    assert!(without < 1520.0 && few > without + 50.0 && (many - 1700.0).abs() < 60.0);
}

#[test]
fn a_thousand_matches_against_a_weak_computer_do_not_reach_the_top_tenth() {
    let mut club = Club::after_a_season(4, 1500.0, 20);
    // The second computer has a flaw that the player has found, and plays far below its rating.
    for (first_id, skill) in [(100, 1200.0), (200, 400.0)] {
        let mut best: f64 = 0.0;
        for id in first_id..first_id + 10 {
            let (partner, opponent) = (computer(1200.0, 1200.0), computer(1200.0, skill));
            for _ in 0..1000 {
                club.play([person(id, 1500.0), opponent.clone(), partner.clone(), opponent.clone()]);
            }
            best = best.max(club.rating(id));
        }
        manual_says(format!("ends at {best:.0}, below {} of the hundred", club.above(best)));
        assert!(club.above(best) >= 10);
    }
}

#[test]
fn winning_every_match_gains_a_bounded_amount() {
    let gain = |others: [Entrant; 3]| {
        let (mut ledger, mut others) = (Ledger::default(), others);
        let mut note = None;
        for _ in 0..1000 {
            others.rotate_left(1);
            let [left, partner, right] = others.clone();
            note = ledger.rate(&finished([person(0, 0.0), left, partner, right], Winner::NorthSouth))[0]
                .change
                .note;
        }
        assert_eq!(note, Some(RatingNote::Capped));
        (ledger.rating(PlayerId(0), POOL).value - 1500.0).round()
    };
    let among_friends = gain([1, 2, 3].map(|id| person(id, 0.0)));
    assert_eq!(among_friends, 450.0);
    manual_says(format!("one of them to {} at most", Rating::default().value + among_friends));
    assert_eq!(gain([(); 3].map(|()| computer(1400.0, 0.0))), 200.0);
}

#[test]
fn the_scale_is_elos() {
    // A side that is expected to win ten in eleven stands to lose ten times what it can gain.
    let mut table =
        BySeat([1900.0, 1500.0, 1900.0, 1500.0].map(|rating| WengLinRating::from((rating, 1e-3))));
    table[Seat::North].uncertainty = LEAST_UNCERTAINTY * 1.1;
    let [gain, loss] =
        [MatchOutcome::Won, MatchOutcome::Lost].map(|outcome| weng_lin(&table, Seat::North, outcome).0);
    assert!((-loss / gain - 10.0).abs() < 0.5, "{gain} {loss}");
}

#[test]
fn the_manual_gives_the_scale_and_the_limits() {
    let Rating { value, uncertainty: first, .. } = Rating::default();
    for (who, uncertainty) in [("Newcomers", first), ("Old hands", LEAST_UNCERTAINTY)] {
        let change = |lead: f64, outcome| {
            let table =
                BySeat([lead, 0.0, lead, 0.0].map(|lead| WengLinRating::from((value + lead, uncertainty))));
            weng_lin(&table, Seat::North, outcome).0
        };
        let odds = -change(400.0, MatchOutcome::Lost) / change(400.0, MatchOutcome::Won);
        manual_says(format!(
            "| {who} | {uncertainty} | {:.0} points | {odds:.1} to 1 |",
            change(0.0, MatchOutcome::Won)
        ));
    }
    manual_says(format!("A newcomer starts at {value}."));
    manual_says(format!("for its first {} matches", Rating::ESTABLISHED_AFTER));
    manual_says(format!("by at least {LEAST_CHANGE} point,"));
    manual_says(format!("At most {FORGIVEN_LOSSES} times in {} days", FORGIVENESS_PERIOD / DAY));
    manual_says(format!("their average plus {ABOVE_COMPUTERS} |"));
    manual_says(format!("more than {FROM_ONE_PERSON} points up"));
}

#[test]
fn a_draw_between_equals_still_shows() {
    let table = [0, 1, 2, 3].map(|id| person(id, 0.0));
    assert_eq!(Ledger::default().rate(&finished(table, Winner::Draw))[0].change.after, 1501.0);
}
