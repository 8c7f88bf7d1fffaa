//! Where the pictures, sounds and fonts that are added to a game are kept.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::document::Project;
use crate::formats::{Error, file};
use crate::host::platform::{self, SOURCE};
use crate::trigger::names;

impl Project {
    /// On a desktop, art is used where it is. A game in a zip or in a browser has to hold its own.
    fn holds_its_art(&self) -> bool {
        let is_zip = |folder: &Path| file::extension(folder) == "zip" && folder.is_file();
        platform::IS_BROWSER || self.folder().is_some_and(|folder| folder.ancestors().any(is_zip))
    }

    /// Returns the paths by which the game is to know some files.
    ///
    /// Copies keep their names, since one file may name another. They go into the folder `art`, or into
    /// `art2` and so on if that has different files under their names.
    pub fn bring_in(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let Some(folder) = self.folder().filter(|_| self.holds_its_art()) else {
            return Ok(paths.to_vec());
        };
        let inner = names::unused("art", |inner| has_a_namesake(&folder.join(inner), paths));
        let mut taken = FxHashSet::default();
        let mut files = Vec::new();
        for path in paths {
            // Files from several folders may have one name.
            let name = file::name_of(path);
            let mut place = folder.join(&inner).join(&name);
            let mut number = 1;
            while !taken.insert(place.clone()) || (number > 1 && SOURCE.has(&place)) {
                number += 1;
                place = folder.join(&inner).join(number.to_string()).join(&name);
            }
            files.push((place, (SOURCE.read)(path)?));
        }
        platform::write_and_remove(&files, &[])?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }
}

/// Whether a folder has a different file under the name of one of `paths`.
fn has_a_namesake(folder: &Path, paths: &[PathBuf]) -> bool {
    paths.iter().any(|path| {
        let namesake = SOURCE.find(&folder.join(file::name_of(path)));
        SOURCE.has(&namesake) && (SOURCE.read)(&namesake) != (SOURCE.read)(path)
    })
}
