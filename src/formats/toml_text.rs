//! What the level and rules readers share.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml_edit::{Document, Item};

use super::error::{Error, check_version};
use super::toml_split::Split;
use super::wording::plain_words;

/// The longest entry of a list that is not a plain string.
const MAX_ENTRY_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Level,
    Rules,
}

pub(super) struct TomlFile<'a> {
    text: &'a str,
    split: Split<'a>,
    rest: Cow<'a, str>,
}

impl<'a> TomlFile<'a> {
    pub fn new(text: &'a str, long_keys: &[&'static str]) -> Result<Self, Error> {
        let split = Split::new(text, long_keys)?;
        Ok(Self { text, rest: split.rest(), split })
    }

    /// All but the entries of the long lists.
    pub fn document(&self) -> Result<Document<&str>, Error> {
        Document::parse(&*self.rest).map_err(|error| self.reworded(error.span(), error.message()))
    }

    /// Checks the sort of file and its version before the keys, which a newer format may have changed.
    pub fn parse<T: DeserializeOwned>(&self, sort: Sort) -> Result<T, Error> {
        let document = self.document()?;
        let span_of = |keys: &[&str]| keys.iter().find_map(|key| document.key(key)?.span());
        let level_key = span_of(&["terrains", "rows"]);
        let rules_key = span_of(&["layers", "kind", "thing", "game"]);
        match (sort, level_key, rules_key) {
            (Sort::Level, None, span @ Some(_)) => {
                let advice = "open a level that names it, or give it with --rules";
                return Err(
                    self.error_at(span, format!("this is a rules file, not a level: {advice}"))
                );
            }
            (Sort::Rules, span @ Some(_), None) => {
                return Err(self.error_at(span, "this is a level, not a rules file"));
            }
            _ => {}
        }
        let format = document.get("format");
        let span = format.and_then(Item::span).or(Some(0..0));
        if let Some(digits) = format.and_then(Item::as_str) {
            let number = digits.trim().parse().unwrap_or(crate::level::NEWEST_FORMAT);
            return Err(self.error_at(
                span,
                format!("the format is a number: write format = {number}, with no quotes"),
            ));
        }
        let name = if sort == Sort::Level { "level" } else { "rules file" };
        check_version(name, format.and_then(Item::as_integer))
            .map_err(|error| self.error_at(span, error))?;
        T::deserialize(toml_edit::de::Deserializer::from(document))
            .map_err(|error| self.reworded(error.span(), error.message()))
    }

    /// Reads each entry of a long list, and blames any error on that entry's line.
    pub fn each<T: DeserializeOwned>(
        &self,
        key: &str,
        mut read: impl FnMut(T) -> Result<(), String>,
    ) -> Result<(), Error> {
        self.split.entries(key, |offset, entry| {
            read(self.entry(offset, entry)?).map_err(|cause| self.blame(offset, cause))
        })
    }

    /// The same for a list of strings, of which there may be millions.
    pub fn each_string(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<(), String>,
    ) -> Result<(), Error> {
        self.split.entries(key, |offset, entry| {
            let inner = entry.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
            let result = match inner
                .filter(|it| !it.bytes().any(|byte| matches!(byte, b'"' | b'\\' | ..b' ')))
            {
                Some(plain) => read(plain),
                None => read(&self.entry::<String>(offset, entry)?),
            };
            result.map_err(|cause| self.blame(offset, cause))
        })
    }

    /// `span` is in [`TomlFile::document`].
    pub fn error_at(&self, span: Option<Range<usize>>, cause: impl Display) -> Error {
        match span {
            Some(span) => self.blame(self.split.offset_in_file(span.start), cause),
            None => Error::new(cause),
        }
    }

    /// Blames the line of a key at the top of the file.
    pub fn error_at_key(&self, key: &str, cause: impl Display) -> Error {
        let span = self.document().ok().and_then(|document| document.key(key)?.span());
        self.error_at(span, cause)
    }

    fn entry<T: DeserializeOwned>(&self, offset: usize, entry: &str) -> Result<T, Error> {
        if entry.len() > MAX_ENTRY_BYTES {
            return Err(self.blame(offset, "past the limit of 64 MiB for one entry of a list"));
        }
        let value = entry.parse::<toml_edit::de::ValueDeserializer>().and_then(T::deserialize);
        value.map_err(|error| {
            let at = offset + error.span().map_or(0, |span| span.start);
            self.blame(at, plain_words(error.message(), self.text, at))
        })
    }

    fn reworded(&self, span: Option<Range<usize>>, message: &str) -> Error {
        let words = plain_words(message, &self.rest, span.as_ref().map_or(0, |span| span.start));
        self.error_at(span, words)
    }

    fn blame(&self, offset: usize, cause: impl Display) -> Error {
        Error::new(cause).at_byte(self.text.as_bytes(), offset)
    }
}

/// A TOML list of values: on one line if that is short, and else with one on each.
pub(super) fn spread_if_long(entries: &[String]) -> String {
    const LONGEST_LINE: usize = 90;
    match entries.join(", ") {
        line if line.len() <= LONGEST_LINE => format!("[{line}]"),
        _ => format!("[\n  {},\n]", entries.join(",\n  ")),
    }
}

/// A TOML string on one line that reads back as exactly `text`.
pub(super) fn quoted(text: &str) -> String {
    toml_writer::ToTomlValue::to_toml_value(&toml_writer::TomlStringBuilder::new(text).as_basic())
}
