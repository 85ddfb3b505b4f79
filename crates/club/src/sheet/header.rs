//! Finds a sheet's header, under any title, and says which column is which.

use csv::StringRecord;
use whist_rules::{BySeat, BySide};

/// A header has at least this many of the columns. A title has fewer.
const FEWEST_KNOWN: usize = 4;
const NAMES: [&str; 9] = ["round", "table", "north", "east", "south", "west", "ns", "ew", "deal"];

/// The place in [`NAMES`] of a column's name, in any case and with any punctuation, as in "N-S".
fn column(cell: &str) -> Option<usize> {
    let name: String = cell.chars().take(40).filter(|c| c.is_alphanumeric()).collect();
    let name = match name.to_lowercase().as_str() {
        "northsouth" => "ns",
        "eastwest" => "ew",
        _ => &name,
    };
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}

pub fn is_header<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let known = cells.filter_map(column).fold(0_u16, |known, column| known | 1 << column);
    // Players may be called North and South, but not Round and Table too.
    known.count_ones() as usize >= FEWEST_KNOWN && known & !0b11_1100 != 0
}

/// Where the header begins in `text`, and the character that parts its cells.
pub fn find(text: &str) -> Option<(usize, u8)> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if let Some(delimiter) =
            [b',', b';', b'\t'].into_iter().find(|&byte| is_header(line.split(char::from(byte))))
        {
            return Some((start, delimiter));
        }
        start += line.len();
    }
    None
}

pub struct Columns {
    pub round: usize,
    pub table: usize,
    pub seats: BySeat<usize>,
    pub won: BySide<usize>,
    pub deal: Option<usize>,
    /// With those that are not ours.
    pub count: usize,
}

impl Columns {
    pub fn new(header: &StringRecord, needs_deal: bool) -> Result<Columns, String> {
        let mut places = [None; NAMES.len()];
        for (place, column) in
            header.iter().enumerate().filter_map(|(place, cell)| Some((place, column(cell)?)))
        {
            if places[column].replace(place).is_some() {
                return Err(format!("the header has the column `{}` twice", NAMES[column]));
            }
        }
        let needed = NAMES.iter().zip(places).filter(|&(&name, _)| needs_deal || name != "deal");
        let missing: Vec<_> =
            needed.filter(|(_, place)| place.is_none()).map(|(name, _)| format!("`{name}`")).collect();
        if !missing.is_empty() {
            return Err(format!("the header has no column {}", missing.join(" or ")));
        }
        let [round, table, north, east, south, west, ns, ew, _] = places.map(Option::unwrap_or_default);
        let (seats, won) = (BySeat([north, east, south, west]), BySide([ns, ew]));
        Ok(Columns { round, table, seats, won, deal: places[NAMES.len() - 1], count: header.len() })
    }
}
