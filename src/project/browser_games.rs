//! The games that a browser keeps, each in a folder of its own under `games/`.
//!
//! What the user picks arrives under `picked/`, and is copied into a new game's folder only once it has
//! opened. So an Open that fails changes nothing.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::document::Project;
use super::files::Tracked;
use super::save::SaveError;
use crate::formats::archive::{self, Files};
use crate::formats::{Error, file};
use crate::host::platform::{self, SOURCE};
use crate::media;
use crate::trigger::names;

const GAMES: &str = "games";

/// Every file in a folder and in those inside it.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in (SOURCE.list)(folder) {
        let inside = files_under(&path);
        if inside.is_empty() { files.push(path) } else { files.extend(inside) }
    }
    files
}

/// The folder of one game, or of the files that were picked together, that a path is in.
fn top_folder_of(path: &Path) -> PathBuf {
    path.iter().take(2).collect()
}

pub(crate) fn delete_game(folder: &Path) -> Result<(), Error> {
    platform::write_and_remove(&[], &files_under(folder))
}

/// Puts a picked zip's files in its place, so that it is read as a folder.
pub(crate) fn unzip(zip: &Path) -> Result<(), Error> {
    let files = archive::unpack(Cursor::new((SOURCE.read)(zip)?));
    let files = files.map_err(|cause| Error::new(cause).in_file(Path::new(&file::name_of(zip))))?;
    let placed: Vec<(PathBuf, Vec<u8>)> =
        files.into_iter().map(|(path, bytes)| (zip.join(path), bytes)).collect();
    platform::write_and_remove(&placed, &[zip.to_owned()])
}

impl Project {
    pub fn is_kept_in_browser(&self) -> bool {
        self.folder().is_some_and(|folder| folder.starts_with(GAMES))
    }

    fn unused_folder(&self) -> PathBuf {
        let title =
            self.stage(&self.path_of(self.name_of(self.first_id()))).map(|it| it.game_title());
        let title: String = title.unwrap_or_default().chars().take(60).collect();
        let title =
            names::tidy(&title.replace(|it: char| !it.is_alphanumeric() && it != '\'', " "));
        let stem = if title.is_empty() { "My game" } else { &title };
        let folder_for = |name: &str| Path::new(GAMES).join(name);
        folder_for(&names::unused(stem, |name| !(SOURCE.list)(&folder_for(name)).is_empty()))
    }

    /// Stores whatever is unsaved. A game that is new to this browser gets a folder first.
    pub fn keep_in_browser(&mut self) -> Result<(), Error> {
        if !self.is_kept_in_browser() {
            self.move_into(&self.unused_folder())?;
        }
        match self.save(&self.save_suggestion(), None, true) {
            Ok(_) | Err(SaveError::WouldOverwrite(_)) => Ok(()),
            Err(SaveError::Failed(error)) => Err(error),
        }
    }

    /// Copies the files that came with the game, and has the project know the copies.
    fn move_into(&mut self, new_top: &Path) -> Result<(), Error> {
        let Some(old_folder) = self.folder.clone() else {
            self.folder = Some(new_top.to_owned());
            return Ok(());
        };
        let picked = files_under(&top_folder_of(&old_folder));
        let old_top = innermost_folder_of(&picked).unwrap_or(old_folder.clone());
        let moved = |path: &Path| match file::tidy(path).strip_prefix(&old_top) {
            Ok(inner) => new_top.join(inner),
            Err(_) => new_top.join(file::name_of(path)),
        };
        let mut copies = Vec::new();
        for path in &picked {
            copies.push((moved(path), (SOURCE.read)(path)?));
        }
        self.find_loose_art(&picked)?;
        platform::write_and_remove(&copies, &[])?;

        let rules_path = self.rules_file.tracked.path.as_deref();
        let rules_path = rules_path.map(|path| namesake_of(path, &picked).unwrap_or(path));
        if let Some(new_path) = rules_path.map(moved) {
            self.rules_file.tracked = Tracked::at(&new_path);
        }
        for own in self.files.values_mut() {
            if let Some(path) = &own.tracked.path {
                own.tracked = Tracked::at(&moved(path));
                own.mark_unsaved();
            }
        }
        self.folder = Some(file::tidy(
            &new_top.join(old_folder.strip_prefix(&old_top).unwrap_or(Path::new(""))),
        ));
        Ok(())
    }

    /// Files that are picked one by one lose their folders, so a level's "art/tree.png" may have become
    /// "tree.png".
    fn find_loose_art(&mut self, picked: &[PathBuf]) -> Result<(), Error> {
        let folder = self.folder.clone().unwrap_or_default();
        let rules_path = self.rules_path();
        let rules_path = namesake_of(&rules_path, picked).unwrap_or(&rules_path);
        let mend = |owner: &Path, name: &mut String| {
            let named = file::tidy(&file::beside(owner, name));
            if let Some(found) = namesake_of(&named, picked).filter(|found| *found != named) {
                *name = file::name_from(owner, found);
            }
        };
        let mended = self.editor.change_game(|game| {
            for entry in &mut game.levels {
                let path = folder.join(&entry.name);
                media::visit_level(&mut entry.level, &mut |_, name| mend(&path, name));
            }
            media::visit_rules(&mut game.rules, &mut |_, name| mend(rules_path, name));
            Ok(())
        });
        self.editor.forget_history();
        mended.map_err(Error::new)
    }

    /// All of the game's files, as one download.
    pub fn download_zip(&mut self, name: Option<&Path>) -> Result<PathBuf, Error> {
        self.keep_in_browser()?;
        let top = top_folder_of(&self.path());
        let mut files = Files::new();
        for path in files_under(&top) {
            files
                .insert(path.strip_prefix(&top).unwrap_or(&path).to_owned(), (SOURCE.read)(&path)?);
        }
        let name = name.map_or_else(
            || format!("{}.zip", file::name_of(&top)).into(),
            |it| it.with_extension("zip"),
        );
        platform::hand_over(&[(name.clone(), archive::pack(&files).map_err(Error::new)?)])?;
        Ok(name)
    }
}

/// The file at a path, or else one of that name in any folder and letter case.
fn namesake_of<'a>(path: &Path, files: &'a [PathBuf]) -> Option<&'a Path> {
    let path = file::tidy(path);
    let name = file::name_of(&path).to_lowercase();
    let by_name = || files.iter().find(|other| file::name_of(other).to_lowercase() == name);
    files.iter().find(|other| **other == path).or_else(by_name).map(PathBuf::as_path)
}

fn innermost_folder_of(files: &[PathBuf]) -> Option<PathBuf> {
    let mut folders = files.first()?.ancestors().skip(1);
    folders.find(|folder| files.iter().all(|path| path.starts_with(folder))).map(Path::to_owned)
}
