//! The open project, and all that the studio has to say or ask about it.

use std::path::{Path, PathBuf};

use super::actions::Action;
use super::dialog::{ArtSlot, Dialog};
use super::lit_place::LitPlace;
use super::notices::{Notices, Tone};
use super::preferences::{Preferences, Shown};
use crate::editor::{self, LevelId, Refusal, Way};
use crate::formats::Error;
use crate::formats::media::Loader;
use crate::host::platform::{SOURCE, Store};
use crate::host::window::now;
use crate::level::Level;
use crate::project::{Autosave, GameCheck, OnDisk, Project};
use crate::rules::RulesData;
use crate::sim::Recording;

/// How often the open files are compared with the disk.
const POLL_SECONDS: f64 = 0.25;

/// What the rest of the window has to follow.
pub(crate) enum WindowRequest {
    /// Another project has been opened.
    Opened,
    /// Another program has changed the level's cells or pieces.
    Repainted,
    Watch(Box<Recording>, PathBuf),
    Quit,
}

/// What the banners depend on.
#[derive(PartialEq)]
struct Messages {
    notice_count: usize,
    autosave_fault: Option<String>,
    files: Vec<(OnDisk, Option<Error>)>,
}

pub(crate) struct Workspace {
    pub project: Project,
    pub check: GameCheck,
    pub autosave: Autosave,
    /// The pictures and sounds of the level on show.
    pub media: Loader,
    /// What a browser's dialog, which answers later, was last opened for.
    pub picking_for: Option<ArtSlot>,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    pub preferences: Preferences,
    pub shown: Shown,
    pub lit_place: LitPlace,
    /// What buttons and menus have asked for in this frame.
    pub actions: Vec<Action>,
    pub window_requests: Vec<WindowRequest>,
    /// Whether a form has begun a step, which a drag may go on adding to.
    is_in_form_step: bool,
    store: Store,
    kept_preferences: Preferences,
    seconds_to_poll: f64,
}

impl Workspace {
    pub fn new(project: Project, store: Store) -> Self {
        let preferences = Preferences::load(&store);
        Self {
            project,
            check: GameCheck::default(),
            autosave: Autosave::new(&store),
            media: Loader::new(SOURCE),
            picking_for: None,
            notices: Notices::default(),
            dialog: None,
            kept_preferences: preferences.clone(),
            preferences,
            shown: Shown::default(),
            lit_place: LitPlace::default(),
            actions: Vec::new(),
            window_requests: Vec::new(),
            is_in_form_step: false,
            store,
            seconds_to_poll: 0.0,
        }
    }

    /// Returns whether there is now something else to show.
    pub fn update(&mut self, seconds: f64, is_dragging: bool) -> bool {
        let before = self.messages();
        let mut has_news = false;
        self.notices.age(seconds);
        if !is_dragging && std::mem::take(&mut self.is_in_form_step) {
            self.project.editor.settle();
        }
        self.seconds_to_poll -= seconds;
        if self.seconds_to_poll <= 0.0 && !is_dragging {
            self.seconds_to_poll = POLL_SECONDS;
            has_news = self.poll();
        }
        self.autosave.serve(&mut self.project, now(), is_dragging);
        if let Some(news) = self.autosave.news.take() {
            self.notices.post(Tone::Warning, news);
        }
        if self.preferences != self.kept_preferences {
            self.kept_preferences = self.preferences.clone();
            self.preferences.keep(&self.store);
        }
        has_news || self.messages() != before
    }

    fn messages(&self) -> Messages {
        let files = self.project.level_file().into_iter().chain([&self.project.rules_file.tracked]);
        Messages {
            notice_count: self.notices.0.len(),
            autosave_fault: self.autosave.fault.clone(),
            files: files.map(|file| (file.on_disk, file.fault.clone())).collect(),
        }
    }

    /// How every form changes the level or its rules. Returns whether it was done, and if not says why.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Level, &mut RulesData) -> Result<(), Refusal>,
    ) -> bool {
        self.is_in_form_step = true;
        self.change_project(|project| project.editor.change_both(change))
    }

    /// The same for a change that may reach any of the game's levels.
    pub fn change_project(
        &mut self,
        change: impl FnOnce(&mut Project) -> Result<(), Refusal>,
    ) -> bool {
        let result = change(&mut self.project);
        self.notices.check(Tone::Warning, result).is_some()
    }

    /// `scope` ends the message that there is no step to take.
    pub fn undo_or_redo(&mut self, way: Way, scope: &str) {
        if !self.project.editor.go(way) {
            let verb = if way == Way::Redo { "redo" } else { "undo" };
            self.notices.post(Tone::Info, format!("Nothing to {verb}{scope}."));
        }
    }

    pub fn open_level(&mut self, id: LevelId) {
        self.project.editor.open_level(id);
    }

    /// Returns whether it is one of the game's own levels.
    pub fn open_level_at(&mut self, path: &Path) -> bool {
        let Some(id) = self.project.id_at(path) else { return false };
        self.open_level(id);
        true
    }

    /// Of files that cannot be used. An import may have named them already.
    pub fn warn_of(&mut self, faults: &[Error]) {
        for fault in faults.iter().take(5).map(Error::to_string) {
            if !self.notices.0.iter().any(|notice| notice.text.contains(&fault)) {
                self.notices.post(Tone::Warning, fault);
            }
        }
    }

    /// Returns whether another program has changed a file.
    fn poll(&mut self) -> bool {
        let has_new_art = self.media.look_for_changes();
        if has_new_art {
            self.check.files_have_changed();
        }
        let mut before = self.project.level().clone();
        let Some(news) = self.project.poll() else { return has_new_art };
        self.notices.post(Tone::Info, news);
        before.settings = self.project.level().settings.clone();
        if editor::differ(&before, self.project.level()) {
            self.window_requests.push(WindowRequest::Repainted);
        }
        true
    }
}
