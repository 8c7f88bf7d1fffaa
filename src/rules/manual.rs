//! Makes `docs/keys.md` from the keys themselves, and tests that the page is up to date.

use serde_json::Value;

use super::attack::{Attack, Shot};
use super::data::RulesData;
use super::game::{GameColors, GameInfo};
use super::island::IslandKind;
use super::kind::{Dodge, HitBox, Kind};
use super::sprite::{OwnSprite, Sounds};
use super::thing::ThingKind;
use crate::level::{Picture, Team};
use crate::schema::{Field, Key, Table};
use crate::trigger::{Ability, Counter, Trigger};

const OPENING: &str = "# Keys

This page lists every key of a [rules file](rules.md), and of the tables that a [level](levels.md) has too. The
editor shows the same words as tips. The last column is the first format that has the key.
";

fn default_of(key: &Key) -> String {
    if key.is_required {
        return "required".into();
    }
    match (key.default)() {
        Value::Null | Value::Object(_) => "none".into(),
        Value::Array(list) if list.is_empty() => "none".into(),
        Value::String(text) if text.is_empty() => "none".into(),
        value => format!("`{value}`"),
    }
}

fn section<T: Table>(title: &str) -> String {
    let mut text =
        format!("\n## {title}\n\n| key | default | meaning | format |\n|---|---|---|--:|\n");
    for (key, field) in T::default().fields() {
        let mut meaning = key.tip().to_owned();
        if let Some((least, most)) = key.range {
            meaning += &format!(" From {least} to {most}.");
        }
        if let Field::Word(word) = field {
            meaning += &format!(" One of `{}`.", word.words().join("`, `"));
        }
        let default = default_of(key);
        text += &format!("| `{}` | {default} | {meaning} | {} |\n", key.name, key.since_format);
    }
    text
}

#[test]
fn the_manual_lists_every_key() {
    let sections = [
        section::<RulesData>("The top of the file"),
        section::<Kind>("Kind"),
        section::<HitBox>("Hit box"),
        section::<Attack>("Attack"),
        section::<Shot>("Shot"),
        section::<Dodge>("Dodge"),
        section::<ThingKind>("Thing"),
        section::<Trigger>("Trigger"),
        section::<Ability>("Action"),
        section::<Counter>("Counter"),
        section::<Team>("Team"),
        section::<GameInfo>("Game"),
        section::<GameColors>("Colors"),
        section::<Picture>("Picture"),
        section::<OwnSprite>("Sprite"),
        section::<Sounds>("Sounds"),
        section::<IslandKind>("Island"),
    ];
    let page = OPENING.to_owned() + &sections.concat();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("WRITE_KEYS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == page;
    assert!(is_current, "docs/keys.md is out of date. Run: WRITE_KEYS=1 cargo test every_key");
}
