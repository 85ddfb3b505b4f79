//! Those who search never end a hand with a card that another equals on every layout and beats on some.
//! The benchmark `endings` checks many more.

mod oracle;

use whist_players::{Budget, CAST, Champion, Strategy, coach, protocol, review};
use whist_rules::{Card, CardSet, Move, View};

fn searchers() -> impl Iterator<Item = (&'static str, &'static dyn Strategy)> {
    CAST.iter().filter(|character| character.searches()).map(|character| (character.id, character.strategy()))
}

fn known_endings() -> impl Iterator<Item = (View, Card)> {
    include_str!("endings.jsonl").lines().map(|line| {
        let ending: serde_json::Value = serde_json::from_str(line).unwrap();
        let view = protocol::read_request(&ending["request"].to_string()).unwrap();
        (view, ending["right"].as_str().unwrap().parse().unwrap())
    })
}

#[test]
fn the_oracle_knows_the_right_card_from_the_wrong_ones() {
    for (view, right) in known_endings() {
        for card in view.legal_cards() {
            assert_eq!(oracle::never_worse_than(&view, card).contains(right), card != right, "{card}");
        }
    }
}

#[test]
fn players_hints_and_reviews_agree_on_the_known_endings() {
    for (view, right) in known_endings() {
        for seed in 0..8 {
            for (name, player) in searchers() {
                assert_eq!(player.play(&view, seed), right, "{name}");
            }
            assert_eq!(coach::hint(&view, seed).choice, Move::Play(right));
            assert_eq!(Champion::default().weigh_cards(&view, seed)[0].choice, right);
        }
        let review = review::judge_card(&view, right);
        assert_eq!((review.champion, review.verdict), (right, review::Verdict::Best));
    }
}

#[test]
fn no_outclassed_card_is_chosen_or_weighed_above_its_better() {
    // With no budget the play-outs say next to nothing, so this one rests on the count alone.
    const HASTY: Champion = Champion::new(Budget(0));
    let mut outclassed = 0;
    for number in 0..150 {
        let view = oracle::ending(2, number);
        let (estimates, request) = (HASTY.weigh_cards(&view, number), protocol::write_request(&view));
        let (mut earlier, mut unsound) = (CardSet::EMPTY, CardSet::EMPTY);
        for card in estimates.iter().map(|estimate| estimate.choice) {
            let better = oracle::never_worse_than(&view, card);
            assert!((better - earlier).is_empty(), "{card} is weighed above {better}: {request}");
            earlier.insert(card);
            if !better.is_empty() {
                unsound.insert(card);
            }
        }
        for (name, player) in searchers().chain([("hasty", &HASTY as _)]) {
            assert!(!unsound.contains(player.play(&view, number)), "{name}: {request}");
        }
        outclassed += unsound.len();
    }
    assert!(outclassed > 50, "only {outclassed} cards could have been wrong");
}
