//! The other levels of the open one's game.

use std::path::{Path, PathBuf};

use super::open::Project;
use crate::formats::{self, Error, file};
use crate::host::platform::{self, SOURCE};

/// Larger files are not opened just to list them.
const SMALL_BYTES: usize = 1 << 20;

impl Project {
    /// Those beside it that `next` joins it to, in the order that they are played, and then the rest.
    pub fn levels(&self) -> Vec<PathBuf> {
        let beside =
            self.level_file.path.iter().flat_map(|path| (SOURCE.list)(&file::beside(path, ".")));
        let beside = beside.map(|path| file::name_of(&path)).take(1000);
        let names = self
            .companions
            .iter()
            .map(|(name, _)| name.clone())
            .chain(beside)
            .chain([file::name_of(&self.path())]);
        let mut levels = Vec::from_iter(
            names.filter(|name| name.to_lowercase().ends_with(".toml")).filter_map(|name| {
                let path = file::beside(&self.path(), &name);
                let is_small = platform::size(&path) <= SMALL_BYTES;
                let next = match path == self.path() {
                    true => self.level().story().next.clone(),
                    false if is_small => {
                        formats::level_from_toml(&self.read(&path).ok()?).ok()?.story().next.clone()
                    }
                    false => String::new(),
                };
                Some((name, next))
            }),
        );
        levels.sort();
        levels.dedup();
        let mut ordered: Vec<(String, String)> = Vec::new();
        while !levels.is_empty() {
            let follows = ordered
                .last()
                .and_then(|(_, next)| levels.iter().position(|(name, _)| name == next));
            let first = || {
                levels.iter().position(|(name, next)| {
                    !next.is_empty() && levels.iter().all(|(_, next)| next != name)
                })
            };
            ordered.push(levels.remove(follows.or_else(first).unwrap_or(0)));
        }
        ordered.into_iter().map(|(name, _)| file::beside(&self.path(), &name)).collect()
    }

    /// Another level of a game that has no folder yet. Edits to this one are kept with the rest.
    pub fn with_companion_open(&self, path: &Path) -> Option<Result<Self, Error>> {
        let name = file::name_of(path);
        self.companions.iter().find(|(other, _)| *other == name)?;
        let mut files = self.companions.clone();
        files.push((
            self.working_name.clone(),
            self.comments.clone() + &formats::level_to_toml(self.level()),
        ));
        files
            .extend(self.level().settings.rules_file.clone().map(|name| (name, self.rules_text())));
        let is_unsaved = self.is_unsaved();
        Some(Self::from_files(files, &name).map(|new| Self {
            saved_level: new.saved_level.clone().filter(|_| !is_unsaved),
            ..new
        }))
    }
}
