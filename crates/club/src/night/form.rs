//! A form of results: which of its lines say something new, and which of those can be taken.

use whist_table::{Cause, Refusal};

use super::{Event, Night, Score, Source, Table, Terms, enter};

/// So that one card cannot fill the night's log.
const MOST_RIVAL_ENTRIES: usize = 6;

/// One result as it was typed.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub table: u32,
    pub deal: Option<u32>,
    /// The table's [`Table::stamp`] when the form was drawn.
    pub stamp: &'a str,
    pub figures: [&'a str; 2],
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub table: u32,
    pub deal: Option<u32>,
    pub refusal: Refusal,
}

impl Table {
    /// Changes with the seats and with every entry.
    pub fn stamp(&self) -> String {
        format!("{}:{}", self.entries.len(), self.seating())
    }

    fn seating(&self) -> String {
        self.seats.map(|seat| seat.map(|id| id.to_string()).unwrap_or_default()).join(".")
    }

    /// What a form's line begins with.
    pub fn agreed(&self, deal: Option<u32>) -> Option<Score> {
        self.result(deal).filter(|_| !self.is_disputed(deal))
    }
}

/// A line with a fault holds up none of the others.
pub fn enter_lines(night: &Night, round: u32, lines: &[Line], by: Source) -> (Vec<Event>, Vec<Fault>) {
    let (mut events, mut faults) = (Vec::new(), Vec::new());
    for &line in lines {
        match enter_line(night, round, line, by) {
            Ok(event) => events.extend(event),
            Err(refusal) => faults.push(Fault { table: line.table, deal: line.deal, refusal }),
        }
    }
    (events, faults)
}

fn enter_line(night: &Night, round: u32, line: Line, by: Source) -> Result<Option<Event>, Refusal> {
    let (table, deal, score) =
        (night.table(round, line.table)?, line.deal, read(&night.terms, line.figures)?);
    let (seen, seating) = line.stamp.split_once(':').unwrap_or_default();
    let (before, since) = seen
        .parse()
        .ok()
        .and_then(|seen| table.entries.split_at_checked(seen))
        .unwrap_or((&[], &table.entries));
    if score == (Table { entries: before.to_vec(), ..table.clone() }).agreed(deal) {
        return Ok(None);
    }
    if seating != table.seating() {
        return Err(Cause::Late
            .because("The seats changed while this page was open. Check the names, and send it again."));
    }
    let event = enter(night, round, line.table, deal, score, by)?;
    let unseen = since.iter().rfind(|entry| entry.deal == deal).and_then(|entry| entry.score);
    match unseen {
        _ if event.is_none() => Ok(None),
        Some(Score { ns, ew }) if by.is_organiser() => Err(Cause::Late.because(format!(
            "While this page was open, {ns} and {ew} was entered here. Save again to use your figures instead."
        ))),
        _ if !by.is_organiser() && table.live_entries(deal).count() >= MOST_RIVAL_ENTRIES => {
            Err(Cause::TooMany.because("This table has sent too many results. Please see the organiser."))
        }
        _ => Ok(event),
    }
}

fn read(terms: &Terms, figures: [&str; 2]) -> Result<Option<Score>, Refusal> {
    let [ns, ew] = figures.map(|text| {
        let text = text.trim().replace(['−', '–'], "-");
        let not_one = |_| Cause::Malformed.because("Please give whole numbers.");
        (!text.is_empty()).then(|| text.parse::<i32>().map_err(not_one)).transpose()
    });
    let rest =
        |of| terms.rest_of(of).ok_or_else(|| Cause::Illegal.because("Please give both sides’ figures."));
    Ok(match (ns?, ew?) {
        (None, None) => None,
        (Some(ns), None) => Some(Score { ns, ew: rest(ns)? }),
        (None, Some(ew)) => Some(Score { ns: rest(ew)?, ew }),
        (Some(ns), Some(ew)) => Some(Score { ns, ew }),
    })
}
