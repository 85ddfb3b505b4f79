//! A sheet that any spreadsheet opens, and that reads back the same.

use std::collections::BTreeMap;

use super::{OUT, Sheet};
use crate::{Entrant, name};

impl Sheet {
    /// CSV with a byte-order mark, without which Excel does not take it for UTF-8.
    pub fn write(&self) -> String {
        let has_deals = self.results.tables.iter().any(|table| table.deal.is_some());
        let mut csv = csv::WriterBuilder::new();
        // Where Excel parts cells at semicolons, an unquoted name could begin a formula after one.
        csv.terminator(csv::Terminator::CRLF).quote_style(csv::QuoteStyle::NonNumeric);
        let mut csv = csv.from_writer(Vec::new());
        let mut write = |round: u32, table: &str, deal: Option<&str>, seats: &[Entrant], won: [String; 2]| {
            let mut row = vec![round.to_string(), label(table)];
            row.extend(has_deals.then(|| label(deal.unwrap_or_default())));
            row.extend(
                (0..4)
                    .map(|seat| seats.get(seat).map_or(String::new(), |&who| name::as_cell(self.name(who)))),
            );
            csv.write_record(row.into_iter().chain(won)).expect("memory takes any row");
        };

        let mut rounds = BTreeMap::<u32, (Vec<_>, Vec<_>)>::new();
        self.results.tables.iter().for_each(|table| rounds.entry(table.round).or_default().0.push(table));
        self.results
            .out
            .iter()
            .for_each(|&(round, entrant)| rounds.entry(round).or_default().1.push(entrant));
        for (round, (tables, out)) in rounds {
            for table in tables {
                write(
                    round,
                    &table.table,
                    table.deal.as_deref(),
                    &table.seats.0,
                    table.won.0.map(|won| won.to_string()),
                );
            }
            out.chunks(4).for_each(|four| write(round, OUT, None, four, Default::default()));
        }
        let rows =
            String::from_utf8(csv.into_inner().expect("memory takes any row")).expect("the cells are text");
        format!(
            "\u{feff}round,table,{}north,east,south,west,ns,ew\r\n{rows}",
            if has_deals { "deal," } else { "" }
        )
    }
}

fn label(text: &str) -> String {
    if text.parse::<u16>().is_ok() { text.into() } else { name::as_cell(text) }
}
