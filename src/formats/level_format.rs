//! The kinds of file that hold a level, and what comes of opening one.

use std::path::{Path, PathBuf};

use super::error::Error;
use super::file;
use crate::level::Level;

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

/// The rules file that a level names, given where the level is.
pub(crate) fn rules_path(level: &Level, level_path: &Path) -> Option<PathBuf> {
    level.settings.rules_file.as_ref().map(|name| file::beside(level_path, name))
}
