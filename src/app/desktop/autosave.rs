//! Keeps a copy of unsaved work in the data folder, and finds the copies that crashes have left.
//!
//! Each window has a slot: a copy, and a file that it keeps locked. The system lets go of a lock when
//! its process dies, so a copy whose lock is free has been abandoned.

use std::fs::{self, File};
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use crate::app::notices::Tone;
use crate::app::session::Session;
use crate::app::snapshot::{Kept, Snapshot};
use crate::formats::{Error, file};

const EVERY_SECONDS: f64 = 2.0;

struct Slot {
    path: PathBuf,
    _lock: File,
}

impl Slot {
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

pub(in crate::app) struct Autosave {
    folder: PathBuf,
    own: Option<Slot>,
    /// The abandoned copies, with the newest, which is the one on offer, last.
    found: Vec<(Slot, Snapshot)>,
    is_offering: bool,
    kept: Kept,
    due: f64,
    writer: Option<JoinHandle<Result<(), Error>>>,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        let paths = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut copies: Vec<PathBuf> =
            paths.filter(|path| file::extension(path) == "json").collect();
        copies.sort_by_key(|path| super::stamp(path));
        let abandoned = copies.into_iter().filter_map(|path| {
            let slot = Slot::claim(path).ok()?;
            let snapshot = serde_json::from_str(&file::read_text(&slot.path).ok()?).ok()?;
            Some((slot, snapshot))
        });
        let (own, is_offering, kept, due, writer) = Default::default();
        Self { folder, own, found: abandoned.collect(), is_offering, kept, due, writer }
    }

    pub fn serve(&mut self, session: &mut Session, now: f64) {
        if self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return;
        }
        let mut result = self.finish();
        if session.rescued.is_none() {
            // The offer has been answered. Recovered work gets a new copy before its old one goes.
            if self.is_offering
                && let Some((slot, _)) = self.found.pop()
            {
                result =
                    self.keep(session, now).and_then(|()| self.finish()).map(|()| slot.remove());
            }
            session.rescued = self.found.last().map(|(_, snapshot)| snapshot.clone());
            self.is_offering = session.rescued.is_some();
        }
        if now >= self.due || !session.is_unsaved() {
            result = result.and(self.keep(session, now));
        }
        session
            .notices
            .check(Tone::Warning, result.map_err(|error| format!("Autosave failed: {error}")));
    }

    pub fn clear(&mut self) {
        let _ = self.finish();
        self.own.take().into_iter().for_each(Slot::remove);
        self.kept = Kept::default();
    }

    /// Starts to write a copy on another thread, if there is unsaved work that the last one lacks.
    fn keep(&mut self, session: &Session, now: f64) -> Result<(), Error> {
        if !session.is_unsaved() {
            self.clear();
        } else if let Some(snapshot) = self.kept.take_if_changed(session) {
            self.due = now + EVERY_SECONDS;
            let path = self.own_path().map_err(|cause| Error::new(cause).in_file(&self.folder))?;
            self.writer =
                Some(thread::spawn(move || file::write(&path, snapshot.to_json().as_bytes())));
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.writer.take().and_then(|writer| writer.join().ok()).unwrap_or(Ok(()))
    }

    fn own_path(&mut self) -> std::io::Result<PathBuf> {
        let slot = match self.own.take() {
            Some(slot) => slot,
            None => {
                fs::create_dir_all(&self.folder)?;
                let name = format!("{:.0}-{}.json", crate::app::now() * 1e6, std::process::id());
                Slot::claim(self.folder.join(name))?
            }
        };
        Ok(self.own.insert(slot).path.clone())
    }
}
