//! Cuts a text into PBN tags, comments and the rest.

use super::{cursor::Cursor, facts, hands, lin};

#[derive(Clone, Copy, Debug)]
pub enum Token<'a> {
    /// The value still has its escapes, and is `None` if its closing quote is missing.
    Tag {
        name: &'a str,
        value: Option<&'a str>,
    },
    /// The rest of a line with its indentation, or as much as comes before a tag or comment.
    Text(&'a str),
    /// A whole line of LIN, which has no comments.
    Lin(&'a str),
    Comment(&'a str),
    EmptyLine,
    /// A `{` with no `}` after it. What follows is read as if it were not there.
    UnclosedComment,
}

/// Yields each token with the line on which it starts.
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    line_is_empty: bool,
    line_has_tag: bool,
    /// How much text follows the last `}`.
    after_last_brace: usize,
    has_comments: bool,
    /// Under a spreadsheet's header, a semicolon opens no comment.
    pub semicolons_part_cells: bool,
}

/// More bytes than a deal takes on one line.
const LONGEST_DEAL: usize = 300;
pub const QUOTES: [char; 3] = ['"', '“', '”'];

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Scanner {
            rest: text,
            line: 1,
            line_is_empty: true,
            line_has_tag: false,
            after_last_brace: text.len() - text.rfind('}').map_or(0, |at| at + 1),
            has_comments: true,
            semicolons_part_cells: false,
        }
    }

    /// For the inside of a comment.
    pub fn without_comments(text: &'a str) -> Self {
        Scanner { has_comments: false, ..Scanner::new(text) }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, ends: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// Passes the next character if it is one of `expected`.
    fn skip(&mut self, expected: &[char]) -> bool {
        let found = self.rest.chars().next().filter(|next| expected.contains(next));
        self.take(found.map_or(0, char::len_utf8));
        found.is_some()
    }

    fn tag(&mut self) -> Token<'a> {
        self.take(1);
        self.take_until(|c| !c.is_whitespace());
        let name = self.take_until(ends_name);
        self.take_until(|c| !c.is_whitespace());
        let value = if self.skip(&QUOTES) {
            // Curly quotes may stand inside straight ones.
            let straight = self.rest.split(['\n', '[']).next().is_some_and(|value| value.contains('"'));
            let closers = if straight { &QUOTES[..1] } else { &QUOTES };
            let mut escaped = false;
            let value = self.take_until(|c| {
                let ends = c == '\n' || (!escaped && closers.contains(&c));
                escaped = !escaped && c == '\\';
                ends
            });
            self.skip(closers).then_some(value)
        } else {
            Some(self.take_until(|c| matches!(c, '[' | ']' | '\n')))
        };
        self.take_until(|c| c != ' ');
        self.skip(&[']']);
        self.line_has_tag = true;
        Token::Tag { name, value }
    }

    /// How far plain text runs. Nothing opens inside a quoted string.
    fn text_length(&self) -> usize {
        let (text, mut at, mut dots) = (self.rest, 0, 0);
        while let Some(c) = text[at..].chars().next() {
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let ends = match c {
                '\n' => true,
                '[' => opens_tag(after),
                _ if !self.has_comments => false,
                '{' => true,
                // As in "Board #3".
                '#' => !(after.starts_with(|c: char| c.is_ascii_digit()) && ends_with_heading(before)),
                ';' if self.semicolons_part_cells => false,
                ';' => self.line_has_tag || at > LONGEST_DEAL || !is_punctuation(before, dots, after),
                _ => false,
            };
            if ends {
                break;
            }
            let opens_string = QUOTES.contains(&c) && !before.ends_with('\\');
            let length = c.len_utf8() + if opens_string { quoted_length(after) } else { 0 };
            dots += text[at..at + length].matches('.').count();
            at += length;
        }
        at
    }
}

/// Whether a semicolon parts cells, suits or hands. After a whole deal, or set off by a space, it opens a comment.
fn is_punctuation(before: &str, dots: usize, after: &str) -> bool {
    let next = Cursor { rest: after, column: 0 }.past_spaces();
    let is_in_words = before.rsplit_once(" of ").is_some_and(|(_, last)| facts::suit(last).is_some());
    let goes_on = is_in_words
        || next.holding().is_some_and(|holding| !holding.is_doubtful)
        || (hands::seat(next.word()).is_some()
            && (dots >= 3 || before.contains(|c| hands::sign(c).is_some())));
    // Three hands are a whole deal string, but where each has its seat a fourth may follow.
    let is_whole = dots >= if before.matches(':').count() < 3 { 9 } else { 12 };
    before.ends_with(|c: char| !c.is_whitespace()) && !is_whole && (next.column == 0 || goes_on)
}

fn ends_name(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}

/// Whether a bracket before `text` opens a tag, rather than a list or an aside.
fn opens_tag(text: &str) -> bool {
    let text = text.trim_start();
    let (name, after) = text.split_at(text.find(ends_name).unwrap_or(text.len()));
    let is_ours = ["Deal", "Board", "Dealer"].iter().any(|tag| name.eq_ignore_ascii_case(tag));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && (name.len() > 1 || hands::seat(name).is_none());
    is_ours || (is_name && after.trim_start_matches([' ', '\t', '\u{a0}']).starts_with(['"', '“', '”', '\'']))
}

/// Up to and with the closing quote, or 0 if the line has none.
fn quoted_length(text: &str) -> usize {
    let mut escaped = false;
    let end = text.char_indices().find(|&(_, c)| {
        let ends = c == '\n' || (!escaped && QUOTES.contains(&c));
        escaped = !escaped && c == '\\';
        ends
    });
    end.filter(|&(_, c)| c != '\n').map_or(0, |(at, c)| at + c.len_utf8())
}

fn ends_with_heading(text: &str) -> bool {
    let text = text.strip_suffix(' ').unwrap_or(text).as_bytes();
    ["board", "deal", "hand", "game"]
        .iter()
        .any(|word| text[text.len().saturating_sub(word.len())..].eq_ignore_ascii_case(word.as_bytes()))
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let indented = self.rest;
            let indent = self.take_until(|c| c == '\n' || !c.is_whitespace()).len();
            let (line, next) = (self.line, self.rest.chars().next()?);
            let starts_line = std::mem::replace(&mut self.line_is_empty, next == '\n');
            let is_cell = next == ';' && self.semicolons_part_cells && !self.rest.starts_with("; ");
            let token = match next {
                '\n' => {
                    self.take(1);
                    self.line_has_tag = false;
                    if !starts_line {
                        continue;
                    }
                    Token::EmptyLine
                }
                ';' | '%' | '#' if self.has_comments && !is_cell => {
                    Token::Comment(&self.take_until(|c| c == '\n')[1..])
                }
                '{' if self.has_comments => {
                    let is_closed = self.rest.len() > self.after_last_brace;
                    self.take(1);
                    if !is_closed {
                        return Some((line, Token::UnclosedComment));
                    }
                    let comment = self.take_until(|c| c == '}');
                    self.take(1);
                    Token::Comment(comment)
                }
                '[' if opens_tag(&self.rest[1..]) => self.tag(),
                _ if starts_line && lin::starts(self.rest) => Token::Lin(self.take_until(|c| c == '\n')),
                _ => Token::Text(&indented[..indent + self.take(self.text_length()).len()]),
            };
            return Some((line, token));
        }
    }
}
