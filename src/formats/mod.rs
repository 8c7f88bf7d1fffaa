//! Reads and writes levels, rules, replays, Tiled maps and pictures.
//!
//! No input makes a reader panic, an error names its file, place and cause, and a save that fails
//! leaves the old file whole.

mod aseprite;
pub(crate) mod bare;
pub(crate) mod bundle;
pub(crate) mod decode;
mod error;
pub(crate) mod file;
pub(crate) mod game;
mod level_layers;
mod level_read;
mod level_rows;
mod level_write;
pub(crate) mod media;
#[cfg(feature = "app")]
pub(crate) mod picture;
pub(crate) mod queries;
mod replay;
mod rules_builder;
pub(crate) mod rules_edit;
mod rules_toml;
pub(crate) mod script;
mod shelf;
mod sprites;
pub(crate) mod templates;
#[cfg(test)]
mod tests;
mod tiled;
mod toml_split;
mod toml_text;
mod wording;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use error::Error;
pub use level_read::level_from_toml;
pub(crate) use level_write::comments_in;
pub use level_write::level_to_toml;
#[cfg(fuzzing)]
pub use queries::parse as queries_from_text;
pub use replay::{replay_from_json, replay_to_json};
pub use rules_builder::RulesBuilder;
pub use rules_toml::rules_from_toml;
#[cfg(fuzzing)]
pub use script::parse as script_from_text;
pub(crate) use shelf::{Shelf, Source};
pub(crate) use sprites::repacked as repacked_sprite;
pub(crate) use tiled::{Extent, losses as lost_in_tiled};

use crate::level::Level;
use crate::rules::Rules;
use crate::sim::Recording;
use crate::trigger::{Arg, Form};

pub(crate) const BUILTIN_RULES: &str =
    concat!(include_str!("../../assets/rules.toml"), include_str!("../../assets/islands.toml"));
/// File name and text.
pub(crate) const BUILTIN_LEVELS: [(&str, &str); 2] = [
    ("island.toml", include_str!("../../assets/island.toml")),
    ("three-isles.toml", include_str!("../../assets/three-isles.toml")),
];

/// The rules that the game ships with.
pub fn builtin_rules() -> Rules {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| rules_from_toml(BUILTIN_RULES).expect("a test reads the built-in rules"));
    RULES.clone()
}

/// A small island with a hero, foes and a goal.
pub fn builtin_level() -> Level {
    level_from_toml(BUILTIN_LEVELS[0].1).expect("a test reads the built-in levels")
}

/// A level from a file, and what could not be carried over from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The level.
    pub level: Level,
    /// A sentence for each thing that was left out or changed.
    pub warnings: Vec<String>,
}

/// The kinds of file that can hold a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LevelFormat {
    Toml,
    Tmx,
    Tmj,
}

impl LevelFormat {
    pub fn of(path: &Path) -> Result<Self, Error> {
        match file::extension(path).as_str() {
            "toml" => Ok(Self::Toml),
            "tmx" => Ok(Self::Tmx),
            "tmj" | "json" => Ok(Self::Tmj),
            _ => {
                Err(Error::new("a level's name must end in .toml, .tmx, .tmj or .json")
                    .in_file(path))
            }
        }
    }
}

/// Opens a hexisle level (`.toml`) or a hexagonal Tiled map (`.tmx`, `.tmj`, `.json`).
///
/// A map's objects become units if they are named after a kind in `rules`. With `None`, those are
/// the rules that the map names, or else the built-in ones.
pub fn open_level(path: impl AsRef<Path>, rules: Option<&Rules>) -> Result<Opened, Error> {
    let path = path.as_ref();
    LevelFormat::of(path)?;
    level_from_text(path, &file::read_text(path)?, rules)
}

/// Opens a level or a map together with the rules that it names, or else the built-in ones.
///
/// ```
/// let (opened, rules) = hexisle::formats::open_game("assets/templates/tactics/tactics.toml")?;
/// let game = hexisle::sim::Sim::new(&opened.level, &rules, 1);
/// assert_eq!(game.round(), Some(1));
/// # Ok::<(), hexisle::formats::Error>(())
/// ```
pub fn open_game(path: impl AsRef<Path>) -> Result<(Opened, Rules), Error> {
    LevelFormat::of(path.as_ref())?;
    let game::Stage { level, warnings, rules, .. } =
        game::Stage::open(path.as_ref(), None, &file::read_text)?;
    Ok((Opened { level, warnings }, rules))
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

/// The rules file that a level names, given where the level is.
pub(crate) fn rules_path(level: &Level, level_path: &Path) -> Option<PathBuf> {
    level.settings.rules_file.as_ref().map(|name| file::beside(level_path, name))
}

/// What a level that moves to another file must call its rules there.
fn rules_name_from(level: &Level, old_path: &Path, new_path: &Path) -> Option<String> {
    match rules_path(level, old_path) {
        Some(rules) if old_path.parent() != new_path.parent() && rules.exists() => {
            Some(file::name_from(new_path, &rules))
        }
        _ => level.settings.rules_file.clone(),
    }
}

/// A level as a file elsewhere must hold it, to name the same rules, levels and art from there.
pub(crate) fn moved(level: &Level, old_path: &Path, new_path: &Path) -> Level {
    let mut level = level.clone();
    level.settings.rules_file = rules_name_from(&level, old_path, new_path);
    let renamed = |name: &mut String| media::rename(name, old_path, new_path);
    crate::media::visit_level(&mut level, &mut |_, name| renamed(name));
    let mut story = level.story().clone();
    renamed(&mut story.next);
    for action in
        story.triggers.iter_mut().flat_map(|it| &mut it.actions).filter(|it| it.form == Form::GoTo)
    {
        if let [Arg::Text(name)] = &mut action.args[..] {
            renamed(name);
        }
    }
    if story != *level.story() {
        *level.story_mut() = story;
    }
    level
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
