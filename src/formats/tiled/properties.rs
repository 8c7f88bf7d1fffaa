//! Tiled's custom properties, and reading ours from them.

use std::num::NonZeroU8;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::notes::Notes;
use crate::schema::Color;

/// Of two with one name, the first counts.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Properties(pub Vec<Property>);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}

impl Property {
    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned)
    }

    fn is(&self, name: &str) -> bool {
        self.name.trim().eq_ignore_ascii_case(name)
    }
}

impl Properties {
    /// A value as text, by its name in any letter case. An empty one counts as missing.
    pub fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|it| it.is(name)).map(Property::text).filter(|text| !text.is_empty())
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.get(name).is_some())
    }

    pub fn add(&mut self, name: &str, kind: &str, value: impl Into<Value>) {
        self.0.push(Property { name: name.into(), kind: kind.into(), value: value.into() });
    }

    pub fn add_text(&mut self, name: &str, text: &str) {
        if !text.is_empty() {
            self.add(name, "string", text);
        }
    }

    /// Takes on those of another that it lacks.
    pub fn inherit(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    pub fn note_unused(&self, used: &[&[&str]], notes: &mut Notes) {
        let is_used = |it: &&Property| used.iter().copied().flatten().any(|name| it.is(name));
        for it in self.0.iter().filter(|it| !is_used(it)) {
            notes.add("unused properties", it.name.trim());
        }
    }
}

/// Before Tiled 1.2 they were an object of names and values.
impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let named = |(name, value)| Property { name, kind: String::new(), value };
        match Value::deserialize(reader)? {
            Value::Object(values) => Ok(Self(values.into_iter().map(named).collect())),
            Value::Null => Ok(Self::default()),
            list => Vec::deserialize(list).map(Self).map_err(serde::de::Error::custom),
        }
    }
}

/// Tiled's colours are `#rrggbb` or `#aarrggbb`.
pub(super) fn color(text: &str) -> Option<([u8; 3], u8)> {
    let digits = text.trim().trim_start_matches('#');
    let (alpha, rest) =
        if digits.len() == 8 { digits.split_at_checked(2)? } else { ("ff", digits) };
    Some((rest.parse::<Color>().ok()?.0, u8::from_str_radix(alpha, 16).ok()?))
}

/// Reads properties, and notes those that it cannot take as they are.
pub(super) struct Reader<'a> {
    pub properties: &'a Properties,
    pub owner: &'a str,
    pub notes: &'a mut Notes,
}

impl Reader<'_> {
    pub fn read<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.properties.get(name)?;
        let value = parse(text.trim());
        if value.is_none() {
            self.notes.add(
                "values that cannot be read, and are ignored",
                format!("{name} {text:?} on {}", self.owner),
            );
        }
        value
    }

    pub fn cost(&mut self, name: &str) -> Option<NonZeroU8> {
        let number =
            self.read(name, |text| text.parse::<f64>().ok().filter(|number| !number.is_nan()))?;
        let cost = number.round().clamp(1.0, 255.0);
        if cost != number {
            self.notes.add(
                "costs that are rounded",
                format!("{name} {number} to {cost} on {}", self.owner),
            );
        }
        NonZeroU8::new(cost as u8)
    }

    pub fn flag(&mut self, name: &str) -> Option<bool> {
        self.read(name, |text| match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    }
}
