//! Rules that are made or changed by a program.

use std::fmt::Display;

use serde::Serialize;

use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::error::Error;
use super::rules_toml::rules_from_toml;
use crate::level::NEWEST_FORMAT;
use crate::rules::{Attack, HitBox, Kind, Rules, RulesData};
use crate::schema::{Key, Table};
use crate::trigger::names;

/// Builds rules with the keys of a rules file, which `docs/rules.md` describes. The first mistake is
/// reported by [`RulesBuilder::build`].
///
/// ```
/// use hexisle::formats::{RulesBuilder, builtin_rules};
///
/// let rules = RulesBuilder::from(&builtin_rules())
///     .set("imp.damage", 9)
///     .kind("golem")
///     .set("golem.health", 300)
///     .set("golem.look", "brute")
///     .attack("golem", "slam")
///     .set("golem.slam.knockback_cells", 2)
///     .trigger("golem", "this dies", &[], &["spawn 3 coin at this"])
///     .build()?;
/// assert_eq!(rules.kind_names().last(), Some("golem"));
///
/// let typo = RulesBuilder::from(&rules).set("golem.helth", 1).build().unwrap_err();
/// assert!(typo.to_string().contains("the nearest is `health`"));
/// # Ok::<(), hexisle::formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RulesBuilder {
    rules: InlineTable,
    mistake: Option<Error>,
}

impl Default for RulesBuilder {
    /// With no kinds and no things.
    fn default() -> Self {
        Self {
            rules: InlineTable::from_iter([("format", i64::from(NEWEST_FORMAT))]),
            mistake: None,
        }
    }
}

impl From<&Rules> for RulesBuilder {
    fn from(rules: &Rules) -> Self {
        let mut rules = table_of(rules.data());
        rules.insert("format", i64::from(NEWEST_FORMAT).into());
        Self { rules, mistake: None }
    }
}

impl RulesBuilder {
    /// Adds a kind of unit with a round body, 10 health and no attack.
    pub fn kind(mut self, name: &str) -> Self {
        let kind = Kind { hit_boxes: vec![HitBox::circle("body", 0.5)], ..Kind::new(name) };
        push(&mut self.rules, "kind", table_of(&kind));
        self
    }

    /// Adds a kind of thing, which does nothing until it has a trigger.
    pub fn thing(mut self, name: &str) -> Self {
        push(&mut self.rules, "thing", InlineTable::from_iter([("name", name)]));
        self
    }

    /// Adds a counter that starts at 0.
    pub fn counter(mut self, name: &str) -> Self {
        push(&mut self.rules, "counters", InlineTable::from_iter([("name", name)]));
        self
    }

    /// Gives a kind a plain swing of 10 damage.
    pub fn attack(self, kind: &str, name: &str) -> Self {
        let attack = Attack { name: name.into(), ..Attack::example() };
        self.change(kind, |kind| push(kind, "attack", table_of(&attack)))
    }

    /// Gives a kind or a thing a trigger. With an empty `when`, it fires as its conditions come true.
    pub fn trigger(self, owner: &str, when: &str, conditions: &[&str], actions: &[&str]) -> Self {
        let list = |sentences: &[&str]| Array::from_iter(sentences.iter().copied());
        let mut trigger = InlineTable::from_iter([("if", list(conditions)), ("do", list(actions))]);
        if !when.is_empty() {
            trigger.insert("when", when.into());
        }
        self.change(owner, |owner| push(owner, "trigger", trigger))
    }

    /// Sets `KIND.KEY` or `THING.KEY`. A key that only attacks have is set for each of the kind's, and
    /// `KIND.ATTACK.KEY` is one attack's or action's. A longer path leads into a table, as in `hero.dodge.cells`.
    /// The value is read as TOML or, failing that, as text.
    pub fn set(mut self, path: &str, value: impl Display) -> Self {
        // A name may have a dot in it.
        let mut splits = path.rmatch_indices('.').map(|(at, _)| (&path[..at], &path[at + 1..]));
        let known = splits.find(|(name, _)| self.owner(name).is_some());
        let (name, keys) = known.or(path.split_once('.')).unwrap_or((path, ""));
        let keys = Vec::from_iter(keys.split('.').map(names::key));
        let text = value.to_string();
        let value = text.parse().unwrap_or_else(|_| Value::from(text));
        self.change(name, |owner| {
            let is_for_attacks = Key::find(Attack::KEYS, &keys[0]).is_some()
                && Key::find(Kind::KEYS, &keys[0]).is_none();
            let mut is_set = false;
            for list in ["attack", "action"] {
                for table in tables(owner, list) {
                    let is_named = keys.len() > 1 && is_called(table, &keys[0]);
                    if is_named || (is_for_attacks && list == "attack") {
                        put(table, &keys[usize::from(is_named)..], &value);
                        is_set = true;
                    }
                }
            }
            if !is_set {
                put(owner, &keys, &value);
            }
        })
    }

    /// Checks the rules as a file's are checked.
    pub fn build(self) -> Result<Rules, Error> {
        let text = DocumentMut::from(self.rules.into_table()).to_string();
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let rules = rules_from_toml(&text).map_err(Error::nowhere)?;
        // Rules that use nothing newer stay readable by the release that had format 2.
        Ok(Rules::new(RulesData { format: 2, ..rules.data().clone() }).unwrap_or(rules))
    }

    fn owner(&mut self, name: &str) -> Option<&mut InlineTable> {
        self.owners().find(|table| is_called(table, name))
    }

    fn owners(&mut self) -> impl Iterator<Item = &mut InlineTable> {
        let lists = self.rules.iter_mut().filter(|(key, _)| ["kind", "thing"].contains(&key.get()));
        let lists = lists.filter_map(|(_, list)| list.as_array_mut());
        lists.flat_map(Array::iter_mut).filter_map(Value::as_inline_table_mut)
    }

    fn change(mut self, name: &str, change: impl FnOnce(&mut InlineTable)) -> Self {
        if self.owner(name).map(change).is_none() {
            let hint = names::hint(name, self.owners().filter_map(|it| it.get("name")?.as_str()));
            self.mistake
                .get_or_insert(Error::new(format!("there is no kind or thing {name:?}{hint}")));
        }
        self
    }
}

fn table_of(data: &impl Serialize) -> InlineTable {
    let value = data.serialize(ValueSerializer::new()).ok();
    value.and_then(|it| it.as_inline_table().cloned()).unwrap_or_default()
}

fn is_called(table: &InlineTable, name: &str) -> bool {
    table.get("name").and_then(Value::as_str).is_some_and(|its| names::same(its, name))
}

fn tables<'a>(table: &'a mut InlineTable, list: &str) -> impl Iterator<Item = &'a mut InlineTable> {
    let items =
        table.get_mut(list).and_then(Value::as_array_mut).into_iter().flat_map(Array::iter_mut);
    items.filter_map(Value::as_inline_table_mut)
}

fn push(table: &mut InlineTable, list: &str, item: InlineTable) {
    if let Some(items) = table.get_or_insert(list, Array::new()).as_array_mut() {
        items.push(item);
    }
}

fn put(table: &mut InlineTable, keys: &[String], value: &Value) {
    let [key, rest @ ..] = keys else { return };
    // A price's keys are counters' names, which may be spelt in any letter case.
    let as_spelt = table.iter().map(|(own, _)| own).find(|own| names::same(own, key));
    let key = &as_spelt.unwrap_or(key).to_owned();
    let mut inner = table.get(key).and_then(Value::as_inline_table).cloned().unwrap_or_default();
    put(&mut inner, rest, value);
    table.insert(key, if rest.is_empty() { value.clone() } else { inner.into() });
}
