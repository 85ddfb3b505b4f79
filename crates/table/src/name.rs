use std::fmt;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// A player's name in any script: trimmed, composed (NFC), and safe to show beside other text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("Please enter a name.")]
    Empty,
    #[error("A name can have at most {0} characters.")]
    TooLong(usize),
    #[error("A name cannot hold line breaks or hidden control characters.")]
    Control,
}

impl Name {
    pub const LONGEST: usize = 24;

    pub fn parse(text: &str) -> Result<Name, NameError> {
        Name::parse_up_to(text, Name::LONGEST)
    }

    pub fn parse_up_to(text: &str, longest: usize) -> Result<Name, NameError> {
        // Pasted text often has such padding.
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        if text.len() > 1024 {
            return Err(NameError::TooLong(longest));
        }
        if text
            .chars()
            .any(|c| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'))
        {
            return Err(NameError::Control);
        }
        let name = Name(single_spaced(text).nfc().collect());
        if name.key().chars().all(is_combining_mark) {
            Err(NameError::Empty)
        } else if name.0.chars().count() > longest {
            Err(NameError::TooLong(longest))
        } else {
            Ok(name)
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for names that differ only in case, width or invisible characters. It is stored, so a change
    /// here needs a migration.
    pub fn key(&self) -> String {
        let visible: String = self.0.nfkc().filter(|&c| !is_invisible(c)).collect();
        // Going through capitals folds ß with ss, and the two small sigmas with each other.
        let folded = visible.to_lowercase().to_uppercase();
        single_spaced(&folded).chars().flat_map(char::to_lowercase).nfc().collect()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Unicode's default-ignorable characters, and the blank Braille cell. Persian and emoji need some of them.
fn is_invisible(c: char) -> bool {
    matches!(
        u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8
            | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}
