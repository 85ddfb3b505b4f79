//! Killing the server under load.

use tokio::task::block_in_place;

use crate::{Club, soak::Soak};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn sixty_kills_lose_no_move_and_rate_each_match_once() {
    let mut club = Club::new().await;
    let soak = Soak::start(&club.server.url, &club.store, 8).await;
    for _ in 0..60 {
        soak.moves(rand::random_range(10..150)).await;
        block_in_place(|| club.server.restart());
    }
    soak.audit(&club.server.url, &club.store).await;
}
