use std::ops::Range;

use toml_edit::Document;

use super::Error;
use super::toml_text::{self, error_at};
use crate::rules::{Rules, Step};

/// Reads the text of a rules file.
pub fn rules_from_toml(text: &str) -> Result<Rules, Error> {
    Rules::new(toml_text::parse("rules file", text)?)
        .map_err(|fault| error_at(text, span_of(text, &fault.path), fault.message))
}

/// Where a path leads or, if its key is missing, the table that lacks it.
fn span_of(text: &str, path: &[Step]) -> Option<Range<usize>> {
    let document = Document::parse(text).ok()?;
    let mut item = document.as_item();
    let on_the_way = path.iter().map_while(|step| {
        item = match *step {
            Step::Key(key) => item.get(key)?,
            Step::Index(index) => item.get(index)?,
        };
        Some(item.span())
    });
    on_the_way.flatten().last()
}
