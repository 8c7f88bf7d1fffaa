//! What the level and rules readers share.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml_edit::{Document, Item};

use super::Error;
use super::error::check_version;

pub(super) fn error_at(
    text: &str,
    span: Option<Range<usize>>,
    cause: impl std::fmt::Display,
) -> Error {
    match span {
        Some(span) => Error::new(cause).at_byte(text.as_bytes(), span.start),
        None => Error::new(cause),
    }
}

/// Checks the version before the keys, which a newer format may have changed.
pub(super) fn parse<T: DeserializeOwned>(kind: &str, text: &str) -> Result<T, Error> {
    let document =
        Document::parse(text).map_err(|error| error_at(text, error.span(), error.message()))?;
    let format = document.get("format");
    check_version(kind, format.and_then(Item::as_integer)).map_err(|error| {
        error.at_byte(text.as_bytes(), format.and_then(Item::span).unwrap_or_default().start)
    })?;
    T::deserialize(toml_edit::de::Deserializer::from(document))
        .map_err(|error| error_at(text, error.span(), error.message()))
}

/// A TOML string that reads back as exactly `text`.
pub(super) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}
