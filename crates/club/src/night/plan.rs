//! Seating a night's rounds by its format.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, BySide};

use super::{Event, Format, Night, Round, Score, Seating, Table};
use crate::{
    Entrant, Figure, MemberId,
    schedule::{self, Company, Movers},
};

impl From<MemberId> for Entrant {
    fn from(member: MemberId) -> Entrant {
        Entrant(member.0)
    }
}

impl From<Score> for BySide<Figure> {
    fn from(Score { ns, ew }: Score) -> BySide<Figure> {
        BySide([ns, ew].map(Figure::whole))
    }
}

fn as_scheduled(round: &Round) -> schedule::Round {
    let tables = round.tables.iter().filter_map(Table::members).map(|seats| BySeat(seats.map(Entrant::from)));
    // Playing with computers takes the place of a turn out.
    let with_computers =
        round.tables.iter().filter(|it| it.members().is_none()).flat_map(|it| it.seats).flatten();
    let mut out: Vec<_> = round.out.iter().copied().chain(with_computers).map(Entrant::from).collect();
    out.sort();
    schedule::Round { tables: tables.collect(), out }
}

/// The seats from `round` on, as far as they can be known: a drive's next round rests on the results before it.
fn plan(night: &Night, round: u32) -> Vec<schedule::Round> {
    let (terms, played) = (&night.terms, &night.rounds[..round as usize - 1]);
    let past: Vec<_> = played.iter().map(as_scheduled).collect();
    let present: Vec<_> = night.present.iter().copied().map(Entrant::from).collect();
    let remaining = |company| {
        schedule::remaining(
            company,
            &past,
            terms.rounds.max(round) as usize,
            night.secret.seed("schedule", &[]),
        )
    };
    let planned = match terms.format {
        Format::Mixer => remaining(Company::Mixer(&present)),
        Format::Pairs => remaining(Company::Pairs(present.as_chunks().0)),
        Format::Drive => {
            let tables =
                played.last().into_iter().flat_map(|last| &last.tables).filter(|it| it.members().is_some());
            // With no result, a table moves as after a tie.
            let won: Vec<_> =
                tables.map(|it| it.total(terms).unwrap_or(Score { ns: 0, ew: 0 }).into()).collect();
            let movers = if terms.losers_move { Movers::Losers } else { Movers::Winners };
            let mut rng = ChaCha8Rng::from_seed(night.secret.derive("drive", &[round]));
            schedule::drive(&past, &won, movers, &present, &mut rng).map(|next| vec![next])
        }
    };
    planned.expect("the company has been checked")
}

fn seating(night: &Night, round: u32, planned: &schedule::Round) -> (Vec<Seating>, Vec<MemberId>) {
    let member = |entrant: Entrant| MemberId(entrant.0);
    let mut tables: Vec<_> = planned.tables.iter().map(|seats| seats.0.map(member).map(Some)).collect();
    let mut out: Vec<_> = planned.out.iter().copied().map(member).collect();
    if night.terms.computers && !out.is_empty() {
        // The first two are partners, as a pair must be.
        let mut left = out.drain(..);
        let [north, south, east, west] = std::array::from_fn(|_| left.next());
        tables.push([north, east, south, west]);
    }
    let table = |(number, seats)| Seating { seats, venue: night.usual_venue(round, number, seats) };
    ((1..).zip(tables).map(table).collect(), out)
}

/// Seats those who are present, after the rounds before `round`.
pub(super) fn seat(night: &Night, round: u32) -> Event {
    let (tables, out) = seating(night, round, &plan(night, round)[0]);
    Event::Seated { round, tables, out }
}

/// The rounds not yet seated, as they will be if nobody comes or goes. A drive has none. It may take a second.
pub fn rounds_to_come(night: &Night) -> Vec<Round> {
    let next = night.rounds.len() as u32 + 1;
    if night.finished || night.terms.format == Format::Drive || next > night.terms.rounds {
        return Vec::new();
    }
    let round = |(number, planned)| {
        let (tables, out) = seating(night, number, &planned);
        let table = |(number, Seating { seats, venue })| Table { number, seats, venue, entries: Vec::new() };
        Round {
            number,
            tables: (1..).zip(tables).map(table).collect(),
            out,
            started_at: None,
            closed: false,
            screens_stopped: false,
        }
    };
    (next..).zip(plan(night, next)).map(round).collect()
}
