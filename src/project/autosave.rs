//! Keeps a copy of unsaved work in the data folder, and finds the copies that crashes have left.
//!
//! Each window has a copy, and a file that it keeps locked. The system lets go of a lock when
//! its process dies, so a copy whose lock is free has been abandoned.

use std::fs::{self, File};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use super::document::Project;
use super::snapshot::Snapshot;
use super::version::GameVersion;
use crate::formats::{Error, file};
use crate::host::platform::Store;

const EVERY_SECONDS: f64 = 2.0;

struct CopyFile {
    path: PathBuf,
    _lock: File,
}

impl CopyFile {
    fn claim(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::create(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn remove(self) {
        for extension in ["json", "lock"] {
            let _ = fs::remove_file(self.path.with_extension(extension));
        }
    }
}

#[derive(Default)]
pub(crate) struct Autosave {
    /// Why the last copy could not be written. It is tried again until it can.
    pub fault: Option<String>,
    /// Only a browser has any.
    pub news: Option<String>,
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    own: Option<CopyFile>,
    /// The abandoned copies, with the newest, which is the one on offer, last.
    found: Vec<(CopyFile, Snapshot)>,
    /// Those that have been recovered. They go once the work has a new copy, or is saved.
    recovered: Vec<CopyFile>,
    last_kept: GameVersion,
    due: f64,
    writer: Option<JoinHandle<Result<(), Error>>>,
}

impl Autosave {
    pub fn new(store: &Store) -> Self {
        let folder = store.folder.as_ref().map(|folder| folder.join("autosave"));
        let mut copies = folder.as_deref().map(file::list).unwrap_or_default();
        copies.retain(|path| file::extension(path) == "json");
        copies.sort_by_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        let mut found = Vec::new();
        for path in copies {
            let text = file::read_text(&path).unwrap_or_default();
            if let (Ok(slot), Some(snapshot)) = (CopyFile::claim(path), Snapshot::from_json(&text))
            {
                found.push((slot, snapshot));
            }
        }
        Self { found, folder, ..Self::default() }
    }

    /// The name of work that an earlier run did not save.
    pub fn on_offer(&self) -> Option<String> {
        self.found.last().map(|(_, snapshot)| snapshot.name())
    }

    pub fn recover(&mut self) -> Option<Result<Project, Error>> {
        let project = self.found.last()?.1.restore();
        self.recovered.extend(self.found.pop_if(|_| project.is_ok()).map(|(slot, _)| slot));
        self.last_kept = GameVersion::default();
        self.due = 0.0;
        Some(project)
    }

    pub fn discard_offer(&mut self) {
        if let Some((slot, _)) = self.found.pop() {
            slot.remove();
        }
    }

    /// Starts to write a copy on another thread, if there is unsaved work that the last one lacks.
    pub fn serve(&mut self, project: &mut Project, now: f64, _is_dragging: bool) {
        if self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return;
        }
        self.finish();
        if !project.is_unsaved() {
            self.clear();
        } else if let Some(folder) = self.folder.clone().filter(|_| now >= self.due)
            && !self.last_kept.holds(project)
        {
            self.last_kept = GameVersion::of(project);
            let snapshot = Snapshot::of(project);
            self.due = now + EVERY_SECONDS;
            let path =
                self.own_path(&folder, now).map_err(|cause| Error::new(cause).in_file(&folder));
            self.writer =
                Some(thread::spawn(move || file::write(&path?, snapshot.into_json().as_bytes())));
        }
    }

    /// The user has saved their work, or chosen not to.
    pub fn clear(&mut self) {
        self.finish();
        for copy in self.own.take().into_iter().chain(self.recovered.drain(..)) {
            copy.remove();
        }
        self.last_kept = GameVersion::default();
        self.fault = None;
    }

    pub(super) fn finish(&mut self) {
        match self.writer.take().and_then(|writer| writer.join().ok()) {
            Some(Ok(())) => {
                self.fault = None;
                for copy in self.recovered.drain(..) {
                    copy.remove();
                }
            }
            Some(Err(error)) => {
                self.fault = Some(format!("Autosave is failing: {error}"));
                self.last_kept = GameVersion::default();
            }
            None => {}
        }
    }

    fn own_path(&mut self, folder: &std::path::Path, now: f64) -> std::io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let name = format!("{:.0}-{}.json", now * 1e6, std::process::id());
        let slot = self.own.take().map_or_else(|| CopyFile::claim(folder.join(name)), Ok)?;
        Ok(self.own.insert(slot).path.clone())
    }
}
