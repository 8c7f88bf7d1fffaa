//! Reads a rules file. `docs/rules.md` describes it.

use std::ops::Range;

use toml_edit::Item;

use super::error::Error;
use super::toml_text::{Sort, TomlFile};
use crate::rules::{PathStep, Rules, RulesData};
use crate::trigger::names;

/// Reads the text of a rules file.
pub fn rules_from_toml(text: &str) -> Result<Rules, Error> {
    let toml = TomlFile::new(text, &[])?;
    let mut data: RulesData = toml.parse(Sort::Rules)?;
    if data.format == 1 {
        let stated = text.contains("friendly_fire")
            && toml.document().is_ok_and(|it| has_key(it.as_item(), "friendly_fire"));
        for attack in data.attacks_mut() {
            attack.friendly_fire = !stated;
        }
    } else {
        let kinds = data.kinds.iter_mut().map(|kind| &mut kind.name);
        for name in kinds.chain(data.things.iter_mut().map(|it| &mut it.name)) {
            *name = names::tidy(name);
        }
    }
    if let Some(feature) = data.too_new_for(data.format) {
        return Err(toml
            .error_at_key("format", format!("{feature} needs format = {}", data.needed_format())));
    }
    Rules::new(data).map_err(|fault| toml.error_at(span_of(&toml, &fault.path), fault.message))
}

fn has_key(item: &Item, key: &str) -> bool {
    let mut tables = (0..).map_while(|index| item.get(index));
    let mut values = item.as_table_like().into_iter().flat_map(|table| table.iter());
    tables.any(|table| has_key(table, key))
        || values.any(|(its, value)| its == key || has_key(value, key))
}

/// Where a path leads or, if its key is missing, the table that lacks it.
fn span_of(toml: &TomlFile<'_>, path: &[PathStep]) -> Option<Range<usize>> {
    let document = toml.document().ok()?;
    let mut item = document.as_item();
    let mut span = None;
    for step in path {
        let next = match *step {
            PathStep::Key(key) => item.get(key),
            PathStep::Index(index) => item.get(index),
        };
        let Some(next) = next else { break };
        item = next;
        span = item.span().or(span);
    }
    span
}
