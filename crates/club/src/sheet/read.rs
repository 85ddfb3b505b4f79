//! A sheet as spreadsheets really save it.

use std::collections::{BTreeMap, btree_map::Entry};

use csv::StringRecord;
use whist_rules::{BySeat, BySide, Seat, Side};

use super::{
    COMPUTER, LAST_ROUND, MOST_MEGABYTES, MOST_NAMES, OUT, Sheet, SheetError,
    header::{self, Columns},
};
use crate::{BadResult, Entrant, Figure, LONGEST_NAME, Scoring, TableResult, name, name_key};

/// A row has at least this many delimiters.
const ROW_DELIMITERS: usize = 7;

impl Sheet {
    /// Pass a file's bytes through [`whist_rules::text::decode`] first.
    pub fn read(text: &str, scoring: Scoring) -> Result<Sheet, SheetError> {
        if text.len() as u64 > MOST_MEGABYTES << 20 {
            return Err(SheetError::TooLarge);
        }
        // Excel's and LibreOffice's own files are ZIP archives.
        if text.starts_with("PK\u{3}\u{4}") {
            return Err(SheetError::Workbook);
        }
        let (start, delimiter) = header::find(text).ok_or(SheetError::NoHeader)?;
        let mut csv = csv::ReaderBuilder::new();
        csv.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);

        let mut reader =
            Reader { scoring, sheet: Sheet::default(), numbers: BTreeMap::new(), places: BTreeMap::new() };
        let (mut columns, mut line, mut counted) = (None, 1, 0);
        for record in csv.from_reader(&text.as_bytes()[start..]).into_records() {
            let record = record.map_err(|error| SheetError::Line { line, cause: error.to_string() })?;
            // A record's position is that of the empty lines before it.
            let position = start + record.position().map_or(0, |position| position.byte() as usize);
            let begins = text.len() - text[position..].trim_start_matches(['\r', '\n']).len();
            line += text[counted..begins].matches('\n').count();
            counted = begins;

            let done = match &columns {
                _ if record.iter().any(|cell| holds_a_row(cell, delimiter)) => {
                    Err("a quotation mark opens here and is not closed".into())
                }
                Some(columns) if !header::is_header(record.iter()) => reader.row(line, &record, columns),
                _ => Columns::new(&record, scoring.duplicate).map(|found| columns = Some(found)),
            };
            done.map_err(|cause| SheetError::Line { line, cause })?;
        }
        if reader.sheet.results.tables.is_empty() { Err(SheetError::NoResults) } else { Ok(reader.sheet) }
    }
}

fn holds_a_row(cell: &str, delimiter: u8) -> bool {
    cell.lines().skip(1).any(|line| line.matches(char::from(delimiter)).count() >= ROW_DELIMITERS)
}

/// Where someone is in a round.
struct Place {
    table: String,
    /// The line of each deal there, or of the whole round.
    lines: BTreeMap<Option<String>, usize>,
}

struct Reader {
    scoring: Scoring,
    sheet: Sheet,
    numbers: BTreeMap<String, Entrant>,
    places: BTreeMap<(u32, Entrant), Place>,
}

impl Reader {
    fn row(&mut self, line: usize, record: &StringRecord, columns: &Columns) -> Result<(), String> {
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let (names, won) = (columns.seats.map(cell), columns.won.map(cell));
        let (round, table) = (round(cell(columns.round)), label(cell(columns.table)));
        let filled = |cells: &[&str]| cells.iter().filter(|cell| !is_blank(cell)).count();
        // An empty row, a table that was not needed, a note or a row of totals.
        let is_aside = match filled(&names.0) {
            0 => round.is_err() || filled(&won.0) == 0,
            1 => round.is_err() && table.is_empty() && filled(&won.0) == 0,
            _ => false,
        };
        let is_unsplit =
            cell(0).matches([',', ';', '\t']).count() >= ROW_DELIMITERS && record.len() < columns.count;
        if is_unsplit {
            return Err("the cells are not parted as the header's are".into());
        } else if is_aside {
            return Ok(());
        } else if record.iter().skip(columns.count).any(|cell| !cell.is_empty()) {
            return Err(
                "the row has more cells than the header: put quotes round any that holds a comma".into()
            );
        }

        let round = round?;
        let deal = columns.deal.map(|column| label(cell(column))).filter(|deal| !deal.is_empty());
        if table == OUT {
            if won.0.iter().any(|cell| !is_blank(cell) && cell.parse() != Ok(Figure::default())) {
                return Err("those who sit out have no figures: leave `ns` and `ew` empty".into());
            }
            for name in names.0.into_iter().filter(|name| !is_blank(name)) {
                let (entrant, is_new) = self.enter(name, round, &table, &deal, line)?;
                self.sheet.results.out.extend(is_new.then_some((round, entrant)));
            }
            return Ok(());
        }
        if table.is_empty() {
            return Err(format!(
                "the table is not given: write its number, or `{OUT}` for those who sat out"
            ));
        } else if self.scoring.duplicate && deal.is_none() {
            return Err("the deal is not given".into());
        }
        let mut seats = BySeat::default();
        for seat in Seat::ALL {
            if is_blank(names[seat]) {
                return Err(format!("{} has no name", seat.name()));
            }
            seats[seat] = match name_key(name::from_cell(names[seat])) == COMPUTER {
                true => Entrant::COMPUTER,
                false => self.enter(names[seat], round, &table, &deal, line)?.0,
            };
        }
        if seats.0 == [Entrant::COMPUTER; 4] {
            return Err("the table has only computers".into());
        }
        let won = BySide([figure(Side::NorthSouth, won)?, figure(Side::EastWest, won)?]);
        self.scoring.count.check(won).map_err(|error| match error {
            BadResult::NotTricks => format!("{error}: if these are points, count points instead"),
            _ => error.to_string(),
        })?;
        self.sheet.results.tables.push(TableResult { round, table, deal, seats, won });
        Ok(())
    }

    /// Notes where someone is, and says whether they are new to the round.
    fn enter(
        &mut self,
        cell: &str,
        round: u32,
        table: &str,
        deal: &Option<String>,
        line: usize,
    ) -> Result<(Entrant, bool), String> {
        let entrant = self.entrant(cell)?;
        let new = || Place { table: table.into(), lines: BTreeMap::new() };
        let place = self.places.entry((round, entrant)).or_insert_with(new);
        let name = self.sheet.name(entrant);
        let also = |other: usize| if other == line { String::new() } else { format!(" (see line {other})") };
        if let Some((first_deal, &other)) = place.lines.first_key_value() {
            if place.table != table || first_deal.is_none() || deal.is_none() {
                return Err(format!("{name} is in two places in round {round}{}", also(other)));
            } else if let (Some(deal), Some(&other)) = (deal, place.lines.get(deal)) {
                return Err(format!(
                    "{name} is listed twice for deal {deal} of round {round}{}",
                    also(other)
                ));
            }
        }
        place.lines.insert(deal.clone(), line);
        Ok((entrant, place.lines.len() == 1))
    }

    fn entrant(&mut self, cell: &str) -> Result<Entrant, String> {
        let name = name::from_cell(cell);
        if name.chars().nth(LONGEST_NAME).is_some() {
            return Err(format!(
                "the name {} is longer than the limit of {LONGEST_NAME} characters",
                shown(name)
            ));
        }
        let name = name.replace(['\t', '\n'], " ");
        if name.contains(char::is_control) {
            return Err(format!("the name {} holds a control character", shown(&name)));
        }
        let names = &mut self.sheet.names;
        match self.numbers.entry(name_key(&name)) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(_) if names.len() == MOST_NAMES => {
                Err(format!("that is more than the limit of {MOST_NAMES} players"))
            }
            Entry::Vacant(new) => {
                names.push(name);
                Ok(*new.insert(Entrant(names.len() as u32 - 1)))
            }
        }
    }
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// A cell in a message.
fn shown(cell: &str) -> String {
    let start: String = cell.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < cell.len() { "…" } else { "" })
}

/// A table's or a deal's name, the same however a spreadsheet has formatted it.
fn label(cell: &str) -> String {
    let cell = name::from_cell(cell);
    let whole = cell.parse().ok().filter(|number: &Figure| number.hundredths() % 100 == 0);
    whole.map_or_else(|| name_key(cell).replace(char::is_control, ""), |number| number.to_string())
}

fn round(cell: &str) -> Result<u32, String> {
    let number = label(label(cell).trim_start_matches("round").trim_start_matches('r').trim()).parse().ok();
    number.filter(|&round| round <= LAST_ROUND).ok_or_else(|| match cell {
        "" => "the round is not given".into(),
        _ => format!("the round is {}: expected a whole number up to {LAST_ROUND}", shown(cell)),
    })
}

fn figure(side: Side, cells: BySide<&str>) -> Result<Figure, String> {
    match cells[side] {
        "" => Err(format!("{}'s result is not given", side.name())),
        cell => name::from_cell(cell)
            .parse()
            .map_err(|error| format!("{}'s result is {}: {error}", side.name(), shown(cell))),
    }
}
