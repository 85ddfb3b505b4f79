//! What holds of the whole cast. The benchmark `ratings` gives the full figures.

use whist_arena::{Arena, Entrant, Length, Partnership};
use whist_players::{CAST, Character, Instinct};
use whist_rules::{Play, Preset, Rules};

fn pair_of(character: &Character) -> Partnership<'static> {
    character.id.parse().unwrap()
}

#[test]
fn the_list_runs_from_weakest_to_strongest() {
    assert!(CAST.is_sorted_by(|below, above| below.rating < above.rating));
    assert!(CAST.is_sorted_by(|below, above| (below.level..=below.level + 1).contains(&above.level)));
}

/// The arena refuses an illegal choice, and a player who is not repeatable would not draw with itself.
#[test]
fn each_plays_legally_and_repeats_itself_in_every_game() {
    for character in &CAST[..CAST.len() - 1] {
        let length = if character.searches() { Length::Deals(1) } else { Length::Matches(10) };
        for preset in Preset::ALL {
            let report =
                Arena::new(preset.into(), length, 1).run(&pair_of(character), &pair_of(character)).unwrap();
            assert_eq!((report.tricks.mean, report.points.mean), (0.0, 0.0), "{} at {preset}", character.id);
        }
    }
}

#[test]
fn those_who_answer_at_once_beat_all_of_the_level_below() {
    for above in CAST.iter().filter(|character| !character.searches()) {
        for below in CAST.iter().filter(|character| character.level + 1 == above.level) {
            for rules in [Rules::default(), Preset::Classic.into()] {
                let report =
                    Arena::new(rules, Length::Deals(1000), 2).run(&pair_of(above), &pair_of(below)).unwrap();
                assert!(
                    report.points.ci95.unwrap()[0] > 0.0,
                    "{} against {}: {report:?}",
                    above.id,
                    below.id
                );
            }
        }
    }
}

#[test]
fn lumi_plays_low_better_than_otto() {
    let arena = Arena { play: Some(Play::Low), ..Arena::new(Rules::default(), Length::Deals(4_000), 4) };
    let report = arena.run(&"lumi".parse().unwrap(), &"otto".parse().unwrap()).unwrap();
    assert!(report.tricks.ci95.unwrap()[0] > 0.0, "{report:?}");
}

/// Every published figure rests on these two players.
#[test]
fn the_fixed_players_have_not_changed() {
    let arena = Arena::new(Rules::default(), Length::Deals(500), 3);
    let edge = |arena: Arena| {
        arena.run(&"baseline".parse().unwrap(), &"random".parse().unwrap()).unwrap().points.mean
    };
    assert_eq!([edge(arena), edge(Arena { rules: Preset::Classic.into(), ..arena })], [4.728, 2.108]);
}

#[test]
fn instinct_beats_the_baseline_in_every_game() {
    let instinct = Entrant::Inside { name: "instinct".into(), strategy: &Instinct };
    let instinct = Partnership([instinct.clone(), instinct]);
    for (preset, play) in
        [(Preset::Minnesota, Some(Play::High)), (Preset::Minnesota, Some(Play::Low)), (Preset::Classic, None)]
    {
        let arena = Arena { play, ..Arena::new(preset.into(), Length::Deals(1_000), 8) };
        let report = arena.run(&instinct, &"baseline".parse().unwrap());
        let edge = report.unwrap().tricks.mean;
        assert!(edge > 0.2, "{edge} in {preset} {play:?}");
    }
}
