//! The cast differ, and are as their descriptions say. The benchmark `variety` takes in the champion too.

mod survey;

use std::sync::LazyLock;

use survey::habits::HABITS;
use whist_players::{CAST, Character};
use whist_rules::{CardSet, View};

const SEED: u64 = 2;
const CHOICES: usize = 3_000;

static TURNS: LazyLock<Vec<View>> =
    LazyLock::new(|| survey::GAMES.map(|preset| survey::free_choices(preset, CHOICES, SEED)).concat());

/// Of all but the champion, who would take too long.
static ANSWERS: LazyLock<Vec<(&str, Vec<CardSet>)>> = LazyLock::new(|| {
    let ask = |one: &Character| TURNS.iter().map(|view| survey::choice(one.strategy(), view, SEED)).collect();
    CAST[..CAST.len() - 1].iter().map(|one| (one.id, ask(one))).collect()
});

#[test]
fn any_two_differ_in_thirteen_percent_of_free_choices_in_each_game() {
    for (index, (one, own)) in ANSWERS.iter().enumerate() {
        for (other, theirs) in &ANSWERS[..index] {
            for (own, theirs) in own.chunks(CHOICES).zip(theirs.chunks(CHOICES)) {
                let difference = survey::difference(own, theirs);
                assert!(difference >= 13.0, "{one} and {other} differ in {difference:.1}%");
            }
        }
    }
}

#[test]
fn each_has_its_habits() {
    for (habit, more, less) in [
        ("Leads a suit's lowest card", "pip", "tilda"),
        ("Plays a winner that older tricks made", "tilda", "pip"),
        ("Beats an opponent with the highest card", "bruno", "tilda"),
        ("Leads trumps from four in tricks 1 to 4", "magnus", "tilda"),
        ("Finesses", "magnus", "tilda"),
        ("Returns partner's suit", "tilda", "magnus"),
        ("Plays second hand low", "tilda", "magnus"),
        ("Plays third hand high", "tilda", "magnus"),
        ("Cashes a winner", "lumi", "saga"),
        ("Leads trumps from four in tricks 1 to 4", "otto", "saga"),
        ("Discards from the shortest suit", "otto", "saga"),
    ] {
        let habit = HABITS.iter().find(|each| each.name == habit).unwrap();
        let [often, seldom] = [more, less]
            .map(|id| habit.percentage(&TURNS, &ANSWERS.iter().find(|answers| answers.0 == id).unwrap().1));
        assert!(often > seldom + 5.0, "{}: {more} {often:.0}%, {less} {seldom:.0}%", habit.name);
    }
}

#[test]
fn magnus_is_quick_to_grand_and_lumi_slow() {
    let [magnus, otto, lumi] = ["magnus", "otto", "lumi"]
        .map(|id| survey::grands(whist_players::character(id).unwrap().strategy(), 2_000, SEED));
    assert!(magnus > otto + 5.0 && otto > lumi + 5.0, "{magnus}%, {otto}%, {lumi}%");
}
