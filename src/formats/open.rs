//! Opens and saves files by their paths.

use std::path::{Path, PathBuf};

use super::error::Error;
use super::file;
use super::level_format::{LevelFormat, Opened};
use super::level_read::level_from_toml;
use super::level_write::level_to_toml;
use super::replay::{replay_from_json, replay_to_json};
use super::rules_toml::rules_from_toml;
use super::shelf::Source;
use super::tiled::{self, Extent};
use crate::level::Level;
use crate::rules::Rules;
use crate::sim::Recording;

/// Opens a hexisle level (`.toml`) or a hexagonal Tiled map (`.tmx`, `.tmj`, `.json`).
///
/// A map's objects become units if they are named after a kind in `rules`. With `None`, those are
/// the rules that the map names, or else the built-in ones.
pub fn open_level(path: impl AsRef<Path>, rules: Option<&Rules>) -> Result<Opened, Error> {
    let path = path.as_ref();
    LevelFormat::of(path)?;
    level_from_text(path, &file::read_text(path)?, rules)
}

/// Like [`open_level`], for text that is already in memory. `path` gives its format, and the folder
/// in which a map's tilesets are looked for.
pub fn level_from_text(path: &Path, text: &str, rules: Option<&Rules>) -> Result<Opened, Error> {
    // An exported game holds no maps, and is much smaller without their reader and its decoders.
    if cfg!(all(target_arch = "wasm32", feature = "player", not(feature = "app"))) {
        let opened = level_from_toml(text).map(|level| Opened { level, warnings: Vec::new() });
        return opened.map_err(|error| error.in_file(path));
    }
    level_from_source(path, text, rules, Source::DISK)
}

/// The same, with a map's tilesets and pictures from wherever files are kept.
pub(crate) fn level_from_source(
    path: &Path,
    text: &str,
    rules: Option<&Rules>,
    source: Source,
) -> Result<Opened, Error> {
    let opened = match LevelFormat::of(path)? {
        LevelFormat::Toml => {
            level_from_toml(text).map(|level| Opened { level, warnings: Vec::new() })
        }
        format => tiled::read(path, format, text, rules, source),
    };
    opened.map_err(|error| error.in_file(path))
}

/// Saves a level in the format that its extension names. A Tiled map gets a picture of its tileset
/// beside it, with `.tiles.png` in place of the extension. The level's own pictures are looked for
/// from there.
pub fn save_level(level: &Level, path: impl AsRef<Path>) -> Result<(), Error> {
    file::write_all(&level_files(level, path.as_ref(), Extent::Infinite, Source::DISK)?)
}

/// What [`save_level`] writes, the level's own file last.
pub(crate) fn level_files(
    level: &Level,
    path: &Path,
    extent: Extent,
    source: Source,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    match LevelFormat::of(path)? {
        LevelFormat::Toml => Ok(vec![(path.to_owned(), level_to_toml(level).into_bytes())]),
        format => tiled::write(level, path, format, extent, source),
    }
}

/// Opens a rules file.
pub fn open_rules(path: impl AsRef<Path>) -> Result<Rules, Error> {
    let path = path.as_ref();
    rules_from_toml(&file::read_text(path)?).map_err(|error| error.in_file(path))
}

/// Opens a `.replay` file.
pub fn open_replay(path: impl AsRef<Path>) -> Result<Recording, Error> {
    let path = path.as_ref();
    replay_from_json(&file::read_text(path)?).map_err(|error| error.in_file(path))
}

/// Saves a game as one file that holds its level, rules, seed and commands.
pub fn save_replay(recording: &Recording, path: impl AsRef<Path>) -> Result<(), Error> {
    file::write(path.as_ref(), replay_to_json(recording).as_bytes())
}
