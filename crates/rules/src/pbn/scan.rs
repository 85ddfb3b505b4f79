//! Cuts a PBN file into tags and other text, and drops its comments.

#[derive(Debug)]
pub enum Token<'a> {
    /// The value still has its escapes, and is `None` if its closing quote is missing.
    Tag {
        name: &'a str,
        value: Option<&'a str>,
    },
    /// The rest of a line, or as much as comes before a tag or comment.
    Text(&'a str),
    EmptyLine,
    /// A `{` with no `}` after it. What follows is read as if it were not there.
    UnclosedComment,
}

/// Yields each token with the line on which it starts.
#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    line_is_empty: bool,
    /// How much text follows the last `}`.
    after_last_brace: usize,
}

pub const QUOTES: [char; 3] = ['"', '“', '”'];

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_last_brace = text.len() - text.rfind('}').map_or(0, |at| at + 1);
        Scanner { rest: text, line: 1, line_is_empty: true, after_last_brace }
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
        self.take_until(|c| !c.is_whitespace());
        let name = self.take_until(|c| !c.is_ascii_alphanumeric() && c != '_');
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
        Token::Tag { name, value }
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (usize, Token<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.take_until(|c| c == '\n' || !c.is_whitespace());
            let (line, next) = (self.line, self.rest.chars().next()?);
            let starts_line = std::mem::replace(&mut self.line_is_empty, next == '\n');
            match next {
                '\n' => {
                    self.take(1);
                    if starts_line {
                        return Some((line, Token::EmptyLine));
                    }
                }
                ';' | '%' | '#' => _ = self.take_until(|c| c == '\n'),
                '{' if self.rest.len() > self.after_last_brace => {
                    self.take_until(|c| c == '}');
                    self.take(1);
                }
                '{' => {
                    self.take(1);
                    return Some((line, Token::UnclosedComment));
                }
                '[' => {
                    self.take(1);
                    return Some((line, self.tag()));
                }
                _ => {
                    let text = self.take_until(|c| matches!(c, '\n' | '[' | '{' | ';' | '#'));
                    return Some((line, Token::Text(text)));
                }
            }
        }
    }
}
