use whist_rules::{Bid, View};

pub fn hint(view: &View, seed: u64) -> (Bid, String) {
    let player = whist_players::builtin("champion").expect("the champion is built in");
    let choice = if view.is_to_bid() { player.bid(view, seed) } else { Bid::Card(player.play(view, seed)) };
    (choice, "The champion would choose this.".into())
}
