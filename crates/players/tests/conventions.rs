//! Runs the positions in `conventions.txt` past each player who claims to keep the conventions.

use whist_players::{CAST, protocol, stand_in};
use whist_rules::{BySeat, Card, CardSet, Contract, Play, Plays, Preset, PublicHand, Score, Seat, View};

fn cards(text: &str) -> impl Iterator<Item = Card> {
    text.split_whitespace().map(|card| card.parse().unwrap())
}

fn position(game: &str, dealt: CardSet, so_far: &str) -> View {
    let (dealer, trump) = (Seat::West, game.strip_prefix("trumps ").map(|suit| suit.parse().unwrap()));
    let play = if game == "low" { Play::Low } else { Play::High };
    let grander = (game == "high").then_some(dealer);
    let mut plays = Plays::new(Contract { play, grander, trump, leader: Seat::North });
    cards(so_far).for_each(|card| plays.push(card));
    let view = View {
        rules: if trump.is_some() { Preset::Rotating } else { Preset::Minnesota }.into(),
        score: Score::default(),
        seat: plays.to_play().unwrap(),
        hand: dealt - plays.played(),
        bid: None,
        public: PublicHand {
            dealer,
            laid: BySeat([true; 4]),
            shown: BySeat::default(),
            turned: None,
            plays: Some(plays),
        },
    };
    protocol::read_request(&protocol::write_request(&view)).unwrap_or_else(|error| panic!("{dealt}: {error}"))
}

#[test]
fn good_partners_play_the_expected_card() {
    let keepers = CAST.iter().filter(|character| character.level >= 3 || character.id == "tilda");
    let players: Vec<_> = keepers
        .map(|character| (character.id, character.strategy()))
        .chain([("stand-in", stand_in())])
        .collect();
    let (mut game, mut failures) = ("", Vec::new());
    for line in
        include_str!("conventions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let [expected, dealt, so_far, accepted] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            game = line.strip_prefix('[').and_then(|heading| heading.strip_suffix(']')).expect(line);
            continue;
        };
        let view = position(game, dealt.parse().unwrap(), so_far);
        for (name, player) in &players {
            let wrong = (0..8)
                .map(|seed| player.play(&view, seed))
                .find(|&card| cards(accepted).all(|fine| fine != card));
            failures.extend(
                wrong.map(|card| format!("{name}, {game}: {expected} ({dealt}): {card}, not {accepted}")),
            );
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
