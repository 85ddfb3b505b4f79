//! Tables whose log has reached its cap, with people who go on doing all that they can.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_rules::Seat;
use whist_table::{
    Table,
    log::{self, StoredStep},
    protocol::{Action, Setup},
    session::LONGEST_LOG,
};

use crate::{
    node::Store,
    world::{MOST_TURNS, World},
};

impl Store {
    /// Adds steps that change nothing, until only `room` are left below the cap.
    fn fill(&mut self, room: u32, at: i64) {
        let body = log::encode(&[]);
        self.log.extend((self.table.seq..LONGEST_LOG - room).map(|seq| StoredStep {
            seq,
            at,
            body: body.clone(),
        }));
        self.table = Table::from_log(self.table.id, &self.log).unwrap();
    }
}

impl World {
    /// The log fills before the match or in it. Says whether the match was played to its end.
    pub fn run_to_the_cap(seed: u64) -> bool {
        let mut world = World::new(ChaCha8Rng::seed_from_u64(seed));
        world.troubled = false;
        (0..seed % 3 * 10).for_each(|_| world.turn());
        world.store.fill(seed as u32 % 5, world.time.wall);
        (0..world.nodes.len()).for_each(|node| world.restart(node));
        let moves_at_cap = world.store.table.moves;
        // One person goes for good, and must not be waited for.
        if world.store.table.game.is_some() && world.store.table.people().count() > 1 {
            world.drop_line(0);
            world.pages[0].player = None;
        }
        for turn in 0.. {
            assert!(turn < MOST_TURNS, "the match does not end: {:?}", world.store.table);
            if turn % 10 == 0 && turn < 200 {
                let page = world.rng.random_range(0..world.pages.len());
                world.churn(page);
            }
            // Time passes even while someone keeps asking for a seat that they cannot have.
            if world.store.table.game.is_none() {
                world.wait(500);
            }
            world.check_growth(moves_at_cap);
            if world.store.table.has_ended() {
                break;
            }
            world.turn();
        }
        world.is_over()
    }

    /// Everything that changes a table without playing a card, many times over.
    fn churn(&mut self, page: usize) {
        let mut setup = Setup::from(self.store.table.terms);
        for seat in Seat::ALL.repeat(5) {
            setup.clock = Some(if setup.clock == Some(60) { 90 } else { 60 });
            for action in [
                Action::Configure { setup },
                Action::Swap { a: seat, b: Seat::North },
                Action::Sit { seat: Some(seat) },
                Action::Cover { seat },
                Action::TakeBack,
                Action::Hint,
            ] {
                self.send(page, action);
            }
            if self.store.table.game.is_some() {
                self.send(page, Action::Leave);
                self.send(page, Action::Resume);
            }
            self.drop_line(page);
            self.open_tab(page);
        }
    }

    /// For each bid and card there may be a computer taking over and handing back. Besides, each seat has a
    /// few steps of its own: connecting, leaving, a hint, and being ready.
    fn check_growth(&self, moves_at_cap: u32) {
        let table = &self.store.table;
        let allowed = 3 * (table.moves - moves_at_cap) + 16 * (table.notes.len() as u32 + 1);
        assert!(table.seq <= LONGEST_LOG + allowed, "{} steps past the cap", table.seq - LONGEST_LOG);
    }
}
