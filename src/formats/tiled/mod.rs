//! Hexagonal Tiled maps, as XML (TMX) and JSON (TMJ). `docs/tiled.md` gives the mapping.

mod export;
mod import;
mod layer_data;
mod layout;
mod model;
mod objects;
mod terrains;
mod tilesets;
mod tmx_read;
mod tmx_write;
mod xml;

use std::path::{Path, PathBuf};

use super::file::{name_of, without_bom};
use super::{Error, LevelFormat, Opened};
use crate::level::Level;
use crate::rules::Rules;

pub(super) fn read(
    path: &Path,
    format: LevelFormat,
    text: &str,
    rules: Option<&Rules>,
) -> Result<Opened, Error> {
    let text = without_bom(text);
    let map = match format {
        LevelFormat::Tmx => tmx_read::map(text)?,
        _ => serde_json::from_str(text).map_err(|error| Error::from_json(&error))?,
    };
    import::to_level(map, path, rules)
}

pub(super) fn write(
    level: &Level,
    path: &Path,
    format: LevelFormat,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let picture_path = path.with_extension("tiles.png");
    let (map, picture) = export::from_level(level, name_of(&picture_path))?;
    let text = match format {
        LevelFormat::Tmx => tmx_write::map(&map),
        _ => serde_json::to_vec(&map).map_err(Into::into),
    };
    let text = text.map_err(|cause| Error::new(cause).in_file(path))?;
    Ok(vec![(picture_path, picture), (path.to_owned(), text)])
}

/// What an import has to say, with each kind of loss counted and not listed.
#[derive(Default)]
struct Notes {
    warnings: Vec<String>,
    left_out: std::collections::BTreeMap<&'static str, usize>,
}

impl Notes {
    fn leave_out(&mut self, what: &'static str, count: usize) {
        *self.left_out.entry(what).or_default() += count;
    }

    fn into_warnings(mut self) -> Vec<String> {
        let counted = self.left_out.iter().filter(|&(_, &count)| count > 0);
        let counted: Vec<String> =
            counted.map(|(what, count)| format!("{what}: {count}")).collect();
        self.warnings
            .extend((!counted.is_empty()).then(|| format!("left out {}", counted.join(", "))));
        self.warnings
    }
}

/// A warning, if a level has something that a map cannot hold.
pub(crate) fn losses(level: &Level) -> Option<String> {
    let key = level.key_of_format_2()?;
    Some(format!(
        "a Tiled map holds only terrains, cells, units and the goal, so `{key}` and the like are left out"
    ))
}
