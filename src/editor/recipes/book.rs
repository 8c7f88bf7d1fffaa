//! Reads the recipes from the manual's own page, so that the two cannot differ.
//!
//! There `##` starts a group and `###` a recipe. A recipe has a paragraph or more, and then a block of
//! TOML after "In the rules:", after "In the level:", or after both.

use std::sync::LazyLock;

use serde_json::{Map, Value};

use crate::formats;
use crate::level::Level;
use crate::rules::{Attack, AttackShape, HitBox, Kind, RulesData};

const PAGE: &str = include_str!("../../../docs/recipes.md");

#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    pub name: &'static str,
    pub group: &'static str,
    pub about: String,
    pub rules_text: String,
    pub level_text: String,
}

/// An attack of this name stands for a kind's first.
pub(super) const FIRST_ATTACK: &str = "attack";

/// A recipe's TOML, read as a small game of its own.
pub(super) struct Parts {
    pub rules: RulesData,
    /// For each kind of unit, and then of thing, the keys that the recipe gives.
    pub given_keys: Vec<GivenKeys>,
    pub level: Level,
}

pub(super) struct GivenKeys {
    pub of_kind: Vec<String>,
    pub of_first_attack: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    About,
    Rules,
    Level,
}

impl Recipe {
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Recipe>> = LazyLock::new(read_page);
        &ALL
    }

    pub(super) fn parts(&self) -> Result<Parts, String> {
        let mut table: Map<String, Value> =
            toml_edit::de::from_str(&self.rules_text).map_err(|error| error.to_string())?;
        table.insert("format".into(), RulesData::default().format.into());
        let mut given_keys = Vec::new();
        for list in ["kind", "thing"] {
            for entry in table.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
                let Some(entry) = entry.as_object_mut() else { continue };
                let mut keys = GivenKeys {
                    of_kind: entry.keys().cloned().collect(),
                    of_first_attack: Vec::new(),
                };
                let attacks =
                    entry.get_mut("attack").and_then(Value::as_array_mut).into_iter().flatten();
                for attack in
                    attacks.filter_map(Value::as_object_mut).filter(|it| it["name"] == FIRST_ATTACK)
                {
                    keys.of_first_attack = attack.keys().cloned().collect();
                    complete(attack, &plain_attack());
                }
                if list == "kind" {
                    let plain = plain_kind(entry);
                    complete(entry, &plain);
                }
                given_keys.push(keys);
            }
        }
        let rules =
            serde_json::from_value(Value::Object(table)).map_err(|error| error.to_string())?;
        let has_terrains = self.level_text.lines().any(|line| line.starts_with("terrains"));
        let terrains = if has_terrains { "" } else { "terrains = []" };
        let level_text = format!("format = 3\nrows = []\n{terrains}\n{}", self.level_text);
        let level = formats::level_from_toml(&level_text);
        Ok(Parts { rules, given_keys, level: level.map_err(|error| error.to_string())? })
    }
}

fn plain_attack() -> Attack {
    let thrust = Attack { name: FIRST_ATTACK.into(), damage: 3, ..Attack::default() };
    Attack { shape: AttackShape::Box, length: 1.6, width: 0.4, ..thrust }
}

/// One that walks and has no actions fights. Any other does just what the recipe says.
fn plain_kind(given: &Map<String, Value>) -> Kind {
    let fights =
        !given.contains_key("action") && given.get("speed").and_then(Value::as_f64) != Some(0.0);
    let attacks = if fights { vec![plain_attack()] } else { Vec::new() };
    Kind { hit_boxes: vec![HitBox::circle("body", 0.5)], attacks, ..Kind::default() }
}

/// A recipe leaves out the keys that any kind or attack has. One that is new to the game gets them from `plain`.
fn complete(given: &mut Map<String, Value>, plain: &impl serde::Serialize) {
    let Ok(Value::Object(usual)) = serde_json::to_value(plain) else { return };
    for (key, value) in usual {
        given.entry(key).or_insert(value);
    }
}

fn read_page() -> Vec<Recipe> {
    let mut recipes: Vec<Recipe> = Vec::new();
    let mut group = "";
    let mut section = None;
    let mut is_in_block = false;
    for line in PAGE.lines() {
        if let Some(title) = line.strip_prefix("## ").filter(|_| !is_in_block) {
            group = title;
            section = None;
        } else if let Some(name) = line.strip_prefix("### ") {
            recipes.push(Recipe { name, group, ..Recipe::default() });
            section = Some(Section::About);
        } else if line == "In the rules:" {
            section = section.and(Some(Section::Rules));
        } else if line == "In the level:" {
            section = section.and(Some(Section::Level));
        } else if line.starts_with("```") {
            is_in_block = !is_in_block;
        } else if let Some(recipe) = recipes.last_mut() {
            match (section, is_in_block) {
                (Some(Section::About), false) if !line.is_empty() => {
                    recipe.about.push_str(if recipe.about.is_empty() { "" } else { " " });
                    recipe.about.push_str(&line.replace('`', ""));
                }
                (Some(Section::Rules), true) => recipe.rules_text.push_str(&format!("{line}\n")),
                (Some(Section::Level), true) => recipe.level_text.push_str(&format!("{line}\n")),
                _ => {}
            }
        }
    }
    recipes
}
