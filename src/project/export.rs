//! The game as others get it, and the open level in other formats.

use std::path::{Path, PathBuf};

use super::document::Project;

use crate::formats::bundle::Bundle;
use crate::formats::media::Loader;
use crate::formats::moving::moved_level;
use crate::formats::{self, Error, Extent, file};
use crate::host::platform::{self, SOURCE};
use crate::ship::{self, WholeGame};

const MAX_WARNINGS: usize = 5;

impl Project {
    /// All that can be reached from the first level, with whatever is unsaved.
    fn whole_game(&self) -> Result<WholeGame, Error> {
        let first = self.stage(&self.path_of(self.name_of(self.first_id())))?;
        Ok(WholeGame::starting_with(first, &|_, path| self.stage(path)))
    }

    /// From the first level on. Its pictures and sounds stay where they are.
    pub fn bundle(&self) -> Result<Bundle, Error> {
        let game = self.whole_game()?;
        Ok(Bundle::of(&game.stages, &mut |_, path| path.to_string_lossy().into_owned()))
    }

    /// What to offer as the name of an export. It is never that of a map that was imported.
    pub fn export_suggestion(&self, extension: &str) -> PathBuf {
        let is_whole_game = ship::Form::of(&Path::new("game").with_extension(extension)).is_some();
        let id = if is_whole_game { self.first_id() } else { self.editor.open_id() };
        let own = self.path_of(self.name_of(id));
        if file::extension(&own) == extension {
            return own.with_extension(format!("export.{extension}"));
        }
        own.with_extension(extension)
    }

    /// The ending of the name says what to write. Returns any warnings.
    pub fn export(&self, path: &Path, has_grid: bool) -> Result<Vec<String>, Error> {
        if ship::Form::of(path).is_some() {
            let mut exported = ship::export(&self.whole_game()?, path)?;
            exported.hand_over(path)?;
            exported.warnings.truncate(MAX_WARNINGS);
            return Ok(exported.warnings);
        }
        if file::extension(path) == "png" {
            let library = Loader::of(self.level(), self.rules(), &self.home(), SOURCE).library;
            let png = formats::picture::draw(self.level(), self.rules(), &library, None, has_grid);
            platform::hand_over(&[(path.to_owned(), png.map_err(|error| error.in_file(path))?)])?;
            return Ok(Vec::new());
        }
        let mut level = moved_level(self.level(), &self.path(), path);
        if let Some(rules) = &self.rules_file.tracked.path {
            level.settings.rules_file = Some(file::name_from(path, rules));
        }
        let files = |extent: Extent| formats::level_files(&level, path, extent, SOURCE);
        // Only an infinite map can hold cells that lie far apart.
        platform::hand_over(&files(Extent::Finite).or_else(|_| files(Extent::Infinite))?)?;
        Ok(Vec::new())
    }
}
