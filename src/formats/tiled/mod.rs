//! Hexagonal Tiled maps, as XML (TMX) and JSON (TMJ). `docs/tiled.md` gives the mapping.

mod art;
mod classes;
mod export;
mod ground;
mod import;
mod layer_data;
mod layers;
mod layout;
mod model;
mod notes;
mod objects;
mod properties;
mod sheets;
mod terrains;
mod tilesets;
mod tmx_read;
mod tmx_write;
mod xml;

use std::path::{Path, PathBuf};

use super::builtin::builtin_rules;
use super::error::Error;
use super::file::without_bom;
use super::level_format::{LevelFormat, Opened};
use super::media::Loader;
use super::shelf::Source;
use crate::level::Level;
use crate::media::Home;
use crate::rules::Rules;
pub(crate) use export::Extent;

pub(super) fn read(
    path: &Path,
    format: LevelFormat,
    text: &str,
    rules: Option<&Rules>,
    source: Source,
) -> Result<Opened, Error> {
    let text = without_bom(text);
    let map = match format {
        LevelFormat::Tmx => tmx_read::map(text)?,
        _ => serde_json::from_str(text).map_err(|error| Error::from_json(&error))?,
    };
    import::to_level(map, path, rules, source)
}

/// The pictures of its tilesets, and then the map.
pub(super) fn write(
    level: &Level,
    path: &Path,
    format: LevelFormat,
    extent: Extent,
    source: Source,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let library = Loader::of(level, &builtin_rules(), &Home::new(path, None), source).library;
    let (map, sheets::Sheets { mut files, .. }) =
        export::from_level(level, &library, path, extent).map_err(|it| it.in_file(path))?;
    let text = match format {
        LevelFormat::Tmx => tmx_write::map(&map),
        _ => serde_json::to_vec(&map).map_err(Into::into),
    };
    files.push((path.to_owned(), text.map_err(|cause| Error::new(cause).in_file(path))?));
    Ok(files)
}
