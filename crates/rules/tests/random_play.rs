//! Seeded random matches under every preset, with random house rules.

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::*;

fn house_rules(preset: Preset, rng: &mut ChaCha8Rng) -> Rules {
    let mut spec = RulesSpec::from(Rules::from(preset));
    spec.reveal_from =
        spec.reveal_from.and([RevealFrom::Dealer, RevealFrom::DealersLeft].choose(rng).copied());
    spec.grand_lead = spec.grand_lead.and([GrandLead::Left, GrandLead::Right].choose(rng).copied());
    spec.grand_colour = spec.grand_colour.and([Colour::Black, Colour::Red].choose(rng).copied());
    spec.low_scoring = spec.low_scoring.and([LowScoring::Gain, LowScoring::Lose].choose(rng).copied());
    spec.set_points = spec.set_points.map(|_| rng.random_range(1..=2));
    spec.target = spec.target.map(|_| rng.random_range(1..=15));
    spec.hands = spec.hands.map(|_| rng.random_range(1..=5));
    if spec.target.is_some() && rng.random() {
        (spec.target, spec.hands) = (None, Some(rng.random_range(1..=5)));
    }
    spec.ties = spec.hands.and([Ties::PlayOn, Ties::Stand].choose(rng).copied());
    spec.set_scoring =
        spec.set_points.and([SetScoring::DefendersGain, SetScoring::GrandersLose].choose(rng).copied());
    spec.redeal = spec.set_points.and([Redeal::Never, Redeal::NoAceNoFace].choose(rng).copied());
    if preset == Preset::Rotating {
        let trumps = (0..rng.random_range(1..=10)).map(|_| Suit::ALL.get(rng.random_range(0..5)).copied());
        spec.trumps = Some(trumps.collect::<Vec<_>>().try_into().unwrap());
    }
    spec.try_into().unwrap()
}

/// Tries a wrong move, which must change nothing, and checks what each seat believes.
fn check(game: &mut Match, rng: &mut ChaCha8Rng) {
    let hand = *game.hand().unwrap();
    let (seat, card) = (*Seat::ALL.choose(rng).unwrap(), CardSet::PACK.choose(rng).unwrap());
    let view = hand.view(seat);
    if !view.legal_cards().contains(card) {
        assert!(game.play(seat, card).is_err());
    }
    if !view.legal_bids().contains(&Bid::Card(card)) {
        assert!(game.bid(seat, Bid::Card(card)).is_err());
    }
    assert_eq!(game.hand(), Some(&hand));
    for (other, &held) in hand.held().iter() {
        assert!((view.known()[other] - held).is_empty() && (view.ruled_out()[other] & held).is_empty());
    }
}

#[test]
fn random_matches_end_and_their_records_replay() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for preset in Preset::ALL.repeat(40) {
        let mut game = Match::new(house_rules(preset, rng), Cut::for_deal(rng).dealer);
        while !game.is_over() {
            game.deal(game.shuffle(rng)).unwrap();
            for seat in Seat::ALL.into_iter().filter(|_| Rules::from(preset).minnesota().is_some()) {
                check(&mut game, rng);
                let call = if rng.random_ratio(1, 4) { Call::Grand } else { Call::Low };
                game.bid(seat, game.view(seat).unwrap().plain_bid(call)).unwrap();
            }
            while let Some(seat) = game.to_play() {
                check(&mut game, rng);
                game.play(seat, game.view(seat).unwrap().legal_cards().choose(rng).unwrap()).unwrap();
            }
            let hand = game.hand().unwrap();
            assert_eq!(hand.public().plays.unwrap().played(), CardSet::PACK);
            assert_eq!(hand.outcome().unwrap().tricks.0.iter().sum::<u8>(), 13);
        }
        let written = serde_json::to_string(&Record::public(&game)).unwrap();
        assert_eq!(record::read(&written).next().unwrap().1.unwrap().replay().unwrap(), game);
    }
}

#[test]
fn later_options_are_written_only_where_the_first_release_could_not_play_the_game() {
    use serde_json::{Value, from_value, json};
    let written = |rules: Value| json!(from_value::<Rules>(rules).unwrap());
    let usual_twice = json!(["H", "S", "D", "C", null, "H", "S", "D", "C", null]);
    assert_eq!(
        written(json!({"preset": "rotating", "trumps": usual_twice})),
        json!({"preset": "rotating", "target": 7})
    );
    assert_eq!(
        written(json!({"preset": "classic", "ties": "play_on"})),
        json!({"preset": "classic", "hands": 4})
    );
    assert_eq!(
        written(json!({"preset": "minnesota", "set_scoring": "defenders_gain", "redeal": "never"})),
        json!({"preset": "minnesota", "reveal_from": "dealer", "grand_lead": "left", "grand_colour": "black",
            "set_points": 2, "low_scoring": "gain", "target": 13})
    );
    let new = json!({"preset": "rotating", "hands": 3, "ties": "stand", "trumps": [null, "C"]});
    assert_eq!(written(new.clone()), new);

    for (rules, cause) in [
        (json!({"preset": "minnesota", "ties": "stand"}), "`ties` needs `hands`"),
        (json!({"preset": "dakota", "hands": 4, "target": 11}), "not both"),
        (json!({"preset": "short", "hands": 4}), "`hands` is not an option of `short`"),
        (json!({"preset": "classic", "trumps": ["H"]}), "`trumps` is not an option of `classic`"),
        (json!({"preset": "classic", "redeal": "never"}), "`redeal` is not an option of `classic`"),
        (json!({"preset": "rotating", "trumps": []}), "from 1 to 10 suits or nulls, not 0"),
        (json!({"preset": "rotating", "trumps": vec!["H"; 11]}), "not 11"),
    ] {
        let refusal = from_value::<Rules>(rules).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn level_totals_after_the_last_hand_add_one_or_draw() {
    let contract = Contract { play: Play::High, grander: Some(Seat::North), trump: None, leader: Seat::East };
    let made = Outcome { contract, tricks: BySide([8, 5]), honours: BySide([0, 0]) };
    let before = Score { total: BySide([20, 22]), hands: 3, ..Score::default() };
    for preset in [Preset::Minnesota, Preset::Classic, Preset::Rotating] {
        let winner = |hands, ties| {
            let spec = RulesSpec { preset, hands: Some(hands), ties: Some(ties), ..RulesSpec::default() };
            before.after(&spec.try_into().unwrap(), &made).after.winner
        };
        assert_eq!(
            [winner(4, Ties::Stand), winner(4, Ties::PlayOn), winner(5, Ties::Stand)],
            [Some(Winner::Draw), None, None]
        );
    }
}

#[test]
fn a_hand_without_the_colour_lays_a_marker() {
    let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse().unwrap();
    let mut game = Match::new(Preset::Minnesota.into(), Seat::North);
    game.deal(Dealing { deal, turned: None }).unwrap();
    assert!(matches!(game.bid(Seat::North, Bid::Marker(Call::Grand)), Err(Illegal::MarkerUnneeded { .. })));
    for (seat, bid) in Seat::ALL.into_iter().zip(["low", "grand", "D2", "C2"]) {
        game.bid(seat, bid.parse().unwrap()).unwrap();
    }
    let view = game.view(Seat::South).unwrap();
    assert_eq!(view.plays().unwrap().contract().grander, Some(Seat::East));
    assert_eq!(view.public.shown.0.map(|bid| bid.is_some()), [true, true, false, false]);
    assert_eq!(view.ruled_out()[Seat::East], CardSet::PACK.in_colour(Colour::Black));
}

#[test]
fn the_cut_pairs_the_two_lowest_and_the_lowest_deals() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let (mut recuts, mut partners) = (0, BySeat([0; 4]));
    for _ in 0..3000 {
        let (cut, came_from) = Cut::for_partners(rng);
        let ace_low = |card: Card| if card.rank() == Rank::ACE { 0 } else { card.rank().index() + 1 };
        let drawn =
            |seat: Seat| cut.rounds.iter().filter_map(|round| round[seat].map(ace_low)).collect::<Vec<_>>();
        let [dealer, left, partner, right] = cut.dealer.clockwise().map(drawn);
        assert!(dealer < partner && partner < left && partner < right, "{cut:?}");
        assert_eq!(came_from[Seat::South], Seat::South);
        partners[came_from[Seat::North]] += 1;
        recuts += cut.rounds.len() - 1;
    }
    assert!(recuts > 100);
    assert!(
        [Seat::North, Seat::East, Seat::West].iter().all(|&seat| (900..1100).contains(&partners[seat])),
        "{partners:?}"
    );
}

/// Pearson's statistic for how often each card goes to each seat. A fair shuffle gives 156 ± 18.
fn unevenness(mut deal: impl FnMut() -> Deal) -> f64 {
    const DEALS: usize = 40_000;
    let mut counts = [[0.0; 4]; 64];
    for hands in (0..DEALS).map(|_| deal().hands()) {
        for (seat, hand) in hands.iter() {
            hand.into_iter().for_each(|card| counts[card.index()][seat.index()] += 1.0);
        }
    }
    let expected = DEALS as f64 / 4.0;
    CardSet::PACK
        .into_iter()
        .flat_map(|card| counts[card.index()])
        .map(|count: f64| (count - expected).powi(2) / expected)
        .sum()
}

#[test]
fn the_shuffle_passes_a_test_that_a_planted_bias_fails() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    assert!((90.0..230.0).contains(&unevenness(|| Deal::random(rng))));
    // The classic slip: each card is swapped with any card, not only with those that are left.
    let slipped = || {
        let mut pack: Vec<_> = CardSet::PACK.into_iter().collect();
        (0..52).for_each(|i| pack.swap(i, rng.random_range(0..52)));
        Deal::new(BySeat::from_fn(|seat| pack[13 * seat.index()..][..13].iter().copied().collect())).unwrap()
    };
    assert!(unevenness(slipped) > 230.0);
}

#[test]
fn the_bit_tricks_agree_with_plain_iteration() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for thinning in (0..6).cycle().take(20_000) {
        let cards = (0..thinning).fold(CardSet::PACK, |cards, _| cards & CardSet::from_bits(rng.random()));
        assert_eq!(cards.lowest(), cards.into_iter().min_by_key(|card| card.rank()));
        let nth = rng.clone().random_range(0..cards.len().max(1) as u32);
        assert_eq!(cards.choose(rng), cards.into_iter().nth(nth as usize));
    }
}
