//! A spreadsheet's rows, under a header that says what each column holds.

use super::{Facts, facts, hands, scan::QUOTES};
use crate::Seat;

const MOST_COLUMNS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// The board's number or, where the header calls it so, the deal.
    Board,
    Dealer,
    Game,
    Trump,
    Hand(Seat),
    Other,
}

pub struct Sheet {
    pub delimiter: char,
    columns: Vec<Column>,
}

fn cells(row: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts_cells = move |c| {
        is_quoted ^= c == '"';
        c == delimiter && !is_quoted
    };
    row.split(parts_cells).map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c)))
}

impl Sheet {
    pub fn from_header(row: &str) -> Option<Sheet> {
        let delimiter = ['\t', ';', ','].into_iter().find(|&delimiter| row.contains(delimiter))?;
        let names = || cells(row, delimiter).take(MOST_COLUMNS);
        let column = |name: &str| match name.to_ascii_lowercase().trim_end_matches('.') {
            "board" | "no" | "nr" | "number" | "deal" | "hand" => Column::Board,
            "dealer" => Column::Dealer,
            "game" => Column::Game,
            "trump" | "trumps" => Column::Trump,
            name => hands::seat(name).map_or(Column::Other, Column::Hand),
        };
        let columns: Vec<_> = names().map(column).collect();
        let has_hands = columns.iter().filter(|column| matches!(column, Column::Hand(_))).count() >= 3;
        let has_deals =
            names().any(|name| facts::is_one_of(name, &["deal", "deals", "hands", "cards", "pbn", "board"]));
        (has_hands || has_deals).then_some(Sheet { delimiter, columns })
    }

    /// A row that holds a deal, as text with each hand's seat before it, and what its other cells say.
    pub fn row(&self, row: &str) -> Option<(String, Facts)> {
        // Thirteen cards take at least as many letters, and an ending has its dots.
        let has_cards = |cell: &str| {
            cell.matches('.').count() >= 3 || cell.len() >= 16 + 4 * usize::from(!cell.is_ascii())
        };
        let columns = || self.columns.iter().copied().chain(std::iter::repeat(Column::Other));
        let cells = || cells(row, self.delimiter).zip(columns());
        let hands =
            cells().filter(|(cell, column)| matches!(column, Column::Hand(_)) && has_cards(cell)).count();
        (hands >= 3 || cells().any(|(cell, _)| cell.len() >= 20 && cell.matches('.').count() >= 9))
            .then_some(())?;

        let (mut text, mut facts) = (String::new(), Facts::default());
        for (cell, column) in cells() {
            match column {
                Column::Hand(seat) if hands >= 3 && !cell.contains(&format!("{seat}:")[..]) => {
                    text += &format!("{}: {cell}\t", seat.name());
                }
                Column::Game if facts::game(cell).is_some() => facts.game = facts::game(cell),
                _ if has_cards(cell) => text += &format!("{cell}\t"),
                Column::Board | Column::Game => facts.label = facts.label.or(facts::label(cell)),
                Column::Dealer => facts.dealer = cell.parse().ok(),
                Column::Trump => facts.trump = facts::suit(cell),
                Column::Hand(_) | Column::Other => {}
            }
        }
        Some((text, facts))
    }
}
