//! Writes rules over an existing file, touching only the values that changed so comments stay.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::rules_toml::rules_from_toml;
use super::toml_text::{quoted, spread_if_long};
use crate::rules::{Rules, RulesData};
use crate::schema::{Key, Table as _};

/// The text of `rules`, laid out as `original` is. If that does not read as rules, it starts afresh.
pub(crate) fn rules_to_toml(rules: &Rules, original: &str) -> String {
    let readable = original.parse::<DocumentMut>().ok().zip(rules_from_toml(original).ok());
    let (mut document, before) =
        readable.map(|(document, old)| (document, values(&old))).unwrap_or_default();
    merge_table(document.as_table_mut(), RulesData::KEYS, &before, &values(rules));
    let text = document.to_string();
    // The writer ends lines with LF, whatever they ended with.
    if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
}

fn values(rules: &Rules) -> InlineTable {
    let mut data = rules.data().clone();
    if data.format == 1 {
        // There it goes without saying.
        for attack in data.attacks_mut() {
            attack.friendly_fire = false;
        }
    }
    match data.serialize(toml_edit::ser::ValueSerializer::new()) {
        Ok(Value::InlineTable(table)) => table,
        _ => unreachable!("rules are a table of plain values"),
    }
}

/// `before` is what `file` holds now, spelt the way that `after` is.
fn merge_table(
    file: &mut dyn TableLike,
    keys: &'static [Key],
    before: &InlineTable,
    after: &InlineTable,
) {
    drop_keys(file, keys, before.iter().map(|(key, _)| key).filter(|key| !after.contains_key(key)));
    for (key, new) in after {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let inner_keys = Key::find(keys, key).map_or(&[][..], |key| (key.inner_keys)());
        let item = file.entry(key).or_insert(Item::None);
        // Counters are short, so they stay on one line unless the file has them as tables.
        let wants_tables = key != "counters" || item.is_array_of_tables();
        if key == "game" && item.is_none() {
            *item = Item::Table(Table::new());
        }
        match (new, item.as_table_like_mut()) {
            (Value::InlineTable(new), Some(table)) if !inner_keys.is_empty() || old.is_some() => {
                let old = old.and_then(Value::as_inline_table).cloned().unwrap_or_default();
                merge_table(table, inner_keys, &old, new);
            }
            (Value::Array(new), _) if wants_tables && new.iter().any(Value::is_inline_table) => {
                let tables = std::mem::take(item).into_array_of_tables().unwrap_or_default();
                *item = Item::ArrayOfTables(merge_list(
                    &tables,
                    inner_keys,
                    old.and_then(Value::as_array),
                    new,
                ));
                if let Some(key) = &mut file.key_mut(key) {
                    key.fmt();
                }
            }
            _ => set_value(item, laid_out(new)),
        }
    }
}

/// For keys that have gone back to their defaults. One with a comment stays, with its default written
/// out. If that cannot be written, the comment moves to the table's last key.
fn drop_keys<'a>(
    file: &mut dyn TableLike,
    keys: &'static [Key],
    dropped: impl Iterator<Item = &'a str>,
) {
    let mut orphans = String::new();
    for key in dropped {
        let comments = comments_on(file, key);
        match (file.get_mut(key), Key::find(keys, key).and_then(written_default)) {
            (Some(item), Some(default)) if !comments.is_empty() => set_value(item, default),
            _ => {
                orphans += &comments;
                file.remove(key);
            }
        }
    }
    let last_key = file.iter_mut().filter(|(_, item)| item.is_value()).last();
    if let Some((mut key, _)) = last_key.filter(|_| !orphans.is_empty()) {
        let own = key
            .leaf_decor()
            .prefix()
            .and_then(|prefix| prefix.as_str())
            .unwrap_or_default()
            .to_owned();
        key.leaf_decor_mut().set_prefix(orphans + &own);
    }
}

/// A long list of sentences gets a line for each.
fn laid_out(value: &Value) -> Value {
    let texts = value.as_array().and_then(|list| {
        list.iter().map(|item| item.as_str().map(quoted)).collect::<Option<Vec<String>>>()
    });
    texts.and_then(|texts| spread_if_long(&texts).parse().ok()).unwrap_or_else(|| value.clone())
}

fn set_value(item: &mut Item, mut value: Value) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

/// The comments above a key and after its value, a line each.
fn comments_on(file: &dyn TableLike, key: &str) -> String {
    let above = file.key(key).and_then(|key| key.leaf_decor().prefix());
    let after = file.get(key).and_then(|item| item.as_value()?.decor().suffix());
    let lines =
        above.into_iter().chain(after).filter_map(|text| text.as_str()).flat_map(str::lines);
    lines
        .map(str::trim)
        .filter(|line| line.starts_with('#'))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// What a key that is left out stands for, if a file could say that too. A default outside the key's own
/// range, such as an `fps` of 0, only means that the key is not there.
fn written_default(key: &Key) -> Option<Value> {
    let default = (key.default)();
    let is_in_range =
        |number: f64| key.range.is_none_or(|(least, most)| (least..=most).contains(&number));
    let is_plain = !default.is_null()
        && !default.is_object()
        && default != ""
        && default != serde_json::json!([]);
    if !is_plain || default.as_f64().is_some_and(|number| !is_in_range(number)) {
        return None;
    }
    default.serialize(toml_edit::ser::ValueSerializer::new()).ok()
}

/// Pairs tables by name. One with a new name takes over from one whose name is gone: a rename.
fn merge_list(
    file: &ArrayOfTables,
    keys: &'static [Key],
    before: Option<&Array>,
    after: &Array,
) -> ArrayOfTables {
    let before: Vec<&InlineTable> =
        before.into_iter().flatten().filter_map(Value::as_inline_table).collect();
    let after: Vec<&InlineTable> = after.iter().filter_map(Value::as_inline_table).collect();
    let named_like = |list: &[&InlineTable], table: &InlineTable| {
        // A trigger has no name but what it says.
        let name = |table: &InlineTable| {
            table.get("name").map_or_else(|| table.to_string(), Value::to_string)
        };
        list.iter().position(|other| name(other) == name(table))
    };
    let mut merged = ArrayOfTables::new();
    let mut used = std::collections::BTreeSet::new();
    for (index, new) in after.iter().enumerate() {
        let renamed = before.get(index).is_some_and(|old| named_like(&after, old).is_none());
        let origin = named_like(&before, new).or(renamed.then_some(index));
        let origin = origin.filter(|&origin| used.insert(origin));
        let mut table =
            origin.and_then(|origin| file.get(origin)).cloned().unwrap_or_else(Table::new);
        merge_table(
            &mut table,
            keys,
            origin.map_or(&InlineTable::new(), |origin| before[origin]),
            new,
        );
        merged.push(table);
    }
    merged
}
