//! A group's wins, for the evening and for all time.

use whist_rules::{BySeat, Seat, Winner};

use super::door::have_one_name;
use crate::{
    People, PlayerId, Stage, Table,
    log::{Event, GroupEvent, SideTally, Tally},
    protocol::{TallyInfo, TallyLine},
};

/// A longer gap between two matches begins a new evening.
pub const EVENING_GAP: i64 = 6 * 3_600_000;
/// Past this, the partnership that has played least is forgotten.
pub const MOST_SIDES: usize = 300;

/// What the step that ends a group's match must also say.
pub fn closing_event(before: &Table, after: &Table, at: i64) -> Option<Event> {
    let ends = before.stage() == Stage::Playing && after.stage() == Stage::Over;
    (ends && after.group.is_some()).then_some(GroupEvent::Tallied { at }.into())
}

impl Tally {
    pub(super) fn count(&mut self, players: BySeat<Option<PlayerId>>, winner: Winner, at: i64) {
        if at - self.last_at > EVENING_GAP {
            self.evening.clear();
        }
        (self.matches, self.last_at) = (self.matches + 1, at);
        for seat in [Seat::North, Seat::East] {
            let (a, b) = (players[seat], players[seat.partner()]);
            let Some(person) = a.max(b) else { continue };
            let side = SideTally {
                person,
                partner: a.min(b),
                played: 1,
                won: (winner.side() == Some(seat.side())).into(),
            };
            for sides in [&mut self.evening, &mut self.all_time] {
                add(sides, side);
                sides.sort_by_key(|side| std::cmp::Reverse(side.played));
                sides.truncate(MOST_SIDES);
            }
        }
    }

    pub(super) fn this_evening(&self, player: PlayerId) -> u32 {
        self.evening.iter().filter(|side| side.people().any(|id| id == player)).map(|side| side.played).sum()
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.evening.iter().chain(&self.all_time).flat_map(SideTally::people)
    }
}

impl SideTally {
    fn people(&self) -> impl Iterator<Item = PlayerId> + use<> {
        [self.person].into_iter().chain(self.partner)
    }
}

fn add(sides: &mut Vec<SideTally>, side: SideTally) {
    match sides.iter_mut().find(|known| (known.person, known.partner) == (side.person, side.partner)) {
        Some(known) => (known.played, known.won) = (known.played + side.played, known.won + side.won),
        None => sides.push(side),
    }
}

/// A guest is known by name, so one who comes back on another device stays one line.
pub fn info(sides: &[SideTally], people: &People) -> TallyInfo {
    let mut everyone: Vec<_> = sides.iter().flat_map(SideTally::people).collect();
    everyone.sort_unstable();
    everyone.dedup();
    let is_same = |a, b| people.player(a).zip(people.player(b)).is_some_and(|(a, b)| have_one_name(a, b));
    let firsts: Vec<_> = everyone
        .iter()
        .map(|&id| everyone.iter().copied().find(|&other| is_same(other, id)).unwrap_or(id))
        .collect();
    let first = |id| everyone.binary_search(&id).map_or(id, |index| firsts[index]);

    let (mut persons, mut pairs) = (Vec::new(), Vec::new());
    for side in sides {
        let (a, b) = (first(side.person), side.partner.map(first));
        side.people()
            .for_each(|id| add(&mut persons, SideTally { person: first(id), partner: None, ..*side }));
        if let Some(b) = b {
            add(&mut pairs, SideTally { person: a.min(b), partner: Some(a.max(b)), ..*side });
        }
    }
    let lines = |sides: Vec<SideTally>| {
        let line = |side: SideTally| {
            let mut names: Vec<_> = side.people().map(|id| people.name(id)).collect();
            names.sort();
            TallyLine { names, played: side.played, won: side.won }
        };
        let mut lines: Vec<_> = sides.into_iter().map(line).collect();
        lines.sort_by(|a, b| (b.won, a.played, &a.names).cmp(&(a.won, b.played, &b.names)));
        lines
    };
    TallyInfo { people: lines(persons), partnerships: lines(pairs) }
}

#[test]
fn an_evening_ends_with_a_gap_and_a_guest_is_one_line_on_any_device() {
    use crate::{Person, Player, Settings};

    let mut people = People::default();
    for (id, name) in (1..).zip(["Ann", "Bo", "Cy", "bo"]) {
        let (id, name, avatar, settings) = (PlayerId(id), name.into(), "pine".into(), Settings::default());
        let player = Player { id, name, avatar, settings, account: false, banned: false, deleted: false };
        people.learn(Person { player, relations: Vec::new() });
    }
    let seats = |ids: [i64; 4]| BySeat(ids.map(|id| (id > 0).then_some(PlayerId(id))));
    let mut tally = Tally::default();
    tally.count(seats([1, 3, 2, 0]), Winner::NorthSouth, 0);
    tally.count(seats([4, 0, 1, 0]), Winner::Draw, EVENING_GAP);
    tally.count(seats([1, 3, 0, 4]), Winner::EastWest, 2 * EVENING_GAP + 1);

    let words = |lines: Vec<TallyLine>| {
        lines
            .iter()
            .map(|line| format!("{} {}/{}", line.names.join("+"), line.won, line.played))
            .collect::<Vec<_>>()
    };
    let all_time = info(&tally.all_time, &people);
    assert_eq!(words(all_time.people), ["Bo 2/3", "Cy 1/2", "Ann 1/3"]);
    assert_eq!(words(all_time.partnerships), ["Bo+Cy 1/1", "Ann+Bo 1/2"]);
    assert_eq!(words(info(&tally.evening, &people).people), ["Cy 1/1", "bo 1/1", "Ann 0/1"]);
}
