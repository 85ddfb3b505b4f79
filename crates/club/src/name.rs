//! When two names are one person's, and how a name stays text in a spreadsheet.

use unicode_normalization::UnicodeNormalization;

pub const LONGEST_NAME: usize = 100;

/// The same for names that differ only in case, in spaces, or in how an accent is encoded.
pub fn name_key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase().to_lowercase().nfc().collect()
}

/// Whether a spreadsheet would take this for a formula, a number, a date or a truth value. Apostrophes before
/// it are looked past, so that a name which has its own comes back with them.
fn needs_apostrophe(text: &str) -> bool {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let text = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace()).to_lowercase();
    text.starts_with(|c: char| c.is_numeric() || "=+-@＝＋－＠.,(#$£€%".contains(c))
        || matches!(text.as_str(), "true" | "false")
        || (MONTHS.iter().any(|month| text.starts_with(month))
            && text.ends_with(|c: char| c.is_ascii_digit()))
}

pub fn as_cell(text: &str) -> String {
    if needs_apostrophe(text) { format!("'{text}") } else { text.into() }
}

pub fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_apostrophe(text)).unwrap_or(cell)
}
