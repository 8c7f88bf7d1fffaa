//! Writes rules over an existing file, touching only the values that changed so comments stay.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::rules_from_toml;
use crate::rules::Rules;

/// The text of `rules`, laid out as `original` is. If that does not read as rules, it starts afresh.
pub(crate) fn rules_to_toml(rules: &Rules, original: &str) -> String {
    let readable = original.parse::<DocumentMut>().ok().zip(rules_from_toml(original).ok());
    let (mut document, before) =
        readable.map(|(document, old)| (document, values(&old))).unwrap_or_default();
    merge_table(document.as_table_mut(), &before, &values(rules));
    let text = document.to_string();
    // The writer ends lines with LF, whatever they ended with.
    if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

fn values(rules: &Rules) -> InlineTable {
    match rules.data().serialize(toml_edit::ser::ValueSerializer::new()) {
        Ok(Value::InlineTable(table)) => table,
        _ => unreachable!("rules are a table of plain values"),
    }
}

/// `before` is what `file` holds now, spelt the way that `after` is.
fn merge_table(file: &mut dyn TableLike, before: &InlineTable, after: &InlineTable) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(key);
    }
    for (key, new) in after {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let item = file.entry(key).or_insert(Item::None);
        match (new, old.and_then(Value::as_inline_table), item.as_table_like_mut()) {
            (Value::InlineTable(new), Some(old), Some(table)) => merge_table(table, old, new),
            (Value::Array(new), ..) if new.iter().any(Value::is_inline_table) => {
                let tables = std::mem::take(item).into_array_of_tables().unwrap_or_default();
                *item =
                    Item::ArrayOfTables(merge_list(&tables, old.and_then(Value::as_array), new));
                file.key_mut(key).iter_mut().for_each(|key| key.fmt());
            }
            _ => {
                let mut value = new.clone();
                *value.decor_mut() =
                    item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = Item::Value(value);
            }
        }
    }
}

/// Pairs tables by name. One with a new name takes over from one whose name is gone: a rename.
fn merge_list(file: &ArrayOfTables, before: Option<&Array>, after: &Array) -> ArrayOfTables {
    let before: Vec<&InlineTable> =
        before.into_iter().flatten().filter_map(Value::as_inline_table).collect();
    let after: Vec<&InlineTable> = after.iter().filter_map(Value::as_inline_table).collect();
    let named_like = |list: &[&InlineTable], table: &InlineTable| {
        let name = |table: &InlineTable| table.get("name").map(Value::to_string);
        list.iter().position(|other| name(other) == name(table))
    };
    let mut merged = ArrayOfTables::new();
    for (index, new) in after.iter().enumerate() {
        let renamed = before.get(index).is_some_and(|old| named_like(&after, old).is_none());
        let origin = named_like(&before, new).or(renamed.then_some(index));
        let mut table =
            origin.and_then(|origin| file.get(origin)).cloned().unwrap_or_else(Table::new);
        merge_table(&mut table, origin.map_or(&InlineTable::new(), |origin| before[origin]), new);
        merged.push(table);
    }
    merged
}
