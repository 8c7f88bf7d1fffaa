//! One save stores everything that is unsaved, or nothing.

use std::path::{Path, PathBuf};

use super::open::Project;
use super::tracked::Tracked;
use crate::formats::media::Loader;
use crate::formats::rules_edit::rules_to_toml;
use crate::formats::{self, Error, Extent, file};
use crate::host::platform;
use crate::ship;
use crate::trigger::names;

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    /// The file holds something that did not come from this window.
    WouldOverwrite(PathBuf),
    Failed(Error),
}

impl Project {
    /// Saves the level as `path`, and its rules as `rules_path` or else in their own file. Rules
    /// that have none get one beside the level. Returns the files that were written.
    pub fn save(
        &mut self,
        path: &Path,
        rules_path: Option<&Path>,
        may_overwrite: bool,
    ) -> Result<Vec<PathBuf>, SaveError> {
        if file::extension(path) != "toml" {
            return Err(failure(
                path,
                "a level's name must end in .toml; Export writes other formats",
            ));
        }
        self.editor.settle();
        let is_same_file = self.level_file.path.as_deref() == Some(path);
        let is_level_taken = is_same_file && self.level_file.holds_other_work();
        let are_rules_taken = self.rules_file.holds_other_work()
            && rules_path.is_none_or(|it| Some(it) == self.rules_file.path.as_deref());
        let mut files = self.companions_beside(path)?;
        let rules_path = self.rules_destination(path, rules_path, &mut files)?;
        let mut level = formats::moved(self.level(), &self.path(), path);
        let has_new_home = rules_path.is_some() && rules_path != self.rules_file.path;
        if let Some(rules) = rules_path.as_ref().or(self.rules_file.path.as_ref())
            && (has_new_home
                || (level.settings.rules_file.is_none()
                    && (!is_same_file || self.is_level_unsaved())))
        {
            level.settings.rules_file = Some(file::name_from(path, rules));
        }
        let is_there = is_same_file
            && self.level_file.stamp.is_some()
            && level.settings.rules_file == self.level().settings.rules_file;
        let writes_level = !is_there || self.is_level_unsaved();
        let taken = [
            (is_level_taken && writes_level, Some(path)),
            (are_rules_taken, rules_path.as_deref()),
        ];
        if let Some(path) = taken
            .into_iter()
            .find_map(|(is_taken, path)| path.filter(|_| is_taken && !may_overwrite))
        {
            return Err(SaveError::WouldOverwrite(path.to_owned()));
        }
        let home = self.home();
        let rules = formats::media::moved_rules(
            self.rules(),
            &home.rules,
            rules_path.as_ref().unwrap_or(&home.rules),
        );
        let is_renamed = !rules.is_clone_of(self.rules());
        let rules_text =
            if is_renamed { rules_to_toml(&rules, &self.saved_rules.0) } else { self.rules_text() };
        files.extend(rules_path.clone().map(|path| (path, rules_text.clone().into_bytes())));
        if writes_level {
            files.push({
                (
                    path.to_owned(),
                    (self.comments.clone() + &formats::level_to_toml(&level)).into_bytes(),
                )
            });
        }
        platform::write_all(&files).map_err(SaveError::Failed)?;

        if is_renamed {
            self.editor.set_rules(rules);
            self.editor.settle();
        }
        if rules_path.is_some() {
            (self.rules_file, self.saved_rules) =
                (Tracked::at(rules_path.as_deref()), (rules_text, self.rules().clone()));
        }
        if writes_level {
            self.editor.rename_rules(level.settings.rules_file.clone());
            let _ = self.editor.step(|own| {
                *own = level;
                Ok(())
            });
            (self.level_file, self.saved_level) =
                (Tracked::at(Some(path)), Some(self.level().clone()));
        }
        self.companions.clear();
        Ok(files.into_iter().rev().map(|(path, _)| path).collect())
    }

    /// `None` if the rules need not be written.
    fn rules_destination(
        &self,
        level: &Path,
        chosen: Option<&Path>,
        files: &mut [(PathBuf, Vec<u8>)],
    ) -> Result<Option<PathBuf>, SaveError> {
        let own_name = self.level().settings.rules_file.as_deref();
        let path = match (chosen, &self.rules_file.path, own_name) {
            (Some(chosen), ..) => chosen.to_owned(),
            (_, Some(own), _)
                if self.are_rules_unsaved()
                    || (!platform::KEEPS_FILES && self.rules_file.fault.is_none()) =>
            {
                own.clone()
            }
            (_, Some(_), _) => return Ok(None),
            // A game that has no folder yet keeps its rules' name, which its other levels know them by.
            (_, None, Some(name)) => free_for(file::beside(level, name), &self.rules_text())?,
            (_, None, None)
                if self.has_rules_changes() || *self.rules() != formats::builtin_rules() =>
            {
                let named = |suffix: &str| level.with_extension(format!("{suffix}.toml"));
                named(&names::unused("rules", |suffix| platform::stamp(&named(suffix)).is_some()))
            }
            (_, None, None) => return Ok(None),
        };
        let is_taken =
            file::tidy(&path) == file::tidy(level) || files.iter().any(|(other, _)| other == level);
        if is_taken {
            Err(failure(level, "another of the game's files has that name"))
        } else {
            Ok(Some(path))
        }
    }

    fn companions_beside(&self, level: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, SaveError> {
        let placed = |(name, text): &(String, String)| {
            Ok((free_for(file::beside(level, name), text)?, text.clone().into_bytes()))
        };
        self.companions.iter().map(placed).collect()
    }

    /// What to offer as the name of an export. It is never that of the map that was imported.
    pub fn export_suggestion(&self, extension: &str) -> PathBuf {
        let path = self.path().with_extension(extension);
        let is_imported =
            self.level_file.path.as_ref().is_some_and(|own| file::extension(own) == extension);
        if is_imported { path.with_extension(format!("export.{extension}")) } else { path }
    }

    /// Returns a warning if something had to be left out.
    pub fn export(&self, path: &Path, has_grid: bool) -> Result<Option<String>, Error> {
        if ship::is_game_file(path) {
            let ship::Packed { bytes, warnings, .. } = ship::pack(&self.game()?, path)?;
            platform::write_all(&[(path.to_owned(), bytes)])?;
            return Ok((!warnings.is_empty()).then(|| warnings[..warnings.len().min(5)].join("\n")));
        }
        if file::extension(path) == "png" {
            let library =
                Loader::of(self.level(), self.rules(), &self.home(), platform::SOURCE).library;
            let png = formats::picture::draw(self.level(), self.rules(), &library, None, has_grid)
                .map_err(|it| it.in_file(path))?;
            return platform::write_all(&[(path.to_owned(), png)]).map(|()| None);
        }
        let level = formats::moved(self.level(), &self.path(), path);
        let files = |extent: Extent| formats::level_files(&level, path, extent, platform::SOURCE);
        // Only an infinite map can hold cells that lie far apart.
        platform::write_all(&files(Extent::Finite).or_else(|_| files(Extent::Infinite))?)?;
        Ok(formats::lost_in_tiled(&level).filter(|_| file::extension(path) != "toml"))
    }
}

fn failure(path: &Path, cause: &str) -> SaveError {
    SaveError::Failed(Error::new(cause).in_file(path))
}

/// A path, unless another file is there.
fn free_for(path: PathBuf, text: &str) -> Result<PathBuf, SaveError> {
    if platform::stamp(&path).is_some() && platform::read_text(&path).as_deref() != Ok(text) {
        return Err(failure(
            &path,
            "this game needs that name too, so nothing was saved: give it a folder of its own",
        ));
    }
    Ok(path)
}
