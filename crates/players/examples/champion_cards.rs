//! Four champions play seeded hands, with no clock or output, so that `benches/offline.js` can time the same work
//! natively and in a browser. The exit code is a digest of the cards.

use std::process::ExitCode;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use whist_players::{Budget, Champion, Strategy};
use whist_rules::{Match, Preset, Seat};

fn main() -> ExitCode {
    let (champion, mut rng, mut digest) = (Champion::new(Budget::FULL), ChaCha20Rng::seed_from_u64(1), 0u8);
    for preset in [Preset::Minnesota, Preset::Minnesota, Preset::Minnesota, Preset::Classic].repeat(2) {
        let mut game = Match::new(preset.into(), Seat::North);
        game.deal(game.shuffle(&mut rng)).unwrap();
        for seat in Seat::ALL {
            if let Some(view) = game.view(seat).filter(|view| view.is_to_bid()) {
                game.bid(seat, champion.bid(&view, 0)).unwrap();
            }
        }
        while let Some(seat) = game.to_play() {
            let card = champion.play(&game.view(seat).unwrap(), digest.into());
            digest =
                card.to_string().bytes().fold(digest, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte));
            game.play(seat, card).unwrap();
        }
    }
    digest.into()
}
