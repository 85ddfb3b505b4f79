//! A night as a result sheet, and a sheet as a night or as corrections to one.

use std::collections::{BTreeMap, BTreeSet};

use whist_table::{Cause, Name, PlayerId, Refusal};

use super::{Counts, Event, Night, Round, Score, Seating, Source, Terms, Venue, results::results};
use crate::{
    Club, Entrant, MemberId, NightId, Secret, Sheet, TableResult,
    limits::{MOST_HANDS, MOST_PLAYERS, MOST_ROUNDS},
    log::{Fold, illegal},
};

pub fn write(club: &Club, night: &Night) -> String {
    let names = club.members.iter().map(|member| member.name.clone()).collect();
    Sheet { names, results: results(club, night) }.write()
}

fn names(sheet: &Sheet) -> Result<Vec<Name>, Refusal> {
    let unusable = |text, error| Cause::Malformed.because(format!("“{text}” cannot be used. {error}"));
    sheet.names.iter().map(|text| Name::parse(text).map_err(|error| unusable(text, error))).collect()
}

/// Those in a sheet who must become members before it is brought in.
pub fn newcomers(club: &Club, sheet: &Sheet) -> Result<Vec<Name>, Refusal> {
    Ok(names(sheet)?.into_iter().filter(|name| club.named(name).is_none()).collect())
}

/// How many hands a sheet's rounds seem to have had.
pub fn hands(sheet: &Sheet, counts: Counts, duplicate: bool) -> u32 {
    let by_round = rounds(sheet);
    let hands = match counts {
        _ if duplicate => {
            by_round.values().map(|rows| labels(rows, |row| row.deal.as_deref()).len() as i64).max()
        }
        Counts::Tricks => sheet
            .results
            .tables
            .iter()
            .map(|row| row.won.0.map(|it| it.hundredths()).iter().sum::<i64>() / 1300)
            .max(),
        Counts::Points => None,
    };
    hands.unwrap_or(4).clamp(1, MOST_HANDS.into()) as u32
}

/// The first step of a finished night.
pub fn open(
    club: &Club,
    id: NightId,
    secret: Secret,
    terms: Terms,
    sheet: &Sheet,
    by: PlayerId,
) -> Result<Vec<Event>, Refusal> {
    let rounds = rounds(sheet);
    let terms = Terms { rounds: rounds.len() as u32, ..terms }.checked()?;
    let mut events = vec![Event::Opened { id, club: club.id, secret, terms }, Event::Finished];
    let night = Night::first_step(events.clone(), 0).expect("it begins with the opening");
    let reader = Reader::new(club, &night, sheet, by)?;
    for (number, (&in_sheet, rows)) in (1..).zip(&rounds) {
        events.extend(reader.round(number, in_sheet, rows)?);
    }
    let night = Night::first_step(events.clone(), 0).expect("what was decided can follow");
    events
        .push(Event::Present { members: night.rounds.last().into_iter().flat_map(Round::members).collect() });
    Ok(events)
}

/// Whatever the sheet says differently. Results that it leaves out stay as they are.
pub fn correct(club: &Club, night: &Night, sheet: &Sheet, by: PlayerId) -> Result<Vec<Event>, Refusal> {
    // Most often a spreadsheet has spoilt a letter, and a stranger would take a member's results.
    if let Some(name) = newcomers(club, sheet)?.first() {
        return illegal(format!(
            "“{}” is not a member of this club. Correct the name in the sheet, or first add them under Manage the club.",
            name.as_str()
        ));
    }
    let (reader, mut events, mut seated) =
        (Reader::new(club, night, sheet, by)?, Vec::new(), night.rounds.len() as u32);
    for (number, rows) in rounds(sheet) {
        if night.finished && number == seated + 1 && number <= MOST_ROUNDS {
            seated += 1;
        } else if !(1..=seated).contains(&number) {
            return illegal(format!("The sheet has a round {number}, which this night has not."));
        }
        events.extend(reader.round(number, number, &rows)?);
    }
    if seated > night.terms.rounds {
        events.push(Event::Changed { terms: Terms { rounds: seated, ..night.terms.clone() } });
    }
    if events.is_empty() {
        return Err(
            Cause::Repeated.because("The sheet agrees with this night, so there is nothing to change.")
        );
    }
    Ok(events)
}

fn rounds(sheet: &Sheet) -> BTreeMap<u32, Vec<&TableResult>> {
    let mut rounds = BTreeMap::<_, Vec<_>>::new();
    sheet.results.tables.iter().for_each(|row| rounds.entry(row.round).or_default().push(row));
    rounds
}

/// Each once, with numbers in their order and then names.
fn labels<'a>(rows: &[&'a TableResult], label: impl Fn(&'a TableResult) -> Option<&'a str>) -> Vec<&'a str> {
    let sortable = |label: &'a str| (label.parse().unwrap_or(u32::MAX), label);
    let sorted: BTreeSet<_> = rows.iter().filter_map(|row| label(row)).map(sortable).collect();
    sorted.into_iter().map(|(_, label)| label).collect()
}

/// Labels keep their own numbers if all are from 1 to `most`, and are otherwise counted off.
fn numbered(labels: Vec<&str>, most: usize) -> BTreeMap<&str, u32> {
    let own =
        |label: &str| label.parse().ok().filter(|&number: &u32| (1..=most).contains(&(number as usize)));
    let kept: Option<_> = labels.iter().map(|&label| Some((label, own(label)?))).collect();
    kept.unwrap_or_else(|| labels.into_iter().zip(1..).collect())
}

struct Reader<'a> {
    club: &'a Club,
    night: &'a Night,
    sheet: &'a Sheet,
    /// For each of the sheet's names.
    members: Vec<MemberId>,
    by: Source,
}

impl<'a> Reader<'a> {
    fn new(club: &'a Club, night: &'a Night, sheet: &'a Sheet, by: PlayerId) -> Result<Reader<'a>, Refusal> {
        let member = |name| club.named(name).map(|it| night.knows_as(club, it.id));
        let names = names(sheet)?;
        let members: Option<_> = names.iter().map(member).collect();
        let members = members
            .ok_or_else(|| Cause::Late.because("A member has just been renamed. Please try again."))?;
        Ok(Reader { club, night, sheet, members, by: Source::Sheet(by) })
    }

    fn member(&self, entrant: Entrant) -> MemberId {
        self.members[entrant.0 as usize]
    }

    fn round(&self, round: u32, in_sheet: u32, rows: &[&TableResult]) -> Result<Vec<Event>, Refusal> {
        let (terms, old) = (&self.night.terms, self.night.round(round).ok());
        let tables = numbered(labels(rows, |row| Some(&row.table)), old.map_or(0, |old| old.tables.len()));
        let deals = numbered(labels(rows, |row| row.deal.as_deref()), terms.hands() as usize);
        let (mut seats, mut scores) = (BTreeMap::new(), BTreeMap::new());
        for row in rows {
            let fault = |fault: &str| {
                Cause::Illegal.because(format!("Round {in_sheet}, table {}: {fault}", row.table))
            };
            let (table, players) = (
                tables[&*row.table],
                row.seats.0.map(|it| (it != Entrant::COMPUTER).then(|| self.member(it))),
            );
            if *seats.entry(table).or_insert(players) != players {
                return Err(fault("the same four must keep their seats for the whole round."));
            }
            let deal = row.deal.as_deref().filter(|_| terms.duplicate).map(|deal| deals[deal]);
            if !terms.deals().contains(&deal) {
                return Err(fault(&format!("there are more deals than the round’s {}.", terms.hands())));
            }
            let [ns, ew] = row.won.0.map(|won| won.hundredths());
            if ns % 100 != 0 || ew % 100 != 0 {
                return Err(fault("a night’s results are whole numbers."));
            }
            let sum = scores.entry((table, deal)).or_insert(Score { ns: 0, ew: 0 });
            *sum = Score { ns: sum.ns + (ns / 100) as i32, ew: sum.ew + (ew / 100) as i32 };
        }

        let mut events: Vec<_> = self.seating(round, in_sheet, seats)?.into_iter().collect();
        for ((table, deal), score) in scores {
            let known = old.and_then(|old| old.table(table));
            if known.is_some_and(|known| known.result(deal) == Some(score)) {
                continue;
            }
            let placed = |it: Refusal| it.cause.because(format!("Round {round}, table {table}: {it}"));
            known.filter(|_| !terms.imported).map_or(Ok(()), |_| terms.check_score(score).map_err(placed))?;
            events.push(Event::Entered { round, table, deal, score: Some(score), by: self.by });
        }
        events.extend(old.is_none().then_some(Event::Closed { round }));
        Ok(events)
    }

    /// `None` if the round is seated like that already.
    fn seating(
        &self,
        round: u32,
        in_sheet: u32,
        seats: BTreeMap<u32, [Option<MemberId>; 4]>,
    ) -> Result<Option<Event>, Refusal> {
        let old = self.night.round(round).ok();
        let before: Vec<_> = old
            .into_iter()
            .flat_map(|old| &old.tables)
            .map(|it| Seating { seats: it.seats, venue: it.venue })
            .collect();
        let mut tables = before.clone();
        for (number, seats) in seats {
            match tables.get_mut(number as usize - 1) {
                Some(table) => table.seats = seats,
                None => tables.push(Seating { seats, venue: Venue::Hall }),
            }
        }
        let out = self.sheet.results.out.iter().filter(|it| it.0 == in_sheet);
        let out: Vec<_> = out.map(|it| self.member(it.1)).collect();
        if old
            .is_some_and(|old| tables == before && BTreeSet::from_iter(&old.out) == BTreeSet::from_iter(&out))
        {
            return Ok(None);
        }
        if old.is_some_and(|old| !old.closed) {
            return illegal(format!("Round {round} is still open, and the sheet seats it differently."));
        }
        let mut seen = BTreeSet::new();
        let mut everyone = tables.iter().flat_map(|table| table.seats).flatten().chain(out.iter().copied());
        if let Some(twice) = everyone.find(|&member| !seen.insert(member)) {
            return illegal(format!(
                "{} would be in two places in round {in_sheet}.",
                self.club.name_of(twice)
            ));
        }
        if seen.len() > MOST_PLAYERS {
            return illegal(format!(
                "A night can have at most {MOST_PLAYERS} players, and round {in_sheet} has more."
            ));
        }
        Ok(Some(Event::Seated { round, tables, out }))
    }
}
