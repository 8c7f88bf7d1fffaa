//! The autosave in a browser. There a game is saved as it is edited, into the browser's own database.

use std::path::{Path, PathBuf};

use super::document::Project;
use super::snapshot::Snapshot;
use crate::formats::{self, Error, file};
use crate::host::platform::{self, SOURCE, Store};

const EVERY_SECONDS: f64 = 0.5;
/// Where formats 1 and 2 kept the open level, and the other files, in local storage.
const OLD_KEYS: [&str; 2] = ["work", "files"];
/// The page puts those other files here.
const OLD_FILES: &str = "picked/old";

#[derive(Default)]
pub(crate) struct Autosave {
    /// Why the work is not being kept. It is tried again until it can be.
    pub fault: Option<String>,
    /// Something to tell the user once.
    pub news: Option<String>,
    /// The folder of each game that the browser has, with the last that was changed first.
    pub games: Vec<PathBuf>,
    store: Store,
    /// Whether the work of an older release is on its way into the database.
    is_moving_old_work: bool,
    due: f64,
}

impl Autosave {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), games: platform::storage().games, ..Self::default() }
    }

    /// Nothing is ever left unsaved here, so there is nothing to offer.
    pub fn on_offer(&self) -> Option<String> {
        None
    }

    pub fn discard_offer(&mut self) {}

    /// A page is never closed from inside.
    pub fn clear(&mut self) {}

    /// Makes a game of what an older release has stored.
    pub fn recover(&mut self) -> Option<Result<Project, Error>> {
        let folder = Path::new(OLD_FILES);
        let mut project =
            match self.store.load(OLD_KEYS[0]).and_then(|text| Snapshot::from_json(&text)) {
                Some(snapshot) => restore_in(snapshot, folder),
                None if (SOURCE.list)(folder).is_empty() => return None,
                None => Project::open(folder, None).map(|(project, _)| project),
            };
        if let Ok(opened) = &mut project {
            // Opened again, it has the levels that were among the other files too.
            project =
                opened.keep_in_browser().and_then(|()| Ok(Project::open(&opened.path(), None)?.0));
        }
        self.is_moving_old_work = project.is_ok();
        Some(project)
    }

    /// A game that has not been edited is not stored, so the next visit gets the page's newest level.
    pub fn serve(&mut self, project: &mut Project, now: f64, is_dragging: bool) {
        let mut failure = None;
        if now >= self.due && !is_dragging && project.is_unsaved() {
            self.due = now + EVERY_SECONDS;
            failure = project.keep_in_browser().err().map(|error| error.to_string());
        }
        let storage = platform::storage();
        self.games = storage.games;
        self.news = self.news.take().or(storage.news);
        let lasting_failure = self.fault.take().filter(|_| project.is_unsaved());
        let advice = |cause: String| {
            format!("This browser is not keeping your game ({cause}). Save it with Ctrl+S.")
        };
        self.fault = failure.or(storage.fault).map(advice).or(lasting_failure);

        let is_at_risk = project.is_unsaved() || storage.is_busy || self.fault.is_some();
        if self.is_moving_old_work && !is_at_risk {
            self.is_moving_old_work = false;
            for key in OLD_KEYS {
                self.store.keep(key, None);
            }
        }
        platform::announce("at-risk", if is_at_risk { "yes" } else { "" });
    }
}

/// Its files had no folders then. Its rules may be newer than the file of that name, which another game
/// may have written, so they count as unsaved.
fn restore_in(mut snapshot: Snapshot, folder: &Path) -> Result<Project, Error> {
    snapshot.folder = Some(folder.to_owned());
    for level in &mut snapshot.levels {
        level.file.path = Some(folder.join(&level.name));
    }
    let rules = &mut snapshot.rules;
    let rules_name = rules.file.path.as_deref().map(file::name_of).or(rules.planned_name.take());
    rules.file.path = rules_name.map(|name| folder.join(name));
    if let Some(path) = &rules.file.path {
        let text = rules.changed.as_ref().unwrap_or(&rules.saved);
        formats::rules_from_toml(text)?;
        platform::write_and_remove(&[(path.clone(), text.clone().into_bytes())], &[])?;
    }
    snapshot.restore()
}
