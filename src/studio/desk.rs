//! The open project, and all that the studio has to say or ask about it.

use std::path::PathBuf;

use super::actions::Action;
use super::dialog::{Dialog, Wearer};
use super::notices::{Notices, Tone};
use super::preferences::{Preferences, Shown};
use crate::editor::{self, Refusal};
use crate::formats::Error;
use crate::formats::media::Loader;
use crate::host::platform::{SOURCE, Store};
use crate::host::window::now;
use crate::level::Level;
use crate::project::{Autosave, Project};
use crate::rules::RulesData;
use crate::sim::Recording;

/// How often the open files are compared with the disk.
const POLL_SECONDS: f64 = 0.25;

/// What the rest of the window has to follow.
pub(crate) enum Cue {
    Opened,
    /// Another program has changed the level's cells or pieces.
    Repainted,
    Watch(Box<Recording>, PathBuf),
    Quit,
}

pub(crate) struct Desk {
    pub project: Project,
    pub autosave: Autosave,
    /// The pictures and sounds of the level on show.
    pub media: Loader,
    /// What a browser's dialog, which answers later, was last opened for.
    pub picking_for: Option<Wearer>,
    pub notices: Notices,
    pub dialog: Option<Dialog>,
    pub preferences: Preferences,
    pub shown: Shown,
    /// What buttons and menus have asked for in this frame.
    pub actions: Vec<Action>,
    pub cues: Vec<Cue>,
    /// Whether a form has begun a step, which a drag may go on adding to.
    is_in_form_step: bool,
    store: Store,
    kept_preferences: Preferences,
    seconds_to_poll: f64,
}

impl Desk {
    pub fn new(project: Project, store: Store) -> Self {
        let preferences = Preferences::load(&store);
        Self {
            project,
            autosave: Autosave::new(&store),
            media: Loader::new(SOURCE),
            picking_for: None,
            notices: Notices::default(),
            dialog: None,
            kept_preferences: preferences.clone(),
            preferences,
            shown: Shown::default(),
            actions: Vec::new(),
            cues: Vec::new(),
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
            has_news = self.media.look_for_changes() | self.poll().is_some();
        }
        self.autosave.serve(&self.project, now());
        if self.preferences != self.kept_preferences {
            self.kept_preferences = self.preferences.clone();
            self.preferences.keep(&self.store);
        }
        has_news || self.messages() != before
    }

    /// What the notices and banners depend on.
    fn messages(&self) -> impl PartialEq + use<> {
        let files = [&self.project.level_file, &self.project.rules_file];
        (
            self.notices.0.len(),
            self.autosave.fault.clone(),
            files.map(|it| (it.on_disk, it.fault.clone())),
        )
    }

    /// How every form changes the level or its rules. Returns whether it was done, and if not says why.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Level, &mut RulesData) -> Result<(), Refusal>,
    ) -> bool {
        self.is_in_form_step = true;
        self.notices.check(Tone::Warning, self.project.editor.change_both(change)).is_some()
    }

    /// Redoes (`forward`) or undoes a step.
    pub fn travel(&mut self, forward: bool, scope: &str) {
        if !self.project.editor.travel(forward) {
            self.notices.post(
                Tone::Info,
                format!("Nothing to {}{scope}.", if forward { "redo" } else { "undo" }),
            );
        }
    }

    /// Of files that cannot be used. An import may have named them already.
    pub fn warn_of(&mut self, faults: &[Error]) {
        for fault in faults.iter().take(5).map(Error::to_string) {
            if !self.notices.0.iter().any(|notice| notice.text.contains(&fault)) {
                self.notices.post(Tone::Warning, fault);
            }
        }
    }

    fn poll(&mut self) -> Option<()> {
        let mut before = self.project.level().clone();
        let news = self.project.poll()?;
        self.notices.post(Tone::Info, news);
        before.settings = self.project.level().settings.clone();
        if editor::differ(&before, self.project.level()) {
            self.cues.push(Cue::Repainted);
        }
        Some(())
    }
}
