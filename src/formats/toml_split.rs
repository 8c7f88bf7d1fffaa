//! Keeps the TOML parser, which spends kilobytes on each table, within bounds.
//!
//! One pass of its lexer lifts out a file's long lists, to be parsed an entry at a time, and weighs
//! the rest. So a file that is too much is refused before any memory is spent on it.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

use super::error::Error;

/// Roughly the bytes that the parser would take for a whole file, or for one entry of a list.
const MAX_WEIGHT: usize = 600 << 20;
/// The same over all entries, which bounds the time.
const MAX_TOTAL_WEIGHT: usize = 3 << 29;
/// Four for each row that the most scattered level can have.
const MAX_TOKENS: usize = 36_000_000;

fn too_much(text: &str, offset: usize) -> Error {
    Error::new("past the limit of what one file may hold: it has too many keys, lists and lines")
        .at_byte(text.as_bytes(), offset)
}

#[derive(Default)]
struct Scales {
    weight: u64,
    /// Dots that will turn out to be in a key, where each makes a table, or in a number.
    dots: u64,
}

impl Scales {
    fn add(&mut self, token: Token) -> bool {
        const TABLE: u64 = 1400;
        self.weight += 56 + 3 * token.span().len() as u64;
        self.weight += match token.kind() {
            TokenKind::Equals => 400 + TABLE * std::mem::take(&mut self.dots),
            TokenKind::RightSquareBracket => TABLE * std::mem::take(&mut self.dots),
            TokenKind::LeftCurlyBracket => TABLE,
            TokenKind::LeftSquareBracket => TABLE / 2,
            TokenKind::Dot => {
                self.dots += 1;
                0
            }
            TokenKind::Comma | TokenKind::Newline => {
                self.dots = 0;
                if token.kind() == TokenKind::Comma { 200 } else { 0 }
            }
            _ => 0,
        };
        self.weight <= MAX_WEIGHT as u64
    }
}

fn range_of(token: Token) -> Range<usize> {
    token.span().start()..token.span().end()
}

fn is_blank(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment | TokenKind::Eof)
}

fn nesting(kind: TokenKind) -> i64 {
    match kind {
        TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => 1,
        TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => -1,
        _ => 0,
    }
}

pub(super) struct Split<'a> {
    text: &'a str,
    /// Each long list's key, and what is between its brackets.
    lists: Vec<(&'static str, Range<usize>)>,
    entry_weight: std::cell::Cell<u64>,
}

impl<'a> Split<'a> {
    /// `long_keys` are those at the top of the file whose lists are lifted out.
    pub fn new(text: &'a str, long_keys: &[&'static str]) -> Result<Self, Error> {
        let mut lists = Vec::new();
        let mut scales = Scales::default();
        let mut depth = 0;
        let mut is_at_top = true;
        let mut line: Vec<&str> = Vec::new();
        let mut open: Option<(&'static str, usize)> = None;
        let mut last_word = 0;
        for (count, token) in Source::new(text).lex().enumerate() {
            let kind = token.kind();
            let range = range_of(token);
            if count > MAX_TOKENS || (open.is_none() && !scales.add(token)) {
                return Err(too_much(text, range.start));
            } else if is_blank(kind) {
                line.truncate(if kind == TokenKind::Newline && depth == 0 { 0 } else { 3 });
                continue;
            }
            if depth == 0 && kind == TokenKind::LeftSquareBracket {
                is_at_top &= !line.is_empty();
                let is_named = |key: &&str| matches!(line[..], [name, "="] if name.trim_matches(['"', '\'']) == *key);
                open = long_keys
                    .iter()
                    .copied()
                    .find(is_named)
                    .filter(|_| is_at_top)
                    .map(|key| (key, range.end));
            }
            depth += nesting(kind);
            last_word = range.start;
            if open.is_none() && line.len() < 3 {
                line.push(&text[range.clone()]);
            }
            lists
                .extend(open.take_if(|_| depth == 0).map(|(key, start)| (key, start..range.start)));
        }
        match open {
            Some((key, _)) => {
                Err(Error::new(format!("the list of {key} has no closing ]: is the file cut off?"))
                    .at_byte(text.as_bytes(), last_word))
            }
            None => Ok(Self { text, lists, entry_weight: 0.into() }),
        }
    }

    /// The file with its long lists emptied.
    pub fn rest(&self) -> Cow<'a, str> {
        if self.lists.is_empty() {
            return self.text.into();
        }
        let starts = std::iter::once(0).chain(self.lists.iter().map(|(_, list)| list.end));
        let ends = self.lists.iter().map(|(_, list)| list.start).chain([self.text.len()]);
        starts.zip(ends).map(|(start, end)| &self.text[start..end]).collect()
    }

    /// Where a place in [`Split::rest`] is in the whole file.
    pub fn offset_in_file(&self, offset: usize) -> usize {
        self.lists
            .iter()
            .fold(offset, |at, (_, list)| if at >= list.start { at + list.len() } else { at })
    }

    /// Hands each entry of a list to `read`, with its place in the file.
    pub fn entries(
        &self,
        key: &str,
        mut read: impl FnMut(usize, &'a str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some((_, list)) = self.lists.iter().find(|(its, _)| *its == key) else { return Ok(()) };
        let inner = &self.text[list.clone()];
        let mut entry = None::<Range<usize>>;
        let mut scales = Scales::default();
        let mut depth = 0;
        for token in Source::new(inner).lex() {
            let kind = token.kind();
            let range = range_of(token);
            if kind == TokenKind::Eof || (kind == TokenKind::Comma && depth == 0) {
                match entry.take() {
                    Some(entry) => read(list.start + entry.start, &inner[entry])?,
                    None if kind == TokenKind::Eof => {}
                    None => {
                        return Err(Error::new("there is a comma too many")
                            .at_byte(self.text.as_bytes(), list.start + range.start));
                    }
                }
                self.entry_weight.set(self.entry_weight.get() + std::mem::take(&mut scales).weight);
                continue;
            }
            // An entry that is one string costs the parser nothing.
            let is_weighed = entry.is_some() && (depth > 0 || !is_blank(kind));
            if (is_weighed && !scales.add(token))
                || self.entry_weight.get() > MAX_TOTAL_WEIGHT as u64
            {
                return Err(too_much(self.text, list.start + range.start));
            } else if !is_blank(kind) {
                depth += nesting(kind);
                entry = Some(entry.map_or(range.start, |it| it.start)..range.end);
            }
        }
        Ok(())
    }
}
