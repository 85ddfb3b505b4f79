//! Counts partners, opponents and turns out.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_club::{
    Entrant, Figure,
    schedule::{self, Company, Movers, PlanError, Round},
};
use whist_rules::{BySeat, BySide, Seat};

fn company(players: usize) -> Vec<Entrant> {
    (0..players as u32).map(Entrant).collect()
}

fn rng(seed: usize) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed as u64)
}

/// How often each two players who meet sit `steps` seats apart: 2 for partners, 1 for opponents.
fn meetings(rounds: &[Round], steps: usize) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    for table in rounds.iter().flat_map(|round| &round.tables) {
        for &seat in &Seat::ALL[..4 / steps] {
            let (a, b) = (table[seat], table[seat.after(steps)]);
            *counts.entry((a.min(b), a.max(b))).or_default() += 1;
        }
    }
    counts.into_values().collect()
}

fn most(rounds: &[Round], steps: usize) -> usize {
    meetings(rounds, steps).into_iter().max().unwrap()
}

/// Everyone present has one place, no table is lacking, and those who sit out have sat out least.
fn assert_valid(past: &[Round], round: &Round, present: &[Entrant]) {
    let (mut placed, mut present): (Vec<_>, _) =
        (round.seated().chain(round.out.clone()).collect(), present.to_vec());
    placed.sort();
    present.sort();
    assert_eq!((placed, round.tables.len()), (present.clone(), present.len() / 4));
    let turns = |entrant| past.iter().filter(|round| round.out.contains(&entrant)).count();
    assert!(
        round.out.iter().copied().map(turns).max() <= round.seated().map(turns).min(),
        "{past:?} {round:?}"
    );
}

/// In a fixed company, this keeps turns out within one of each other after every round.
fn assert_all_valid(rounds: &[Round], present: &[Entrant]) {
    (0..rounds.len()).for_each(|played| assert_valid(&rounds[..played], &rounds[played], present));
}

#[test]
fn a_full_mixer_has_everyone_partner_once_and_oppose_twice() {
    for players in 4..=60 {
        assert_eq!(schedule::full_mixer(players).is_some(), players <= 32 && players % 4 < 2);
        let Some(full) = schedule::full_mixer(players) else { continue };
        let rounds = schedule::mixer(&[], &company(players), 2 * full, &mut rng(players)).unwrap();
        assert_all_valid(&rounds, &company(players));
        let couples = players * (players - 1) / 2;
        for once in rounds.chunks(full) {
            assert_eq!(
                (meetings(once, 2), meetings(once, 1)),
                (vec![1; couples], vec![2; couples]),
                "{players}"
            );
        }
    }
}

#[test]
fn any_mixer_keeps_its_bounds_for_half_as_many_rounds_as_players() {
    let small = (0..20).flat_map(|seed| [(6, seed), (7, seed), (10, seed)]);
    for (players, seed) in (4..=60).chain([99, 198, 199, 200]).map(|players| (players, 99)).chain(small) {
        let rounds = schedule::mixer(&[], &company(players), (players / 2).min(24), &mut rng(seed)).unwrap();
        assert_eq!(rounds.len(), schedule::fair_mixer(players));
        assert_all_valid(&rounds, &company(players));
        assert!(most(&rounds, 2) == 1 && most(&rounds, 1) <= 3, "{players} players, seed {seed}");
    }
}

#[test]
fn a_short_mixer_with_room_repeats_nobody() {
    let rounds = schedule::mixer(&[], &company(22), 6, &mut rng(1)).unwrap();
    assert_eq!((most(&rounds, 2), most(&rounds, 1)), (1, 1));
}

#[test]
fn every_pair_meets_every_other_once() {
    for count in (2..=30).chain([99, 100]) {
        let present = company(2 * count);
        let rounds =
            schedule::pairs(&[], present.as_chunks().0, schedule::full_pairs(count), &mut rng(count))
                .unwrap();
        assert_all_valid(&rounds, &present);
        assert_eq!(meetings(&rounds, 2), vec![count - 1; count]);
        assert_eq!(meetings(&rounds, 1), vec![1; 2 * count * (count - 1)]);
    }
}

fn results(round: Option<&Round>, rng: &mut ChaCha8Rng) -> Vec<BySide<Figure>> {
    let won = |_| BySide([rng.random_range(0..3), 1].map(Figure::whole));
    round.iter().flat_map(|round| &round.tables).map(won).collect()
}

#[test]
fn a_drive_shares_the_turns_out_and_changes_every_partner() {
    for players in 4..=60 {
        let (mut rounds, rng) = (Vec::new(), &mut rng(players));
        for _ in 0..20 {
            let won = results(rounds.last(), rng);
            rounds.push(schedule::drive(&rounds, &won, Movers::Winners, &company(players), rng).unwrap());
        }
        assert_all_valid(&rounds, &company(players));
        assert!(rounds.windows(2).all(|two| most(two, 2) == 1), "{players}");
    }
}

#[test]
fn in_a_drive_one_mover_goes_up_and_one_down_to_partner_those_who_stayed() {
    let tables = |tables: [[u32; 4]; 3]| tables.map(|table| BySeat(table.map(Entrant))).to_vec();
    let past = [Round { tables: tables([[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]), out: vec![] }];
    let won = [[28, 24], [20, 32], [26, 26]].map(|won| BySide(won.map(Figure::whole)));
    let next = |movers| schedule::drive(&past, &won, movers, &company(12), &mut rng(0)).unwrap().tables;
    assert_eq!(next(Movers::Winners), tables([[7, 1, 3, 8], [4, 6, 0, 10], [2, 9, 11, 5]]));
    assert_eq!(next(Movers::Losers), tables([[0, 2, 8, 6], [10, 5, 7, 1], [3, 9, 11, 4]]));

    // A latecomer takes the place of whoever sits out, and nobody else is disturbed.
    let round = schedule::drive(&past, &won, Movers::Winners, &company(13), &mut rng(0)).unwrap();
    let replaced = |entrant| if round.out == [entrant] { Entrant(12) } else { entrant };
    assert_ne!(round.out, [Entrant(12)]);
    assert_eq!(
        round.tables,
        next(Movers::Winners).into_iter().map(|table| table.map(replaced)).collect::<Vec<_>>()
    );
}

#[test]
fn arrivals_and_departures_leave_every_round_valid() {
    for (players, format) in
        (4..=60).flat_map(|players| ["drive", "mixer", "pairs"].map(|format| (players, format)))
    {
        let rng = &mut rng(players);
        let everyone = company(players / 2 * 2 + 6);
        let units: Vec<_> = everyone.chunks(if format == "pairs" { 2 } else { 1 }).collect();
        let mut is_here: Vec<_> = units.iter().map(|unit| (unit[0].0 as usize) < players).collect();
        let mut past = Vec::new();
        for left in (1..=5).rev() {
            let here = |is_here: &[bool]| -> Vec<_> {
                units
                    .iter()
                    .zip(is_here)
                    .filter(|(_, is_here)| **is_here)
                    .flat_map(|(unit, _)| unit.to_vec())
                    .collect()
            };
            let present = here(&is_here);
            let plan = match format {
                "mixer" => schedule::mixer(&past, &present, left, rng),
                "pairs" => schedule::pairs(&past, present.as_chunks().0, left, rng),
                _ => schedule::drive(&past, &results(past.last(), rng), Movers::Losers, &present, rng)
                    .map(|round| vec![round]),
            };
            let played = past.len();
            for round in plan.unwrap() {
                assert_valid(&past, &round, &present);
                past.push(round);
            }
            past.truncate(played + 1);
            for _ in 0..3 {
                let unit = rng.random_range(0..units.len());
                is_here[unit] = !is_here[unit] || here(&is_here).len() < 4 + units[0].len();
            }
        }
        match format {
            "mixer" if players >= 14 => assert!(most(&past, 2) == 1 && most(&past, 1) <= 2, "{players}"),
            "pairs" => {
                let mut tables = past.iter().flat_map(|round| &round.tables);
                assert!(tables.all(|BySeat([n, e, s, w])| n.0 ^ s.0 == 1 && e.0 ^ w.0 == 1));
                assert!(players < 24 || most(&past, 1) == 1, "{players}");
            }
            _ => {}
        }
    }
}

#[test]
fn asking_before_each_round_follows_one_schedule_until_the_company_changes() {
    let everyone = company(16);
    for in_pairs in [false, true] {
        let remaining = |players: usize, past: &[Round]| {
            let mut present = everyone[..players].to_vec();
            present.rotate_left(2 * past.len() % players);
            let company =
                if in_pairs { Company::Pairs(present.as_chunks().0) } else { Company::Mixer(&present) };
            schedule::remaining(company, past, 7, 1).unwrap()
        };
        for players in [8, 14] {
            let mut night = remaining(players, &[]);
            (0..=7).for_each(|played| assert_eq!(remaining(players, &night[..played]), night[played..]));

            let afresh = remaining(16, &night[..3]);
            night.splice(3.., afresh);
            assert_valid(&night[..3], &night[3], &everyone);
            (3..=7).for_each(|played| assert_eq!(remaining(16, &night[..played]), night[played..]));

            night[3].tables.reverse();
            assert_eq!(remaining(16, &night[..4]).len(), 3);
        }
    }
}

#[test]
fn a_company_that_cannot_be_seated_is_refused() {
    let plan = |present: &[Entrant], rounds| schedule::mixer(&[], present, rounds, &mut rng(0)).unwrap_err();
    assert_eq!(plan(&company(3), 1), PlanError::TooFewPlayers(3));
    assert_eq!(plan(&company(201), 1), PlanError::TooManyPlayers);
    assert_eq!(plan(&company(8), 201), PlanError::TooManyRounds);
    assert_eq!(plan(&[1, 2, 3, 2].map(Entrant), 1), PlanError::ListedTwice(Entrant(2)));
    let past = schedule::mixer(&[], &company(8), 1, &mut rng(0)).unwrap();
    assert_eq!(
        schedule::drive(&past, &[], Movers::Winners, &company(8), &mut rng(0)),
        Err(PlanError::ResultsMissing)
    );
}
