//! Writes rules over an existing file, touching only the values that changed so comments stay.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use super::rules_toml::rules_from_toml;
use crate::rules::{Kind, Rules};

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
fn merge_table(file: &mut dyn TableLike, before: &InlineTable, after: &InlineTable) {
    let mut orphans = String::new();
    for (key, old) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        let comments = comments_on(file, key);
        match (file.get_mut(key), default_for(key, old)) {
            (Some(item), Some(default)) if !comments.is_empty() => set_value(item, default),
            _ => {
                orphans += &comments;
                file.remove(key);
            }
        }
    }
    if let Some((mut key, _)) =
        file.iter_mut().filter(|(_, it)| it.is_value() && !orphans.is_empty()).last()
    {
        let own =
            key.leaf_decor().prefix().and_then(|it| it.as_str()).unwrap_or_default().to_owned();
        key.leaf_decor_mut().set_prefix(orphans + &own);
    }
    for (key, new) in after {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let item = file.entry(key).or_insert(Item::None);
        let item_is_tables = item.is_array_of_tables();
        match (new, old.and_then(Value::as_inline_table), item.as_table_like_mut()) {
            (Value::InlineTable(new), Some(old), Some(table)) => merge_table(table, old, new),
            (Value::Array(new), ..)
                if new.iter().any(Value::is_inline_table)
                    && (key != "counters" || item_is_tables) =>
            {
                let tables = std::mem::take(item).into_array_of_tables().unwrap_or_default();
                *item =
                    Item::ArrayOfTables(merge_list(&tables, old.and_then(Value::as_array), new));
                if let Some(key) = &mut file.key_mut(key) {
                    key.fmt();
                }
            }
            _ => set_value(item, new.clone()),
        }
    }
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

/// What a key that is left out stands for, if that can be written.
fn default_for(key: &str, old: &Value) -> Option<Value> {
    let usual = Kind::new("");
    Some(match (key, old) {
        ("moves", _) => usual.moves.name().into(),
        ("weapon", _) => <&str>::from(usual.weapon).into(),
        ("idle", _) => <&str>::from(usual.idle).into(),
        ("fight", _) => <&str>::from(usual.fight).into(),
        ("move_points", _) => i64::from(usual.move_points).into(),
        ("origin" | "offset", _) => Value::from_iter([0.0, 0.0]),
        (_, Value::Integer(_)) => 0.into(),
        (_, Value::Float(_)) => 0.0.into(),
        (_, Value::Boolean(was)) => (!was.value()).into(),
        _ => return None,
    })
}

/// Pairs tables by name. One with a new name takes over from one whose name is gone: a rename.
fn merge_list(file: &ArrayOfTables, before: Option<&Array>, after: &Array) -> ArrayOfTables {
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
        merge_table(&mut table, origin.map_or(&InlineTable::new(), |origin| before[origin]), new);
        merged.push(table);
    }
    merged
}
