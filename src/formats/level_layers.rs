//! The art of a level file: its tiles, and the `[[layer]]` tables at its end.

use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};
use serde_spanned::Spanned;

use super::error::Error;
use super::level_rows::{self, Keys};
use super::toml_text::{TomlFile, quoted};
use crate::level::{Decal, Layer, LevelArt};
use crate::schema::Color;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerEntry {
    #[serde(default)]
    name: String,
    #[serde(default)]
    ground: bool,
    #[serde(default)]
    hidden: bool,
    #[serde(default)]
    locked: bool,
    opacity: Option<f64>,
    tint: Option<Color>,
    #[serde(default)]
    offset: DVec2,
    #[serde(default)]
    decals: Vec<Decal>,
    #[serde(default)]
    rows: Vec<Spanned<String>>,
}

pub(super) fn read(
    toml: &TomlFile<'_>,
    entries: Vec<LayerEntry>,
    art: &mut LevelArt,
) -> Result<(), Error> {
    let keys = Keys::numbers(art.tiles.len());
    for entry in entries {
        let mut layer = Layer {
            is_ground: entry.ground,
            is_hidden: entry.hidden,
            is_locked: entry.locked,
            opacity: entry.opacity.unwrap_or(1.0),
            tint: entry.tint.map_or([255; 3], |color| color.0),
            offset: entry.offset,
            decals: Arc::new(entry.decals),
            ..Layer::new(&entry.name)
        };
        for row in entry.rows {
            keys.read_row(&mut layer.cells, row.get_ref())
                .map_err(|cause| toml.error_at(Some(row.span()), cause))?;
        }
        art.layers.push(layer);
        art.validate().map_err(|(key, cause)| toml.error_at_key(key, cause))?;
    }
    art.validate().map_err(|(key, cause)| toml.error_at_key(key, cause))
}

/// A plain value on one line.
pub(super) fn inline(value: &impl Serialize) -> String {
    let value = value.serialize(toml_edit::ser::ValueSerializer::new());
    value.map(|it| it.to_string()).unwrap_or_default()
}

pub(super) fn write(art: &LevelArt) -> String {
    let numbers = Vec::from_iter((0..=art.tiles.len()).map(|number| number.to_string()));
    let keys = Vec::from_iter(numbers.iter().map(String::as_str));
    let list = |key: &str, entries: Vec<String>| {
        let lines: String = entries.iter().flat_map(|entry| ["  ", entry, ",\n"]).collect();
        format!("{key} = [\n{lines}]\n")
    };
    let table = |layer: &Layer| {
        let rows = level_rows::write_rows(&layer.cells, &keys).map(|row| format!("\"{row}\""));
        let lines = [
            (true, format!("\n[[layer]]\nname = {}\n", quoted(&layer.name))),
            (layer.is_ground, "ground = true\n".into()),
            (layer.is_hidden, "hidden = true\n".into()),
            (layer.is_locked, "locked = true\n".into()),
            (layer.opacity != 1.0, format!("opacity = {}\n", inline(&layer.opacity))),
            (layer.tint != [255; 3], format!("tint = \"{}\"\n", Color(layer.tint))),
            (layer.offset != DVec2::ZERO, format!("offset = {}\n", inline(&layer.offset))),
            (!layer.decals.is_empty(), list("decals", layer.decals.iter().map(inline).collect())),
            (true, list("rows", rows.collect())),
        ];
        String::from_iter(lines.into_iter().filter(|line| line.0).map(|line| line.1))
    };
    art.layers.iter().map(table).collect()
}
